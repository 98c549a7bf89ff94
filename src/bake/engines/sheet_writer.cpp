#include "bake/engines/sheet_writer.hpp"

#include "bake/engines/repeated.hpp"
#include "bake/height_maps.hpp"
#include "bake/object_table.hpp"
#include "world/places.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

/// The ground whose objects and road points belong to some of a sheet's rows. No two share any.
Rect owned_by(const SheetExport& all, const Area& rows) {
    const WorldInfo& info = all.world.info();
    const bool shared = all.plan.shared_edges;
    const Area samples{rows.x, rows.z, rows.columns + (shared ? 0 : 1), rows.rows + 1};
    return extent_of(samples, info.spacing);
}

/// A sheet without its last row, if that begins the next sheet's cells.
Area own_rows(const SheetExport& all, const BakeTile& sheet) {
    Area rows = sheet.area;
    if (all.plan.shared_edges) --rows.rows;
    return rows;
}

Status add_placed_objects(const SheetExport& all, const BakeTile& sheet, const Strip& strip,
                          ObjectTable& table) {
    const WorldInfo& info = all.world.info();
    const Area rows = overlap(strip.area, own_rows(all, sheet));
    if (rows.empty()) return table.finish(strip);
    const Rect own = owned_by(all, rows);
    for (const Rect& slice : object_slices(info, own)) {
        const Result<std::vector<Object>> objects = all.world.objects(slice);
        ESKER_TRY(objects);
        ESKER_TRY(table.add(strip, own, *objects));
    }
    return table.finish(strip);
}

std::string road_table(const SheetExport& all, const BakeTile& sheet, std::span<const RoadLine> roads) {
    const Rect own = owned_by(all, own_rows(all, sheet));
    std::string text = "road,point,x,y,z,width\n";
    for (std::size_t road = 0; road < roads.size(); ++road) {
        const std::vector<Point>& stations = roads[road].stations;
        for (std::size_t i = 0; i < stations.size(); ++i) {
            if (!owns(all.world.info(), own, stations[i])) continue;
            const std::optional<Position> ground = all.world.ground({stations[i].x, 0, stations[i].z});
            if (!ground) continue;
            const Position at = all.placed(*ground);
            text += concat(road, ',', i, ',', typed(at.x), ',', typed(at.y), ',', typed(at.z), ',',
                           typed(roads[road].width * all.frame.units()), '\n');
        }
    }
    return text;
}

std::vector<float> northern_row_first(const Strip& strip, const Patch& patch) {
    std::vector<float> heights(patch.heights.size());
    for (int row = 0; row < strip.rows(); ++row) {
        std::copy_n(&patch.heights[patch.index(patch.area.x, strip.z(row))], strip.columns(),
                    &heights[row * strip.columns()]);
    }
    return heights;
}

}  // namespace

Result<WrittenSheet> write_sheet(const Target& target, const SheetExport& all, const BakeTile& sheet,
                                 std::span<const RoadLine> roads, const std::optional<Range>& range,
                                 const std::filesystem::path& folder, const Progress& progress,
                                 const std::function<Status(const WrittenSheet& sheet)>& before_commit) {
    const World& world = all.world;
    WrittenSheet written;
    std::vector<RasterWriter> writers;
    for (const ExportRaster& raster : target.rasters(all, sheet)) {
        Result<RasterWriter> writer = RasterWriter::create(folder, raster);
        ESKER_TRY(writer);
        writers.push_back(std::move(*writer));
        written.files.push_back(raster.name);
    }
    const std::string table_end = target.suffix(all, sheet) + ".csv";
    ObjectTable objects{world, [&](Object& object) {
                            const auto units = static_cast<float>(all.frame.units());
                            object.position = all.placed(object.position);
                            object.rotation = all.frame.rotation(object.rotation);
                            object.yaw = all.frame.yaw(object.yaw);
                            object.trunk = {object.trunk.radius * units, object.trunk.height * units};
                        }};
    ESKER_TRY(objects.open(folder, written.files.emplace_back("objects" + table_end)));

    std::mutex mutex;
    const auto write_strip = [&](const Strip& strip) -> Status {
        const Result<Patch> patch = read_repeated(world, strip.area, target.reads_weights());
        ESKER_TRY(patch);
        if (const Range part = ground_range(*patch, world.state().generator->simd); part.low <= part.high) {
            const std::lock_guard lock{mutex};
            const Range both = spanning(written.ground.value_or(part), part);
            written.ground = {both.low + 0.0, both.high + 0.0};
        }
        ESKER_TRY(writers[0].add_rows(strip.first_row, northern_row_first(strip, *patch)));
        ESKER_TRY(target.fill(all, sheet, strip, *patch, writers));
        return add_placed_objects(all, sheet, strip, objects);
    };
    ESKER_TRY(sweep_repeated(world, sheet.area, write_strip, progress_part(progress, 0, 0.8)));

    const Range span = with_relief(range.value_or(written.ground.value_or(Range{})));
    const auto share = [&](std::size_t done) {
        return 0.8 + 0.2 * static_cast<double>(done) / static_cast<double>(writers.size());
    };
    for (std::size_t i = 0; i < writers.size(); ++i) {
        ESKER_TRY(writers[i].finish(span, world.info().spacing, world.state().host.jobs,
                                    progress_part(progress, share(i), share(i + 1))));
    }
    ESKER_TRY(report(progress, 1));
    WaitingFiles tables{folder};
    if (!roads.empty())
        ESKER_TRY(tables.add(written.files.emplace_back("roads" + table_end), road_table(all, sheet, roads)));
    written.assets = objects.assets();
    if (before_commit) ESKER_TRY(before_commit(written));
    for (RasterWriter& writer : writers) ESKER_TRY(writer.commit());
    ESKER_TRY(objects.commit());
    ESKER_TRY(tables.commit());
    return written;
}

}  // namespace esker
