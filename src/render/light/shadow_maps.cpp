#include "render/light/shadow_maps.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

namespace esker::render {
namespace {

constexpr double nearest_map_metres = 28;
constexpr double farthest_caster = 30'000;

/// A map that kept changing its size would make its shadows' edges crawl.
double in_steps(double metres) {
    return std::exp2(std::ceil(std::log2(metres) * 4) / 4);
}

}  // namespace

void ShadowMaps::fit(const Frame& frame, const Lens& lens, const glm::dvec3& sun, const Range& ground,
                     double relief, int size) {
    if (size != size_) {
        size_ = size;
        drawn_ = {};
        maps_ = gl::make_texture({GL_DEPTH_COMPONENT24, std::max(size, 1), std::max(size, 1), count});
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    if (size == 0) return;
    const glm::dvec3 across = std::abs(sun.y) > 0.999 ? glm::normalize(glm::cross(sun, {1, 0, 0}))
                                                      : glm::normalize(glm::cross({0, 1, 0}, sun));
    const glm::dvec3 along = glm::cross(sun, across);
    const glm::dvec3 eye{frame.camera.eye.x, frame.camera.eye.y, frame.camera.eye.z};
    const double spread = std::hypot(frame.width, frame.height) / 2 / lens.focal_pixels;
    const double casters = std::min(relief / std::max(sun.y, 0.02) + 200, farthest_caster);

    const double first = nearest_map_metres + 2 * ground.low;
    const double last = std::max(std::min(ground.high, 12'000 + 8 * ground.low), 2 * first);
    double from = 0;
    for (int index = 0; index < count; ++index) {
        // The least sphere around this slice of the view keeps its size as the camera turns.
        const double to = first * std::pow(last / first, std::pow(index / (count - 1.0), 1.15));
        const double middle = std::min((from + to) / 2 * (1 + spread * spread), 0.7 * to);
        const double radius = in_steps(std::hypot(to - middle, to * std::min(spread, 0.75)));
        const double texel = 2 * radius / size;
        // The map moves in long steps of whole texels, so that its shadows stand still and it is seldom
        // redrawn.
        const glm::dmat3 to_sun = glm::transpose(glm::dmat3{across, along, sun});
        const double step = texel * std::ceil(size / 24.0);
        const glm::dvec3 placed = glm::round(to_sun * (eye + lens.forward * middle) / step) * step;
        const glm::dvec3 centre = placed - to_sun * eye;
        const double depth = radius + casters / 2;
        const glm::dmat4 rows{glm::dvec4{across, -centre.x} / radius, glm::dvec4{along, -centre.y} / radius,
                              glm::dvec4{-sun, centre.z + casters / 2} / depth, glm::dvec4{0, 0, 0, 1}};
        cascades_[index] = {
            glm::transpose(rows), texel, {placed.x, placed.y, placed.z, sun.x, sun.y, sun.z, radius, depth}};
        from = to;
    }
}

bool ShadowMaps::begin(int cascade, std::uint64_t casters) {
    const std::pair wanted{cascades_[cascade].placing, casters};
    if (std::exchange(drawn_[cascade], wanted) == wanted) return false;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, cascade);
    const GLenum no_color = GL_NONE;
    glDrawBuffers(1, &no_color);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, size_, size_);
    glClear(GL_DEPTH_BUFFER_BIT);
    return true;
}

void ShadowMaps::show_to(const gl::Program& program, int unit) const {
    const glm::dmat4 to_unit = glm::scale(glm::translate(glm::dmat4{1}, glm::dvec3{0.5}), glm::dvec3{0.5});
    std::array<glm::mat4, count> matrices{};
    glm::vec4 texels{};
    for (int index = 0; index < count; ++index) {
        matrices[index] = to_unit * cascades_[index].to_clip;
        texels[index] = static_cast<float>(cascades_[index].texel);
    }
    glUniformMatrix4fv(program.location("to_shadow"), count, GL_FALSE, &matrices[0][0].x);
    program.set("shadow_texels", texels);
    program.set("shadow_size", static_cast<float>(size_));
    program.bind("shadow_maps", unit, maps_, GL_TEXTURE_2D_ARRAY);
}

}  // namespace esker::render
