// The passes that turn the surface buffers into a picture.
#pragma once

#include "render/light/shadow_maps.hpp"
#include "render/light/surface_buffers.hpp"
#include "render/pass.hpp"

namespace esker::render {

class Lighting {
public:
    struct Scene {
        const Pass& camera;
        const Frame& frame;
        const Lens& lens;
        const WorldInfo& world;
        const SurfaceBuffers& buffers;
        const ShadowMaps& shadows;
    };

    /// Into the frame's framebuffer, its lines last.
    Status draw(const Scene& scene);

private:
    /// Compiles a program on its first use, and sets the uniforms of screen.glsl.
    static Status use(gl::Program& program, std::string_view file, const Scene& scene);
    Status light(const Scene& scene);
    Status draw_lines(const Scene& scene);

    gl::Program occlusion_;
    gl::Program lighting_;
    gl::Program anti_alias_;
    gl::Program lines_;
    gl::VertexArray no_vertices_;
    gl::VertexArray line_vertices_;
    gl::Buffer line_buffer_;
    std::vector<std::array<glm::vec3, 3>> line_ends_;  ///< And their colour.
};

}  // namespace esker::render
