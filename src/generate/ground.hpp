#pragma once

#include "generate/planner/tiles.hpp"
#include "recipe/common_forms.hpp"
#include "sampling/relief.hpp"

namespace esker {

/// The planes of the ground so far. Until a step erodes there are only the heights.
enum GroundPlane { heights_plane, flow_plane, sediment_plane, wear_plane, eroded_planes };

/// One window of one level, and the means to compute it.
struct Work {
    int level = 0;
    Lattice lattice;
    const Tiles& tiles;
    Simd simd = Simd::scalar;

    const Area& area() const { return lattice.area; }
};

/// What masks and rules test, at the samples of some work. Each quantity is computed when first asked for.
class Ground {
public:
    /// The planes, `spacing` apart, cover `support`; and one sample more if slope or curvature is asked for.
    Ground(const Work& work, std::span<const Plane> planes, double spacing)
        : work_(work), planes_(planes), spacing_(spacing), support_(support(work.lattice, spacing)) {}

    /// The samples, `spacing` apart, that a lattice is interpolated from.
    static Area support(const Lattice& lattice, double spacing) {
        return support_of(lattice, spacing, Filter::linear);
    }

    const Work& work() const { return work_; }
    /// Relative height comes in metres, as its range belongs to whoever asks.
    const Plane& operator[](Quantity quantity);
    /// At the samples of the heights.
    const Gradient& gradient();

    const Plane* dug = nullptr;  ///< Metres that edits have taken from the heights, over `support` at least.

private:
    Plane measure(Quantity quantity);

    Work work_;
    std::span<const Plane> planes_;
    double spacing_;
    Area support_;
    Gradient gradient_;
    std::array<Plane, quantity_count> known_;
};

}  // namespace esker
