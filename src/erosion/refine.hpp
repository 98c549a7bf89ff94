// Carrying eroded land from one level down to the next.
#pragma once

#include "erosion/eroded.hpp"
#include "erosion/streams.hpp"

namespace esker {

struct Refinement {
    float warp = 1;       ///< Cells by which the coarse land is pushed about, so that valleys leave the axes.
    float roughness = 0;  ///< Of the fall over a cell: noise that gives new gullies somewhere to start.
    float smoothing = 1;  ///< How far the input's own detail is kept from damming gentle ground.
    std::uint32_t seed = 0;

    /// The coarser level's samples that an area is made from.
    static Area parents_of(const Area& area) { return grown(coarser_around(grown(area, reach), 1), 2); }
    static constexpr int reach = 2;
};

/// The parent's land, with the detail that the input gains at this level. It lies over `input`'s area, and is
/// valid but for a ring as wide as the reach.
Land refined(const Eroded& parent, const Plane& parent_input, const Plane& input, double cell,
             const Refinement& how, Simd simd);

}  // namespace esker
