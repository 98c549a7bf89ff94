#include "bake/manifest.hpp"

#include "bake/world_json.hpp"

namespace esker {

std::string manifest_of(const World& world, const BakeOptions& options, const BakeReport& report,
                        const std::vector<BakedFile>& files, const std::set<std::string>& assets) {
    const WorldInfo& info = world.info();
    std::vector<std::string> kinds = info.object_kinds;
    kinds.insert(kinds.end(), assets.begin(), assets.end());
    Json listed = Json::object();
    for (const BakedFile& file : files) {
        Json& entry = listed[file.name] = {{"map", file.map}, {"decode", file.decoding}};
        if (!file.area.empty()) {
            entry.update({{"width", file.area.columns},
                          {"height", file.area.rows},
                          {"spacing", file.spacing},
                          {"area", area_json(file.area, file.spacing)}});
        }
        if (!file.layers.empty()) entry["layers"] = file.layers;
    }
    const Json manifest = {{"format", 1},
                           {"width", report.area.columns},
                           {"height", report.area.rows},
                           {"spacing", info.spacing},
                           {"area", area_json(report.area, info.spacing)},
                           {"min_height", report.heights.low},
                           {"max_height", report.heights.high},
                           {"sea_level", or_null(info.sea_level)},
                           {"north", north_text(info.north)},
                           {"order", "west to east, northern row first"},
                           {"normal_strength", options.normal_strength},
                           {"recipe_hash", hex_text(info.recipe_hash)},
                           {"edits_hash", hex_text(world.edits_hash())},
                           {"biomes", info.biomes},
                           {"layers", layer_names(info)},
                           {"layer_details", layer_details(info)},
                           {"object_kinds", kinds},
                           {"files", listed}};
    return json_text(manifest) + "\n";
}

}  // namespace esker
