// What every kind of erosion yields.
#pragma once

#include <cstring>

#include "base/maths.hpp"
#include "base/slices.hpp"

namespace esker {

struct Eroded {
    Plane change;    ///< Metres to add to the input.
    Plane flow;      ///< From 0 to 1: see `flow_of_area`.
    Plane sediment;  ///< Metres of loose material that lie on top.
};

/// Gives the heights over any part of a kernel's input. Kernels read band by band, so that no slice is long.
using ReadHeights = std::function<Plane(const Area& part)>;
/// The cost of that, for `Slices`.
inline constexpr int reading_cost = 8;

// A float's bits, read as an integer, are a piecewise linear logarithm: exact, and quick in lanes.
inline constexpr std::int32_t bits_of_no_flow = (127 + 4) << 23;
inline constexpr float bits_per_flow = 24 << 23;

/// Flow rises by a sixth for each sixteenfold of the area drained: 0 at 16 m², 0.5 at 6.6 ha and 1 at 268
/// km².
inline float flow_of_area(float square_metres) {
    std::int32_t bits = 0;
    std::memcpy(&bits, &square_metres, sizeof bits);
    return saturated(static_cast<float>(greater(bits, 0) - bits_of_no_flow) * (1 / bits_per_flow));
}

inline float area_of_flow(float flow) {
    const std::int32_t bits = bits_of_no_flow + static_cast<std::int32_t>(flow * bits_per_flow);
    float square_metres = 0;
    std::memcpy(&square_metres, &bits, sizeof bits);
    return square_metres;
}

}  // namespace esker
