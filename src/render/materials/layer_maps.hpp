// A layer's textures as the GPU takes them, made without it.
#pragma once

#include "render/materials/patterns.hpp"
#include "render/materials/picture.hpp"

namespace esker::render {

/// Squares of one size, a power of two. `LayerTextures` describes their channels.
struct LayerMaps {
    Bitmap albedo_height;
    Bitmap normal_finish;
    std::vector<std::uint8_t> metallic;  ///< Empty if there is no metal.
    glm::vec3 mean_albedo{0};

    int side() const { return albedo_height.width; }
};

/// A built-in material that lacks only a layer's colour.
struct UncolouredMaps {
    LayerMaps maps;
    std::vector<glm::vec3> tint;  ///< Its mean is 1.
};

UncolouredMaps generate_maps(const BuiltInMaterial& material);
LayerMaps coloured_maps(const UncolouredMaps& material, const Color& color);

bool has_texture_files(const Layer& layer);
/// From a layer's files, at their own size as far as `largest_side`. Errors name the layer and the file.
Result<LayerMaps> read_maps(const Layer& layer, int largest_side);

LayerMaps resized_maps(const LayerMaps& maps, int side);

}  // namespace esker::render
