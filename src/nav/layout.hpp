// How a navigation mesh's area is cut into tiles and cells.
#pragma once

#include "esker/nav.hpp"

namespace esker {

/// Polygons stay within blocks of so many cells a side. That keeps them near the ground, and their edges
/// short: Detour joins an edge to at most four polygons of the next tile.
inline constexpr int nav_block_cells = 16;
/// The cells around a tile from which Recast learns where the mesh goes on.
inline constexpr int nav_border_cells = 2;
/// Cells by which an outline may stray from the open cells. Below 0.71 diagonals would stay stairs.
inline constexpr float nav_outline_error = 0.75F;

/// Cell (0, 0) and tile (0, 0) start at the area's first corner, which is also Detour's origin.
struct NavLayout {
    NavSettings settings;  ///< With its area and its cell.
    Rect area;
    double cell = 0;
    Area cells;
    Area tiles;
    int tile_cells = 0;
    int max_polygons = 0;     ///< In a tile.
    double max_gradient = 0;  ///< Rise over run.
    /// Metres from an obstacle within which a cell's centre closes the cell.
    double clearance = 0;
    /// Metres around a tile within which the ground has a say in it.
    double ground_margin = 0;

    double tile_size() const { return cell * tile_cells; }
    Rect rect_of(const ChunkIndex& tile) const;
    /// The tiles that a rectangle touches. May be empty.
    Area tiles_in(const Rect& rect) const;
};

/// Checks the settings, and gives the part of their area that lies in the world.
Result<Rect> nav_area(const World& world, const NavSettings& settings);

Result<NavLayout> nav_layout(const World& world, const NavSettings& settings);

}  // namespace esker
