// Cutting a visit into pieces, which are planned one by one, and those into blocks.
#pragma once

#include "generate/planner/planner.hpp"

namespace esker {

/// Cuts across the longer side, at the edge of a tile if one is near.
std::pair<Area, Area> halves(const Area& area);

Needs needs_of(const Planner::Visit& visit, const Area& area);
/// Whether an area, or one of its needs, has more than so many samples.
bool touches_more_than(const Planner::Visit& visit, const Area& area, std::int64_t samples);
/// Halves a block of about so many samples until its needs are not much larger than that.
Area fitted_block(const Planner::Visit& visit, Area block, std::int64_t samples);
/// The bytes that `use` takes for a block.
std::size_t scratch_of(const Planner::Visit& visit, const Area& block);

}  // namespace esker
