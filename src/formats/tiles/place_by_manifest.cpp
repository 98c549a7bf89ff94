// The heights of one of Esker's own bakes, in one piece or in tiles.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "formats/tiles/tile_set.hpp"

namespace esker {
namespace {

constexpr std::size_t most_manifest_bytes = std::size_t{256} << 20;

using Manifest = nlohmann::json;

Rect rect_in(const Manifest& entry) {
    const Manifest& edges = entry.at("area");
    return {edges.at(0).get<double>(), edges.at(1).get<double>(), edges.at(2).get<double>(),
            edges.at(3).get<double>()};
}

/// Throws where a value is missing or of the wrong type.
Result<Mosaic> listed_tiles(const Manifest& manifest, const std::filesystem::path& folder,
                            const std::string& map) {
    Mosaic mosaic;
    for (const auto& item : manifest.at("files").items()) {
        const Manifest& entry = item.value();
        if (!entry.is_object() || !entry.contains("area") || entry.value("map", "") != map) continue;
        const std::filesystem::path name = std::u8string{item.key().begin(), item.key().end()};
        if (name.has_root_path() || std::find(name.begin(), name.end(), "..") != name.end())
            return bad_input("it lists ", in_quotes(item.key()), ", which is outside its folder");
        const auto spacing = manifest.at("spacing").get<double>();
        const Rect whole = rect_in(manifest);
        const Rect rect = rect_in(entry);
        const double down = manifest.at("north") == "+z" ? whole.z1 - rect.z1 : rect.z0 - whole.z0;
        const double numbers[] = {std::round((rect.x0 - whole.x0) / spacing), std::round(down / spacing),
                                  entry.at("width").get<double>() - 1, entry.at("height").get<double>() - 1};
        if (!std::all_of(std::begin(numbers), std::end(numbers),
                         [](double n) { return n >= 0 && n < Grid::max_side; }))
            return bad_input("the place of ", in_quotes(item.key()), " is outside its area");
        mosaic.tiles.push_back({folder / name,
                                item.key(),
                                {},
                                {std::llround(numbers[0]), std::llround(numbers[1]),
                                 std::llround(numbers[2]) + 1, std::llround(numbers[3]) + 1}});
        mosaic.placement = Placement::square(spacing);
        const double south = manifest.at("north") == "+z" ? -1 : 1;
        mosaic.centre = {(whole.x0 + whole.x1) / 2, south * (whole.z0 + whole.z1) / 2};
    }
    return mosaic;
}

/// Other programs use the name too. One of Esker's that is cut short is known by how it starts.
bool is_own_manifest(std::string_view text) {
    constexpr std::string_view start = "{\n  \"format\": 1,";
    if (text.find("\"recipe_hash\"") != std::string_view::npos) return true;
    return start.starts_with(text.substr(0, start.size())) && !Manifest::accept(text);
}

Result<Mosaic> read_manifest(const File& file) {
    const Result<std::string> text = file.read_up_to(0, most_manifest_bytes);
    ESKER_TRY(text);
    if (!is_own_manifest(*text)) return Mosaic{};
    try {
        const Manifest manifest = Manifest::parse(*text);
        // An export for an engine has its own order of rows, and goes by its names.
        if (manifest.contains("engine") || !manifest.contains("files") || !manifest.at("files").is_object())
            return Mosaic{};
        Result<Mosaic> exact = listed_tiles(manifest, file.path().parent_path(), "raw");
        return exact && exact->tiles.empty() ? listed_tiles(manifest, file.path().parent_path(), "height")
                                             : exact;
    } catch (const Manifest::exception& failure) {
        return bad_input("it is damaged: ", failure.what());
    }
}

}  // namespace

Result<Mosaic> place_by_manifest(const std::vector<SourceTile>& /*files*/, TileSetReader& reader) {
    const Result<File> file = File::open(reader.input().file.path() / "manifest.json");
    if (!file) return Mosaic{};
    Result<Mosaic> mosaic = read_manifest(*file);
    if (!mosaic) return at_place("manifest.json", mosaic.error());
    if (mosaic->tiles.empty()) return mosaic;
    for (SourceTile& tile : mosaic->tiles) {
        ESKER_TRY(reader.read_header(tile));
        if (tile.header.columns != tile.area.columns || tile.header.rows != tile.area.rows) {
            return bad_input(tile.name, " is ", tile.header.columns, " x ", tile.header.rows,
                             " samples, but manifest.json says ", tile.area.columns, " x ", tile.area.rows);
        }
        if (tile.header.full_scale == 0) tile.header.scale = Scale{};
    }
    ESKER_TRY(reader.agree_on(mosaic->tiles));
    return mosaic;
}

}  // namespace esker
