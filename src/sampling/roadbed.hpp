// A road's surface and shoulders, on a lattice.
#pragma once

#include "base/lattice.hpp"
#include "base/plane.hpp"
#include "esker/host.hpp"
#include "sampling/route.hpp"

namespace esker {

/// Metres of a shoulder that stay level, so that every triangle under a road or a pad is level too.
constexpr double verge_of(double shoulder, double spacing) {
    return lesser(1.4143 * spacing, shoulder / 2);
}

/// From 1 on the verge down to 0 where the shoulder ends, `outside` metres from the edge.
constexpr float shoulder_share(float outside, float verge, float shoulder) {
    return smooth_step(1 - (outside - verge) / greater(shoulder - verge, 1e-6F));
}

class Roadbed {
public:
    struct Surface {
        Plane heights;
        Plane share;   ///< How far the ground moves to those heights, from 0 to 1.
        Plane beyond;  ///< Metres from the verge, where the share is not 0.
    };

    /// `heights` and `shoulders` hold metres for each station.
    Roadbed(Route route, std::vector<double> heights, std::vector<double> shoulders, double width,
            double verge);

    const Route& route() const { return route_; }
    /// No planes if the road is far from all samples.
    Surface surface(const Lattice& lattice, Simd simd) const;
    /// Metres from each sample to the road: 0 on it, and never more than `limit`.
    Plane distance_outside(const Lattice& lattice, double limit, Simd simd) const;

private:
    Route route_;
    std::vector<double> heights_;
    std::vector<double> shoulders_;
    double half_width_;
    double verge_;
    double widest_shoulder_;
};

}  // namespace esker
