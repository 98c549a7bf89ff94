// The ground under one kind of detail, as a texture for the vertex stage.
#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "esker/instances.hpp"
#include "esker/mesh.hpp"
#include "render/gl/api.hpp"

namespace esker::render {

/// A square of places for chunks, which wraps around as the eye moves. grass_root.glsl reads its texels.
class GroundAtlas {
public:
    /// Empties it, if that changes its shape. `side` is a mesh's.
    void reserve(int places, int side);
    /// Where the chunk's first texel is. It is uploaded unless its place holds this `version`, which is not
    /// 0.
    glm::ivec2 place(const Mesh& mesh, const Detail& detail, std::uint64_t version,
                     std::span<const Layer> layers);
    const gl::Texture& texture() const { return texture_; }

private:
    gl::Texture texture_;
    int places_ = 0;
    int side_ = 0;
    std::vector<std::uint64_t> versions_;
};

}  // namespace esker::render
