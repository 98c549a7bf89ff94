// From metres and chunks to samples, for code that has a world's state but no handle.
#pragma once

#include "esker/world.hpp"

namespace esker {

/// The samples that may have ground: a finite world's bounds, or else all within reach.
Area samples_of_world(const WorldInfo& info);
/// As `World::area_of`.
Result<Area> samples_around(const WorldInfo& info, const Rect& rect, int level = 0);
/// As `World::chunk_area`.
Area samples_of_chunk(const WorldInfo& info, const ChunkIndex& chunk);
/// Whether a point belongs to a rectangle, among others that share its edges. It goes to the one that
/// starts there, but on a finite world's far edge to the one that ends there.
bool owns(const WorldInfo& info, const Rect& rect, const Point& point);

}  // namespace esker
