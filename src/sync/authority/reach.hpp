// How far an edit reaches, known before it is carried out.
#pragma once

#include "esker/sync.hpp"
#include "world/state.hpp"

namespace esker::sync::serving {

/// Encloses the ground that an edit works on. An error if its place or size is no number, or out of range.
Result<Rect> bounds_of(const Edit& edit, const WorldInfo& info);

/// The samples of level 0 whose pages decide what an edit with these bounds does. They take in all that it
/// writes.
Area samples_read(const Edit& edit, const Rect& bounds, const World::State& world);

/// The edits that a user may save up.
double most_saved_edits(const SyncLimits& limits);
/// Refuses more edits than one request may hold.
Status check_count(std::size_t edits, const SyncLimits& limits);

/// Refuses a road that is too long, without working out its curve.
Status check_length(const Edit& edit, const SyncLimits& limits);
/// Refuses edits that are too large for the limits, alone or together.
Status check_size(std::span<const Edit> edits, std::span<const Rect> bounds, const SyncLimits& limits);

}  // namespace esker::sync::serving
