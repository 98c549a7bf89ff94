#pragma once

#include "esker/object.hpp"

namespace esker {

/// A turn about y, and then the shortest turn that takes y toward the normal by the share `lean`.
Rotation rotation_of(double yaw, const Direction& normal, double lean);
/// The first turn, and then the second.
Rotation combined(const Rotation& first, const Rotation& second);
/// Degrees from -180 to 180 by which it turns +z toward +x.
float yaw_of(const Rotation& rotation);

}  // namespace esker
