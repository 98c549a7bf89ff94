#include "nav/layout.hpp"

#include <bit>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/maths.hpp"

namespace esker {
namespace {

/// Detour's references have 22 bits for a tile and a polygon in it.
constexpr unsigned polygon_references = 1U << 22;
constexpr std::int64_t max_small_tiles = 4096;
constexpr std::int64_t max_nav_tiles = 8192;
/// Metres. Farther out, floats are too coarse for Detour to match the edges of two tiles.
constexpr double max_nav_side = 32768;
/// What the default cell aims at in a large area.
constexpr double usual_nav_cells = 1 << 24;
constexpr double max_tile_samples = 1 << 22;
constexpr double max_nav_samples = 1 << 30;

Status check_setting(std::string_view name, double value, const Range& limits, std::string_view unit) {
    if (value >= limits.low && value <= limits.high) return {};
    return bad_input("navigation: ", name, " must be from ", limits.low, " to ", limits.high, " ", unit,
                     ", not ", value);
}

double default_cell(const NavSettings& settings, const Rect& area) {
    return clamped(greater(settings.radius / 2, std::sqrt(size_of(area) / usual_nav_cells)), 0.1, 1.0);
}

}  // namespace

Rect NavLayout::rect_of(const ChunkIndex& tile) const {
    const double x = area.x0 + static_cast<double>(tile.x) * tile_size();
    const double z = area.z0 + static_cast<double>(tile.z) * tile_size();
    return {x, z, x + tile_size(), z + tile_size()};
}

Area NavLayout::tiles_in(const Rect& rect) const {
    if (!touches(rect, area)) return {};
    const Rect part = common_part(rect, area);
    const auto tile = [this](double metres) { return static_cast<std::int64_t>(metres / tile_size()); };
    return overlap(tiles, area_between(tile(part.x0 - area.x0), tile(part.z0 - area.z0),
                                       tile(part.x1 - area.x0), tile(part.z1 - area.z0)));
}

Result<Rect> nav_area(const World& world, const NavSettings& settings) {
    ESKER_TRY(check_setting("radius", settings.radius, {0, 50}, "m"));
    ESKER_TRY(check_setting("height", settings.height, {0.01, 100}, "m"));
    ESKER_TRY(check_setting("step", settings.step, {0, settings.height}, "m (the height)"));
    ESKER_TRY(check_setting("max_slope", settings.max_slope, {1, 80}, "degrees"));
    ESKER_TRY(check_setting("wade", settings.wade, {0, max_height}, "m"));
    if (settings.cell) ESKER_TRY(check_setting("cell", *settings.cell, {0.05, 16}, "m"));

    const WorldInfo& info = world.info();
    if (!settings.area) {
        if (!info.bounds) return bad_input("navigation: an endless world needs an area");
        return extent_of(*info.bounds, info.spacing);
    }
    const Rect& area = *settings.area;
    if (!std::isfinite(area.x1 - area.x0) || !std::isfinite(area.z1 - area.z0) || size_of(area) == 0) {
        return bad_input("navigation: the area must be finite, with x0 < x1 and z0 < z1, not (", area.x0,
                         ", ", area.z0, ") to (", area.x1, ", ", area.z1, ")");
    }
    const Rect part = info.bounds ? common_part(area, extent_of(*info.bounds, info.spacing)) : area;
    if (size_of(part) == 0) return bad_input("navigation: the area lies outside the world");
    if (const Result<Area> samples = world.area_of(part); !samples)
        return at_place("navigation", samples.error());
    return part;
}

Result<NavLayout> nav_layout(const World& world, const NavSettings& settings) {
    const Result<Rect> area = nav_area(world, settings);
    ESKER_TRY(area);
    NavLayout layout{settings, *area, settings.cell.value_or(default_cell(settings, *area))};
    layout.settings.area = layout.area;
    layout.settings.cell = layout.cell;

    const double width = area->x1 - area->x0;
    const double depth = area->z1 - area->z0;
    const std::string too_large = concat("navigation: an area of ", rounded_text(width), " x ",
                                         rounded_text(depth), " m is too large: ");
    if (greater(width, depth) > max_nav_side)
        return bad_input(too_large, "a side may have ", max_nav_side, " m; give a smaller area");
    const auto cells_along = [&](double metres) {
        return greater<std::int64_t>(locate(metres / layout.cell).ceiling(), 1);
    };
    layout.cells = {0, 0, cells_along(width), cells_along(depth)};
    layout.tile_cells = tiles_under(layout.cells, 64).count() <= max_small_tiles ? 64 : 128;
    layout.tiles = tiles_under(layout.cells, layout.tile_cells);
    if (layout.tiles.count() > max_nav_tiles) {
        return bad_input(too_large, "it needs ", layout.tiles.count(), " tiles, and a mesh holds ",
                         max_nav_tiles, "; give a smaller area or a larger cell");
    }
    const unsigned slots = std::bit_ceil(static_cast<unsigned>(layout.tiles.count()));
    layout.max_polygons = static_cast<int>(lesser(polygon_references / slots, 1U << 14));

    const double spacing = world.info().spacing;
    layout.max_gradient = tangent_of_degrees(settings.max_slope);
    // Half a cell's diagonal, and the sixteenth of a cell to which Detour rounds the links between tiles.
    layout.clearance = settings.radius + (nav_outline_error + 0.71 + 0.07) * layout.cell;
    layout.ground_margin =
        nav_border_cells * layout.cell + layout.clearance + settings.step / layout.max_gradient + 2 * spacing;
    const double side = (layout.tile_size() + 2 * layout.ground_margin) / spacing;
    if (side * side > max_tile_samples) {
        return bad_input("navigation: a tile would read ", rounded_text(side * side), " samples, more than ",
                         max_tile_samples, "; give a smaller cell, radius or step");
    }
    if (const double all = side * side * static_cast<double>(layout.tiles.count()); all > max_nav_samples)
        return bad_input(too_large, "it would read ", rounded_text(all), " samples; give a smaller area");
    return layout;
}

}  // namespace esker
