// Edits on any snapshot, for those who decide later what the world shows.
#pragma once

#include "world/state.hpp"

namespace esker {

/// What some edits make of a snapshot.
struct Revision {
    Snapshot snapshot;                ///< One revision later, or the same if nothing changed.
    std::vector<Stroke::Step> steps;  ///< The pages that changed, on all levels.
    EditReport report;
};

/// All of the edits or none. It publishes nothing, and needs no lock.
Result<Revision> revise(World::State& world, const Snapshot& from, std::span<const Edit> edits,
                        const std::string& author);

/// Makes a snapshot the world's, past the history, and tells the listeners. Each page in which it differs has
/// a higher revision than the world has now.
void publish_snapshot(World::State& world, const Snapshot& next, std::span<const EditedArea> areas);

/// Whether an edit made now is undone together with the last one for which this was asked.
bool joins_stroke(Journal& journal);

}  // namespace esker
