// A model and its impostor, uploaded.
#pragma once

#include <array>
#include <glm/vec4.hpp>

#include "models/impostor.hpp"
#include "render/gl/api.hpp"

namespace esker::render {

/// Attribute 0 is left to the instances.
struct GpuModel {
    explicit GpuModel(const models::Model& model);

    gl::VertexArray vertex_array;
    gl::Buffer vertices;
    gl::Buffer indices;
    int index_count = 0;
    gl::Texture images;

    gl::Texture views;
    glm::vec4 ball{0};  ///< The impostor's centre and radius.
    std::array<glm::vec4, models::Impostor::rows> edges{};

    float height = 0;  ///< Metres from the base to the top.
    float extent = 0;  ///< The greater of its height and its width.
    float radius = 0;  ///< Holds any instance of scale 1, from its base.
    float sway = 0;
    float variety = 0;
    /// When its extent covers fewer pixels than this, the impostor serves.
    float least_pixels = 0;
};

}  // namespace esker::render
