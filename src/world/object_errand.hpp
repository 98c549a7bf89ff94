#pragma once

#include "world/object_request.hpp"
#include "world/strip_errand.hpp"

namespace esker {

/// Finds a chunk's objects a slice at a time. Dropping it cancels it.
class ObjectErrand {
public:
    /// The world must outlive it.
    ObjectErrand(World::State& world, const ChunkIndex& chunk)
        : world_(world), snapshot_(world.journal->snapshot()), chunk_(chunk), request_(world) {}
    ObjectErrand(const ObjectErrand&) = delete;
    ObjectErrand& operator=(const ObjectErrand&) = delete;

    /// As `Errand::step`.
    Result<Errand::State> step();
    /// Once it is done: what `World::chunk_objects` gives.
    std::shared_ptr<const std::vector<Object>> objects() const { return objects_; }

private:
    Status start();

    World::State& world_;
    Snapshot snapshot_;
    ChunkIndex chunk_;
    ObjectRequest request_;
    std::optional<StripErrand> strips_;
    std::optional<Errand> ground_;  ///< Brings the ground into the cache, for the objects that follow edits.
    std::vector<Object> found_;
    std::shared_ptr<const std::vector<Object>> objects_;
};

}  // namespace esker
