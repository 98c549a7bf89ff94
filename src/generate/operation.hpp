#pragma once

#include <functional>

#include "generate/ground.hpp"

namespace esker {

/// What a step makes of one window, before its blend and mask.
struct Outcome {
    Plane heights;  ///< Without it, the step leaves this window alone.
    Plane share;    ///< Where it applies, from 0 to 1. Without it, everywhere.
    Plane flow;     ///< These three come together, from a step that erodes.
    Plane sediment;
    Plane wear;
};

/// A step, ready to run.
struct Operation {
    /// `heights` is the ground so far, over the same area.
    std::function<Result<Outcome>(const Work& work, const Plane& heights)> run;
    /// Declares what `run` reads from the tiles, if anything.
    std::function<void(int level, const Area& area, Needs& needs)> needs;
    /// The lowest and highest result, if that is known without computing it.
    std::optional<Range> range;
    /// The levels below this one are eroded.
    int uneroded_level = 0;

    bool erodes() const { return uneroded_level > 0; }
};

}  // namespace esker
