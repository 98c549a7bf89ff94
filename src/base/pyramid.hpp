#pragma once

#include <vector>

#include "base/plane.hpp"
#include "esker/grid.hpp"

namespace esker {

/// An imported grid and its ever coarser copies, in tiles. Sample i of level L lies on sample i * 2^L.
struct Grid::Pyramid {
    enum class Content { heights, voids };

    static constexpr int tile_side = 64;

    struct Level {
        int columns = 0;
        int rows = 0;
        std::uint64_t first = 0;  ///< Where its tiles start in the store, counted in floats.
    };

    Shape shape;
    Range range;
    std::uint64_t hash = 0;
    std::vector<Level> levels;
    std::uint64_t content_floats = 0;  ///< The voids follow the heights in the store, laid out alike.
    std::unique_ptr<GridStore> store;

    /// Reads an area inside a level.
    Result<Plane> read(Content content, int level, const Area& area) const;
    /// Where a tile starts in the store. The tiles of one row follow each other.
    std::uint64_t tile_start(Content content, int level, std::int64_t tile_x, std::int64_t tile_z) const;
};

}  // namespace esker
