#pragma once

#include "base/lattice.hpp"
#include "base/pyramid.hpp"
#include "sampling/resample.hpp"

namespace esker {

/// An imported grid laid on the map.
class PlacedGrid {
public:
    /// `corner` is the sample with the lowest x and z; `cell` is the metres between samples along each.
    PlacedGrid(Grid grid, const Point& corner, const Point& cell, North north)
        : grid_(std::move(grid)), corner_(corner), cell_(cell), north_(north) {}

    const Grid& grid() const { return grid_; }
    Rect extent() const;

    /// The grid's values on a lattice, from the finest level of its pyramid that the lattice can hold.
    /// Past an edge the last slope goes on for one cell, so that normals there are true; then the value
    /// stays.
    Result<Plane> sample(Grid::Pyramid::Content content, const Lattice& lattice, Filter filter,
                         Simd simd) const;

    /// 1 at the samples within the grid's extent, else 0.
    Plane coverage(const Lattice& lattice) const;

private:
    Grid grid_;
    Point corner_;
    Point cell_;
    North north_;
};

/// The samples, `spacing` apart, within a rectangle. May be empty.
Area snap_inward(const Rect& rect, double spacing);

}  // namespace esker
