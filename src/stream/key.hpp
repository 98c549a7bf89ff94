// Names for what is streamed, and for how soon it is needed.
#pragma once

#include <unordered_map>

#include "base/area.hpp"
#include "base/hash.hpp"
#include "esker/mesh.hpp"
#include "stream/node_allocator.hpp"

namespace esker {

enum class Kind { mesh, collider, objects, detail };
inline constexpr int kind_count = 4;

struct Key {
    Kind kind = Kind::mesh;
    int variety = 0;  ///< A mesh's level, or the kind of ground detail.
    std::int64_t x = 0;
    std::int64_t z = 0;

    TileIndex tile() const { return {x, z, variety}; }
    ChunkIndex chunk() const { return {x, z}; }
    bool operator==(const Key&) const = default;

    struct Hash {
        std::size_t operator()(const Key& key) const {
            const std::uint64_t sort = key.variety * kind_count + static_cast<int>(key.kind);
            const auto place = (static_cast<std::uint64_t>(key.z) << 32) + static_cast<std::uint64_t>(key.x);
            return static_cast<std::size_t>(mix_bits(place + sort * 0x9E3779B97F4A7C15ULL));
        }
    };
};

template <class Value>
using KeyMap =
    std::unordered_map<Key, Value, Key::Hash, std::equal_to<>, NodeAllocator<std::pair<const Key, Value>>>;

inline Key key_of(const TileIndex& tile) {
    return {Kind::mesh, tile.level, tile.x, tile.z};
}

inline TileIndex parent_of(const TileIndex& tile) {
    return {floor_div(tile.x, 2), floor_div(tile.z, 2), tile.level + 1};
}

/// Along x, then along z.
inline std::array<TileIndex, 4> children_of(const TileIndex& tile) {
    const TileIndex first{2 * tile.x, 2 * tile.z, tile.level - 1};
    const auto beside = [&](int x, int z) { return TileIndex{first.x + x, first.z + z, first.level}; };
    return {first, beside(1, 0), beside(0, 1), beside(1, 1)};
}

/// In the order of the edges.
inline std::array<TileIndex, 4> neighbours_of(const TileIndex& tile) {
    const auto beside = [&](int x, int z) { return TileIndex{tile.x + x, tile.z + z, tile.level}; };
    return {beside(-1, 0), beside(1, 0), beside(0, -1), beside(0, 1)};
}

/// The most pressing first.
enum class Grade {
    sketch,     ///< There is no ground at all without it.
    underfoot,  ///< The ground under a viewer cannot be shown without it.
    late,       ///< A viewer is already well within its reach.
    wanted,
    hot,
    polish,  ///< A stand-in is there already, and is hidden.
};

/// The lower, the sooner. Within a grade, `order` decides: metres from a viewer, or a small number.
inline double urgency_of(Grade grade, double order) {
    return static_cast<int>(grade) * 4e9 + order;
}

}  // namespace esker
