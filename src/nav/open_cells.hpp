// Which cells of a tile an agent's centre may be in.
#pragma once

#include "nav/layout.hpp"

namespace esker {

/// A tile's cells and its border, row by row.
struct OpenCells {
    int side = 0;
    std::vector<std::uint8_t> open;
};

/// Metres along the map from an object's base to the farthest part of its trunk.
double trunk_reach(const Object& object);

/// `ground` takes in the layout's margin, and `objects` all whose trunks come near.
OpenCells open_cells(const World& world, const NavLayout& layout, const ChunkIndex& tile, const Patch& ground,
                     std::span<const Object> objects);

}  // namespace esker
