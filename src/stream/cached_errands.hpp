// Errands that ask the host's cache first, and leave there what they had to generate. It holds no edited
// ground, so one cache serves every save of a recipe.
#pragma once

#include "mesh/tile_ground.hpp"
#include "stream/scheduler.hpp"
#include "world/detail_errand.hpp"
#include "world/object_errand.hpp"

namespace esker {

class CachedGround {
public:
    /// If the cache lacks `exact`, `stand_in` is generated instead where there is one, and is not stored.
    CachedGround(const World& world, const TileSource& exact, const std::optional<TileSource>& stand_in = {})
        : source(stand_in.value_or(exact)), world_(world), exact_(exact), storable_(!stand_in) {}

    /// So that a frame's thread never waits for a disk.
    void skip_cache() { asked_cache_ = true; }
    Result<Task::Step> step();

    // Once it is done.
    TileSource source;
    TileGround ground;
    bool from_disk = false;

private:
    bool load();

    const World& world_;
    TileSource exact_;
    bool storable_;
    bool asked_cache_ = false;
    std::optional<TileReader> reader_;
    std::size_t visits_done_ = 0;
    std::optional<Errand> errand_;
};

class CachedObjects {
public:
    CachedObjects(const World& world, const ChunkIndex& chunk) : world_(world), chunk_(chunk) {}
    Result<Task::Step> step();

    // Once it is done.
    std::shared_ptr<const std::vector<Object>> objects;
    bool from_disk = false;

private:
    const World& world_;
    ChunkIndex chunk_;
    bool storable_ = false;
    std::optional<ObjectErrand> errand_;
};

class CachedDetail {
public:
    CachedDetail(const World& world, const ChunkIndex& chunk, int kind, Detail& out)
        : world_(world), chunk_(chunk), kind_(kind), out_(out) {}
    Result<Task::Step> step();

    bool from_disk = false;

private:
    const World& world_;
    ChunkIndex chunk_;
    int kind_;
    Detail& out_;
    std::optional<std::uint64_t> unedited_in_;  ///< A revision in which the chunk had no edits.
    std::optional<DetailErrand> errand_;
};

}  // namespace esker
