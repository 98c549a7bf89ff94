// How far an edit reaches, known before it is carried out.
#pragma once

#include "world/state.hpp"

namespace esker {

/// Encloses the ground that an edit works on. An error if its place or size is no number, or out of range.
Result<Rect> bounds_of(const Edit& edit, const WorldInfo& info);

/// The samples of level 0 whose pages decide what an edit with these bounds does. They take in all that it
/// writes.
Area samples_read(const Edit& edit, const Rect& bounds, const World::State& world);

}  // namespace esker
