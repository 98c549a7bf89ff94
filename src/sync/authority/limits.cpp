#include "sync/authority/limits.hpp"

#include "base/area.hpp"
#include "base/errors.hpp"
#include "sampling/route.hpp"

namespace esker::sync::serving {
namespace {

/// In sides of the largest square: a road that winds on within it costs time by its length.
constexpr double longest_road_sides = 8;
/// How many of the largest squares one request may cover.
constexpr double most_squares = 16;
constexpr double most_edits_in_request = 4096;

}  // namespace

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
