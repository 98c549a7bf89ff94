#pragma once

#include <array>
#include <optional>
#include <string>

namespace esker {

/// What a name such as land_x0_y1.png, land_00_01.raw or 13/4095/2724.png says.
struct TileName {
    std::string series;          ///< The name with a `*` for each of the two numbers.
    std::array<int, 2> index{};  ///< The column and the row, if `labelled`; else in the name's order.
    bool labelled = false;
    std::optional<int> zoom;  ///< A third number before them that could be a web map's.
};

std::optional<TileName> parse_tile_name(const std::string& name);

}  // namespace esker
