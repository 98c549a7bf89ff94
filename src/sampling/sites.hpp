// Two ways to strew points over an endless plane. Each point is a function of its cell and of a bounded
// neighbourhood, so any rectangle holds the points that one infinite pattern has there.
#pragma once

#include <vector>

#include "base/area.hpp"
#include "base/hash.hpp"
#include "esker/host.hpp"

namespace esker {

/// A point, and the sampler's cell that it came from. A cell has at most one.
struct Site {
    Point point;
    std::int64_t column = 0;
    std::int64_t row = 0;
};

/// Whether a point lies in a rectangle whose edges at x1 and z1 are left out.
constexpr bool holds(const Rect& rect, const Point& point) {
    return point.x >= rect.x0 && point.x < rect.x1 && point.z >= rect.z0 && point.z < rect.z1;
}

/// The cells, `side` metres wide, whose points may lie in a rectangle however they are rounded.
inline Area cells_over(const Rect& rect, double side) {
    const auto cell = [side](double metres, double slack) {
        return static_cast<std::int64_t>(std::floor(metres / side + slack));
    };
    return area_between(cell(rect.x0, -0.01), cell(rect.z0, -0.01), cell(rect.x1, 0.01), cell(rect.z1, 0.01));
}

constexpr std::uint64_t hash_of_cell(std::uint64_t seed, std::int64_t column, std::int64_t row) {
    return mix_bits(mix_bits(seed + static_cast<std::uint64_t>(row)) +
                    static_cast<std::uint64_t>(column) * 0x9E3779B97F4A7C15ULL);
}

/// One point in each square. No two are closer than `pitch * (1 - jitter)`.
struct JitteredGrid {
    double pitch = 1;   ///< Metres.
    double jitter = 1;  ///< The share of a square's width that its point may stray over.
    std::uint64_t seed = 0;

    /// Those that the rectangle `holds`.
    std::vector<Site> sites(const Rect& rect) const;
};

/// Points without order, no two closer than `radius`.
struct PoissonDisk {
    /// Points x radius² / area, as measured.
    static constexpr double packing = 0.6124;

    double radius = 1;  ///< Metres.
    std::uint64_t seed = 0;

    /// Those that the rectangle `holds`.
    std::vector<Site> sites(const Rect& rect, Simd simd) const;
    /// What `sites` takes besides its result.
    std::size_t scratch_bytes(const Rect& rect) const;
};

}  // namespace esker
