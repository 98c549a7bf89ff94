// Moving a world's edits onto a changed recipe.
#pragma once

#include "esker/world.hpp"

namespace esker {

struct MigrateOptions {
    /// Sculpted samples keep their heights. Otherwise they keep their distance from the generated ground.
    bool pin = false;
    /// Where the bounds grow, the ground within the old ones stays as the recipe gives it at the old size.
    bool keep_ground = true;
};

/// A new world from the recipe, with the old one's edits and no history to undo. The old one stays as it is.
/// Refused if an edit would be lost: by another spacing, by bounds that leave it out, or by a missing layer.
/// A file that is `missing` is taken from the old world, if that has it with the same settings.
/// Without a `load_grid`, all are.
Result<World> migrate(const World& old, const Recipe& recipe, const Host& host = {},
                      const MigrateOptions& options = {}, const Progress& progress = {});

}  // namespace esker
