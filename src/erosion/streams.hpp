// Running water on one level: it gathers, cuts by stream power, and lays down what it carries.
#pragma once

#include "base/slices.hpp"
#include "erosion/rock.hpp"

namespace esker {

/// Three planes over one area.
struct Land {
    Plane heights;
    Plane drained;   ///< Cells that drain through each.
    Plane sediment;  ///< Metres.
};

struct Streams {
    int soaks = 0;  ///< Passes that only gather water, before any cutting.
    int rounds = 10;
    float pace = 1;  ///< Scales all that a round does.
    float power =
        0.035F;  ///< The share of its fall that a cell loses in a round, for each root of a cell drained.
    float retreat = 0;  ///< The share that it loses however little it drains. This sharpens ridges.
    float talus = 1;    ///< Metres of fall over one cell, beyond which a slope gives way.
    float least_fall =
        0;  ///< Metres over one cell that water needs before it cuts. This keeps valleys draining.
    float deposit = 0.5F;   ///< How readily the load settles.
    float river_depth = 0;  ///< Metres that a great river sinks its bed in a round.
    float per_river = 0;    ///< One over the root of the cells that such a river drains.
    float sea = -max_height;

    /// How many it takes beside the land and the patches.
    static constexpr int working_planes = 7;

    int reach() const { return 3 * rounds + (soaks > 0 ? soaks + 1 : 0); }
};

/// Call it once the land is made. After its slices the planes are valid but for a ring as wide as the reach.
void run_streams(Slices& slices, Land& land, const Plane& patches, const Softness& softness,
                 const Streams& streams, Simd simd);

}  // namespace esker
