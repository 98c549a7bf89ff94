#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace esker {

/// Hands out the nodes of lists and tables from a few large blocks, and reuses them. Every frame walks all
/// the nodes, and that takes twice as long when they lie scattered among the meshes.
class NodeStore {
public:
    static constexpr std::size_t largest_node = 256;

    void* take(std::size_t bytes) {
        void*& first = free_[units_of(bytes)];
        if (first != nullptr) return std::exchange(first, *static_cast<void**>(first));
        if (used_ + units_of(bytes) > block_units) {
            blocks_.push_back(std::make_unique<Block>());
            used_ = 0;
        }
        return &(*blocks_.back())[std::exchange(used_, used_ + units_of(bytes))];
    }

    void give(void* node, std::size_t bytes) {
        *static_cast<void**>(node) = std::exchange(free_[units_of(bytes)], node);
    }

private:
    struct alignas(16) Unit {
        std::byte bytes[16];
    };
    static constexpr std::size_t block_units = 2048;
    using Block = std::array<Unit, block_units>;
    static constexpr std::size_t units_of(std::size_t bytes) {
        return (bytes + sizeof(Unit) - 1) / sizeof(Unit);
    }

    std::vector<std::unique_ptr<Block>> blocks_;
    std::size_t used_ = block_units;  ///< Of the last block.
    std::array<void*, largest_node / sizeof(Unit) + 1>
        free_{};  ///< For each size, a chain through the nodes.
};

/// Stands in for `std::pmr`, which Emscripten 3.1.6 lacks. The store must outlive its containers.
template <class T>
struct NodeAllocator {
    using value_type = T;

    explicit NodeAllocator(NodeStore& nodes) : store(&nodes) {}
    template <class Other>
    NodeAllocator(const NodeAllocator<Other>& other) : store(other.store) {}

    T* allocate(std::size_t count) {
        return is_node(count) ? static_cast<T*>(store->take(size)) : std::allocator<T>{}.allocate(count);
    }

    void deallocate(T* memory, std::size_t count) {
        return is_node(count) ? store->give(memory, size) : std::allocator<T>{}.deallocate(memory, count);
    }

    bool operator==(const NodeAllocator&) const = default;

    NodeStore* store;

private:
    static constexpr std::size_t size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    static bool is_node(std::size_t count) { return count == 1 && size <= NodeStore::largest_node; }
};

}  // namespace esker
