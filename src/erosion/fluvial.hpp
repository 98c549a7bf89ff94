// Valleys and ridges, level by level from coarse to fine (after Schott et al. 2024, "Terrain amplification
// using multi-scale erosion").
#pragma once

#include "erosion/breach.hpp"
#include "erosion/refine.hpp"

namespace esker {

struct Fluvial {
    double strength = 1;
    double valleys = 1;
    double meander = 1;
    double talus = 38;  ///< Degrees.
    double deposit = 0.5;
    Rock rock;
    float sea = -max_height;
    std::uint32_t seed = 0;
};

/// The work of one level, which depends on the size of its cells alone.
class FluvialLevel {
public:
    FluvialLevel(const Fluvial& settings, double cell, bool top);

    /// The input that an area is made from.
    Area input_area(const Area& area) const;
    Area parent_area(const Area& area) const {
        return Refinement::parents_of(grown(input_area(area), -Refinement::reach));
    }

    /// Both give the area that `input` is the `input_area` of.
    Eroded erode_top(const Plane& input, Simd simd) const;
    Eroded erode(const Eroded& parent, const Plane& parent_input, const Plane& input, Simd simd) const;

private:
    Eroded finish(Land land, const Plane& input, Simd simd) const;
    int breach_reach() const { return breach_.depth > 0 ? breach_.reach() : 0; }

    Fluvial settings_;
    double cell_;
    bool top_;
    Refinement refinement_;
    Breach breach_;
    Streams streams_;
};

}  // namespace esker
