// What everything that draws is told. All positions on the GPU are metres from the camera's eye.
#pragma once

#include <glm/vec3.hpp>

#include "esker/render.hpp"

namespace esker::render {

/// One sweep over the scene: into the surface buffers, or into one shadow map. The `Frame` block is bound and
/// holds this pass's matrix. Depth testing is on; blending and face culling are off, and are left so.
struct Pass {
    const RenderSettings& settings;
    const Streamer& streamer;
    const View& view;
    Position eye;             ///< The camera's, in every pass.
    double focal_pixels = 0;  ///< Likewise: a metre covers this many pixels from a metre away.
    int cascade = -1;         ///< Which shadow map, nearest first; -1 for the camera.
    double texel = 0;         ///< Metres that one texel of that shadow map covers.
    RenderStats& stats;

    bool shadow() const { return cascade >= 0; }
    glm::vec3 from_eye(const Position& position) const {
        return glm::dvec3{position.x - eye.x, position.y - eye.y, position.z - eye.z};
    }
    void count_draw(std::uint64_t triangles) const {
        ++stats.draw_calls;
        stats.triangles += triangles;
    }
};

/// Light's own units, from sRGB.
glm::vec3 linear(const Color& color);

}  // namespace esker::render
