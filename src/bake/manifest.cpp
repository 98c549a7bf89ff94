#include "bake/manifest.hpp"

#include "base/errors.hpp"

namespace esker {

Json manifest_head(const World& world, const Area& area, const Range& heights,
                   const std::set<std::string>& assets) {
    const WorldInfo& info = world.info();
    std::vector<std::string> kinds = info.object_kinds;
    kinds.insert(kinds.end(), assets.begin(), assets.end());
    return {{"format", 1},
            {"width", area.columns},
            {"height", area.rows},
            {"spacing", info.spacing},
            {"area", area_json(area, info.spacing)},
            {"min_height", heights.low},
            {"max_height", heights.high},
            {"sea_level", or_null(info.sea_level)},
            {"north", north_text(info.north)},
            {"recipe_hash", hex_text(info.recipe_hash)},
            {"edits_hash", hex_text(world.edits_hash())},
            {"biomes", info.biomes},
            {"layers", layer_names(info)},
            {"layer_details", layer_details(info)},
            {"object_kinds", kinds}};
}

std::string manifest_of(const World& world, const BakeOptions& options, const BakeReport& report,
                        const std::vector<BakedFile>& files, const std::set<std::string>& assets,
                        const Tiling* tiling) {
    Json::object_t listed;  // Appended to as a list: looking each name up would take quadratic time.
    listed.reserve(files.size());
    for (const BakedFile& file : files) {
        Json& entry =
            listed.emplace_back(file.name, Json{{"map", file.map}, {"decode", file.decoding}}).second;
        if (tiling != nullptr) entry["tile"] = file.tile;
        if (!file.area.empty()) {
            entry.update({{"width", file.area.columns},
                          {"height", file.area.rows},
                          {"spacing", file.spacing},
                          {"area", area_json(file.area, file.spacing)}});
        }
        if (!file.layers.empty()) entry["layers"] = file.layers;
    }
    Json manifest = manifest_head(world, report.area, options.height_range.value_or(report.heights), assets);
    manifest["order"] = "west to east, northern row first";
    manifest["normal_strength"] = options.normal_strength;
    if (tiling != nullptr)
        manifest["tiles"] = {{"cells", tiling->cells}, {"columns", tiling->columns}, {"rows", tiling->rows}};
    manifest["files"] = std::move(listed);
    return json_text(manifest) + "\n";
}

}  // namespace esker
