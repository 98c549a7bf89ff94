// How much of a world a `Streamer` keeps around its viewers, and how fast it may change that.
#pragma once

#include <cstddef>
#include <vector>

#include "esker/instances.hpp"
#include "esker/mesh.hpp"

namespace esker {

/// The most that one update asks of the game. Showing and hiding what it already has are not counted.
struct Budgets {
    int spawns = 2;
    int despawns = 4;
    int rebuilds = 8;
    double slice_ms = 4;  ///< How long an update generates ground when the host has no worker threads.
};

/// The defaults are those of `desktop()`.
struct Profile {
    static Profile desktop();
    /// Colliders and near objects for many viewers: no meshes and no ground detail.
    static Profile server();
    /// 3 x 3 near chunks and one coarser level, in 32 MB.
    static Profile web();

    bool meshes = true;
    MeshOptions mesh;
    double view_distance = 32'000;  ///< Metres.
    int levels = 21;                ///< The most levels of detail. The view ends where they run out.
    /// Level 0 reaches this many chunks from a viewer along x and z, and each further level twice as far.
    double near_chunks = 1.5;
    /// If not empty, it replaces `near_chunks`: the metres that level 0, 1, ... reach. The last one doubles.
    std::vector<double> bands;
    /// If above 0, detail goes by screen error: beyond level 0's reach, a tile gives way to its children only
    /// when it looks wrong by more than this many pixels.
    double screen_error = 0;
    int morph_frames = 20;  ///< The updates in which a tile grows out of its parent, or sinks back into it.

    bool colliders = true;
    double collider_chunks = 1;  ///< How far they reach from a viewer, along x and z. 1 gives 3 x 3.
    int collider_step = 1;       ///< As for `build_collider`.

    ObjectQuality objects;
    double detail_scale = 1;  ///< Multiplies the draw distance of each kind of ground detail; 0 for none.

    Budgets budgets;
    double hysteresis_chunks = 0.25;  ///< How much farther off a thing is let go than it was taken in.
    /// For all that the streamer holds. What is in view or hot is kept regardless, and the rest is warm
    /// cache.
    std::size_t memory_bytes = std::size_t{256} << 20;
    /// If above 0, the world's own budget is lowered to this while the streamer lives.
    std::size_t world_bytes = 0;
};

}  // namespace esker
