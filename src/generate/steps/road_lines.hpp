#pragma once

#include <vector>

#include "esker/geometry.hpp"
#include "esker/recipe.hpp"

namespace esker {

/// The middle of a road.
struct RoadLine {
    std::vector<Point> stations;  ///< 1 to 4 m apart.
    double width = 0;
};

/// One for each `road` step of a recipe that has made a world, in order.
std::vector<RoadLine> road_lines(const Recipe& recipe);

}  // namespace esker
