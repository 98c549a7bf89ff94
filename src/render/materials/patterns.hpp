// The built-in materials, before they take a layer's colour.
#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <string_view>

#include "esker/layer.hpp"
#include "render/materials/field.hpp"

namespace esker::render {

inline constexpr int pattern_side = 512;

struct Pattern {
    Field height{pattern_side};  ///< In any unit.
    /// Linear. Only the ratios between texels count, as the mean becomes the layer's colour.
    std::vector<glm::vec3> tint = std::vector<glm::vec3>(height.size(), glm::vec3{1});
    Field gloss{pattern_side};  ///< Added to the material's smoothness.
};

struct Finish {
    float slope;    ///< The mean of the normals' tangents.
    float hollows;  ///< How much light the hollows lose, from 0 to 1.
    float smoothness;
};

struct BuiltInMaterial {
    std::string_view words;  ///< That ask for it, with spaces between. The first is its name.
    Pattern (*make)(Dice& dice);
    Finish finish;
};

/// The first is the speckle, which no word asks for.
std::span<const BuiltInMaterial> built_in_materials();

/// By the name of the layer's material, or else by its own.
const BuiltInMaterial& built_in_material(const Layer& layer);

}  // namespace esker::render
