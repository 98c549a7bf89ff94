#include "generate/planner/pieces.hpp"

namespace esker {

std::pair<Area, Area> halves(const Area& area) {
    const auto first_part = [](std::int64_t first, std::int64_t count) {
        if (count < std::int64_t{2} * tile_side) return count / 2;
        return floor_div(first + (count + tile_side) / 2, tile_side) * tile_side - first;
    };
    if (area.columns > area.rows) {
        const std::int64_t part = first_part(area.x, area.columns);
        return {{area.x, area.z, part, area.rows}, {area.x + part, area.z, area.columns - part, area.rows}};
    }
    const std::int64_t part = first_part(area.z, area.rows);
    return {{area.x, area.z, area.columns, part}, {area.x, area.z + part, area.columns, area.rows - part}};
}

Needs needs_of(const Planner::Visit& visit, const Area& area) {
    Needs needs;
    visit.needs(area, needs);
    return needs;
}

bool touches_more_than(const Planner::Visit& visit, const Area& area, std::int64_t samples) {
    if (area.count() > samples) return true;
    const Needs needs = needs_of(visit, area);
    return std::any_of(needs.begin(), needs.end(),
                       [&](const Need& need) { return need.area.count() > samples; });
}

Area fitted_block(const Planner::Visit& visit, Area block, std::int64_t samples) {
    while (block.count() > 1 && touches_more_than(visit, block, 2 * samples)) block = halves(block).first;
    return block;
}

std::size_t scratch_of(const Planner::Visit& visit, const Area& block) {
    return scratch_bytes(visit.working_planes, block, needs_of(visit, block)) +
           (visit.working_bytes ? visit.working_bytes(block) : 0);
}

}  // namespace esker
