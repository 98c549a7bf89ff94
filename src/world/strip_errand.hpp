#pragma once

#include "generate/planner/errand.hpp"

namespace esker {

/// Goes through some cells in strips along x, in order of z, where a planner's block would be too much work
/// for one slice.
class StripErrand {
public:
    struct Work {
        Area cells;
        std::int64_t rows = 1;  ///< Of a strip.
        /// The visit for some of the cells, whose area may be empty. It may be dropped without being used.
        std::function<Planner::Visit(const Area& strip)> start;
        std::function<void()>
            finish;  ///< Follows each strip's visit, in a slice of its own. May be left out.
    };

    StripErrand(Planner& planner, Work work);

    /// As `Errand::step`.
    Result<Errand::State> step();

private:
    void begin(Planner::Visit visit);

    Planner& planner_;
    Work work_;
    std::int64_t next_row_;
    bool strip_is_open_ = false;
    std::optional<Errand> errand_;
};

}  // namespace esker
