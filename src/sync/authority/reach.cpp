#include "sync/authority/reach.hpp"

#include "base/errors.hpp"
#include "edit/footprint.hpp"
#include "erosion/hydraulic.hpp"
#include "sampling/route.hpp"
#include "world/edits/overlay.hpp"
#include "world/places.hpp"

namespace esker::sync::serving {
namespace {

/// Metres. No longer road can be laid.
constexpr double longest_road = 200'000;
/// In sides of the largest square: a road that winds on within it costs time by its length.
constexpr double longest_road_sides = 8;
/// How many of the largest squares one request may cover.
constexpr double most_squares = 16;
constexpr double most_edits_in_request = 4096;

struct Bounds {
    const WorldInfo& info;

    Result<Rect> of(const Point& centre, double radius, const std::optional<BrushBox>& box) const {
        const Result<Footprint> footprint = Footprint::of(info, centre, radius, box);
        ESKER_TRY(footprint);
        return footprint->bounds();
    }
    Result<Rect> of(const Rect& rect) const {
        ESKER_TRY(samples_around(info, rect));
        return rect;
    }
    Result<Rect> of_object(const Point& at) const {
        ESKER_TRY(check_point("the object", at, info));
        return Rect{at.x, at.z, at.x, at.z};
    }

    template <class Brush>
    Result<Rect> operator()(const Brush& edit) const {
        return of(edit.centre, edit.radius, edit.box);
    }
    Result<Rect> operator()(const Stamp& edit) const {
        return of(edit.centre, 0, BrushBox{edit.size, edit.angle});
    }
    Result<Rect> operator()(const AddObject& edit) const { return of_object(edit.position); }
    Result<Rect> operator()(const RemoveObject& edit) const { return of_object(edit.at); }
    Result<Rect> operator()(const Rebake& edit) const { return of(edit.rect); }
    Result<Rect> operator()(const Splat& edit) const { return of(edit.rect); }
    Result<Rect> operator()(const LayRoad& edit) const {
        ESKER_TRY(check_number("the road's width", edit.width, 0.1, 200));
        ESKER_TRY(check_number("the road's shoulder", edit.shoulder, 0, 200));
        for (const Point& point : edit.points) ESKER_TRY(check_point("the road's point", point, info));
        if (edit.points.empty()) return bad_input("the road needs at least two different points");
        ESKER_TRY(check_number("the road's length", length_through(edit.points), 0, longest_road));
        // The curve swings out beyond its points.
        Rect rect = box_between(edit.points[0], edit.points[0]);
        for (const Point& at : spline_through(edit.points, clamped(edit.width / 3, 1.0, 4.0))) {
            rect = {lesser(rect.x0, at.x), lesser(rect.z0, at.z), greater(rect.x1, at.x),
                    greater(rect.z1, at.z)};
        }
        return with_margin(rect, edit.width / 2 + edit.shoulder);
    }
};

/// Metres beyond its bounds in which an edit reads or writes.
double margin_of(const Edit& edit, const Rect& bounds, const World::State& world) {
    const double spacing = world.info.spacing;
    // An object is looked for within a metre, its stump replaces another nearby, and both stand on normals.
    const double objects = 1.2 + 2 * spacing;
    if (std::holds_alternative<Smooth>(edit)) {
        const double samples = lesser(bounds.x1 - bounds.x0, bounds.z1 - bounds.z0) / spacing + 2;
        return clamped(samples / 8, 1.0, 16.0) * spacing;
    }
    if (const auto* erode = std::get_if<Erode>(&edit))
        return (erode->kind == Erode::Kind::hydraulic ? hydraulic_reach : 1) * spacing;
    if (std::holds_alternative<Rebake>(edit))
        return world.generator->scatter.reach() + (2 + edit_reach(world.info)) * spacing;
    if (std::holds_alternative<LayRoad>(edit)) return objects + world.info.paint_spacing;
    if (std::holds_alternative<AddObject>(edit) || std::holds_alternative<RemoveObject>(edit) ||
        std::holds_alternative<RemoveObjects>(edit))
        return objects;
    return 0;
}

}  // namespace

Result<Rect> bounds_of(const Edit& edit, const WorldInfo& info) {
    return std::visit(Bounds{info}, edit);
}

Area samples_read(const Edit& edit, const Rect& bounds, const World::State& world) {
    const WorldInfo& info = world.info;
    const Rect wide = with_margin(bounds, margin_of(edit, bounds, world));
    // Clamped, and not cut: a road beyond the edge reads the ground along the edge.
    const Rect all = extent_of(samples_of_world(info), info.spacing);
    const Rect paint = extent_of(snap_outward(all, info.paint_spacing), info.paint_spacing);
    const Rect inside{
        clamped(wide.x0, paint.x0, all.x1 - info.spacing), clamped(wide.z0, paint.z0, all.z1 - info.spacing),
        clamped(wide.x1, all.x0 + info.spacing, paint.x1), clamped(wide.z1, all.z0 + info.spacing, paint.z1)};
    return overlap(snap_outward(inside, info.spacing),
                   area_between(-max_index, -max_index, max_index, max_index));
}

double most_saved_edits(const SyncLimits& limits) {
    return std::max(2 * limits.edits_per_second, 1.0);
}

Status check_count(std::size_t edits, const SyncLimits& limits) {
    const double most = std::floor(std::min(most_saved_edits(limits), most_edits_in_request));
    if (static_cast<double>(edits) <= most) return {};
    return bad_input("the request has ", edits, " edits, but may have at most ", most);
}

Status check_length(const Edit& edit, const SyncLimits& limits) {
    const auto* road = std::get_if<LayRoad>(&edit);
    const double length = road != nullptr ? length_through(road->points) : 0;
    const double most = longest_road_sides * 2 * limits.brush_radius;
    if (!std::isfinite(length) || length <= most) return {};  // `bounds_of` names a point that is no number.
    return bad_input("a road may be at most ", most, " m long here; split it");
}

Status check_size(std::span<const Edit> edits, std::span<const Rect> bounds, const SyncLimits& limits) {
    const double side = 2 * limits.brush_radius;
    double covered = 0;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const double span = greater(bounds[i].x1 - bounds[i].x0, bounds[i].z1 - bounds[i].z0);
        // A millimetre is for rounding, far from the origin.
        if (span > side + 1e-3) {
            return bad_input("the edit spans ", rounded_text(span), " m, but may span at most ", side,
                             " m here, as a brush with a radius of ", limits.brush_radius, " m does");
        }
        ESKER_TRY(check_length(edits[i], limits));
        covered += size_of(bounds[i]);
    }
    // Small limits are about single brushes: a stroke of many small dabs takes no time.
    const double most = most_squares * greater(side * side, 256.0 * 256);
    if (covered <= most * (1 + 1e-6)) return {};
    return bad_input("the edits cover ", rounded_text(covered), " square metres, but one request may cover ",
                     rounded_text(most), "; send them apart");
}

}  // namespace esker::sync::serving
