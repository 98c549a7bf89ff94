#pragma once

#include "base/plane.hpp"
#include "esker/world.hpp"

namespace esker {

/// How much light reaches the ground of an area, on a level coarse enough to hold whole.
struct Daylight {
    /// The sun stands in the north-west, as on maps, this many metres up for each one along the ground.
    static constexpr float sun_gradient = 0.85F;

    static Result<Daylight> over(const World& world, const Area& area, const Progress& progress);

    int level = 0;
    float exaggeration = 1;  ///< Of heights, so that gentle land shows its shape too.
    Plane sun;               ///< 0 in shadow, to 1.
    Plane sky;               ///< 1 on a plain; less in a valley, and more on a ridge.
};

}  // namespace esker
