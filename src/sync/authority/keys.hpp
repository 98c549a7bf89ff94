// Page keys in maps.
#pragma once

#include <unordered_map>

#include "base/hash.hpp"
#include "sync/coverage.hpp"

namespace esker::sync::serving {

struct KeyHash {
    std::size_t operator()(const PageKey& key) const {
        const auto bits = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
        return static_cast<std::size_t>(mix_bits(mix_bits(bits(key.x) * 32 + bits(key.level)) + bits(key.z)));
    }
};

template <class T>
using HashedByPage = std::unordered_map<PageKey, T, KeyHash>;

/// The indices of an area, row by row.
inline PageKey nth_key(int level, const Area& area, std::int64_t i) {
    return {level, area.x + i % area.columns, area.z + i / area.columns};
}

}  // namespace esker::sync::serving
