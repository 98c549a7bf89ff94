// Worlds to walk in, and measures of paths.
#pragma once

#include <cmath>
#include <random>

#include "esker/nav.hpp"
#include "support/worlds.hpp"

namespace esker::test {

using Path = std::vector<Position>;

inline const std::string hills = R"(
[world]
chunk_cells = 32
[[height]]
step = "noise"
frequency = 0.02
amplitude = 4
)";

inline const std::string pines = R"(
[[scatter]]
name = "pine"
density = 2
min_spacing = 4
scale = [0.6, 1.6]
trunk = { radius = 0.4, height = 6 }
)";

inline constexpr Rect field{-32, -32, 32, 32};

inline World level_world(const std::string& rest = "") {
    return world_on(grid_of([](double, double) { return 0; }, 32), rest);
}

inline double apart(const Point& a, const Point& b) {
    return std::hypot(a.x - b.x, a.z - b.z);
}

inline double length(const Path& path) {
    double sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i) sum += apart(path[i - 1], path[i]);
    return sum;
}

inline Point random_point(std::mt19937& random, const Rect& rect) {
    return {std::lerp(rect.x0, rect.x1, random() / 0x1p32), std::lerp(rect.z0, rect.z1, random() / 0x1p32)};
}

}  // namespace esker::test
