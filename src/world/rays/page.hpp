#pragma once

#include <array>
#include <limits>

#include "base/maths.hpp"
#include "esker/world.hpp"

namespace esker {

/// The heights between which a ray can meet the ground of a square. Empty where there is no ground.
struct Slab {
    float low = std::numeric_limits<float>::infinity();
    float high = -std::numeric_limits<float>::infinity();
};

/// What rays need of a square of cells: its heights, and the slabs of the whole and of its blocks. Lists run
/// along x, then along z.
struct RayPage {
    static constexpr int cells = 64;
    static constexpr int samples = cells + 1;  ///< Neighbours share an edge.
    static constexpr int block_cells = 8;
    static constexpr int blocks = cells / block_cells;

    /// The bottom and top of a block's slab, in 255ths of the page's, rounded outward. Small, so that those
    /// of a wide view stay in a core's cache.
    using Notches = std::array<std::uint8_t, 2>;

    /// The samples of page (x, z).
    static constexpr Area area(std::int64_t x, std::int64_t z) {
        return {x * cells, z * cells, samples, samples};
    }

    /// From a patch that lies within the page's area. What it does not cover is void.
    RayPage(const Area& area, const Patch& patch);

    Slab whole;
    double slack = 0;  ///< Metres beyond its corners' heights at which a cell may be met.
    double notch = 0;  ///< Metres.
    std::array<Notches, blocks * blocks> block_slabs;
    std::array<float, samples * samples> heights;  ///< NaN at a void.
};

}  // namespace esker
