#pragma once

#include "render/materials/layer_textures.hpp"
#include "render/pass.hpp"

namespace esker::render {

/// Fills and binds the `Layers` block of layers.glsl.
void bind_layer_uniforms(const gl::Buffer& buffer, std::span<const Layer> layers,
                         const LayerTextures& textures, const Pass& camera);

}  // namespace esker::render
