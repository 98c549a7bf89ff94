#include "bake/gltf/model_meshes.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "formats/png_writer.hpp"
#include "models/model.hpp"
#include "recipe/recipe_data.hpp"
#include "world/state.hpp"

namespace esker::gltf {

/// The triangles of a model that wear one image.
struct ModelMeshes::Part {
    static Result<Part> of(const models::Model& model, std::size_t image);

    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<float> uvs;
    std::vector<float> shades;  ///< They multiply `color`, which is all that some readers show.
    std::vector<std::uint32_t> indices;
    glm::vec3 color{1e-6F};
    float smoothness = 0;
    bool cut_out = false;
    std::string png;
};

namespace {

/// Of a kind's rules, the first with a model of its own decides, or else the first.
const ScatterRule* deciding_rule(const WorldInfo& info, int kind) {
    const ScatterRule* found = nullptr;
    for (const ScatterRule& rule : info.scatter) {
        if (rule.kind == kind && (found == nullptr || (found->model.empty() && !rule.model.empty())))
            found = &rule;
    }
    return found;
}

void append_vector(std::vector<float>& values, const glm::vec3& vector) {
    values.insert(values.end(), {vector.x, vector.y, vector.z});
}

/// Readers turn the normal round on a triangle's back, so its front has to be where its normals point.
std::array<std::uint32_t, 3> facing_its_normals(const models::Model& model, std::size_t first) {
    std::array corners{model.indices[first], model.indices[first + 1], model.indices[first + 2]};
    const models::ModelVertex &a = model.vertices[corners[0]], &b = model.vertices[corners[1]],
                              &c = model.vertices[corners[2]];
    const glm::vec3 front = glm::cross(b.position - a.position, c.position - a.position);
    if (glm::dot(front, a.normal + b.normal + c.normal) < 0) std::swap(corners[1], corners[2]);
    return corners;
}

}  // namespace

Result<ModelMeshes::Part> ModelMeshes::Part::of(const models::Model& model, std::size_t image) {
    Part part;
    std::map<std::uint32_t, std::uint32_t> renumbered;
    for (std::size_t first = 0; first < model.indices.size(); first += 3) {
        if (model.vertices[model.indices[first]].finish.image != static_cast<float>(image)) continue;
        for (const std::uint32_t index : facing_its_normals(model, first)) {
            const auto [place, is_new] = renumbered.try_emplace(index, renumbered.size());
            part.indices.push_back(place->second);
            if (!is_new) continue;
            const models::ModelVertex& vertex = model.vertices[index];
            const float length = glm::length(vertex.normal);
            // A reader's own shadows add to the occlusion, so only half of it is kept.
            const glm::vec3 shade =
                glm::clamp(vertex.finish.color * (1 + vertex.occlusion) / 2.0F, 0.0F, 1.0F);
            append_vector(part.positions, vertex.position);
            append_vector(part.normals, length > 0 ? vertex.normal / length : glm::vec3{0, 1, 0});
            append_vector(part.shades, shade);
            part.uvs.insert(part.uvs.end(), {vertex.uv.x, vertex.uv.y});
            part.color = glm::max(part.color, shade);
            part.smoothness = vertex.finish.smoothness;
        }
    }
    for (std::size_t i = 0; i < part.shades.size(); ++i)
        part.shades[i] /= part.color[static_cast<int>(i % 3)];

    // The first of the mipmaps has its clear texels filled, so that filtering leaves no dark fringe.
    const models::Image picture = models::mipmaps(model.images[image]).front();
    part.cut_out = picture.coverage() < 1;
    Result<std::string> png =
        png_bytes({picture.width, picture.height, 4}, std::as_bytes(std::span{picture.texels}));
    ESKER_TRY(png);
    part.png = std::move(*png);
    return part;
}

Result<ModelMeshes> ModelMeshes::of(const World& world) {
    ModelMeshes meshes{world};
    for (const ScatterRule& rule : world.info().scatter) {
        if (&rule != deciding_rule(world.info(), rule.kind)) continue;
        Hasher hasher;
        hasher.add_text(concat(rule.size, ' ', rule.color.r, ' ', rule.color.g, ' ', rule.color.b));
        if (!rule.model.empty()) {
            const Result<Parts> parts = meshes.make(rule.kind, rule.model);
            if (!parts) return at_place(concat("scatter ", in_quotes(rule.name)), parts.error());
            meshes.made_[rule.kind] = *parts;
            for (const Part& part : **parts) {
                hasher.add_text(concat(part.color.r, ' ', part.color.g, ' ', part.color.b, part.png));
                for (const std::vector<float>* values :
                     {&part.positions, &part.normals, &part.uvs, &part.shades})
                    hasher.add_text(
                        {reinterpret_cast<const char*>(values->data()), sizeof(float) * values->size()});
            }
        }
        meshes.identity_ += hex_text(hasher.value());
    }
    return meshes;
}

Result<ModelMeshes::Parts> ModelMeshes::make(int kind, const std::string& path) const {
    const ScatterRule* rule = deciding_rule(world_.info(), kind);
    const Result<models::Model> model = path.empty() ? models::built_in_model(world_.kind_name(kind), rule)
                                                     : models::load_model(path, rule ? rule->height : 0);
    ESKER_TRY(model);
    std::vector<Part> parts;
    for (std::size_t image = 0; image < model->images.size(); ++image) {
        Result<Part> part = Part::of(*model, image);
        ESKER_TRY(part);
        if (!part->indices.empty()) parts.push_back(std::move(*part));
    }
    return std::make_shared<const std::vector<Part>>(std::move(parts));
}

/// An added object's asset may name a file, beside the recipe or as it stands.
Result<ModelMeshes::Parts> ModelMeshes::parts_of(int kind) const {
    const std::string name{world_.kind_name(kind)};
    if (deciding_rule(world_.info(), kind) == nullptr && models::is_model_file(name)) {
        const std::string beside = world_.recipe().data().resolve(name);
        std::error_code absent;
        const bool is_beside = std::filesystem::exists(std::u8string{beside.begin(), beside.end()}, absent);
        Result<Parts> parts = make(kind, is_beside ? beside : name);
        if (parts) return parts;
        log(world_.state().host, LogLevel::warning, parts.error().message,
            "; a built-in model takes its place");
    }
    return make(kind, "");
}

Result<int> ModelMeshes::add(Glb& glb, int kind) {
    if (!made_.contains(kind)) {
        const Result<Parts> parts = parts_of(kind);
        ESKER_TRY(parts);
        made_[kind] = *parts;
    }
    const std::string name{world_.kind_name(kind)};
    Json primitives;
    for (const Part& part : *made_[kind]) {
        Json material = {{"name", concat(name, '_', primitives.size())}, {"doubleSided", true}};
        if (part.cut_out) material["alphaMode"] = "MASK";
        Json& surface = material["pbrMetallicRoughness"];
        surface["baseColorFactor"] = std::array{part.color.r, part.color.g, part.color.b, 1.0F};
        surface["baseColorTexture"]["index"] = glb.add_texture(part.png, true);
        surface["metallicFactor"] = 0;
        surface["roughnessFactor"] = 1 - part.smoothness;
        Json primitive;
        primitive["attributes"]["POSITION"] = glb.add_positions(part.positions);
        primitive["attributes"]["NORMAL"] = glb.add_vectors(part.normals, 3);
        primitive["attributes"]["TEXCOORD_0"] = glb.add_vectors(part.uvs, 2);
        primitive["attributes"]["COLOR_0"] = glb.add_vectors(part.shades, 3);
        primitive["indices"] = glb.add_indices(part.indices, part.uvs.size() / 2);
        primitive["material"] = glb.add("materials", std::move(material));
        primitives.push_back(std::move(primitive));
    }
    return glb.add("meshes", {{"name", name}, {"primitives", std::move(primitives)}});
}

}  // namespace esker::gltf
