#pragma once

#include <unordered_map>

#include "base/hash.hpp"
#include "generate/planner/stage.hpp"
#include "sampling/resample.hpp"

namespace esker {

/// Small, so that one cold chunk computes little that it does not need.
inline constexpr int tile_side = 32;
inline constexpr int tile_samples = tile_side * tile_side;

/// A stage's planes over one square, one after the other.
using Tile = std::shared_ptr<const float[]>;

struct TileKey {
    const Stage* stage = nullptr;
    int level = 0;
    std::int64_t x = 0;  ///< Counted in tiles.
    std::int64_t z = 0;

    Area area() const { return {x * tile_side, z * tile_side, tile_side, tile_side}; }
    /// With what the allocator, the cache and a request spend to keep track of it.
    std::size_t bytes() const { return sizeof(float) * tile_samples * stage->planes() + 256; }
    bool operator==(const TileKey&) const = default;

    struct Hash {
        std::size_t operator()(const TileKey& key) const {
            const std::uint64_t maker = key.stage != nullptr ? key.stage->id() + 1 : 0;
            const std::uint64_t kind = maker * 32 + key.level;
            const auto place = (static_cast<std::uint64_t>(key.z) << 32) + static_cast<std::uint64_t>(key.x);
            return static_cast<std::size_t>(mix_bits(place + kind * 0x9E3779B97F4A7C15ULL));
        }
    };
};

/// Calls `visit(key)` for each tile that a need touches.
template <class Visit>
void for_each_tile(const Need& need, const Visit& visit) {
    const Area tiles = tiles_under(need.area, tile_side);
    for (std::int64_t z = tiles.z; z < tiles.end_z(); ++z) {
        for (std::int64_t x = tiles.x; x < tiles.end_x(); ++x) visit(TileKey{need.stage, need.level, x, z});
    }
}

/// The tiles of one request. Holding a tile pins it in the cache.
class Tiles {
public:
    /// Reading what was not declared as a need is a programmer's mistake.
    Plane read(const Source& source, int level, const Area& area) const {
        Plane plane{area};
        for_each_tile({source.stage, level, area}, [&](const TileKey& key) {
            plane.paste(key.area(), held.at(key).get() + std::ptrdiff_t{source.plane} * tile_samples);
        });
        return plane;
    }

    Planes read_all(const Stage* stage, int level, const Area& area) const {
        Planes planes;
        for (int i = 0; i < stage->planes(); ++i) planes.push_back(read({stage, i}, level, area));
        return planes;
    }

    /// A source whose samples lie `spacing` apart, at those of another lattice. It reads `support_of` that
    /// lattice.
    Plane resampled(const Source& source, int level, double spacing, const Lattice& lattice, Filter filter,
                    Simd simd) const {
        Plane plane = read(source, level, support_of(lattice, spacing, filter));
        return lattice.spacing == spacing ? std::move(plane)
                                          : resample(plane, spacing, lattice, filter, simd);
    }

    /// Planning adds every key, so that tasks fill their own entries without a lock.
    std::unordered_map<TileKey, Tile, TileKey::Hash> held;
};

}  // namespace esker
