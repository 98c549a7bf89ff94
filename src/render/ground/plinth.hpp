// The sides of a finite world, which the skirts of its outer tiles make.
#pragma once

#include "render/pass.hpp"

namespace esker::render {

/// The height of the sides' foot, which in an endless world is below everything.
double plinth_foot(const WorldInfo& info);

/// Whether a pass may see the tile's part of the sides, which lies below the tile's bounds.
bool sees_plinth(const Pass& pass, const WorldInfo& info, const Mesh& mesh);

/// A tile with less than one of its cells in the world is never shown, so its neighbour reaches out in its
/// place. One bit for each such edge of `mesh`: -x, +x, -z, +z.
int edges_to_stretch(const WorldInfo& info, const Mesh& mesh, std::span<const Mesh* const> shown);

}  // namespace esker::render
