// The layers' textures on the GPU: the user's files, built-in materials, or a speckle.
#pragma once

#include <glm/vec3.hpp>
#include <memory>
#include <span>

#include "esker/layer.hpp"
#include "esker/result.hpp"
#include "render/gl/api.hpp"

namespace esker::render {

/// Arrays with one slice for each layer, which repeat and have mipmaps. Row 0 is the bottom of a picture.
class LayerTextures {
public:
    LayerTextures();
    ~LayerTextures();

    /// Reads and generates only what the last call did not. After an error nothing has changed.
    Status load(std::span<const Layer> layers);

    /// sRGB albedo, and the height from 0 to 1 with a mean near 0.5.
    const gl::Texture& albedo_height() const;
    /// The normal's x and y (OpenGL's way up) as 0.5 + 0.5 n, the occlusion and the smoothness.
    const gl::Texture& normal_finish() const;
    /// One channel. Null if no layer has any metal.
    const gl::Texture* metallic() const;
    /// The mean of a layer's albedo, linear.
    glm::vec3 mean_albedo(int layer) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace esker::render
