#include "render/ground/layer_uniforms.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "render/gl/program.hpp"

namespace esker::render {
namespace {

constexpr double default_tile_size = 4;
/// From so far off that the three scales have blurred to one colour, this one keeps the ground from looking
/// bare.
constexpr double distant_metres = 610;

struct LayerUniforms {
    glm::vec4 repeats;
    glm::vec4 weights;
    glm::vec4 blending;
    std::array<glm::vec4, max_layers> means;
    std::array<glm::vec4, max_layers> stretches;
    std::array<std::array<glm::vec4, 4>, max_layers> phases;
};

}  // namespace

void bind_layer_uniforms(const gl::Buffer& buffer, std::span<const Layer> layers,
                         const LayerTextures& textures, const Pass& camera) {
    const auto& [first, second, third] = camera.settings.scales;
    const glm::dvec4 metres{first.metres, second.metres, third.metres, distant_metres};
    glm::dvec3 weights{first.weight, second.weight, third.weight};
    if (weights == glm::dvec3{0}) weights = glm::dvec3{1};

    LayerUniforms uniforms{};
    uniforms.repeats = 1.0 / metres;
    // A plain mean of unrelated pictures has less contrast than each. With these weights it has the same.
    uniforms.weights = glm::vec4{glm::normalize(weights), 0.55};
    uniforms.blending = {3 / std::max(camera.settings.transition, 0.01) - 3, camera.settings.relief, 0, 0};
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const Textures& placing = layers[layer].textures;
        const double along = default_tile_size / placing.tile_size.x;
        const double across = default_tile_size / placing.tile_size.z;
        uniforms.means[layer] = glm::vec4{textures.mean_albedo(static_cast<int>(layer)), 0.5};
        uniforms.stretches[layer] = {along, across, 0, 0};
        const double x = camera.eye.x + placing.tile_offset.x;
        const double z = camera.eye.z + placing.tile_offset.z;
        // Whole repeats are dropped here, in doubles, so that nothing swims far from the origin.
        for (int scale = 0; scale < 4; ++scale) {
            uniforms.phases[layer][scale] = glm::fract(
                glm::dvec4{x * along, z * along, z * across, camera.eye.y * across} / metres[scale]);
        }
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, gl::layers_block, buffer.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
}

}  // namespace esker::render
