// Tiles that say where they lie: GeoTIFF, SRTM and ESRI ASCII.
#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "formats/tiles/tile_set.hpp"

namespace esker {
namespace {

/// In cells. Text formats round their corners and cell sizes.
constexpr double lattice_tolerance = 0.1;

Placement place_of(const SourceTile& tile) {
    return tile.header.placement.value_or(Placement{});
}

std::string system_of(const Placement& placement) {
    if (placement.epsg != 0) return concat("EPSG:", placement.epsg);
    constexpr const char* units[] = {"metres", "degrees", "Mercator units"};
    return units[static_cast<int>(placement.unit)];
}

Status check_alike(const SourceTile& first, const SourceTile& tile) {
    const Placement a = place_of(first);
    const Placement b = place_of(tile);
    if (a.unit != b.unit || (a.epsg != b.epsg && a.epsg != 0 && b.epsg != 0)) {
        return bad_input(first.name, " is in ", system_of(a), " and ", tile.name, " in ", system_of(b),
                         "; bring them into one projection first, as gdalwarp does");
    }
    if (!(std::abs(b.cell_width / a.cell_width - 1) * tile.header.columns <= lattice_tolerance &&
          std::abs(b.cell_height / a.cell_height - 1) * tile.header.rows <= lattice_tolerance)) {
        return bad_input(first.name, " has cells of ", rounded_text(a.cell_width), " x ",
                         rounded_text(a.cell_height), " and ", tile.name, " of ", rounded_text(b.cell_width),
                         " x ", rounded_text(b.cell_height),
                         "; bring them to one size first, as gdalwarp does");
    }
    return {};
}

/// What to add to western longitudes: 360 if the tiles lie on both sides of the date line.
double date_line_shift(const std::vector<SourceTile>& tiles) {
    if (place_of(tiles[0]).unit != Placement::Unit::degrees) return 0;
    const auto far_from_greenwich = [](const SourceTile& tile) { return std::abs(place_of(tile).west) > 90; };
    const auto eastern = [](const SourceTile& tile) { return place_of(tile).west > 0; };
    return std::all_of(tiles.begin(), tiles.end(), far_from_greenwich) &&
                   std::any_of(tiles.begin(), tiles.end(), eastern)
               ? 360
               : 0;
}

}  // namespace

Result<Mosaic> place_on_map(const std::vector<SourceTile>& files, TileSetReader& reader) {
    std::vector<SourceTile> tiles;
    for (SourceTile tile : files) {
        const std::string extension = extension_of(tile.path);
        if (extension != ".tif" && extension != ".tiff" && extension != ".hgt" && extension != ".asc")
            continue;
        ESKER_TRY(reader.read_header(tile));
        if (tile.header.placement) tiles.push_back(std::move(tile));
    }
    // Aerial pictures, hill shades and quality maps come with heights, and have eight bits.
    const auto shallow = [](const SourceTile& tile) { return tile.header.full_scale == 255; };
    if (!std::all_of(tiles.begin(), tiles.end(), shallow)) std::erase_if(tiles, shallow);
    if (tiles.empty()) return Mosaic{};
    const Placement first = place_of(tiles[0]);
    const auto at_first = [&](const SourceTile& tile) {
        return place_of(tile).west == first.west && place_of(tile).north == first.north;
    };
    // Tools that know only a spacing put every tile at one place.
    const bool one_place = std::all_of(tiles.begin(), tiles.end(), at_first);
    if (one_place && (tiles.size() > 1 || (first.epsg == 0 && files.size() > 1))) return Mosaic{};

    const auto coded = std::find_if(tiles.begin(), tiles.end(),
                                    [](const SourceTile& tile) { return place_of(tile).epsg != 0; });
    const SourceTile& model = coded != tiles.end() ? *coded : tiles[0];
    const double shift = date_line_shift(tiles);
    const auto west_of = [shift](const SourceTile& tile) {
        return place_of(tile).west + (place_of(tile).west < 0 ? shift : 0);
    };
    Placement whole = place_of(model);
    whole.west = west_of(model);
    for (const SourceTile& tile : tiles) {
        ESKER_TRY(check_alike(model, tile));
        whole.west = std::min(whole.west, west_of(tile));
        whole.north = std::max(whole.north, place_of(tile).north);
    }
    for (SourceTile& tile : tiles) {
        const double x = (west_of(tile) - whole.west) / whole.cell_width;
        const double z = (whole.north - place_of(tile).north) / whole.cell_height;
        if (!(x >= 0 && z >= 0 && x <= Grid::max_side && z <= Grid::max_side))
            return bad_input(tile.name, " lies more than ", Grid::max_side,
                             " samples from another of its tiles");
        const double off = std::max(std::abs(x - std::round(x)), std::abs(z - std::round(z)));
        if (off > lattice_tolerance) {
            return bad_input("the samples of ", tile.name, " lie ", rounded_text(off, 2),
                             " of a cell off those of the other tiles; join them with gdalwarp");
        }
        tile.area = {std::llround(x), std::llround(z), tile.header.columns, tile.header.rows};
    }
    ESKER_TRY(reader.agree_on(tiles));
    return Mosaic{std::move(tiles), whole};
}

}  // namespace esker
