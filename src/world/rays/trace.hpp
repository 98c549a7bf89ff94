#pragma once

#include "world/rays/cell.hpp"
#include "world/rays/page_finder.hpp"

namespace esker {

/// The first contact up to a share `last` of a track. Pages are asked for in order, and none beyond it.
Status trace(const Track& track, double last, PageFinder& pages, Simd simd, std::optional<Contact>& found);

}  // namespace esker
