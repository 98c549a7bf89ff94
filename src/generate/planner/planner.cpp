#include "generate/planner/planner.hpp"

#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "generate/planner/pieces.hpp"

namespace esker {
namespace {

/// Wide enough that halos cost little, and small enough to plan in a millisecond.
constexpr std::int64_t piece_samples = std::int64_t{2200} * 2200;
/// The planes of a block stay in a core's own cache.
constexpr std::int64_t block_samples = 16384;

Jobs limited(Jobs jobs, const TileCache::Lease& lease) {
    jobs.threads = lease.threads();
    return jobs;
}

}  // namespace

Error over_budget(std::string_view what, std::size_t bytes, std::size_t budget) {
    constexpr double megabyte = 1 << 20;
    return {Error::Kind::memory, concat(what, " needs a memory budget of at least ",
                                        std::ceil(static_cast<double>(bytes) / megabyte), " MB, but it is ",
                                        rounded_text(static_cast<double>(budget) / megabyte, 4), " MB")};
}

const Stage* Planner::add(std::unique_ptr<Stage> stage) {
    stage->id_ = static_cast<int>(stages_.size());
    return stages_.emplace_back(std::move(stage)).get();
}

std::size_t Planner::cold_bytes(const Needs& needs) {
    TileCache empty{0};
    return Plan{needs, empty, {}}.demand().peak;
}

Result<Planner::Pinned> Planner::prepare(const Needs& needs, Plan::Options options, std::size_t spare,
                                         std::size_t& wanted, const Progress& progress) {
    options.threads = jobs_.threads;
    Pinned pinned;
    for (std::optional<ErrandBoard::Precedence> precedence;;) {
        pinned.plan = std::make_unique<Plan>(needs, cache_, options);
        const TileCache::Demand& demand = pinned.plan->demand();
        wanted = std::max(demand.peak, demand.kept + spare);
        pinned.lease = cache_.admit(demand, jobs_.threads, spare, std::this_thread::get_id());
        if (pinned.lease) break;
        pinned.plan.reset();  // Pins that wait would keep others from making room.
        if (cache_.room_for(wanted) == TileCache::Room::never) return pinned;
        if (!precedence) precedence.emplace(errands_);
        // A request made from an errand's `use` would be waiting for itself.
        const bool has_room = errands_.stepping_here() ? cache_.room_for(wanted) == TileCache::Room::now
                                                       : cache_.wait_for_room(wanted);
        if (!has_room) return pinned;
    }
    ESKER_TRY(pinned.plan->run(limited(jobs_, *pinned.lease), *pinned.lease, progress));
    return pinned;
}

Result<Planner::Pinned> Planner::pin(const Needs& needs, std::size_t spare, const Progress& progress) {
    // Planning takes time in proportion to the area, so what is hopeless is refused before that.
    double least = 0;
    for (const Need& need : needs) {
        if (need.stage != nullptr)
            least += static_cast<double>(need.area.count()) * sizeof(float) * need.stage->planes();
    }
    auto wanted = static_cast<std::size_t>(std::min(least, static_cast<double>(SIZE_MAX / 2)));
    if (wanted <= cache_.budget()) {
        Result<Pinned> pinned = prepare(needs, {}, spare, wanted, progress);
        if (pinned && pinned->lease) pinned->lease->finish_work();
        if (!pinned || pinned->lease) return pinned;
    }
    return over_budget("beside any other pins, pinning this area", wanted, cache_.budget());
}

Status Planner::fetch(const Stage& stage, int level, std::span<Plane> planes) {
    if (cache_.peek(stage, level, planes)) return {};
    const auto copy = [&](const Area& block, const Tiles& tiles) {
        for (std::size_t i = 0; i < planes.size(); ++i) {
            planes[i].paste(block, tiles.read({&stage, static_cast<int>(i)}, level, block).data());
        }
        return Status{};
    };
    const auto needs = [&](const Area& part, Needs& all) { all.push_back({&stage, level, part}); };
    return visit({planes.front().area(), needs, copy});
}

Status Planner::visit(const Visit& visit, const Progress& progress) {
    if (!visit.area.empty()) ESKER_TRY(visit_piece(visit, visit.area, progress));
    return report(progress, 1);
}

Status Planner::visit_halves(const Visit& visit, const Area& piece, const Progress& progress) {
    const auto [first, second] = halves(piece);
    ESKER_TRY(visit_piece(visit, first, progress_part(progress, 0, 0.5)));
    return visit_piece(visit, second, progress_part(progress, 0.5, 1));
}

Status Planner::visit_piece(const Visit& visit, const Area& piece, const Progress& progress) {
    if (touches_more_than(visit, piece, piece_samples)) return visit_halves(visit, piece, progress);
    const std::int64_t rows = std::min<std::int64_t>(piece.rows, 64);
    const Area block =
        fitted_block(visit, overlap(piece, {piece.x, piece.z, block_samples / rows, rows}), block_samples);

    std::size_t wanted = 0;
    const auto attempt = [&](bool afresh) {
        return prepare(needs_of(visit, piece), {.final_scratch = scratch_of(visit, block), .afresh = afresh},
                       0, wanted, progress_part(progress, 0, 0.8));
    };
    Result<Pinned> pinned = attempt(false);
    if (pinned && !pinned->lease && piece.count() == 1) pinned = attempt(true);
    ESKER_TRY(pinned);
    if (!pinned->lease) {
        if (piece.count() == 1) return over_budget("beside any pins, this request", wanted, cache_.budget());
        return visit_halves(visit, piece, progress);
    }
    const std::vector<Area> blocks = split(piece, block.columns, block.rows);
    const auto task = [&](std::size_t i) { return visit.use(blocks[i], pinned->plan->tiles()); };
    return parallel_for(limited(jobs_, *pinned->lease), blocks.size(), task, progress_part(progress, 0.8, 1));
}

}  // namespace esker
