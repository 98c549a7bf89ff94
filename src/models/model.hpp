// A model, generated or read from a file, as the renderer and the glTF export take it.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <string>
#include <string_view>

#include "esker/object.hpp"
#include "esker/result.hpp"
#include "models/image.hpp"

namespace esker::models {

/// What a surface is made of. Every vertex carries it, so that a model is one draw.
struct Finish {
    glm::vec3 color{1};  ///< Linear. It multiplies the image.
    float image = 0;     ///< Its place in `Model::images`.
    float leaf =
        0;  ///< 1 for foliage, which lets light through, flutters, and has one normal for both sides.
    float smoothness = 0.1F;
    float bump = 0;  ///< How far the image's brightness tilts the normal.
};

struct ModelVertex {
    glm::vec3 position{0};  ///< Metres from the base, with y up.
    glm::vec3 normal{0, 1, 0};
    glm::vec2 uv{0};
    float occlusion = 1;  ///< 1 in the open.
    Finish finish;
};

struct Model {
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;  ///< Triangles, seen from both sides.
    std::vector<Image> images;           ///< sRGB squares of one size, a power of two. At least one.
    float sway = 0;                      ///< Metres that its top gives way to a wind of 1 m/s.
    float variety = 0;                   ///< From 0 to 1: how far instances differ in tint and proportions.

    Range heights() const;
    float radius() const;  ///< About its upright axis.
    /// Brings the images to one size.
    void unify_images();
};

/// The built-in model that a kind's name suggests, as wide and of the colour that its rule says. A kind
/// without a rule gets the usual ones.
Model built_in_model(std::string_view kind, const ScatterRule* rule = nullptr);

/// A web page has no files, so there the built-in models and materials take the place of those that a recipe
/// names.
#ifdef __EMSCRIPTEN__
inline constexpr bool has_files = false;
#else
inline constexpr bool has_files = true;
#endif

/// Whether a name ends in .gltf or .glb.
bool is_model_file(std::string_view name);
/// A glTF file's scene, scaled to `height` metres if that is above 0. `path` is UTF-8.
Result<Model> load_model(const std::string& path, double height = 0);

}  // namespace esker::models
