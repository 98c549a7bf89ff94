#pragma once

#include "esker/instances.hpp"
#include "world/edits/overlay.hpp"
#include "world/strip_errand.hpp"

namespace esker {

/// Fills in one kind of a chunk's ground detail.
class DetailRequest {
public:
    /// The world and `out` must outlive it. `out` keeps its buffer.
    DetailRequest(World::State& world, const ChunkIndex& chunk, int kind, Detail& out)
        : world_(world), chunk_(chunk), kind_(kind), out_(out) {}

    /// Makes `out` bare, and gives the cells that are to be visited, which may be none.
    Result<Area> start();
    /// For some of those cells. It refers to this request.
    Planner::Visit visit_for(const Area& cells);
    /// Once they have all been visited.
    void finish();

private:
    const GroundCover& cover() const { return world_.generator->scatter.covers()[kind_]; }

    World::State& world_;
    ChunkIndex chunk_;
    int kind_;
    Detail& out_;
    Area cells_;
    Overlay edits_;
    std::mutex mutex_;
    std::optional<Box> ground_;  ///< Under what has grown so far.
};

/// Does that a slice at a time. Dropping it cancels it, and leaves `out` half filled.
class DetailErrand {
public:
    DetailErrand(World::State& world, const ChunkIndex& chunk, int kind, Detail& out)
        : planner_(world.generator->planner), request_(world, chunk, kind, out) {}

    /// As `Errand::step`.
    Result<Errand::State> step();

private:
    Planner& planner_;
    DetailRequest request_;
    std::optional<StripErrand> strips_;
};

}  // namespace esker
