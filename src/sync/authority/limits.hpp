// How much one request may ask for.
#pragma once

#include "esker/sync.hpp"

namespace esker::sync::serving {

/// The edits that a user may save up.
double most_saved_edits(const SyncLimits& limits);
/// Refuses more edits than one request may hold.
Status check_count(std::size_t edits, const SyncLimits& limits);

/// Refuses a road that is too long, without working out its curve.
Status check_length(const Edit& edit, const SyncLimits& limits);
/// Refuses edits that are too large for the limits, alone or together.
Status check_size(std::span<const Edit> edits, std::span<const Rect> bounds, const SyncLimits& limits);

}  // namespace esker::sync::serving
