#pragma once

#include "edit/draft.hpp"

namespace esker {

/// What stays when the bounds grow.
struct KeptGround {
    Area area;
    /// The new recipe at the old size. Its steps go on beyond those bounds.
    Generator* generator = nullptr;
};

/// The ground of a world on its way to another recipe.
struct GroundMove {
    World::State& old;
    const Snapshot& edits;
    bool pin = false;
    std::optional<KeptGround> kept;
};

/// Gives the draft the old world's sculpting, and the kept ground with its objects. `sculpted` are the areas
/// of the old pages that have heights. The draft has the old object changes already.
Status move_ground(const GroundMove& move, std::span<const Area> sculpted, Draft& draft,
                   const Progress& progress);

}  // namespace esker
