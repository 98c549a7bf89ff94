#include "heap.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

/// Each block starts with its size.
struct alignas(std::max_align_t) Header {
    std::size_t size;
};

std::atomic<std::size_t> bytes;
std::atomic<std::size_t> peak;
std::atomic<std::uint64_t> allocations;

}  // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    auto* header = static_cast<Header*>(std::malloc(sizeof(Header) + size));
    if (header == nullptr) return nullptr;
    header->size = sizeof(Header) + size;
    ++allocations;
    const std::size_t now = bytes += header->size;
    for (std::size_t most = peak; now > most && !peak.compare_exchange_weak(most, now);) {
    }
    return header + 1;
}

void* operator new(std::size_t size) {
    void* block = operator new(size, std::nothrow);
    return block != nullptr ? block : throw std::bad_alloc{};
}

void* operator new[](std::size_t size) {
    return operator new(size);
}

void operator delete(void* block) noexcept {
    if (block == nullptr) return;
    Header* header = static_cast<Header*>(block) - 1;
    bytes -= header->size;
    std::free(header);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

void operator delete[](void* block) noexcept {
    operator delete(block);
}

void operator delete[](void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

namespace esker::test {

std::size_t heap_bytes() {
    return bytes;
}

std::size_t take_heap_peak() {
    return peak.exchange(bytes);
}

std::uint64_t heap_allocations() {
    return allocations;
}

}  // namespace esker::test
