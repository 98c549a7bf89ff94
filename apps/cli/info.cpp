#include "bake/world_json.hpp"
#include "commands.hpp"
#include "world/state.hpp"

namespace esker::cli {
namespace {

/// What is known of the edits without reading any page.
struct EditSummary {
    std::uint64_t revision = 0;
    std::uint64_t hash = 0;
    std::uint64_t pages = 0;
    Area samples;  ///< Around those pages.
};

EditSummary summarise(const World& world) {
    const Snapshot snapshot = world.state().journal->snapshot();
    EditSummary edits{snapshot.revision, snapshot.hash()};
    const Area all = world.info().bounds.value_or(grown({0, 0, 1, 1}, max_index));
    snapshot.for_each_in(0, tiles_under(all, page_side), [&](const PageSlot& slot) {
        const Area area = overlap(slot.summary.key.area(), all);
        edits.samples = edits.pages++ == 0 ? area : enclosing(edits.samples, area);
    });
    return edits;
}

Json as_json(const WorldInfo& info, const EditSummary& edits, const std::optional<SourceInfo>& source) {
    const std::optional<Area>& bounds = info.bounds;
    Json json = {{"endless", !bounds},
                 {"width", bounds ? Json(bounds->columns) : Json()},
                 {"height", bounds ? Json(bounds->rows) : Json()},
                 {"area", bounds ? area_json(*bounds, info.spacing) : Json()},
                 {"spacing", info.spacing},
                 {"paint_spacing", info.paint_spacing},
                 {"height_range", {info.height_range.low, info.height_range.high}},
                 {"sea_level", or_null(info.sea_level)},
                 {"north", north_text(info.north)},
                 {"seed", info.seed},
                 {"chunk_cells", info.chunk_cells},
                 {"recipe_hash", hex_text(info.recipe_hash)},
                 {"least_memory_bytes", info.least_memory},
                 {"biomes", info.biomes},
                 {"layers", layer_names(info)},
                 {"layer_details", layer_details(info)},
                 {"object_kinds", info.object_kinds}};
    json["edits"] = {{"revision", edits.revision},
                     {"hash", hex_text(edits.hash)},
                     {"pages", edits.pages},
                     {"area", edits.pages != 0 ? area_json(edits.samples, info.spacing) : Json()}};
    if (!source) return json;
    json["source"] = {{"format", source->format}, {"sample_type", source->sample_type},
                      {"width", source->width},   {"height", source->height},
                      {"min", source->range.low}, {"max", source->range.high},
                      {"voids", source->voids}};
    if (!source->byte_order.empty()) json["source"]["byte_order"] = source->byte_order;
    return json;
}

std::string span_text(double low, double high) {
    return concat(rounded_text(low, 9), " to ", rounded_text(high, 9));
}

std::string as_text(const WorldInfo& info, const std::optional<SourceInfo>& source) {
    std::string text;
    if (source) {
        text +=
            concat("Source   ", source->format, ", ", source->width, " x ", source->height, " of ",
                   source->sample_type,
                   source->byte_order.empty() ? "" : concat(", ", source->byte_order, "-endian"), ", values ",
                   span_text(source->range.low, source->range.high), ", ", source->voids, " voids\n");
    }
    if (info.bounds) {
        const Rect all = extent_of(*info.bounds, info.spacing);
        text += concat("Extent   ", info.bounds->columns, " x ", info.bounds->rows, " samples; x ",
                       span_text(all.x0, all.x1), " m, z ", span_text(all.z0, all.z1), " m");
    } else {
        text += "Extent   endless";
    }
    text += concat("; north is ", north_text(info.north), "\nSpacing  ", rounded_text(info.spacing),
                   " m; weights ", rounded_text(info.paint_spacing), " m\nRange    ",
                   rounded_text(info.height_range.low), " to ", rounded_text(info.height_range.high), " m",
                   info.sea_level ? concat("; sea at ", *info.sea_level, " m") : "", "\nLayers   ");
    for (const Layer& layer : info.layers)
        text += concat(layer.name, &layer == &info.layers.back() ? "\n" : ", ");
    for (const std::string& biome : info.biomes) {
        text += concat(&biome == &info.biomes.front() ? "Biomes   " : "", biome,
                       &biome == &info.biomes.back() ? "\n" : ", ");
    }
    for (const std::string& kind : info.object_kinds)
        text += concat(&kind == &info.object_kinds.front() ? "Objects  " : ", ", kind);
    if (!info.object_kinds.empty()) text += "\n";
    if (!source) text += concat("Recipe   seed ", info.seed, ", hash ", hex_text(info.recipe_hash), "\n");
    return text;
}

std::string edits_text(const EditSummary& edits, double spacing) {
    if (edits.pages == 0) return "Edits    none\n";
    const Rect all = extent_of(edits.samples, spacing);
    return concat("Edits    ", counted(edits.pages, "page"), " within x ", span_text(all.x0, all.x1),
                  " m, z ", span_text(all.z0, all.z1), " m; revision ", edits.revision, ", hash ",
                  hex_text(edits.hash), "\n");
}

void add_map(Json& json, const UnturnedInfo& map) {
    json["trees"] = {{"version", map.trees.version},
                     {"count", map.trees.count},
                     {"null_records", map.trees.null_records},
                     {"sha1", map.trees.sha1}};
    json["unturned"] = {{"legacy", map.legacy},
                        {"size", or_null(map.size)},
                        {"tiles", map.tiles},
                        {"hole_cells", map.hole_cells},
                        {"unmapped_materials", map.unmapped_materials},
                        {"unmapped_trees", map.unmapped_trees},
                        {"not_read", map.not_read},
                        {"notes", map.notes}};
}

std::string map_text(const UnturnedInfo& map) {
    std::string text = concat(
        "Unturned ", counted(map.tiles, "tile"), map.legacy ? " from the legacy grounds, " : ", ",
        counted(map.hole_cells, "hole cell"), "\nTrees    ", counted(map.trees.count, "record"), ", ",
        map.trees.null_records, " null; version ", map.trees.version, ", SHA-1 ", map.trees.sha1, "\n");
    const auto add_list = [&](const char* heading, const std::vector<std::string>& items) {
        for (const std::string& item : items)
            text +=
                concat(&item == &items.front() ? heading : ", ", item, &item == &items.back() ? "\n" : "");
    };
    add_list("Unmapped materials ", map.unmapped_materials);
    add_list("Unmapped trees ", map.unmapped_trees);
    add_list("Not read ", map.not_read);
    for (const std::string& note : map.notes) text += concat("Note     ", note, "\n");
    return text;
}

}  // namespace

Status run_info(Session& session) {
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    const WorldInfo& info = world->info();
    EditSummary edits = summarise(*world);
    edits.revision = session.server_revision.value_or(edits.revision);
    Json json = as_json(info, edits, session.source);
    std::string text = as_text(info, session.source) + edits_text(edits, info.spacing);
    if (session.map) {
        add_map(json, *session.map);
        text += map_text(*session.map);
    }
    session.print(session.arguments.json ? json_text(json) + "\n" : text);
    return {};
}

}  // namespace esker::cli
