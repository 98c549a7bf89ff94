#pragma once

#include "generate/planner/errand_board.hpp"
#include "generate/planner/plan.hpp"

namespace esker {

/// Owns the stages and their cache, and answers requests within the budget. Requests may come from any
/// thread.
class Planner {
public:
    /// Work over an area of any size, done a block at a time and on several threads at once.
    struct Visit {
        Area area;
        std::function<void(const Area& part, Needs& needs)> needs;
        std::function<Status(const Area& block, const Tiles& tiles)> use;
        int working_planes = 1;  ///< Of `use`, as for a stage.
        /// What else `use` takes for a block, in bytes. May be left out.
        std::function<std::size_t(const Area& block)> working_bytes;
    };

    /// Tiles that stay in the cache while this lives. It must not outlive the planner.
    struct Pinned {
        // The tiles are let go first, so that whoever is woken by the lease's end can evict them.
        std::unique_ptr<TileCache::Lease> lease;
        std::unique_ptr<Plan> plan;
    };

    Planner(Jobs jobs, std::size_t budget) : jobs_(std::move(jobs)), cache_(budget) {}

    /// Stages are added in order, while no request is running.
    const Stage* add(std::unique_ptr<Stage> stage);

    Status visit(const Visit& visit, const Progress& progress = {});
    /// Fills planes, which share one small area, with the first planes of a stage. Quick if they are cached.
    Status fetch(const Stage& stage, int level, std::span<Plane> planes);
    /// Fails if it would leave less than `spare` bytes for other requests.
    Result<Pinned> pin(const Needs& needs, std::size_t spare, const Progress& progress = {});

    /// The fewest bytes that these needs take when nothing is cached.
    static std::size_t cold_bytes(const Needs& needs);
    TileCache& cache() { return cache_; }
    ErrandBoard& errands() { return errands_; }

private:
    /// Computes the needs if they fit. If not, the lease is null and `wanted` says what they would take.
    Result<Pinned> prepare(const Needs& needs, Plan::Options options, std::size_t spare, std::size_t& wanted,
                           const Progress& progress);
    Status visit_piece(const Visit& visit, const Area& piece, const Progress& progress);
    Status visit_halves(const Visit& visit, const Area& piece, const Progress& progress);

    Jobs jobs_;
    std::vector<std::unique_ptr<Stage>> stages_;
    TileCache cache_;
    ErrandBoard errands_;
};

/// Says that `what` takes more than the budget, and names the least that would do.
Error over_budget(std::string_view what, std::size_t bytes, std::size_t budget);

}  // namespace esker
