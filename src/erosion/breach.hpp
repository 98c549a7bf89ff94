#pragma once

#include "base/slices.hpp"
#include "esker/host.hpp"

namespace esker {

/// Opens closed hollows, so that water runs on.
struct Breach {
    int radius = 8;   ///< Cells, along each axis, within which lower ground is looked for.
    int width = 0;    ///< Cells over which the sides of a cut rise.
    float fall = 0;   ///< The least metres that a cut falls for each cell.
    float depth = 1;  ///< The share of each cut that is made.
    float sea = -max_height;

    /// A sample is cut from hollows one radius away, whose searches read one radius farther.
    int reach() const { return 2 * radius + width; }
    std::size_t search_bytes() const;
};

/// From each lowest point of a hollow, cuts a falling valley along the cheapest way to lower ground. Every
/// search reads the uncut heights and the deepest cut wins, so their order cannot matter. `cut` lacks
/// the reach.
void cut_breaches(Slices& slices, const Plane& heights, const Breach& breach, Plane& cut, Simd simd);

}  // namespace esker
