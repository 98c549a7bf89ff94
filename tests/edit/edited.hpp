// Worlds to edit, and ways to compare them.
#pragma once

#include <limits>

#include "support/objects.hpp"

namespace esker::test {

using testing::HasSubstr;

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
/// Parts of four pages.
inline constexpr Area middle{-40, -40, 81, 81};
inline constexpr Rect middle_rect{-40, -40, 40, 40};

/// Level ground at 10 m. `settings` are more keys of its `[world]`, and then any other tables.
inline World plain(const std::string& settings = "") {
    return world_of("[[height]]\nstep = 'constant'\nvalue = 10\n[world]\nchunk_cells = 16\n" + settings);
}

inline World hills(const std::string& settings = "", const Host& host = {}) {
    return world_of(
        "[[height]]\nfrequency = 0.02\namplitude = 8\noctaves = 3\n[world]\nheight_range = [-8, 8]\n" +
            settings,
        host);
}

inline std::vector<float> heights_of(const World& world, const Area& area = middle) {
    return must(world.read(area)).heights;
}

/// No number where there is no ground.
inline double height_at(const World& world, double x, double z) {
    return world.height(x, z).value_or(not_a_number);
}

inline double weight_at(const World& world, double x, double z, int layer) {
    const std::optional<Weights> weights = world.weights(x, z);
    return weights ? (*weights)[layer] : not_a_number;
}

inline BrushBox square(double side) {
    return {{side, side}};
}

/// Calls `visit(x, z, index)` for each sample.
inline void for_each_sample(const Area& area, const std::function<void(double, double, std::size_t)>& visit) {
    for (std::int64_t i = 0; i < area.count() && !testing::Test::HasFailure(); ++i) {
        const std::int64_t row = i / area.columns;
        visit(double(area.x + i % area.columns), double(area.z + row), std::size_t(i));
    }
}

}  // namespace esker::test
