// Coasts. A survey on coarse cells finds where the shore is and what it is like; each sample is then shaped
// by itself, so that a cliff is crisp at any spacing.
#pragma once

#include "erosion/eroded.hpp"
#include "erosion/rock.hpp"

namespace esker {

struct Tidal {
    double strength = 1;
    double width = 50;  ///< Metres that an exposed cliff retreats, and that a beach is wide.
    double cliff = 72;  ///< Degrees.
    double beach = 2.5;
    double steep = 12;   ///< Degrees: the slope of a coast that is as likely cliff as beach.
    double waves = 180;  ///< Degrees from +x toward +z: where they come from.
    Rock rock;
    float sea = 0;
    std::uint32_t seed = 0;

    double survey_cell() const { return width / 6; }
};

struct Shore {
    Plane inland;  ///< Metres from the waterline, negative at sea. Far from it the value stops growing.
    Plane rugged;  ///< 1 where the coast is steep and exposed, 0 where it is gentle or sheltered.
};

/// Cells that a survey reads beyond its result.
int survey_reach(const Tidal& tidal, double cell);
/// Adds the slices that fill `shore` over a lattice. Each blur is one slice, so a pause needs a small area.
void survey_shore(Slices& slices, const Tidal& tidal, const Lattice& lattice, ReadHeights read, Shore& shore,
                  Simd simd);

/// All planes lie on the lattice.
Eroded shape_shore(const Plane& heights, const Shore& shore, const Tidal& tidal, const Lattice& lattice,
                   Simd simd);

}  // namespace esker
