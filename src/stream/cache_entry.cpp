#include "stream/cache_entry.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

/// Raise it when the lists of an entry change their order or their meaning.
constexpr int entry_layout = 2;

void append_bytes(std::vector<std::uint8_t>& bytes, const void* data, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    bytes.insert(bytes.end(), first, first + size);
}

}  // namespace

CacheEntry::CacheEntry(const World& world, std::string_view kind, std::int64_t x, std::int64_t z,
                       std::initializer_list<int> settings)
    : cache_(world.state().host.cache) {
    Hasher hasher;
    hasher.add_integer(static_cast<std::int64_t>(world.info().recipe_hash));
    hasher.add_text(version());
    for (const int value : {entry_layout, int{sizeof(Object)}, world.info().chunk_cells})
        hasher.add_integer(value);
    for (const int value : settings) hasher.add_integer(value);
    name_ = concat(kind, "-", std::to_string(hasher.value()), "_", x, "_", z);
}

std::optional<std::span<const std::uint8_t>> CacheEntry::next_list(std::span<const std::uint8_t>& rest) {
    std::uint64_t size = 0;
    if (rest.size() < sizeof size) return std::nullopt;
    std::memcpy(&size, rest.data(), sizeof size);
    if (size > rest.size() - sizeof size) return std::nullopt;
    const std::span<const std::uint8_t> list = rest.subspan(sizeof size, static_cast<std::size_t>(size));
    rest = rest.subspan(sizeof size + list.size());
    return list;
}

void CacheEntry::put(std::vector<std::uint8_t>& bytes, const void* list, std::size_t size) {
    const std::uint64_t length = size;
    append_bytes(bytes, &length, sizeof length);
    append_bytes(bytes, list, size);
}

std::uint64_t CacheEntry::checksum(std::span<const std::uint8_t> bytes) const {
    Hasher hasher;
    hasher.add_text(name_);
    hasher.add_bytes(bytes);
    return hasher.value();
}

std::vector<std::uint8_t> CacheEntry::checked_bytes() const {
    std::vector<std::uint8_t> bytes = cache_.load ? cache_.load(name_) : std::vector<std::uint8_t>{};
    std::uint64_t stored = 0;
    if (bytes.size() < sizeof stored) return {};
    std::memcpy(&stored, &bytes[bytes.size() - sizeof stored], sizeof stored);
    bytes.resize(bytes.size() - sizeof stored);
    if (stored != checksum(bytes)) bytes.clear();
    return bytes;
}

void CacheEntry::seal_and_store(std::vector<std::uint8_t>& bytes) const {
    const std::uint64_t sum = checksum(bytes);
    append_bytes(bytes, &sum, sizeof sum);
    cache_.store(name_, bytes);
}

}  // namespace esker
