#pragma once

#include "generate/planner/stage.hpp"

namespace esker {

/// What edits have done to some ground of one level, for the rules that follow them.
class Amendments {
public:
    virtual ~Amendments() = default;

    /// Returns the metres that it took from each sample; no plane if it changed none.
    virtual Plane amend_heights(Plane& heights) const = 0;
    /// `voids` lies over the area, or is no plane where there are none.
    virtual void amend_voids(Plane& voids, const Area& area) const = 0;
    /// Each layer's shares of an area of the paint lattice, from 0 to 65535, or no plane for a layer without
    /// any. The list is empty if nothing is painted.
    virtual Planes hand_paint(const Area& area) const = 0;
};

}  // namespace esker
