#pragma once

#include <array>
#include <optional>

#include "esker/geometry.hpp"

namespace esker {

/// Left, right, bottom, top, and the two ends in either order. For (a, b, c, d), a point is inside where
/// ax + by + cz + d >= 0, in metres from the view's origin.
using FrustumPlanes = std::array<std::array<double, 4>, 6>;

/// False only if the box is wholly outside one plane.
bool frustum_touches(const FrustumPlanes& planes, const Position& origin, const Box& box);

/// Where the rays of a perspective view start, and which way they go.
struct Perspective {
    Position eye;
    std::array<Position, 4> corner_rays;  ///< Unit vectors.
    Box clipped;  ///< Holds all between the eye and the near plane, which is not drawn.
};

/// Nothing for an orthographic view, or for a near plane so oblique that some rays never meet it.
std::optional<Perspective> perspective_of(const FrustumPlanes& planes, const Position& origin);

}  // namespace esker
