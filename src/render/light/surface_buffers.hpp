// What the scene is drawn into before it is lit, as surface.glsl lays it out.
#pragma once

#include <vector>

#include "esker/result.hpp"
#include "render/gl/api.hpp"

namespace esker::render {

/// A texture, and a framebuffer that draws into it.
struct Target {
    gl::Texture texture;
    gl::Framebuffer framebuffer;
};

/// Only formats that every OpenGL ES 3.0 device can draw into.
struct SurfaceBuffers {
    int width = 0;
    int height = 0;
    gl::Framebuffer framebuffer;
    gl::Texture albedos;
    gl::Texture normals;
    gl::Texture materials;
    gl::Texture distances;  ///< The bits of a float; 0 for the sky.
    gl::Texture depths;
    Target occlusions;
    Target picture;  ///< Before it is anti-aliased.

    static Result<SurfaceBuffers> create(int width, int height);
    /// Binds and clears them.
    void begin() const;
    std::vector<float> read_distances() const;
};

}  // namespace esker::render
