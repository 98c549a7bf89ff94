#pragma once

#include <functional>
#include <string>

#include "base/lattice.hpp"
#include "base/plane.hpp"

namespace esker {

/// Ground that a road or a pad has taken.
struct Claim {
    std::string layer;  ///< Painted over whatever the rules give. Empty for none.
    Rect bounds;        ///< Nothing outside it is painted or kept clear.
    /// The layer's share of each sample, from 0 to 1.
    std::function<Plane(const Lattice& lattice)> paint;
    /// Whether no object may stand at a point.
    std::function<bool(const Point& point)> keeps_off;
    /// Whether a point is on the levelled ground itself. Later roads meet it there.
    std::function<bool(const Point& point)> covers;
    /// Metres from each sample to that ground, up to a limit. The shoulders of later roads spare it.
    std::function<Plane(const Lattice& lattice, double limit)> distances;
};

}  // namespace esker
