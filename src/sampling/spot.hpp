// Reading planes between their samples.
#pragma once

#include "base/maths.hpp"
#include "base/plane.hpp"

namespace esker {

/// A point as a position in a lattice.
struct Spot {
    CellPosition x;
    CellPosition z;

    Spot() = default;
    Spot(const Point& point, double spacing) : x(locate(point.x / spacing)), z(locate(point.z / spacing)) {}

    /// The corners of its cell that count toward it: one on a sample, two on an edge, else four.
    Area corners() const { return area_between(x.cell, z.cell, x.ceiling(), z.ceiling()); }
};

/// On the cell's two triangles, which share the diagonal from (x, z) to (x + 1, z + 1).
template <class ValueAt>
float on_triangles(const ValueAt& value_at, const Spot& spot) {
    const auto& [x, z] = spot;
    const bool nearer_x = x.fraction >= z.fraction;
    const float first = value_at(x.cell, z.cell);
    const float corner = nearer_x ? value_at(x.ceiling(), z.cell) : value_at(x.cell, z.ceiling());
    const float last = value_at(x.ceiling(), z.ceiling());
    return first + (corner - first) * greater(x.fraction, z.fraction) +
           (last - corner) * lesser(x.fraction, z.fraction);
}

inline float on_triangles(const Plane& plane, const Spot& spot) {
    return on_triangles([&](std::int64_t x, std::int64_t z) { return *plane.at(x, z); }, spot);
}

/// As a GPU filters a texture.
inline float bilinear(const Plane& plane, const Spot& spot) {
    const auto along_row = [&](std::int64_t row) {
        const float first = *plane.at(spot.x.cell, row);
        return first + (*plane.at(spot.x.ceiling(), row) - first) * spot.x.fraction;
    };
    const float first = along_row(spot.z.cell);
    return first + (along_row(spot.z.ceiling()) - first) * spot.z.fraction;
}

/// Whether any corner that counts toward a spot is a void.
inline bool touches_void(const Plane& voids, const Spot& spot) {
    const auto& [x, z] = spot;
    return *voids.at(x.cell, z.cell) + *voids.at(x.ceiling(), z.cell) + *voids.at(x.cell, z.ceiling()) +
               *voids.at(x.ceiling(), z.ceiling()) !=
           0;
}

}  // namespace esker
