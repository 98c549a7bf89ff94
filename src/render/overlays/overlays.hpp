// Debug views that are drawn as `Frame::lines`.
#pragma once

#include "esker/render.hpp"

namespace esker::render {

/// Adds the edges of a collider's triangles, and its trunks, as far as they lie within `radius` metres of
/// `centre` on the map. They lie just above the true ground, so draw them with a `relief` of 0.
void add_collider_lines(const Collider& collider, const Point& centre, double radius,
                        std::vector<OverlayLine>& lines);

/// The same for all of a world's colliders there, which it builds.
Result<std::vector<OverlayLine>> collision_lines(const World& world, const Point& centre, double radius);

/// The edges of a mesh such as `NavMesh::triangles()`, three corners to a triangle, laid over the ground. The
/// mesh's outline is bright, and its inner edges are darker.
std::vector<OverlayLine> navmesh_lines(const World& world, std::span<const Position> triangles);

}  // namespace esker::render
