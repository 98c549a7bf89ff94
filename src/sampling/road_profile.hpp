// How high a road runs: as near to the ground as a smooth line of limited grade can.
#pragma once

#include "sampling/route.hpp"

namespace esker {

struct Grading {
    double width = 5;       ///< Metres.
    double gradient = 0.1;  ///< The most rise for each metre, also along the inner edge of a bend.
    double smoothing = 60;  ///< Metres: shorter bumps are evened out.
};

/// A station that is to lie at a given height.
struct Tie {
    std::size_t station = 0;
    double height = 0;
};

/// A height for each station. `ground` has one for each too. The ties, which include both ends, are met in
/// order, each as nearly as the grade still allows. Where the road crosses itself it meets itself, at the
/// cost of all ties but the first if need be.
std::vector<double> road_profile(const Route& route, std::span<const double> ground,
                                 std::span<const Tie> ties, const Grading& grading);

}  // namespace esker
