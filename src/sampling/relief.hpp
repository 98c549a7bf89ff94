// What heights say about the lie of the land. Each function reads one sample beyond the area that it fills.
#pragma once

#include "base/maths.hpp"
#include "base/plane.hpp"
#include "esker/host.hpp"

namespace esker {

/// Metres of rise for each metre along x and along z.
struct Gradient {
    Plane x;
    Plane z;
};

/// By a Sobel filter.
Gradient gradient_of(const Plane& heights, const Area& area, double spacing, Simd simd);

/// In degrees.
Plane slope_of(const Gradient& gradient, Simd simd);

/// Per metre: positive on ridges, negative in hollows.
Plane curvature_of(const Plane& heights, const Area& area, double spacing, Simd simd);

inline float slope_from(float along_x, float along_z) {
    return gradient_degrees(std::sqrt(along_x * along_x + along_z * along_z));
}

inline Direction normal_from(float along_x, float along_z) {
    const float up = 1 / std::sqrt(along_x * along_x + along_z * along_z + 1);
    // Subtracting from zero, unlike negating, never gives a negative zero.
    return {0 - along_x * up, up, 0 - along_z * up};
}

}  // namespace esker
