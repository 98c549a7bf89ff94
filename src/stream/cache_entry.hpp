// An entry of `Host::cache` is some lists, each a 64-bit length in bytes and then the elements as they lie in
// memory; and last a 64-bit hash of its name and of all that. The name holds a hash of all that the lists
// depend on, so an entry from another recipe, version or layout is never even asked for.
#pragma once

#include <cstring>
#include <type_traits>

#include "esker/world.hpp"

namespace esker {

class CacheEntry {
public:
    /// `settings` are whatever else, beside the world, decides the lists.
    CacheEntry(const World& world, std::string_view kind, std::int64_t x, std::int64_t z,
               std::initializer_list<int> settings);

    /// False, and the lists hold anything, if there is no such entry or it is damaged.
    template <class... Elements>
    bool load(std::vector<Elements>&... lists) const {
        const std::vector<std::uint8_t> bytes = checked_bytes();
        std::span<const std::uint8_t> rest = bytes;
        return (... && take(rest, lists)) && rest.empty();
    }

    template <class... Elements>
    void store(const std::vector<Elements>&... lists) const {
        static_assert((... && std::is_trivially_copyable_v<Elements>));
        if (!cache_.store) return;
        std::vector<std::uint8_t> bytes;
        bytes.reserve(8 + (... + (8 + lists.size() * sizeof(Elements))));
        (put(bytes, lists.data(), lists.size() * sizeof(Elements)), ...);
        seal_and_store(bytes);
    }

private:
    template <class Element>
    static bool take(std::span<const std::uint8_t>& rest, std::vector<Element>& list) {
        const std::optional<std::span<const std::uint8_t>> bytes = next_list(rest);
        if (!bytes || bytes->size() % sizeof(Element) != 0) return false;
        list.resize(bytes->size() / sizeof(Element));
        if (!list.empty()) std::memcpy(list.data(), bytes->data(), bytes->size());
        return true;
    }

    static std::optional<std::span<const std::uint8_t>> next_list(std::span<const std::uint8_t>& rest);
    static void put(std::vector<std::uint8_t>& bytes, const void* list, std::size_t size);
    std::uint64_t checksum(std::span<const std::uint8_t> bytes) const;
    std::vector<std::uint8_t> checked_bytes() const;
    void seal_and_store(std::vector<std::uint8_t>& bytes) const;

    const Cache& cache_;
    std::string name_;
};

}  // namespace esker
