#include "render/light/lighting.hpp"

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"

namespace esker::render {
namespace {

constexpr double cloud_cell = 2800;  // As in sky.glsl, where they repeat after 256.

void draw_screen(const Pass& pass, GLuint framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    pass.count_draw(1);
}

void set_air(const gl::Program& program, const Lighting::Scene& scene) {
    const RenderSettings& settings = scene.camera.settings;
    const Position& eye = scene.camera.eye;
    const Range& heights = scene.world.height_range;
    const double lowest = std::max(heights.low, scene.world.sea_level.value_or(heights.low));
    // A finite world has an edge of its own.
    const double view_end = scene.world.bounds ? 1e30 : scene.camera.streamer.profile().view_distance;
    // Seen whole from high above, it is a model on a table, which all of the air would wash out.
    const double aloft = scene.world.bounds ? glm::smoothstep(2000.0, 12'000.0, eye.y - heights.high) : 0;
    const double haze = settings.haze * (1 - 0.7 * aloft);
    program.set("air", glm::vec4{std::max(eye.y - lowest, 0.0), haze, view_end, settings.exposure});

    const glm::dvec3 drift = compass_direction(settings.wind_azimuth, 0, scene.world.north) *
                             (3 * settings.wind_speed * scene.frame.seconds);
    const glm::dvec2 cells = glm::mod(glm::dvec2{eye.x - drift.x, eye.z - drift.z} / cloud_cell, 256.0);
    program.set("cloud", glm::vec4{settings.clouds, std::max(heights.high + 2200 - eye.y, 1500.0), cells});
}

void set_sea(const gl::Program& program, const Lighting::Scene& scene) {
    const WorldInfo& world = scene.world;
    const Position& eye = scene.camera.eye;
    program.set("sea",
                glm::vec2{world.sea_level.value_or(0) - eye.y, world.sea_level && scene.camera.settings.sea});
    glm::dvec4 edges{-1e30, -1e30, 1e30, 1e30};
    if (const auto& area = world.bounds) {
        edges = glm::dvec4{area->x, area->z, area->end_x() - 1, area->end_z() - 1} * world.spacing -
                glm::dvec4{eye.x, eye.z, eye.x, eye.z};
    }
    program.set("sea_bounds", glm::vec4{edges});
}

}  // namespace

Status Lighting::use(gl::Program& program, std::string_view file, const Scene& scene) {
    if (!program) {
        auto made = gl::Program::create(file);
        ESKER_TRY(made);
        program = std::move(*made);
    }
    program.use();
    program.bind("distances", 0, scene.buffers.distances);
    program.bind("normals", 1, scene.buffers.normals);
    program.bind("depths", 2, scene.buffers.depths);
    program.set("to_ray", glm::mat4{scene.lens.to_ray});
    program.set("screen", glm::vec2{scene.frame.width, scene.frame.height});
    program.set("turn",
                static_cast<float>(glm::fract(scene.frame.jitter.x * 7.31 + scene.frame.jitter.z * 3.77)));
    return {};
}

Status Lighting::draw(const Scene& scene) {
    const RenderSettings& settings = scene.camera.settings;
    glBindVertexArray(no_vertices_.name());
    glDepthFunc(GL_ALWAYS);
    if (settings.ambient_occlusion) {
        ESKER_TRY(use(occlusion_, "occlusion.glsl", scene));
        draw_screen(scene.camera, scene.buffers.occlusions.framebuffer.name());
    }
    ESKER_TRY(light(scene));
    if (settings.anti_aliasing) {
        ESKER_TRY(use(anti_alias_, "anti_alias.glsl", scene));
        anti_alias_.bind("picture", 3, scene.buffers.picture.texture);
        draw_screen(scene.camera, scene.frame.framebuffer);
    }
    glDepthFunc(GL_LESS);
    return draw_lines(scene);
}

Status Lighting::light(const Scene& scene) {
    const RenderSettings& settings = scene.camera.settings;
    ESKER_TRY(use(lighting_, "lighting.glsl", scene));
    lighting_.bind("albedos", 3, scene.buffers.albedos);
    lighting_.bind("materials", 4, scene.buffers.materials);
    lighting_.bind("occlusions", 5, scene.buffers.occlusions.texture);
    scene.shadows.show_to(lighting_, 6);
    lighting_.set("has_occlusion", settings.ambient_occlusion ? 1 : 0);
    lighting_.set("view", static_cast<int>(settings.view));
    set_air(lighting_, scene);
    set_sea(lighting_, scene);
    draw_screen(scene.camera,
                settings.anti_aliasing ? scene.buffers.picture.framebuffer.name() : scene.frame.framebuffer);
    return {};
}

Status Lighting::draw_lines(const Scene& scene) {
    if (scene.frame.lines.empty()) return {};
    ESKER_TRY(use(lines_, "lines.glsl", scene));
    line_ends_.clear();
    for (const auto& [from, to, color] : scene.frame.lines) {
        line_ends_.push_back({scene.camera.from_eye(from), scene.camera.from_eye(to),
                              glm::vec3{color.r, color.g, color.b} / 255.F});
    }
    glBindVertexArray(line_vertices_.name());
    glBindBuffer(GL_ARRAY_BUFFER, line_buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, std::span{line_ends_}.size_bytes(), line_ends_.data(), GL_STREAM_DRAW);
    for (GLuint attribute = 0; attribute < 3; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
        glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, sizeof line_ends_[0],
                              gl::offset(attribute * sizeof(glm::vec3)));
    }
    glDisable(GL_DEPTH_TEST);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(line_ends_.size()));
    glEnable(GL_DEPTH_TEST);
    scene.camera.count_draw(2 * line_ends_.size());
    return {};
}

}  // namespace esker::render
