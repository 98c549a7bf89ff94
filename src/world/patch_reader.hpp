#pragma once

#include "world/state.hpp"

namespace esker {

/// The parts of `World::read`, for work that plans its own visits.
class PatchReader {
public:
    PatchReader(const World::State& world, const ReadOptions& options, Snapshot snapshot)
        : world_(&world), options_(options), snapshot_(std::move(snapshot)) {}

    /// With room for all that the options ask for.
    Patch blank(const Area& area) const;
    void needs(const Area& area, Needs& needs) const;
    int working_planes() const;
    Status fill(Patch& patch, const Area& block, const Tiles& tiles) const;
    /// Fills a whole patch, which must outlive the visit.
    Planner::Visit visit(Patch& patch) const;

private:
    bool heights_alone() const;

    const World::State* world_;
    ReadOptions options_;
    Snapshot snapshot_;
};

}  // namespace esker
