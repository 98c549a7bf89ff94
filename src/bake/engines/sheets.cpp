#include "bake/engines/sheets.hpp"

#include "bake/engines/engines.hpp"
#include "bake/engines/repeated.hpp"
#include "bake/engines/sheet_writer.hpp"
#include "bake/request.hpp"
#include "formats/file.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

constexpr char advice_file[] = "import.txt";
constexpr std::int64_t most_samples = std::int64_t{1} << 41;

std::string advice_of(const Target& target, const SheetExport& all, const Range& range) {
    const WorldInfo& info = all.world.info();
    const Area& area = all.plan.area;
    std::string text = target.steps(all, with_relief(range));
    if (area != all.asked) {
        text += concat("The area of ", all.asked.columns, " x ", all.asked.rows, " samples was widened to ",
                       area.columns, " x ", area.rows,
                       info.bounds && !covers(*info.bounds, area) ? ", repeating the world's edge" : "",
                       ". No height was resampled.\n");
    }
    if (all.plan.shift != Point{}) {
        text += concat("The engine does not reach as far, so ", typed(all.plan.shift.x),
                       " was added to the world's x and ", typed(all.plan.shift.z), " to its z.\n");
    }
    if (info.sea_level) {
        text += concat("The sea is not exported: add water at a height of ",
                       typed(*info.sea_level * all.frame.units()), ".\n");
    }
    return text + concat("The world's ", all.frame.mapping(), ". Objects and roads are listed that way.\n");
}

Json files_of(const Target& target, const SheetExport& all, bool with_roads) {
    const double spacing = all.world.info().spacing;
    Json files = Json::object();
    // Appended, as looking up each name would take quadratic time.
    auto& list = files.get_ref<Json::object_t&>();
    for (const BakeTile& sheet : all.tiling.tiles) {
        for (const ExportRaster& raster : target.rasters(all, sheet)) {
            Json entry{{"decode", raster.decoding},
                       {"width", raster.columns},
                       {"height", raster.rows},
                       {"area", area_json(sheet.area, spacing)}};
            if (!raster.layers.empty()) entry["layers"] = raster.layers;
            list.emplace_back(raster.name, std::move(entry));
        }
        const std::string end = target.suffix(all, sheet) + ".csv";
        list.emplace_back("objects" + end, Json{{"decode",
                                                 "a header, then a line for each object, in the engine's "
                                                 "axes and units; yaw is in degrees"}});
        if (with_roads) list.emplace_back("roads" + end, Json{{"decode", road_decoding}});
    }
    return files;
}

/// Writes what describes the sheets, with the manifest last.
Status describe_sheets(const Target& target, const SheetExport& all, Engine engine, bool with_roads,
                       const Range& range, const std::set<std::string>& assets, WaitingFiles& files) {
    const WorldInfo& info = all.world.info();
    const Range span = target.scales_heights() ? with_relief(range) : range;
    const Result<Json> settings = target.close(all, span, files);
    ESKER_TRY(settings);
    Json manifest = manifest_head(all.world, all.plan.area, span, assets);
    manifest.update({{"engine", engine_name(engine)},
                     {"asked_area", area_json(all.asked, info.spacing)},
                     {"mapping", all.frame.mapping()},
                     {"shift", {all.plan.shift.x, all.plan.shift.z}},
                     {engine_name(engine), *settings},
                     {"files", files_of(target, all, with_roads)}});
    ESKER_TRY(files.add(advice_file, advice_of(target, all, range)));
    return files.add("manifest.json", json_text(manifest) + "\n");
}

Result<BakeReport> export_whole(const Target& target, const SheetExport& all, std::span<const RoadLine> roads,
                                const std::filesystem::path& folder, const BakeOptions& options,
                                const Progress& progress) {
    ESKER_TRY(BakeRequest{all.plan.area, {}, {"raw"}}.check_room(folder));
    WaitingFiles description{folder};
    const auto describe = [&](const WrittenSheet& written) {
        const Range range = options.height_range.value_or(written.ground.value_or(Range{}));
        return describe_sheets(target, all, options.engine, !roads.empty(), range, written.assets,
                               description);
    };
    const Result<WrittenSheet> sheet = write_sheet(target, all, all.tiling.tiles[0], roads,
                                                   options.height_range, folder, progress, describe);
    ESKER_TRY(sheet);
    BakeReport baked{all.plan.area, sheet->ground.value_or(Range{}), sheet->files};
    if (sheet->ground) warn_of_clipping(all.world, options, baked.heights);
    const Result<std::vector<std::string>> rest = description.commit();
    ESKER_TRY(rest);
    baked.files.insert(baked.files.end(), rest->begin(), rest->end());
    return baked;
}

Result<BakeReport> export_tiled(const Target& target, const SheetExport& all, std::span<const RoadLine> roads,
                                const std::filesystem::path& folder, const BakeOptions& options,
                                const Progress& progress) {
    TiledExport job{concat(all.plan.shift.x, ' ', all.plan.shift.z), target.scales_heights()};
    job.write_tile = [&](const BakeTile& tile, const std::filesystem::path& into, const Range& range,
                         const Progress& part) -> Result<TileOutput> {
        const BakeTile& sheet =
            all.tiling.tiles[static_cast<std::size_t>(tile.row) * all.tiling.columns + tile.column];
        const Result<WrittenSheet> written = write_sheet(target, all, sheet, roads, range, into, part);
        ESKER_TRY(written);
        return TileOutput{written->files, assets_as_notes(written->assets)};
    };
    job.write_last = [&](std::span<const TileOutput> outputs, const std::filesystem::path& into,
                         const Range& range) -> Result<std::vector<std::string>> {
        WaitingFiles description{into};
        ESKER_TRY(describe_sheets(target, all, options.engine, !roads.empty(), range,
                                  assets_in_notes(outputs), description));
        return description.commit();
    };
    // The driver need not measure the ground beyond the world.
    Tiling measured = all.tiling;
    for (BakeTile& tile : measured.tiles) tile.area = nearest_within(tile.area, all.world.info().bounds);
    return bake_tiles(all.world, folder, options, measured, job, progress);
}

}  // namespace

Result<BakeReport> export_sheets(Target& target, const World& world, const std::filesystem::path& folder,
                                 const BakeOptions& options, const Progress& progress) {
    const WorldInfo& info = world.info();
    const Result<Area> asked = area_to_bake(world, options.area);
    ESKER_TRY(asked);
    ESKER_TRY(check_area(*asked, 0, most_samples));
    const Result<SheetPlan> plan = target.plan(info, *asked, options.tile_cells, options.shard.count > 1);
    ESKER_TRY(plan);
    const Area& area = plan->area;
    const bool tiled = plan->tile_cells > 0;
    ESKER_TRY(check_area(area, 0, most_samples));
    Result<Tiling> tiling = tiled ? Tiling::of(area, info.north, plan->tile_cells, plan->shared_edges)
                                  : Tiling{area, 0, 1, 1, {{0, 0, area}}};
    ESKER_TRY(tiling);
    ESKER_TRY(check_size(tiling->tiles[0].area, 1));
    const SheetExport all{world, {options.engine, info.north}, *asked, *plan, std::move(*tiling)};
    const std::vector<RoadLine> roads = road_lines(world.recipe());
    Result<BakeReport> baked =
        (tiled ? export_tiled : export_whole)(target, all, roads, folder, options, progress);
    if (!baked || baked->tiles.missing > 0) return baked;
    baked->advice = advice_of(target, all, options.height_range.value_or(baked->heights));
    return baked;
}

}  // namespace esker
