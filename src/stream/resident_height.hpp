#pragma once

#include "stream/inventory.hpp"

namespace esker {

/// From the finest mesh or collider in memory, whether in use or warm. The point is within the world's reach.
std::optional<ResidentHeight> resident_height(const Inventory& inventory, const WorldInfo& info,
                                              const Point& point);

}  // namespace esker
