#pragma once

#include "generate/planner/planner.hpp"

namespace esker {

/// A visit that is done a little at a time, on whichever thread steps it. Dropping it cancels it.
class Errand {
public:
    enum class State {
        working,
        blocked,  ///< Other requests hold the budget. Step again later.
        done,
    };

    /// The planner must outlive it. `visit.use` is called once for each block, within `step`.
    Errand(Planner& planner, Planner::Visit visit) : planner_(planner), visit_(std::move(visit)) {}

    /// Does a slice of the work, without the host's jobs and without waiting.
    Result<State> step() {
        if (const Status visited = planner_.visit(visit_); !visited) return visited.error();
        return State::done;
    }

private:
    Planner& planner_;
    Planner::Visit visit_;
};

}  // namespace esker
