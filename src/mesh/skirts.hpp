// Skirts hang from a tile's edges, and close the gaps to neighbours with other heights.
#pragma once

#include "mesh/tile_ground.hpp"

namespace esker {

/// Hangs the skirts of a mesh whose surface is finished. `rims` are those of its `TileGround`.
void hang_skirts(Mesh& mesh, std::span<const float> rims);

/// Whether `fit_skirt` would change the mesh.
bool skirt_is_short(const Mesh& mesh, const Mesh& neighbour);

}  // namespace esker
