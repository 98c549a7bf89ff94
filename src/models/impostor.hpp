// Pictures of a model from all round, which stand in for it at a distance.
#pragma once

#include <array>
#include <glm/vec4.hpp>

#include "models/model.hpp"

namespace esker::models {

/// Views lie in columns by azimuth, from +z toward +x, and in rows from level to straight down.
struct Impostor {
    static constexpr int columns = 8;
    static constexpr int rows = 4;
    static constexpr int view_side = 128;  ///< Texels.

    /// All have the same alpha. Albedo, as its square root; the normal in the model's axes; and occlusion,
    /// `Finish::leaf` and the depth toward the viewer, from -`radius` to `radius`.
    std::array<Image, 3> images;
    glm::vec3 centre{0};  ///< Of a ball that holds all that is above the ground.
    float radius = 0;
    /// For each row, metres from the centre: the left, bottom, right and top edges of its views.
    std::array<glm::vec4, rows> edges{};
};

/// Drawn by the processor, so that it needs no context.
Impostor bake_impostor(const Model& model);

}  // namespace esker::models
