#include <map>
#include <set>
#include <utility>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "edit/brushes.hpp"
#include "sampling/road_profile.hpp"
#include "sampling/roadbed.hpp"

namespace esker {
namespace {

constexpr std::size_t most_road_points = 4096;
constexpr double longest_laid_road = 200'000;
/// Metres from its edge within which objects go, as in the recipe.
constexpr double road_clearance = 1;
/// Each stretch of a road passes over the samples around it. This many passes take a second or two.
constexpr double most_road_passes = 1 << 30;

Status check_widths(const LayRoad& road) {
    ESKER_TRY(check_number("the road's width", road.width, 0.1, 200));
    return check_number("the road's shoulder", road.shoulder, 0, 200);
}

std::vector<Point> stations_of(const LayRoad& road) {
    return spline_through(road.points, clamped(road.width / 3, 1.0, 4.0));
}

Result<Route> route_of(const LayRoad& road, const WorldInfo& info) {
    ESKER_TRY(check_widths(road));
    ESKER_TRY(check_number("the road's max_grade", road.max_grade, 0, 60));
    if (road.layer) ESKER_TRY(check_layer(*road.layer, info));
    if (road.points.size() > most_road_points)
        return bad_input("the road has ", road.points.size(), " points, but may have ", most_road_points);
    for (const Point& point : road.points) ESKER_TRY(check_point("the road's point", point, info));
    if (const double length = length_through(road.points); length > longest_laid_road) {
        return bad_input("the road is ", rounded_text(length / 1000, 6), " km long, but may be at most ",
                         longest_laid_road / 1000, " km; check its points, or split it");
    }
    std::vector<Point> stations = stations_of(road);
    if (stations.size() < 2) return bad_input("the road needs at least two different points");
    return Route{std::move(stations)};
}

/// The samples of a lattice within `reach` of a route, and some more, in squares that are cut to the world.
Result<std::vector<Area>> pieces_along(const Route& route, double reach, double spacing,
                                       const WorldInfo& info) {
    const std::vector<Point>& stations = route.stations();
    std::set<std::pair<std::int64_t, std::int64_t>> squares;
    double passes = 0;
    for (std::size_t i = 1; i < stations.size(); ++i) {
        const Rect near = with_margin(box_between(stations[i - 1], stations[i]), reach);
        const Area under = tiles_under(snap_outward(near, spacing), page_side);
        passes += size_of(near) / (spacing * spacing);
        if (passes > most_road_passes || greater(under.count(), static_cast<std::int64_t>(squares.size())) >
                                             most_edit_samples / page_side / page_side)
            return bad_input("the road covers too much ground for one edit; make it narrower, or split it");
        for (const Area& square : split(under, 1, 1)) squares.emplace(square.z, square.x);
    }
    std::vector<Area> pieces;
    for (const auto& [z, x] : squares) {
        const Rect rect = extent_of({x * page_side, z * page_side, page_side, page_side}, spacing);
        const Result<Area> piece =
            samples_to_edit(common_part(rect, with_margin(route.bounds(), reach + spacing)), spacing, info);
        ESKER_TRY(piece);
        if (!piece->empty()) pieces.push_back(*piece);
    }
    return pieces;
}

/// The ground at each station. It runs on under a hole, and level beyond the world's edge.
Result<std::vector<double>> ground_along(const Route& route, const Draft& draft) {
    const WorldInfo& info = draft.info();
    std::vector<double> ground;
    Plane near;
    for (Point at : route.stations()) {
        if (info.bounds) {
            const Rect world = extent_of(*info.bounds, info.spacing);
            at = {clamped(at.x, world.x0, world.x1), clamped(at.z, world.z0, world.z1)};
        }
        const CellPosition x = locate(at.x / info.spacing);
        const CellPosition z = locate(at.z / info.spacing);
        if (const Area cell{x.cell, z.cell, 2, 2}; !near || !covers(near.area(), cell)) {
            Result<Canvas> canvas = draft.read(grown(cell, 8));
            ESKER_TRY(canvas);
            near = std::move(canvas->heights);
        }
        const double first = *near.at(x.cell, z.cell);
        const double between =
            x.fraction > z.fraction ? *near.at(x.cell + 1, z.cell) : *near.at(x.cell, z.cell + 1);
        const double last = *near.at(x.cell + 1, z.cell + 1);
        ground.push_back(first + (between - first) * greater(x.fraction, z.fraction) +
                         (last - between) * lesser(x.fraction, z.fraction));
    }
    return ground;
}

Result<Roadbed> roadbed_of(const LayRoad& road, const Route& route, const Draft& draft) {
    const Result<std::vector<double>> ground = ground_along(route, draft);
    ESKER_TRY(ground);
    const Tie ends[] = {{0, ground->front()}, {ground->size() - 1, ground->back()}};
    return Roadbed{route,
                   road_profile(route, *ground, ends, {road.width, tangent_of_degrees(road.max_grade)}),
                   std::vector<double>(ground->size(), road.shoulder), road.width,
                   verge_of(road.shoulder, draft.info().spacing)};
}

Status clear_piece(const Route& route, double reach, const Area& piece, Draft& draft) {
    const Rect cells = extent_of({piece.x, piece.z, piece.columns + 1, piece.rows + 1}, draft.info().spacing);
    const Rect rect = common_part(cells, with_margin(route.bounds(), reach));
    if (rect.x0 > rect.x1 || rect.z0 > rect.z1) return {};
    const Result<std::vector<Object>> objects = draft.objects_in(rect, {.over_holes = true});
    ESKER_TRY(objects);
    for (const Object& object : *objects) {
        if (route.passes_within(object.position, reach)) ESKER_TRY(draft.remove(object));
    }
    return {};
}

Status grade_piece(const Roadbed& bed, const Area& piece, Draft& draft) {
    Roadbed::Surface surface = bed.surface({piece, draft.info().spacing}, draft.world().generator->simd);
    if (!surface.heights) return {};
    const Result<Canvas> canvas = draft.read(piece);
    ESKER_TRY(canvas);
    float* height = surface.heights.data();
    for (std::size_t i = 0; i < surface.heights.size(); ++i)
        height[i] = mixed(canvas->heights.data()[i], height[i], surface.share.data()[i]);
    return draft.sculpt(*canvas, std::move(surface.heights));
}

/// An object near the border of two pieces moves with each, but is reported once, as it ends up.
Status grade_road(const Roadbed& bed, std::span<const Area> pieces, Draft& draft) {
    std::vector<Object> earlier = std::exchange(draft.report().moved, {});
    for (const Area& piece : pieces) ESKER_TRY(grade_piece(bed, piece, draft));
    std::map<std::uint64_t, Object> latest;
    for (const Object& object : draft.report().moved) latest[object.id] = object;
    for (const auto& [id, object] : latest) earlier.push_back(object);
    draft.report().moved = std::move(earlier);
    return {};
}

/// Paint fades out over one sample, so that its edge shows no stairs.
Status paint_road(const Roadbed& bed, const LayRoad& road, int layer, Draft& draft) {
    const double edge = draft.info().paint_spacing;
    const Result<std::vector<Area>> pieces =
        pieces_along(bed.route(), road.width / 2 + edge, edge, draft.info());
    ESKER_TRY(pieces);
    for (const Area& piece : *pieces) {
        Plane shares = bed.distance_outside({piece, edge}, edge, draft.world().generator->simd);
        for (float& share : shares.values()) share = 1 - share / static_cast<float>(edge);
        ESKER_TRY(draft.paint(layer, shares));
    }
    return {};
}

}  // namespace

Status carry_out(const LayRoad& edit, Draft& draft) {
    const WorldInfo& info = draft.info();
    const Result<Route> route = route_of(edit, info);
    ESKER_TRY(route);
    const double cleared = edit.width / 2 + road_clearance;
    const double reach = greater(edit.width / 2 + edit.shoulder, cleared);
    const Result<std::vector<Area>> pieces = pieces_along(*route, reach, info.spacing, info);
    ESKER_TRY(pieces);
    if (pieces->empty()) return {};
    const Result<Roadbed> bed = roadbed_of(edit, *route, draft);
    ESKER_TRY(bed);
    // Objects go first, so that none is reported as moved too.
    if (edit.clear_objects) {
        for (const Area& piece : *pieces) ESKER_TRY(clear_piece(*route, cleared, piece, draft));
    }
    ESKER_TRY(grade_road(*bed, *pieces, draft));
    return edit.layer ? paint_road(*bed, edit, *edit.layer, draft) : Status{};
}

Result<Rect> ground_under(const LayRoad& edit, const WorldInfo& info) {
    ESKER_TRY(check_widths(edit));
    for (const Point& point : edit.points) ESKER_TRY(check_point("the road's point", point, info));
    if (edit.points.empty()) return bad_input("the road needs at least two different points");
    ESKER_TRY(check_number("the road's length", length_through(edit.points), 0, longest_laid_road));
    // The curve swings out beyond its points.
    Rect rect = box_between(edit.points[0], edit.points[0]);
    for (const Point& at : stations_of(edit)) rect = stretched_to(rect, at);
    return with_margin(rect, edit.width / 2 + edit.shoulder);
}

double metres_beyond(const LayRoad& /*edit*/, const Rect& /*bounds*/, const World::State& world) {
    return metres_around_objects(world.info) + world.info.paint_spacing;
}

}  // namespace esker
