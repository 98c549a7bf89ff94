#pragma once

#include "generate/planner/planner.hpp"

namespace esker {

/// A visit that is done a little at a time, on whichever thread steps it. Dropping it cancels it.
///
/// A blocking request that lacks room revokes its share of the budget, and so in time does another errand if
/// nobody steps this one. It then goes on from the tiles that are still cached.
class Errand {
public:
    enum class State {
        working,
        blocked,  ///< Other requests hold the budget, or are making what it needs. Step those, and then
                  ///< again.
        done,
    };

    /// The planner must outlive it. `visit.use` is called within `step`, for blocks of at most 64 x 64
    /// samples that cover the area once.
    Errand(Planner& planner, Planner::Visit visit);
    ~Errand();
    Errand(Errand&& other) noexcept;
    Errand& operator=(Errand&& other) noexcept;

    /// Does a slice of the work, without the host's jobs and without waiting. After an error it holds
    /// nothing, and a further step tries again.
    Result<State> step();

private:
    class Walk;
    std::unique_ptr<Walk> walk_;
};

}  // namespace esker
