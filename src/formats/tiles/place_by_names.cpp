// Tiles that are numbered by column and row.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <tuple>

#include "base/errors.hpp"
#include "formats/tiles/seams.hpp"
#include "formats/tiles/tile_name.hpp"

namespace esker {
namespace {

constexpr double equator_metres = 2 * std::numbers::pi * 6378137;
/// Some web maps widen their tiles of 2^n pixels by up to this many, which repeat their neighbours'.
constexpr int widest_buffer = 4;

/// Files whose names differ only in their two numbers.
struct Series {
    TileName name;
    std::vector<SourceTile> tiles;
    std::vector<TileIndex> indices;

    /// Higher for what is more likely to be the heights, rather than a mask or a colour map beside them.
    auto merit() const {
        const std::string text = lower_case(name.series);
        const auto has = [&](std::initializer_list<std::string_view> words) {
            return std::any_of(words.begin(), words.end(),
                               [&](auto word) { return text.find(word) != std::string::npos; });
        };
        const double full_scale = tiles[0].header.full_scale;
        return std::tuple{!has({"weight", "splat", "mask", "normal", "hole", "preview", "albedo"}),
                          has({"height", "elev"}),
                          tiles.size() > 1,
                          full_scale == 0 || full_scale > 255,
                          full_scale == 0,
                          zoom().value_or(-1)};
    }

    /// If these are the tiles of a web map.
    std::optional<int> zoom() const {
        const Raster& first = tiles[0].header;
        const auto on_the_map = [&](const TileIndex& index) {
            return std::min(index[0], index[1]) >= 0 &&
                   std::max(index[0], index[1]) < 1 << name.zoom.value_or(0);
        };
        return first.packed_rgb && first.columns == first.rows &&
                       std::all_of(indices.begin(), indices.end(), on_the_map)
                   ? name.zoom
                   : std::nullopt;
    }
};

std::vector<Series> series_among(const std::vector<SourceTile>& files) {
    std::vector<Series> all;
    for (const SourceTile& file : files) {
        std::optional<TileName> name = parse_tile_name(file.name);
        if (!name) continue;
        if (!name->zoom &&
            file.name.find('/') != std::string::npos) {  // The folder may be named for its zoom.
            std::error_code unknown;
            const std::filesystem::path folder =
                std::filesystem::absolute(file.path, unknown).lexically_normal().parent_path().parent_path();
            name->zoom =
                parse_tile_name(concat(path_text(folder.filename()), "/", file.name)).value_or(*name).zoom;
        }
        auto series = std::find_if(all.begin(), all.end(),
                                   [&](const Series& one) { return one.name.series == name->series; });
        if (series == all.end()) series = all.insert(series, {*name});
        series->tiles.push_back(file);
        series->indices.push_back(name->index);
    }
    return all;
}

Result<Series> choose_series(std::vector<Series> all, TileSetReader& reader) {
    for (Series& series : all) {
        const Status readable = reader.read_header(series.tiles[0]);
        // A broken stray file is of no concern, but the heights must not be passed over for one broken tile.
        if (!readable && (series.tiles.size() > 1 || all.size() == 1)) return readable.error();
    }
    std::stable_sort(all.begin(), all.end(),
                     [](const Series& a, const Series& b) { return a.merit() > b.merit(); });
    if (all.size() > 1 && all[0].merit() == all[1].merit()) {
        return bad_input("holds more than one set of tiles, such as ", all[0].name.series, " and ",
                         all[1].name.series, "; choose one by adding its pattern to the path, in quotes");
    }
    for (SourceTile& tile : all[0].tiles) ESKER_TRY(reader.read_header(tile));
    ESKER_TRY(reader.agree_on(all[0].tiles));
    return std::move(all[0]);
}

/// Lines tiles up along one axis, from 0. A column or row without any tile is as wide as the widest.
Status line_up(Series& series, int axis, int overlap) {
    const auto size_of = [axis](const SourceTile& tile) {
        return axis == 0 ? tile.header.columns : tile.header.rows;
    };
    std::map<int, const SourceTile*> models;
    std::int64_t widest = 0;
    for (std::size_t i = 0; i < series.tiles.size(); ++i) {
        const SourceTile& tile = series.tiles[i];
        const SourceTile& model = *models.emplace(series.indices[i][axis], &tile).first->second;
        if (size_of(tile) != size_of(model)) {
            return bad_input(model.name, " is ", model.header.columns, " x ", model.header.rows,
                             " samples and ", tile.name, " is ", tile.header.columns, " x ", tile.header.rows,
                             ", so they do not fit in one ", axis == 0 ? "column" : "row");
        }
        widest = std::max<std::int64_t>(widest, size_of(tile));
    }
    std::map<int, std::int64_t> starts;
    std::int64_t start = 0;
    int next = models.begin()->first;
    for (const auto& [index, model] : models) {
        start += (index - next) * (widest - overlap);
        starts[index] = start;
        start += size_of(*model) - overlap;
        next = index + 1;
    }
    for (std::size_t i = 0; i < series.tiles.size(); ++i) {
        SourceTile& tile = series.tiles[i];
        (axis == 0 ? tile.area.x : tile.area.z) = starts[series.indices[i][axis]];
        (axis == 0 ? tile.area.columns : tile.area.rows) = size_of(tile);
    }
    return {};
}

/// `buffer` pixels of each tile repeat its neighbours', half of them on each side.
Placement web_map_placement(const Series& series, int zoom, int buffer, bool northward) {
    const SourceTile& tile = series.tiles[0];
    const double side = tile.header.columns - buffer;
    const double cell = equator_metres / std::ldexp(side, zoom);
    // Rows that count from the south have been negated.
    const int row = series.indices[0][1] + (northward ? (1 << zoom) - 1 : 0);
    const double west = series.indices[0][0] * side - static_cast<double>(tile.area.x) - buffer / 2.0;
    const double north = row * side - static_cast<double>(tile.area.z) - buffer / 2.0;
    return {Placement::Unit::mercator,         cell, cell, west * cell - equator_metres / 2,
            equator_metres / 2 - north * cell, 3857};
}

}  // namespace

Result<Mosaic> place_by_names(const std::vector<SourceTile>& files, TileSetReader& reader) {
    std::vector<Series> all = series_among(files);
    if (all.empty()) return Mosaic{};
    Result<Series> chosen = choose_series(std::move(all), reader);
    ESKER_TRY(chosen);
    Series& series = *chosen;
    std::map<TileIndex, const SourceTile*> by_index;
    for (std::size_t i = 0; i < series.tiles.size(); ++i) {
        const auto [other, fresh] = by_index.emplace(series.indices[i], &series.tiles[i]);
        if (!fresh)
            return bad_input(other->second->name, " and ", series.tiles[i].name, " name the same tile");
    }
    const std::optional<int> zoom = series.zoom();
    const Result<Seams> seams = study_seams(by_index, !series.name.labelled, reader);
    ESKER_TRY(seams);
    for (TileIndex& index : series.indices) {
        if (seams->transposed) std::swap(index[0], index[1]);
        if (seams->northward) index[1] = -index[1];
    }
    int overlap = seams->shared ? 1 : 0;
    if (zoom) {
        const auto side = static_cast<unsigned>(series.tiles[0].header.columns);
        const auto extra = static_cast<int>(side - std::bit_floor(side));
        overlap = extra <= widest_buffer ? extra : 0;
    }
    for (const int axis : {0, 1}) ESKER_TRY(line_up(series, axis, overlap));
    if (series.tiles.size() > 1) {
        reader.input().log(LogLevel::note,
                           concat(series.name.series, " is read with ",
                                  seams->transposed ? "the row first, " : "", "rows numbered from the ",
                                  seams->northward != reader.input().settings.flip ? "south" : "north",
                                  overlap > 0 ? ", and shared edges" : ", and no shared edges"));
    }

    std::optional<Placement> placement = series.tiles[0].header.placement;
    if (zoom) placement = web_map_placement(series, *zoom, overlap, seams->northward);
    return Mosaic{std::move(series.tiles), placement};
}

}  // namespace esker
