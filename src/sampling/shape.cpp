#include "sampling/shape.hpp"

#include "base/area.hpp"
#include "base/maths.hpp"

namespace esker {
namespace {

/// Metres. A sample that rounding leaves this close to an outline is on it.
constexpr double on_outline = 1e-6;

std::vector<Point> corners_of(const Shape& shape) {
    if (!shape.rectangle) return shape.polygon;
    const auto& [centre, size, angle] = *shape.rectangle;
    const double sine = sine_of_degrees(angle);
    const double cosine = cosine_of_degrees(angle);
    std::vector<Point> corners;
    for (const Point& side : {Point{-0.5, -0.5}, Point{0.5, -0.5}, Point{0.5, 0.5}, Point{-0.5, 0.5}}) {
        const double x = side.x * size.x;
        const double z = side.z * size.z;
        corners.push_back({centre.x + x * cosine - z * sine, centre.z + x * sine + z * cosine});
    }
    return corners;
}

float capped(double distance, double limit) {
    return distance < on_outline ? 0.0F : static_cast<float>(lesser(distance, limit));
}

/// The samples of a lattice within `margin` metres of a rectangle, and a few more.
Area samples_near(const Rect& rect, double margin, const Lattice& lattice) {
    const Rect all = lattice.extent();
    const double room = margin + lattice.spacing;
    const Rect near{greater(rect.x0 - room, all.x0), greater(rect.z0 - room, all.z0),
                    lesser(rect.x1 + room, all.x1), lesser(rect.z1 + room, all.z1)};
    if (near.x0 > near.x1 || near.z0 > near.z1) return {};
    return overlap(snap_outward(near, lattice.spacing), lattice.area);
}

void approach_edge(const Point& a, const Point& b, const Lattice& lattice, double limit, Plane& distances) {
    const Rect box{lesser(a.x, b.x), lesser(a.z, b.z), greater(a.x, b.x), greater(a.z, b.z)};
    const Area near = samples_near(box, limit, lattice);
    if (near.empty()) return;
    const Point run{b.x - a.x, b.z - a.z};
    const double per_length_squared = 1 / greater(run.x * run.x + run.z * run.z, 1e-30);
    for (std::int64_t row = near.z; row < near.end_z(); ++row) {
        float* const nearest = distances.at(near.x, row);
        const double z = lattice.z(row) - a.z;
        for (std::int64_t i = 0; i < near.columns; ++i) {
            const double x = lattice.x(near.x + i) - a.x;
            const double along = clamped((x * run.x + z * run.z) * per_length_squared, 0.0, 1.0);
            const Point away{x - along * run.x, z - along * run.z};
            nearest[i] = lesser(nearest[i], capped(length_of(away), limit));
        }
    }
}

void clear_inside(const std::vector<Point>& corners, const Lattice& lattice, Plane& distances) {
    std::vector<double> crossings;
    for (std::int64_t row = lattice.area.z; row < lattice.area.end_z(); ++row) {
        const double z = lattice.z(row);
        crossings.clear();
        Point a = corners.back();
        for (const Point& b : corners) {
            if ((a.z <= z) != (b.z <= z)) crossings.push_back(a.x + (z - a.z) / (b.z - a.z) * (b.x - a.x));
            a = b;
        }
        std::sort(crossings.begin(), crossings.end());
        std::size_t passed = 0;
        for (std::int64_t column = lattice.area.x; column < lattice.area.end_x(); ++column) {
            while (passed < crossings.size() && crossings[passed] <= lattice.x(column)) ++passed;
            if (passed == crossings.size()) break;
            if (passed % 2 == 1) *distances.at(column, row) = 0;
        }
    }
}

}  // namespace

Rect bounds_of(const Shape& shape) {
    if (shape.circle) {
        const auto& [centre, radius] = *shape.circle;
        return {centre.x - radius, centre.z - radius, centre.x + radius, centre.z + radius};
    }
    const std::vector<Point> corners = corners_of(shape);
    Rect box{corners[0].x, corners[0].z, corners[0].x, corners[0].z};
    for (const Point& corner : corners) box = stretched_to(box, corner);
    return box;
}

Plane distance_outside(const Shape& shape, const Lattice& lattice, double limit) {
    Plane distances{lattice.area, static_cast<float>(limit)};
    const Area near = samples_near(bounds_of(shape), limit, lattice);
    if (near.empty()) return distances;
    if (shape.circle) {
        for (std::int64_t row = near.z; row < near.end_z(); ++row) {
            const double z = lattice.z(row) - shape.circle->centre.z;
            for (std::int64_t column = near.x; column < near.end_x(); ++column) {
                const double x = lattice.x(column) - shape.circle->centre.x;
                *distances.at(column, row) = capped(std::sqrt(x * x + z * z) - shape.circle->radius, limit);
            }
        }
        return distances;
    }
    const std::vector<Point> corners = corners_of(shape);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        approach_edge(corners[i], corners[(i + 1) % corners.size()], lattice, limit, distances);
    }
    clear_inside(corners, {near, lattice.spacing}, distances);
    return distances;
}

Region::Region(const Shape& shape)
    : circle_(shape.circle), corners_(corners_of(shape)), bounds_(bounds_of(shape)) {}

double Region::distance_to(const Point& point) const {
    const auto squared = [](const Point& away) { return away.x * away.x + away.z * away.z; };
    if (circle_) {
        const Point away{point.x - circle_->centre.x, point.z - circle_->centre.z};
        return greater(std::sqrt(squared(away)) - circle_->radius, 0.0);
    }
    bool inside = false;
    double nearest = 1e300;
    Point a = corners_.back();
    for (const Point& b : corners_) {
        const Point run{b.x - a.x, b.z - a.z};
        const Point to{point.x - a.x, point.z - a.z};
        if ((a.z <= point.z) != (b.z <= point.z) && to.z / run.z * run.x <= to.x) inside = !inside;
        const double along = clamped((to.x * run.x + to.z * run.z) / greater(squared(run), 1e-30), 0.0, 1.0);
        nearest = lesser(nearest, squared({to.x - along * run.x, to.z - along * run.z}));
        a = b;
    }
    return inside ? 0 : std::sqrt(nearest);
}

}  // namespace esker
