// Where a world's samples lie.
#pragma once

#include "recipe/recipe_data.hpp"
#include "sampling/placed_grid.hpp"

namespace esker {

struct Layout {
    double spacing = 1;
    double paint_spacing = 1;
    Point origin;                ///< The middle of the world, on a sample.
    std::optional<Area> bounds;  ///< None in an endless world.
    North north = North::negative_z;

    Lattice lattice(int level, const Area& area) const { return {area, level_spacing(spacing, level)}; }
};

/// A grid, and what the recipe says of its place.
struct GridPlacement {
    Grid grid;
    std::optional<Point> centre;
    std::optional<Point> size;

    /// Metres between the grid's samples on the map.
    Point cell() const;
    PlacedGrid place(const Layout& layout) const;
};

/// `file` gives the spacing and the bounds that the settings leave open.
Result<Layout> lay_out(const WorldSettings& world, const std::optional<GridPlacement>& file);

}  // namespace esker
