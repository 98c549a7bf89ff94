#pragma once

#include "esker/host.hpp"
#include "generate/planner/tile_cache.hpp"

namespace esker {

/// The windows to compute for some needs, in waves. A window reads only what is pinned or from an earlier
/// wave, so no task waits for another.
class Plan {
public:
    Plan(const Needs& needs, TileCache& cache, int threads);

    const TileCache::Demand& demand() const { return demand_; }
    Status run(const Jobs& jobs, TileCache::Lease& lease, const Progress& progress);
    /// All that was needed, once the plan has run.
    const Tiles& tiles() const { return tiles_; }

private:
    Status compute(const Need& window, TileCache::Lease& lease);

    Tiles tiles_;
    TileCache::Demand demand_;
    std::vector<std::vector<Need>> waves_;
};

/// The bytes of `planes` planes as large as the largest of an area and its needs.
std::size_t scratch_bytes(int planes, const Area& area, const Needs& needs);

}  // namespace esker
