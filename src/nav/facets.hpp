// The triangles of a patch. A cell is split from its first corner to its last, as everywhere in Esker.
#pragma once

#include <array>

#include "base/area.hpp"
#include "base/maths.hpp"
#include "esker/world.hpp"
#include "sampling/route.hpp"

namespace esker {

/// Half of the cell whose first corner is sample (x, z).
struct Facet {
    std::int64_t x = 0;
    std::int64_t z = 0;
    bool along_x = false;  ///< Whether it has corner (x + 1, z), and not (x, z + 1).
};

/// Both along x and along z: metres of rise to a metre.
inline Point gradient_of(const Patch& patch, const Facet& facet) {
    const double first = patch.heights[patch.index(facet.x, facet.z)];
    const double last = patch.heights[patch.index(facet.x + 1, facet.z + 1)];
    const double middle =
        patch.heights[facet.along_x ? patch.index(facet.x + 1, facet.z) : patch.index(facet.x, facet.z + 1)];
    const double early = (middle - first) / patch.spacing;
    const double late = (last - middle) / patch.spacing;
    return facet.along_x ? Point{early, late} : Point{late, early};
}

inline Point point_between(const Point& a, const Point& b, double share) {
    return {a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share};
}

/// The point from `a` to `b` that is nearest to another.
inline Point nearest_between(const Point& a, const Point& b, const Point& point) {
    const Point run{b.x - a.x, b.z - a.z};
    const double square = run.x * run.x + run.z * run.z;
    if (square == 0) return a;
    return point_between(a, b,
                         clamped(((point.x - a.x) * run.x + (point.z - a.z) * run.z) / square, 0.0, 1.0));
}

inline std::array<Position, 3> corners_of(const Patch& patch, const Facet& facet) {
    const auto corner = [&patch](std::int64_t x, std::int64_t z) {
        return Position{static_cast<double>(x) * patch.spacing, patch.heights[patch.index(x, z)],
                        static_cast<double>(z) * patch.spacing};
    };
    return {corner(facet.x, facet.z),
            facet.along_x ? corner(facet.x + 1, facet.z) : corner(facet.x, facet.z + 1),
            corner(facet.x + 1, facet.z + 1)};
}

/// A cell with a void corner has no triangles.
inline bool is_void_cell(const Patch& patch, std::int64_t x, std::int64_t z) {
    if (patch.voids.empty()) return false;
    const std::uint8_t* near = &patch.voids[patch.index(x, z)];
    const std::uint8_t* far = &patch.voids[patch.index(x, z + 1)];
    return (near[0] | near[1] | far[0] | far[1]) != 0;
}

struct FacetPoint {
    Facet facet;
    double height = 0;
};

/// A point beyond the patch counts as the nearest one in it.
inline FacetPoint facet_at(const Patch& patch, const Point& point) {
    const Area& area = patch.area;
    const double across = point.x / patch.spacing - static_cast<double>(area.x);
    const double down = point.z / patch.spacing - static_cast<double>(area.z);
    const auto column = clamped<std::int64_t>(static_cast<std::int64_t>(across), 0, area.columns - 2);
    const auto row = clamped<std::int64_t>(static_cast<std::int64_t>(down), 0, area.rows - 2);
    const double u = clamped(across - static_cast<double>(column), 0.0, 1.0);
    const double v = clamped(down - static_cast<double>(row), 0.0, 1.0);
    const float* near = &patch.heights[patch.index(area.x + column, area.z + row)];
    const float* far = near + area.columns;
    const double middle = u >= v ? near[1] : far[0];
    return {{area.x + column, area.z + row, u >= v},
            near[0] + (middle - near[0]) * greater(u, v) + (far[1] - middle) * lesser(u, v)};
}

}  // namespace esker
