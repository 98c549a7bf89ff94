// A line across the map, as a row of stations, and a quick way to the stretches near a place.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/maths.hpp"
#include "esker/geometry.hpp"

namespace esker {

inline double distance_between(const Point& a, const Point& b) {
    return std::sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
}

/// Along straight lines from each point to the next.
double length_through(std::span<const Point> points);

/// Stations about `step` apart on the centripetal Catmull-Rom spline through the points, which neither loops
/// nor overshoots at a sharp turn (Yuksel et al. 2011). Each point is a station; a repeated one counts once.
std::vector<Point> spline_through(std::span<const Point> points, double step);

/// Stretch i runs straight from station i to station i + 1.
class Route {
public:
    /// At least two stations.
    explicit Route(std::vector<Point> stations);

    const std::vector<Point>& stations() const { return stations_; }
    const Rect& bounds() const { return boxes_.back().front(); }

    /// Visits, in order, the stretches that may come within `margin` of a rectangle, until `visit` says stop
    /// by returning false. Returns whether it went through them all.
    bool for_each_near(const Rect& rect, double margin, const std::function<bool(std::size_t)>& visit) const;
    bool passes_within(const Point& point, double distance) const;

private:
    bool descend(std::size_t tier, std::size_t index, const Rect& rect,
                 const std::function<bool(std::size_t)>& visit) const;

    std::vector<Point> stations_;
    std::vector<std::vector<Rect>> boxes_;  ///< Around each stretch, then each two, each four, and so on.
};

constexpr Rect box_between(const Point& a, const Point& b) {
    return {lesser(a.x, b.x), lesser(a.z, b.z), greater(a.x, b.x), greater(a.z, b.z)};
}

}  // namespace esker
