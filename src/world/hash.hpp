#pragma once

#include "world/state.hpp"

namespace esker {

/// As `World::hash`, with the edits of any snapshot.
Result<std::uint64_t> hash_with_edits(const World& world, const Snapshot& snapshot, const Area& area,
                                      const Progress& progress = {});

}  // namespace esker
