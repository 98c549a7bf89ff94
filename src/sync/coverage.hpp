// What both ends have to work out alike.
#pragma once

#include <map>

#include "esker/world.hpp"
#include "world/edits/page.hpp"

namespace esker::sync {

template <class T>
using ByPage = std::map<PageKey, T>;

/// The indices of the pages of level 0 under an area, as far as a world reaches. It may be empty.
Area pages_of(const Rect& area, double spacing);
/// Those of a coarse level: out to the horizon, but no farther than that level is drawn.
Area coarse_pages_of(const Rect& area, double horizon, int level, double spacing);

/// A hash of a little unedited ground, which differs on a machine that would generate another world.
Result<std::uint64_t> probe_of(const World& world);

}  // namespace esker::sync
