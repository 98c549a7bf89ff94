// Going through an area from north to south, in the order that files hold their rows.
#pragma once

#include "esker/world.hpp"

namespace esker {

/// A few whole rows of an area.
struct Strip {
    Area area;
    int first_row = 0;  ///< In the file.
    North north = North::negative_z;

    /// The z of its rows, counted from the northern one.
    std::int64_t z(int row) const {
        return north == North::negative_z ? area.z + row : area.end_z() - 1 - row;
    }
    int rows() const { return static_cast<int>(area.rows); }
    std::size_t columns() const { return static_cast<std::size_t>(area.columns); }
};

/// The strips of an area. They depend on nothing else, so files come out the same with any threads or budget.
std::vector<Strip> strips_of(const Area& area, North north);

/// Calls `use` for each strip on the host's threads. The ground under them is generated ahead in deep bands,
/// where halos cost little. `spacing` is that of the area's samples.
Status sweep(const World& world, const Area& area, double spacing,
             const std::function<Status(const Strip&)>& use, const Progress& progress);

}  // namespace esker
