#pragma once

#include "esker/profile.hpp"
#include "stream/key.hpp"

namespace esker {

/// A profile worked out for one world. Lengths are metres.
struct Reaches {
    /// Refuses a profile that is wrong, or that would put too many things around one viewer.
    static Result<Reaches> of(const Profile& profile, const WorldInfo& info);

    double tile_width(int level) const { return level_spacing(chunk_width, level); }
    /// The tiles of a level that have part of the world in them.
    Area tiles_in_world(int level) const { return tiles_under(cells, std::int64_t{chunk_cells} << level); }
    bool in_world(const TileIndex& tile) const { return tiles_in_world(tile.level).contains(tile.x, tile.z); }

    Area cells;  ///< Of the whole world.
    int chunk_cells = 0;
    double chunk_width = 0;
    double hysteresis = 0;

    std::optional<double> view;  ///< Nothing without meshes.
    int root_level = 0;
    /// How far from a viewer each level is shown, or a finer one.
    std::array<double, max_level + 1> bands{};
    double screen_error = 0;

    std::optional<double> colliders;
    ObjectQuality quality;  ///< With no object beyond the ground.
    double objects = 0;
    std::vector<double> detail;  ///< For each kind.
};

}  // namespace esker
