// Writes terrain.glb, or a file for each tile, and a manifest.
#include "bake/engines/engines.hpp"
#include "bake/folder_files.hpp"
#include "bake/gltf/scene.hpp"
#include "bake/manifest.hpp"
#include "bake/tiles/tiling.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"
#include "formats/bytes.hpp"
#include "world/state.hpp"

namespace esker::gltf {
namespace {

constexpr char manifest_name[] = "manifest.json";

struct SceneFile {
    std::string name;
    Area area;
    Json facts;
};

class Export {
public:
    Export(const World& world, const BakeOptions& options, ModelMeshes models)
        : world_(world), options_(options), models_(std::move(models)) {}

    Result<BakeReport> whole(const Area& area, const std::filesystem::path& folder,
                             const Progress& progress) {
        ESKER_TRY(check_area(area, 0, max_swept_samples));
        ESKER_TRY(check_scene_size(area, options_.max_error));
        BakeReport baked{area, {}, {"terrain.glb", manifest_name}};
        Result<Scene> scene =
            write_scene(world_, area, folder / baked.files[0], options_.max_error, models_, progress);
        ESKER_TRY(scene);
        baked.heights = scene->heights;
        files_.push_back({baked.files[0], area, scene->facts});
        Result<OutputFile> manifest = write_manifest(baked, folder);
        ESKER_TRY(manifest);
        ESKER_TRY(report(progress, 1));
        ESKER_TRY(scene->file.commit());
        ESKER_TRY(manifest->commit());
        baked.advice = advice();
        return baked;
    }

    Result<BakeReport> tiled(const Area& area, const std::filesystem::path& folder,
                             const Progress& progress) {
        const Result<Tiling> tiling = Tiling::of(area, world_.info().north, tile_cells_of(options_));
        ESKER_TRY(tiling);
        ESKER_TRY(check_area(tiling->tiles[0].area, 0, max_swept_samples));
        ESKER_TRY(check_scene_size(tiling->tiles[0].area, options_.max_error));
        const auto write_tile = [&](const BakeTile& tile, const std::filesystem::path& into, const Range&,
                                    const Progress& part) -> Result<TileOutput> {
            const std::string name = concat("terrain_", tile.name(), ".glb");
            Result<Scene> scene =
                write_scene(world_, tile.area, into / name, options_.max_error, models_, part);
            ESKER_TRY(scene);
            ESKER_TRY(scene->file.commit());
            return TileOutput{{name}, json_text(scene->facts, -1)};
        };
        const auto write_last = [&](std::span<const TileOutput> outputs, const std::filesystem::path& into,
                                    const Range& heights) -> Result<std::vector<std::string>> {
            for (std::size_t i = 0; i < outputs.size(); ++i) {
                Json facts = Json::parse(outputs[i].notes, nullptr, false);
                if (!facts.is_object() || outputs[i].files.empty())
                    return io_error("the record of tile ", tiling->tiles[i].name(), " is damaged");
                files_.push_back({outputs[i].files[0], tiling->tiles[i].area, std::move(facts)});
            }
            Result<OutputFile> manifest = write_manifest({area, heights}, into);
            ESKER_TRY(manifest);
            ESKER_TRY(manifest->commit());
            return std::vector<std::string>{manifest_name};
        };
        Result<BakeReport> baked = bake_tiles(world_, folder, options_, *tiling,
                                              {models_.identity(), false, write_tile, write_last}, progress);
        if (baked && !files_.empty()) baked->advice = advice();
        return baked;
    }

private:
    const char* mapping() const {
        return world_.info().north == North::negative_z ? "(x, y, z) stays (x, y, z)"
                                                        : "(x, y, z) becomes (x, y, -z)";
    }

    Result<OutputFile> write_manifest(const BakeReport& baked, const std::filesystem::path& folder) const {
        std::set<std::string> assets;
        Json listed = Json::object();
        for (const SceneFile& file : files_) {
            Json entry = {{"map", "gltf"}, {"area", area_json(file.area, world_.info().spacing)}};
            entry.update(file.facts);
            for (const Json& asset : entry["assets"]) assets.insert(asset.get<std::string>());
            entry.erase("assets");
            listed[file.name] = std::move(entry);
        }
        Json manifest = manifest_head(world_, baked.area, baked.heights, assets);
        manifest["engine"] = "gltf";
        manifest["mapping"] = mapping();
        manifest["max_error"] = or_null(options_.max_error);
        manifest["files"] = std::move(listed);
        return OutputFile::create(folder / manifest_name, json_text(manifest) + "\n");
    }

    std::string advice() const {
        std::size_t triangles = 0, objects = 0;
        bool instanced = false, far = false;
        for (const SceneFile& file : files_) {
            triangles += file.facts.value("triangles", std::size_t{0});
            objects += file.facts.value("objects", std::size_t{0});
            instanced |= file.facts.value("instanced", false);
            far |= file.facts.value("origin", Json{}) != Json::array({0, 0, 0});
        }
        std::string text = concat("glTF, in metres with y up and north along -z: ", mapping(), ".\n  ",
                                  triangles, " triangles of ground");
        if (options_.max_error) text += concat(", within ", *options_.max_error, " m of every sample");
        text += concat(", and ", objects, objects == 1 ? " object.\n" : " objects.\n");
        if (instanced) {
            text += concat(
                "  Objects need a reader with EXT_mesh_gpu_instancing. For any other, choose a --tile that "
                "leaves at most ",
                most_object_nodes, " in a file.\n");
        }
        if (far) {
            text +=
                "  The node \"terrain\" carries the world position. If the ground trembles, move it nearer "
                "to "
                "the origin.\n";
        }
        if (const std::optional<double> sea = world_.info().sea_level)
            text += concat("  The sea is not in the file: add water at y = ", *sea, ".\n");
        return text;
    }

    const World& world_;
    const BakeOptions& options_;
    ModelMeshes models_;
    std::vector<SceneFile> files_;
};

Result<BakeReport> export_world(const World& world, const std::filesystem::path& folder,
                                const BakeOptions& options, const Progress& progress) {
    if (const double error = options.max_error.value_or(0); !(error >= 0 && error <= max_height))
        return bad_input("the maximum error is ", error, " m, but must be from 0 to 1000000");
    const Result<Area> area = area_to_bake(world, options.area);
    ESKER_TRY(area);
    if (lesser(area->columns, area->rows) < 2) {
        return bad_input("the area has ", area->columns, " x ", area->rows,
                         " samples, but a mesh needs at least 2 x 2");
    }
    Result<ModelMeshes> models = ModelMeshes::of(world);
    ESKER_TRY(models);
    Export job{world, options, std::move(*models)};
    return wants_tiles(options) ? job.tiled(*area, folder, progress) : job.whole(*area, folder, progress);
}

}  // namespace
}  // namespace esker::gltf

esker::Exporter esker::gltf_exporter() {
    return {"glTF", gltf::export_world,
            [](std::string_view name) { return is_named(name, "terrain", ".glb"); }};
}
