// Arithmetic on blocks of samples.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/maths.hpp"
#include "esker/geometry.hpp"

namespace esker {

/// The farthest level-0 sample index from the origin.
inline constexpr std::int64_t max_index = 1'000'000'000;
inline constexpr int max_level = 20;
/// Heights are held within this many metres of zero, so that no recipe can overflow a float.
inline constexpr float max_height = 1e6F;
inline constexpr Range spacing_limits{1e-3, 1e5};

/// Rounds toward minus infinity. `divisor` is positive.
constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t divisor) {
    return -floor_div(-value, divisor);
}

/// The samples from (x0, z0) to (x1, z1), both included.
constexpr Area area_between(std::int64_t x0, std::int64_t z0, std::int64_t x1, std::int64_t z1) {
    return {x0, z0, x1 - x0 + 1, z1 - z0 + 1};
}

constexpr Area grown(const Area& area, std::int64_t margin) {
    return {area.x - margin, area.z - margin, area.columns + 2 * margin, area.rows + 2 * margin};
}

constexpr Rect with_margin(const Rect& rect, double margin) {
    return {rect.x0 - margin, rect.z0 - margin, rect.x1 + margin, rect.z1 + margin};
}

/// Its first corner lies beyond its second if the two do not touch.
constexpr Rect common_part(const Rect& a, const Rect& b) {
    return {std::max(a.x0, b.x0), std::max(a.z0, b.z0), std::min(a.x1, b.x1), std::min(a.z1, b.z1)};
}

constexpr Rect enclosing(const Rect& a, const Rect& b) {
    return {lesser(a.x0, b.x0), lesser(a.z0, b.z0), greater(a.x1, b.x1), greater(a.z1, b.z1)};
}

constexpr Rect stretched_to(const Rect& rect, const Point& point) {
    return enclosing(rect, {point.x, point.z, point.x, point.z});
}

inline double length_of(const Point& vector) {
    return std::sqrt(vector.x * vector.x + vector.z * vector.z);
}

/// In square metres.
constexpr double size_of(const Rect& rect) {
    return std::max(rect.x1 - rect.x0, 0.0) * std::max(rect.z1 - rect.z0, 0.0);
}

constexpr Area overlap(const Area& a, const Area& b) {
    const std::int64_t x = std::max(a.x, b.x);
    const std::int64_t z = std::max(a.z, b.z);
    return {x, z, std::max<std::int64_t>(std::min(a.end_x(), b.end_x()) - x, 0),
            std::max<std::int64_t>(std::min(a.end_z(), b.end_z()) - z, 0)};
}

constexpr Area enclosing(const Area& a, const Area& b) {
    return area_between(std::min(a.x, b.x), std::min(a.z, b.z), std::max(a.end_x(), b.end_x()) - 1,
                        std::max(a.end_z(), b.end_z()) - 1);
}

constexpr bool covers(const Area& outer, const Area& inner) {
    return overlap(outer, inner) == inner;
}

constexpr bool touches(const Rect& a, const Rect& b) {
    return a.x0 <= b.x1 && b.x0 <= a.x1 && a.z0 <= b.z1 && b.z0 <= a.z1;
}

/// The tiles of `side` x `side` samples that an area touches, as an area of tile indices.
constexpr Area tiles_under(const Area& area, std::int64_t side) {
    return area_between(floor_div(area.x, side), floor_div(area.z, side), floor_div(area.end_x() - 1, side),
                        floor_div(area.end_z() - 1, side));
}

/// The samples, `levels` coarser, that enclose an area.
constexpr Area coarser_around(const Area& area, int levels) {
    const std::int64_t step = std::int64_t{1} << levels;
    return area_between(floor_div(area.x, step), floor_div(area.z, step), ceil_div(area.end_x() - 1, step),
                        ceil_div(area.end_z() - 1, step));
}

/// The samples, `levels` coarser, that lie within an area. May be empty.
constexpr Area coarser_within(const Area& area, int levels) {
    const std::int64_t step = std::int64_t{1} << levels;
    return area_between(ceil_div(area.x, step), ceil_div(area.z, step), floor_div(area.end_x() - 1, step),
                        floor_div(area.end_z() - 1, step));
}

/// Cuts an area into blocks of at most the given size, row by row from its first corner.
inline std::vector<Area> split(const Area& area, std::int64_t columns, std::int64_t rows) {
    std::vector<Area> blocks;
    for (std::int64_t z = area.z; z < area.end_z(); z += rows) {
        for (std::int64_t x = area.x; x < area.end_x(); x += columns) {
            blocks.push_back(overlap(area, {x, z, columns, rows}));
        }
    }
    return blocks;
}

/// A position along one axis of a lattice: a cell, and how far into it, from 0 to 1.
struct CellPosition {
    std::int64_t cell = 0;
    float fraction = 0;

    /// The first sample at or after the position.
    constexpr std::int64_t ceiling() const { return cell + (fraction > 0 ? 1 : 0); }
};

/// Splits a position given in cells. One within a millionth of a cell of a sample is on it: 0.3 m is meant to
/// be sample 3 at a spacing of 0.1 m, though the division says otherwise.
inline CellPosition locate(double cells) {
    constexpr double tolerance = 1e-6;
    const double cell = std::floor(cells + tolerance);
    const double fraction = cells - cell;
    return {static_cast<std::int64_t>(cell), fraction < tolerance ? 0.0F : static_cast<float>(fraction)};
}

/// The samples, `spacing` apart, that enclose a rectangle.
inline Area snap_outward(const Rect& rect, double spacing) {
    return area_between(locate(rect.x0 / spacing).cell, locate(rect.z0 / spacing).cell,
                        locate(rect.x1 / spacing).ceiling(), locate(rect.z1 / spacing).ceiling());
}

/// The rectangle from an area's first sample to its last.
constexpr Rect extent_of(const Area& area, double spacing) {
    return {static_cast<double>(area.x) * spacing, static_cast<double>(area.z) * spacing,
            static_cast<double>(area.end_x() - 1) * spacing, static_cast<double>(area.end_z() - 1) * spacing};
}

/// Metres between the samples of a level.
constexpr double level_spacing(double spacing, int level) {
    return spacing * static_cast<double>(std::int64_t{1} << level);
}

}  // namespace esker
