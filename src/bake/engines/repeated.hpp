// Areas that reach past a finite world, whose edge is repeated there.
#pragma once

#include "bake/sweep.hpp"

namespace esker {

/// The samples of `bounds`, if any, that are nearest to those of an area.
Area nearest_within(const Area& area, const std::optional<Area>& bounds);

/// Heights, voids and, if asked for, weights.
Result<Patch> read_repeated(const World& world, const Area& area, bool weights = false);

/// As `sweep`, but generates no ground outside the world.
Status sweep_repeated(const World& world, const Area& area, const std::function<Status(const Strip&)>& use,
                      const Progress& progress);

}  // namespace esker
