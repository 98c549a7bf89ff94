// What roads and pads share.
#pragma once

#include "generate/steps/height_step.hpp"

namespace esker {

/// A step that takes ground for itself.
class Earthwork : public HeightStep {
public:
    std::string painted_layer() const final { return layer_; }

protected:
    void add_claim_keys(Form& form);

    /// Where the work lies.
    struct Footprint {
        Rect bounds;
        double width = limits::infinity;  ///< Metres. Paint fades on lattices that are too coarse for it.
        /// Metres from each sample to it, up to a limit.
        std::function<Plane(const Lattice& lattice, double limit)> distances;
        std::function<bool(const Point& point, double distance)> is_within;
    };
    void claim(const Footprint& footprint, Builder& builder) const;

private:
    std::string layer_;
    double clearance_ = 1;
};

/// Fails if the rectangle lies beyond the reach of sample indices.
Status check_reach(const Rect& rect, const Layout& layout);

/// The height of the ground so far, on the triangles of a level.
Result<double> ground_at(const Point& point, int level, Builder& builder);

}  // namespace esker
