#include "world/strip_errand.hpp"

namespace esker {

StripErrand::StripErrand(Planner& planner, Work work)
    : planner_(planner), work_(std::move(work)), next_row_(work_.cells.z) {
    // Cold ground costs less in wide windows than strip by strip, if it is still cached when its strip comes.
    constexpr std::int64_t most_cells_ahead = std::int64_t{256} * 256;
    if (work_.cells.rows <= work_.rows || work_.cells.count() > most_cells_ahead) return;
    const Planner::Visit whole = work_.start(work_.cells);
    begin({whole.area, whole.needs, [](const Area& /*block*/, const Tiles& /*tiles*/) { return Status{}; }});
}

void StripErrand::begin(Planner::Visit visit) {
    if (!visit.area.empty()) errand_.emplace(planner_, std::move(visit));
}

Result<Errand::State> StripErrand::step() {
    const Area& cells = work_.cells;
    if (strip_is_open_ && !errand_) {
        work_.finish();
        strip_is_open_ = false;
    } else if (!errand_ && next_row_ < cells.end_z()) {
        begin(work_.start(overlap(cells, {cells.x, next_row_, cells.columns, work_.rows})));
        next_row_ += work_.rows;
        strip_is_open_ = work_.finish != nullptr;
    }
    if (errand_) {
        Result<Errand::State> state = errand_->step();
        if (!state || *state != Errand::State::done) return state;
        errand_.reset();
    }
    return strip_is_open_ || next_row_ < cells.end_z() ? Errand::State::working : Errand::State::done;
}

}  // namespace esker
