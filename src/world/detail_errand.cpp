#include "world/detail_errand.hpp"

#include "base/float_mode.hpp"
#include "world/places.hpp"

namespace esker {

Result<Area> DetailRequest::start() {
    const WorldInfo& info = world_.info;
    if (kind_ < 0 || kind_ >= static_cast<int>(info.detail.size())) {
        return bad_input("there is no detail of kind ", kind_, "; the recipe has ", info.detail.size(),
                         " [[detail]] tables");
    }
    const Area samples = samples_of_chunk(info, chunk_);
    const Rect rect = extent_of(samples, info.spacing);
    ESKER_TRY(samples_around(info, rect));
    cells_ = {samples.x, samples.z, info.chunk_cells, info.chunk_cells};
    Result<Overlay> edits = Overlay::load(world_, world_.journal->snapshot(), 0, samples);
    ESKER_TRY(edits);
    edits_ = std::move(*edits);
    const Position origin{rect.x0, 0, rect.z0};
    out_ = {chunk_, kind_, info.chunk_cells, info.spacing, origin, {origin, origin}, std::move(out_.cover)};
    const Area possible = cover().possible_cells(world_.generator->scatter.terrain(), cells_);
    out_.cover.assign(possible.empty() ? 0 : static_cast<std::size_t>(cells_.count()), 0);
    return possible.empty() ? Area{} : possible;
}

Planner::Visit DetailRequest::visit_for(const Area& cells) {
    const auto needs = [this](const Area& part, Needs& all) {
        cover().needs(world_.generator->scatter.terrain(), part, all);
    };
    const auto use = [this](const Area& block, const Tiles& tiles) -> Status {
        const Result<std::optional<Box>> ground = cover().grow(world_.generator->scatter.terrain(), block,
                                                               tiles, edits_.if_any(), cells_, out_.cover);
        ESKER_TRY(ground);
        const std::lock_guard lock{mutex_};
        if (*ground) ground_ = box_around(ground_, **ground);
        return {};
    };
    return {cells, needs, use, Plot::working_planes};
}

void DetailRequest::finish() {
    if (!ground_) {
        out_.cover.clear();
        return;
    }
    out_.bounds = *ground_;
    out_.bounds.high.y += cover().info().height;
}

Result<Errand::State> DetailErrand::step() {
    constexpr std::int64_t slice_cells = 8192;
    const StandardFloatMode float_mode;
    if (!strips_) {
        const Result<Area> cells = request_.start();
        ESKER_TRY(cells);
        strips_.emplace(planner_,
                        StripErrand::Work{*cells, slice_cells / greater<std::int64_t>(cells->columns, 1),
                                          [this](const Area& strip) { return request_.visit_for(strip); }});
    }
    Result<Errand::State> state = strips_->step();
    if (state && *state == Errand::State::done) request_.finish();
    return state;
}

Result<Detail> build_detail(const World& world, const ChunkIndex& chunk, int kind) {
    const StandardFloatMode float_mode;
    Detail detail;
    DetailRequest request{world.state(), chunk, kind, detail};
    const Result<Area> cells = request.start();
    ESKER_TRY(cells);
    ESKER_TRY(world.state().generator->planner.visit(request.visit_for(*cells)));
    request.finish();
    detail.cover.shrink_to_fit();
    return detail;
}

}  // namespace esker
