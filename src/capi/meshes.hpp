// Meshes and colliders as C sees them, whether built alone or streamed.
#pragma once

#include "esker/esker.h"
#include "esker/mesh.hpp"

namespace esker::capi {

/// Where an option is 0, `options` stays as it is.
MeshOptions mesh_options_from(MeshOptions options, std::int32_t colors, double uv_metres);
void copy_solids(const Collider& collider, std::vector<EskerObject>& solids);
void unpack_vertices(const Mesh& compact, double uv_metres, std::vector<Vertex>& vertices);

// These point into their arguments.
EskerMeshData mesh_data(const Mesh& mesh, const std::vector<Vertex>& vertices, float morph);
EskerColliderData collider_data(const Collider& collider, const std::vector<EskerObject>& solids);

}  // namespace esker::capi
