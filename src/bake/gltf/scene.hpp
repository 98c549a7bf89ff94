// An area of a world as one glTF file.
#pragma once

#include "bake/gltf/model_meshes.hpp"

namespace esker::gltf {

/// Every reader shows nodes, but chokes on too many. A file with more objects uses EXT_mesh_gpu_instancing.
inline constexpr std::size_t most_object_nodes = 20'000;

struct Scene {
    OutputFile file;  ///< Not yet committed.
    Range heights;
    /// For the manifest: origin, chunks, triangles, objects, instanced, and the assets of added objects.
    Json facts;
};

/// Fails at once if even the vertices of a full mesh cannot fit in a file.
Status check_scene_size(const Area& area, std::optional<double> max_error);

/// `area` has at least 2 x 2 samples.
Result<Scene> write_scene(const World& world, const Area& area, const std::filesystem::path& path,
                          std::optional<double> max_error, ModelMeshes& models, const Progress& progress);

}  // namespace esker::gltf
