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

/// A NaN in `more` is passed over.
constexpr Slab joined(const Slab& slab, const Slab& more) {
    return {lesser(more.low, slab.low), greater(more.high, slab.high)};
}

/// What rays need of a square of cells: its heights, under a tree of slabs. Lists run along x, then along z.
struct RayPage {
    static constexpr int cells = 64;
    static constexpr int samples = cells + 1;  ///< Neighbours share an edge.
    static constexpr int branching = 4;        ///< A square of the tree has this many children a side.

    /// The slabs of the squares of `Side` cells.
    template <int Side>
    using Slabs = std::array<Slab, (cells / Side) * (cells / Side)>;

    /// The samples of page (x, z).
    static constexpr Area area(std::int64_t x, std::int64_t z) {
        return {x * cells, z * cells, samples, samples};
    }

    /// From a patch that lies within the page's area. What it does not cover is void.
    RayPage(const Area& area, const Patch& patch);

    Slab whole;
    Slabs<16> coarse;
    Slabs<4> fine;
    std::array<float, samples * samples> heights;  ///< NaN at a void.
};

}  // namespace esker
