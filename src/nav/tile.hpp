// One tile of a navigation mesh, from the world to Detour's bytes.
#pragma once

#include <DetourAlloc.h>

#include "nav/layout.hpp"

namespace esker {

struct NavTile {
    struct Free {
        void operator()(unsigned char* bytes) const { dtFree(bytes); }
    };

    std::unique_ptr<unsigned char, Free> data;  ///< None if nothing in the tile is walkable.
    int size = 0;
};

/// Metres around a tile within which the base of an object has a say in it, if no trunk reaches farther than
/// `reach` from its base.
inline double object_margin(const NavLayout& layout, double reach) {
    return nav_border_cells * layout.cell + layout.clearance + reach;
}

Result<NavTile> build_nav_tile(const World& world, const NavLayout& layout, const ChunkIndex& index,
                               double reach);

}  // namespace esker
