#include "bake/gltf/scene.hpp"

#include "bake/gltf/ground_chunk.hpp"
#include "bake/height_maps.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "world/state.hpp"

namespace esker::gltf {
namespace {

/// Ground is generated ahead in blocks this wide, where halos cost little, and meshed a few chunks at a time.
constexpr int block_cells = 8 * chunk_cells;
constexpr std::size_t chunks_at_once = 16;
constexpr double screen_pixels = 1080;

/// The objects of one kind in one chunk.
struct Batch {
    std::vector<float> translations;
    std::vector<float> rotations;
    std::vector<float> scales;
};

/// By the kind's name, since the numbers of added kinds depend on the order in which they were met.
using Batches = std::map<std::pair<std::string, int>, Batch>;

/// Pieces that share their edges.
std::vector<Area> pieces_of(const Area& area, int cells) {
    std::vector<Area> pieces = split({area.x, area.z, area.columns - 1, area.rows - 1}, cells, cells);
    for (Area& piece : pieces) piece = {piece.x, piece.z, piece.columns + 1, piece.rows + 1};
    return pieces;
}

Result<Batches> batches_of(const World& world, const Area& area, const Placement& placement) {
    const WorldInfo& info = world.info();
    const Rect own = extent_of(area, info.spacing);
    Batches batches;
    for (const Rect& slice : object_slices(info, own)) {
        const Result<std::vector<Object>> objects = world.objects(slice);
        ESKER_TRY(objects);
        for (const Object& object : *objects) {
            Batch& batch = batches[{std::string{world.kind_name(object.kind)}, object.kind}];
            for (const float value : placement.position(object.position)) batch.translations.push_back(value);
            for (const float value : placement.rotation(object.rotation)) batch.rotations.push_back(value);
            batch.scales.insert(batch.scales.end(), 3, object.scale);
        }
    }
    return batches;
}

Json item_of(const std::vector<float>& values, std::size_t index, std::size_t width) {
    return std::vector<float>(&values[index * width], &values[index * width] + width);
}

class SceneWriter {
public:
    SceneWriter(const World& world, const Area& area, std::optional<double> max_error, Glb glb)
        : world_(world),
          area_(area),
          max_error_(max_error),
          placement_(world.info(), area),
          glb_(std::move(glb)) {}

    Status write_ground(const Progress& progress) {
        const auto all = static_cast<double>(ceil_div(area_.columns - 1, chunk_cells) *
                                             ceil_div(area_.rows - 1, chunk_cells));
        double done = 0;
        for (const Area& block : pieces_of(area_, block_cells)) {
            const std::vector<Area> chunks = pieces_of(block, chunk_cells);
            const double share = static_cast<double>(chunks.size()) / all;
            const double middle = done + share / 2;
            const Result<Pin> pin = world_.pin(grown(block, 2), 0, progress_part(progress, done, middle));
            if (!pin && pin.error().kind != Error::Kind::memory) return pin.error();
            done = lesser(done + share, 1.0);
            ESKER_TRY(write_chunks(chunks, progress_part(progress, middle, done)));
            // The rest may be plainer than the ground so far, but is not taken to be four times so.
            const double foreseen = static_cast<double>(glb_.data_bytes() + 40 * objects_) / done;
            if (foreseen > 4.0 * most_glb_bytes) return too_large(foreseen);
        }
        return {};
    }

    Result<Scene> finish(ModelMeshes& models) && {
        const bool instanced = objects_ > most_object_nodes;
        Json parts = Json::array();
        const std::size_t chunks = ground_.size();
        if (chunks > 0) parts.push_back(glb_.add("nodes", {{"name", "ground"}, {"children", ground_}}));
        Json assets = Json::array();
        for (const auto& [kind, batches] : batches_) {
            const Result<int> mesh = models.add(glb_, kind.second);
            ESKER_TRY(mesh);
            std::vector<int> nodes;
            for (const Batch& batch : batches) {
                const std::size_t count = instanced ? 1 : batch.scales.size() / 3;
                for (std::size_t i = 0; i < count; ++i) {
                    Json node = instanced ? instances_node(batch) : object_node(batch, i);
                    node["name"] = concat(kind.first, '_', nodes.size());
                    node["mesh"] = *mesh;
                    nodes.push_back(glb_.add("nodes", std::move(node)));
                }
            }
            parts.push_back(glb_.add("nodes", {{"name", kind.first}, {"children", nodes}}));
            if (kind.second >= std::ssize(world_.info().object_kinds)) assets.push_back(kind.first);
        }
        // Blender imports even the nodes outside the scene, so there the coarse levels shrink to a point.
        // With MSFT_lod a level takes its chunk's place, and so does not get this scale.
        if (!coarse_.empty()) {
            glb_.add("nodes", {{"name", "coarse_levels"},
                               {"translation", placement_.origin()},
                               {"scale", {0, 0, 0}},
                               {"children", coarse_}});
        }
        Json root = {{"name", "terrain"}, {"translation", placement_.origin()}};
        if (!parts.empty()) root["children"] = parts;
        const int root_index = glb_.add("nodes", std::move(root));
        Result<OutputFile> file = std::move(glb_).finish(root_index);
        ESKER_TRY(file);
        Json facts = {{"origin", placement_.origin()}, {"chunks", chunks},       {"triangles", triangles_},
                      {"objects", objects_},           {"instanced", instanced}, {"assets", assets}};
        return Scene{std::move(*file), heights_.low <= heights_.high ? heights_ : Range{}, std::move(facts)};
    }

private:
    Status write_chunks(std::span<const Area> areas, const Progress& progress) {
        const auto share = [&](std::size_t done) {
            return static_cast<double>(done) / static_cast<double>(areas.size());
        };
        for (std::size_t first = 0; first < areas.size(); first += chunks_at_once) {
            const std::size_t count = lesser(chunks_at_once, areas.size() - first);
            std::vector<std::pair<GroundChunk, Batches>> made(count);
            const auto make = [&](std::size_t i) -> Status {
                Result<GroundChunk> chunk = make_chunk(world_, areas[first + i], placement_, max_error_);
                ESKER_TRY(chunk);
                Result<Batches> batches = batches_of(world_, areas[first + i], placement_);
                ESKER_TRY(batches);
                made[i] = {std::move(*chunk), std::move(*batches)};
                return {};
            };
            ESKER_TRY(parallel_for(world_.state().host.jobs, count, make,
                                   progress_part(progress, share(first), share(first + count))));
            for (std::size_t i = 0; i < count; ++i) {
                add_chunk(areas[first + i], made[i].first);
                for (auto& [kind, batch] : made[i].second) {
                    objects_ += batch.scales.size() / 3;
                    batches_[kind].push_back(std::move(batch));
                }
            }
            ESKER_TRY(glb_.status());
        }
        return {};
    }

    void add_chunk(const Area& area, const GroundChunk& chunk) {
        heights_ = spanning(heights_, chunk.heights);
        if (chunk.levels.empty()) return;
        triangles_ += chunk.levels[0].indices.size() / 3;
        const std::string name = concat("ground_", area.x, '_', area.z);
        const Glb::Repeats repeats = chunk.regular ? Glb::Repeats::yes : Glb::Repeats::no;

        Json material = {{"name", name}};
        material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = glb_.add_texture(chunk.png, false);
        material["pbrMetallicRoughness"]["metallicFactor"] = 0;
        Json primitive;
        primitive["attributes"]["POSITION"] = glb_.add_positions(chunk.positions);
        primitive["attributes"]["NORMAL"] = glb_.add_vectors(chunk.normals, 3);
        primitive["attributes"]["TEXCOORD_0"] = glb_.add_vectors(chunk.uvs, 2, Glb::Use::vertices, repeats);
        primitive["material"] = glb_.add("materials", std::move(material));
        const auto node_of = [&](std::size_t level) {
            primitive["indices"] = glb_.add_indices(chunk.levels[level].indices, chunk.uvs.size() / 2,
                                                    level == 0 ? repeats : Glb::Repeats::no);
            Json node = {{"name", level == 0 ? name : concat(name, "_lod", level)}};
            node["mesh"] =
                glb_.add("meshes", {{"name", node["name"]}, {"primitives", Json::array({primitive})}});
            node["extras"]["max_error"] = chunk.levels[level].error;
            return node;
        };

        Json finest = node_of(0);
        const double width =
            static_cast<double>(greater(area.columns, area.rows) - 1) * world_.info().spacing;
        for (std::size_t level = 1; level < chunk.levels.size(); ++level) {
            glb_.use_extension("MSFT_lod");
            coarse_.push_back(glb_.add("nodes", node_of(level)));
            finest["extensions"]["MSFT_lod"]["ids"].push_back(coarse_.back());
            // A level takes over once its error is smaller than a pixel.
            const double share = lesser(width / (screen_pixels * chunk.levels[level].error), 1.0);
            finest["extras"]["MSFT_screencoverage"].push_back(share * share);
        }
        if (chunk.levels.size() > 1) finest["extras"]["MSFT_screencoverage"].push_back(0);  // Never culled.
        ground_.push_back(glb_.add("nodes", std::move(finest)));
    }

    static Json object_node(const Batch& batch, std::size_t index) {
        return {{"translation", item_of(batch.translations, index, 3)},
                {"rotation", item_of(batch.rotations, index, 4)},
                {"scale", item_of(batch.scales, index, 3)}};
    }

    /// A reader without the extension draws the mesh once, at the node, which is therefore on the first
    /// object.
    Json instances_node(const Batch& batch) {
        glb_.use_extension("EXT_mesh_gpu_instancing");
        std::vector<float> offsets = batch.translations;
        for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] -= batch.translations[i % 3];
        Json node = {{"translation", item_of(batch.translations, 0, 3)}};
        Json& attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        attributes["TRANSLATION"] = glb_.add_vectors(offsets, 3, Glb::Use::other);
        attributes["ROTATION"] = glb_.add_vectors(batch.rotations, 4, Glb::Use::other);
        attributes["SCALE"] = glb_.add_vectors(batch.scales, 3, Glb::Use::other);
        return node;
    }

    const World& world_;
    Area area_;
    std::optional<double> max_error_;
    Placement placement_;
    Glb glb_;
    std::vector<int> ground_;  ///< The chunks' nodes.
    std::vector<int> coarse_;  ///< Those of their other levels.
    std::map<Batches::key_type, std::vector<Batch>> batches_;
    std::size_t triangles_ = 0;
    std::size_t objects_ = 0;
    Range heights_ = no_heights;
};

}  // namespace

Status check_scene_size(const Area& area, std::optional<double> max_error) {
    const double bytes =
        6 * sizeof(float) * static_cast<double>(area.count());  // A position and a normal each.
    if (!max_error && bytes > most_glb_bytes) return too_large(bytes);
    return {};
}

Result<Scene> write_scene(const World& world, const Area& area, const std::filesystem::path& path,
                          std::optional<double> max_error, ModelMeshes& models, const Progress& progress) {
    Result<Glb> glb = Glb::create(path);
    ESKER_TRY(glb);
    SceneWriter writer{world, area, max_error, std::move(*glb)};
    ESKER_TRY(writer.write_ground(progress));
    return std::move(writer).finish(models);
}

}  // namespace esker::gltf
