// Outlines on the map, and the distance to them.
#pragma once

#include <optional>
#include <vector>

#include "base/lattice.hpp"
#include "base/plane.hpp"

namespace esker {

/// At most one of the three is set.
struct Shape {
    struct Circle {
        Point centre;
        double radius = 100;
    };
    struct Rectangle {
        Point centre;
        Point size{100, 100};
        double angle = 0;  ///< Degrees, turning +x toward +z.
    };

    std::optional<Circle> circle;
    std::optional<Rectangle> rectangle;
    std::vector<Point> polygon;  ///< Either winding. Where it crosses itself, odd overlaps are inside.

    bool empty() const { return !circle && !rectangle && polygon.empty(); }
};

Rect bounds_of(const Shape& shape);

/// Metres from each sample to the shape: 0 inside it and on its outline, and never more than `limit`.
Plane distance_outside(const Shape& shape, const Lattice& lattice, double limit);

/// A shape that is not empty, made ready for questions about single points.
class Region {
public:
    explicit Region(const Shape& shape);

    const Rect& bounds() const { return bounds_; }
    /// Metres from a point to the shape: 0 inside it and on its outline.
    double distance_to(const Point& point) const;

private:
    std::optional<Shape::Circle> circle_;
    std::vector<Point> corners_;
    Rect bounds_;
};

}  // namespace esker
