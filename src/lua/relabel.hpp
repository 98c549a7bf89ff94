// A world's layers are fixed, as other threads read them. So new names and colours reach a save through a
// twin: a world with the same ground and edits, whose recipe has them.
#pragma once

#include "esker/world.hpp"

namespace esker::scripting {

/// The first line of a recipe that `terrain.create` wrote.
inline constexpr std::string_view created_mark = "# Written by terrain.create.\n";

/// Only in such a recipe is it known where the layers are named.
bool can_relabel(const World& world);
bool has_labels(const World& world, const std::vector<Layer>& layers);
/// The twin, as yet without edits.
Result<World> relabelled(const World& world, const std::vector<Layer>& layers);
/// Does nothing if they are one world.
void mirror_edits(const World& world, World& twin);

}  // namespace esker::scripting
