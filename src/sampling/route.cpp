#include "sampling/route.hpp"

#include "base/area.hpp"

namespace esker {
namespace {

/// Metres. Points that are closer are one.
constexpr double same_place = 1e-3;

Point toward(const Point& a, const Point& b, double share) {
    return {a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share};
}

/// The spline's velocity at `b`, for each unit of its parameter.
Point velocity_at(const Point& a, const Point& b, const Point& c) {
    const double before = std::sqrt(distance_between(a, b));
    const double after = std::sqrt(distance_between(b, c));
    const Point in{(b.x - a.x) / before, (b.z - a.z) / before};
    const Point out{(c.x - b.x) / after, (c.z - b.z) / after};
    return toward(in, out, before / (before + after));
}

/// Adds the stations after `b`, up to `c`.
void add_piece(const Point& a, const Point& b, const Point& c, const Point& d, double step,
               std::vector<Point>& stations) {
    const double length = distance_between(b, c);
    const double third = std::sqrt(length) / 3;
    const Point leaving = velocity_at(a, b, c);
    const Point arriving = velocity_at(b, c, d);
    const Point first{b.x + leaving.x * third, b.z + leaving.z * third};
    const Point second{c.x - arriving.x * third, c.z - arriving.z * third};
    const int count = static_cast<int>(length / step) + 1;
    for (int i = 1; i < count; ++i) {
        const double t = static_cast<double>(i) / count;
        const Point middle = toward(first, second, t);
        stations.push_back(
            toward(toward(toward(b, first, t), middle, t), toward(middle, toward(second, c, t), t), t));
    }
    stations.push_back(c);
}

}  // namespace

double length_through(std::span<const Point> points) {
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) length += distance_between(points[i - 1], points[i]);
    return length;
}

std::vector<Point> spline_through(std::span<const Point> points, double step) {
    std::vector<Point> knots;
    for (const Point& point : points) {
        if (knots.empty() || distance_between(knots.back(), point) > same_place) knots.push_back(point);
    }
    if (knots.size() < 2) return knots;
    // A ring closes smoothly; other ends run straight on.
    const std::size_t last = knots.size() - 1;
    const bool ring = last > 2 && knots[0] == knots[last];
    const Point before = ring ? knots[last - 1] : toward(knots[1], knots[0], 2);
    const Point after = ring ? knots[1] : toward(knots[last - 1], knots[last], 2);
    std::vector<Point> stations{knots[0]};
    for (std::size_t i = 0; i < last; ++i) {
        add_piece(i > 0 ? knots[i - 1] : before, knots[i], knots[i + 1], i + 1 < last ? knots[i + 2] : after,
                  step, stations);
    }
    return stations;
}

Route::Route(std::vector<Point> stations) : stations_(std::move(stations)), boxes_(1) {
    for (std::size_t i = 1; i < stations_.size(); ++i)
        boxes_[0].push_back(box_between(stations_[i - 1], stations_[i]));
    while (boxes_.back().size() > 1) {
        const std::vector<Rect>& below = boxes_.back();
        std::vector<Rect> pairs;
        for (std::size_t i = 0; i < below.size(); i += 2) {
            pairs.push_back(enclosing(below[i], below[lesser(i + 1, below.size() - 1)]));
        }
        boxes_.push_back(std::move(pairs));
    }
}

bool Route::descend(std::size_t tier, std::size_t index, const Rect& rect,
                    const std::function<bool(std::size_t)>& visit) const {
    if (index >= boxes_[tier].size() || !touches(boxes_[tier][index], rect)) return true;
    if (tier == 0) return visit(index);
    return descend(tier - 1, 2 * index, rect, visit) && descend(tier - 1, 2 * index + 1, rect, visit);
}

bool Route::for_each_near(const Rect& rect, double margin,
                          const std::function<bool(std::size_t)>& visit) const {
    return descend(boxes_.size() - 1, 0, with_margin(rect, margin), visit);
}

bool Route::passes_within(const Point& point, double distance) const {
    const auto misses = [&](std::size_t i) {
        const Point& a = stations_[i];
        const Point& b = stations_[i + 1];
        const Point run{b.x - a.x, b.z - a.z};
        const double along = ((point.x - a.x) * run.x + (point.z - a.z) * run.z) /
                             greater(run.x * run.x + run.z * run.z, 1e-30);
        return distance_between(point, toward(a, b, clamped(along, 0.0, 1.0))) > distance;
    };
    return !for_each_near(box_between(point, point), distance, std::cref(misses));
}

}  // namespace esker
