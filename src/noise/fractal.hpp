#pragma once

#include "noise/axes.hpp"
#include "noise/noise.hpp"

namespace esker::noise {

/// The octaves of a noise and of its warp, placed on one lattice.
struct Octaves {
    std::vector<Octave> noise;
    std::vector<Octave> warp;
    float first_weight = 1;  ///< Of the first octave, such that all weights sum to 1.
    float first_warp_metres = 0;
};

/// Sums the octaves at every sample of `out`.
void sum_octaves(const Noise& noise, const Octaves& octaves, Plane& out, Simd simd);

}  // namespace esker::noise
