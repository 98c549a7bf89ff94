#pragma once

#include <map>
#include <set>

#include "esker/host.hpp"
#include "generate/planner/tile_cache.hpp"
#include "generate/planner/windows.hpp"

namespace esker {

/// The windows to compute for some needs, in waves. A window reads only what is pinned or from an earlier
/// wave, so no task waits for another. Tiles are let go once the last wave that reads them has run.
class Plan {
public:
    struct Options {
        int threads = 1;
        std::size_t final_scratch = 0;  ///< Bytes for each thread that uses the result.
        /// Counts on nothing that is cached. It is the last resort, as cached tiles are pinned from the
        /// start, and so may take more room than making each in its turn.
        bool afresh = false;
        bool for_errand = false;
    };

    Plan(const Needs& needs, TileCache& cache, const Options& options);

    const TileCache::Demand& demand() const { return demand_; }
    Status run(const Jobs& jobs, TileCache::Lease& lease, const Progress& progress);
    /// All that was needed, once the plan has run.
    const Tiles& tiles() const { return tiles_; }

    /// Ends the wave before, and makes room for the next. Gives its windows, or none once the plan has run.
    std::span<const Need> next_wave(TileCache::Lease& lease);
    /// Takes the tiles of a window that others have made meanwhile, and gives what is left. That may be
    /// empty.
    Need remainder_of(const Need& window, TileCache::Lease& lease);
    /// Keeps the tiles of a window, or of a part of it.
    void store(const Need& part, const Planes& planes, TileCache::Lease& lease);

private:
    /// The tiles of one stage and level.
    struct Group {
        std::vector<TileKey> keys;
        std::vector<Need> windows;
        std::set<std::pair<int, int>> inputs;  ///< Minus the level, and minus the stage: coarsest first.
        std::size_t fresh = 0;                 ///< Bytes.
        std::size_t scratch = 0;
        std::size_t peak = 0;  ///< Of its wave and all after it.
        int readers = 0;       ///< Waves to come that read it, and the request itself.
        bool ordered = false;
        std::vector<const Group*> last_to_read;

        std::size_t bytes() const { return keys.size() * keys.front().bytes(); }
    };

    void require(const Needs& needs, Group& reader);
    void order_inputs(const Group& reader);
    void measure();

    Options options_;
    Tiles tiles_;
    /// Last stage and finest level first: by a group's turn, all that read from it have had theirs.
    std::map<std::pair<int, int>, Group> groups_;
    std::vector<Group*> waves_;
    std::size_t waves_begun_ = 0;
    std::size_t overhead_ = 0;  ///< The plan's own bytes.
    TileCache::Demand demand_;
};

}  // namespace esker
