// Comparing the heights of worlds.
#pragma once

#include <cmath>

#include "support/worlds.hpp"

namespace esker::test {

inline std::vector<float> heights_of(const World& world, const Area& area = {-64, -64, 129, 129},
                                     int level = 0) {
    return must(world.read(area, {.level = level})).heights;
}

inline double rms_between(const std::vector<float>& a, const std::vector<float>& b) {
    double squares = 0;
    for (std::size_t i = 0; i < a.size(); ++i) squares += std::pow(a[i] - b[i], 2);
    return std::sqrt(squares / a.size());
}

}  // namespace esker::test
