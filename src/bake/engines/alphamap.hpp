#pragma once

#include "base/area.hpp"
#include "esker/world.hpp"

namespace esker {

/// Unity's weights for a square terrain. There are 2^n a side, and the outer ones lie on its edges, so they
/// fall between the samples of the paint lattice and are interpolated.
class Alphamap {
public:
    Alphamap(const World& world, const Area& sheet);

    int side() const { return side_; }
    /// The first row, from the north, that lies on or south of a row of heights.
    int row_from(int height_row) const;
    /// Some rows, as RGBA pixels for each four layers. A texel's bytes sum to 255.
    Result<std::vector<std::vector<std::uint8_t>>> rows(int first, int end) const;

private:
    /// A texel's place on the paint lattice.
    CellPosition along_x(int column) const;
    CellPosition along_z(int row) const;
    CellPosition on_paint(double sample) const;

    const World& world_;
    Area sheet_;
    Area inside_;  ///< The part of it in the world.
    int side_;
};

}  // namespace esker
