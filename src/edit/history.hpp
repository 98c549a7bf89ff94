#pragma once

#include "world/edits/journal.hpp"

namespace esker {

/// The least area that takes in both.
EditedArea merged(const EditedArea& a, const EditedArea& b);

/// Joins it to the last of the list where that takes in little more ground.
void add_area(std::vector<EditedArea>& areas, const EditedArea& area);

/// Adds a stroke to the history, or joins it to the open one, and forgets the oldest beyond `most_bytes`.
void record(Journal& journal, Stroke stroke, std::size_t most_bytes);

}  // namespace esker
