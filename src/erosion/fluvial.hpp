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

    /// Where a level reads from. The top level has no parent.
    struct Sources {
        ReadHeights input;
        ReadHeights parent_input;
        std::function<Eroded(const Area& part)> parent;
    };

    /// Adds the slices that fill `eroded` over an area.
    void erode(Slices& slices, const Area& area, Sources sources, Eroded& eroded, Simd simd) const;
    /// The most that those slices hold at once.
    std::size_t working_bytes(const Area& area) const;

private:
    class Window;

    int breach_reach() const { return breach_.depth > 0 ? breach_.reach() : 0; }

    Fluvial settings_;
    double cell_;
    bool top_;
    Refinement refinement_;
    Breach breach_;
    Streams streams_;
};

}  // namespace esker
