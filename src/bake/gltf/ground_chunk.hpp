// One chunk of the ground, as meshes and a picture.
#pragma once

#include "bake/gltf/adaptive_mesh.hpp"
#include "bake/gltf/placement.hpp"

namespace esker::gltf {

inline constexpr int chunk_cells = 256;

struct Level {
    double error = 0;   ///< Metres by which it may miss a sample.
    Triangles indices;  ///< Into the chunk's vertices.
};

struct GroundChunk {
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<float> uvs;
    std::vector<Level> levels;  ///< The finest first. None if all of the chunk is a hole.
    /// Whether other chunks of its size have the same finest level and texture coordinates.
    bool regular = false;
    std::string png;
    Range heights{max_height, -max_height};  ///< Voids left out.
};

/// `area` has at least 2 x 2 samples. Without `max_error` the finest level is the world's own triangles.
Result<GroundChunk> make_chunk(const World& world, const Area& area, const Placement& placement,
                               std::optional<double> max_error);

}  // namespace esker::gltf
