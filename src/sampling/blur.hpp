#pragma once

#include "base/plane.hpp"
#include "esker/host.hpp"

namespace esker {

/// The samples that `blurred` reads beyond its result, on each side.
int blur_reach(double radius);

/// A mean whose weights fall linearly to nothing `radius` cells away, along each axis.
Plane blurred(const Plane& plane, double radius, Simd simd);

}  // namespace esker
