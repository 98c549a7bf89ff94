#include "generate/planner/errand.hpp"

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "generate/planner/pieces.hpp"

namespace esker {
namespace {

/// A chunk with its border is one piece, and its plan takes no longer than a slice.
constexpr std::int64_t errand_piece_samples = std::int64_t{288} * 288;
constexpr std::int64_t errand_block_side = 64;

}  // namespace

class Errand::Walk final : ErrandBoard::Member {
public:
    Walk(Planner& planner, Planner::Visit visit)
        : board_(planner.errands()), cache_(planner.cache()), visit_(std::move(visit)) {
        if (!visit_.area.empty()) pieces_.push_back(visit_.area);
        board_.join(*this);
    }

    ~Walk() override { board_.leave(*this); }
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;

    Result<State> step() {
        if (done_) return State::done;
        if (!board_.begin_step(*this)) return State::blocked;
        Result<State> state = State::working;
        try {
            state = advance();
        } catch (...) {
            board_.abandon_step(*this);
            throw;
        }
        if (!state) {
            board_.abandon_step(*this);
        } else if (*state == State::blocked) {
            board_.end_blocked_step(*this, stall_);
        } else {
            done_ = *state == State::done;
            board_.end_step(*this);
        }
        return state;
    }

private:
    /// The work on the last of the pieces. What is declared first is destroyed last.
    struct Share {
        Planner::Pinned pinned;
        std::span<const Need> windows;  ///< What is left of the wave.
        Planes planes;
        Slices slices;  ///< What is left of a costly window.
        Area block;
        bool ready = false;           ///< Whether all waves have run.
        std::size_t first_piece = 0;  ///< From then on, it serves the pieces from this one up.
    };

    void revoke() override { share_.reset(); }
    bool has_share() const override { return share_ != nullptr; }

    Result<State> advance() {
        if (pieces_.empty()) return State::done;
        if (!share_) return plan();
        if (share_->ready) return use_block();
        if (!share_->slices.done()) {
            share_->slices.step();
        } else if (!share_->windows.empty()) {
            return begin_window();
        } else {
            next_wave();
        }
        return State::working;
    }

    Result<State> plan() {
        const Area piece = pieces_.back();
        if (touches_more_than(visit_, piece, errand_piece_samples) && piece.count() > 1) return halve();
        if (cache_.room_for(wanted_) == TileCache::Room::later) return State::blocked;
        const auto even = [](std::int64_t all) { return ceil_div(all, ceil_div(all, errand_block_side)); };
        auto share = std::make_unique<Share>();
        share->block = fitted_block(visit_, {piece.x, piece.z, even(piece.columns), even(piece.rows)},
                                    errand_block_side * errand_block_side);
        auto& [lease, plan] = share->pinned;
        plan = std::make_unique<Plan>(
            needs_of(visit_, piece), cache_,
            Plan::Options{
                .final_scratch = scratch_of(visit_, share->block), .afresh = afresh_, .for_errand = true});
        lease = cache_.admit(plan->demand(), 1, 0, std::nullopt);
        if (!lease) return do_without(plan->demand().peak);
        share_ = std::move(share);
        wanted_ = 0;
        afresh_ = false;
        return State::working;
    }

    /// Waits for a plan's bytes, or else asks for fewer.
    Result<State> do_without(std::size_t bytes) {
        if (cache_.room_for(bytes) != TileCache::Room::never) {
            wanted_ = bytes;
            return State::blocked;
        }
        wanted_ = 0;
        if (pieces_.back().count() > 1) return halve();
        afresh_ = !afresh_;
        if (afresh_) return State::working;
        return over_budget("beside any pins, this request", bytes, cache_.budget());
    }

    State halve() {
        const auto [first, second] = halves(pieces_.back());
        pieces_.push_back(first);
        pieces_[pieces_.size() - 2] = second;
        return State::working;
    }

    void next_wave() {
        share_->windows = share_->pinned.plan->next_wave(*share_->pinned.lease);
        share_->ready = share_->windows.empty();
        share_->first_piece = pieces_.size() - 1;
    }

    Result<State> begin_window() {
        Plan& plan = *share_->pinned.plan;
        TileCache::Lease& lease = *share_->pinned.lease;
        const Need window = plan.remainder_of(share_->windows.front(), lease);
        const SlicedStage* sliced = window.stage->sliced();
        if (!window.area.empty() && sliced != nullptr) {
            if (!board_.begin_window(*this, window)) return State::blocked;
            add_slices(*sliced, window);
        } else if (!window.area.empty()) {
            const Result<Planes> planes = window.stage->compute(window.level, window.area, plan.tiles());
            ESKER_TRY(planes);
            plan.store(window, *planes, lease);
        }
        share_->windows = share_->windows.subspan(1);
        return State::working;
    }

    void add_slices(const SlicedStage& stage, const Need& window) {
        Share& share = *share_;
        stage.add_slices(share.slices, window.level, window.area, share.pinned.plan->tiles(), share.planes);
        for (const Area& row : split(window.area, window.area.columns, std::int64_t{2} * tile_side)) {
            share.slices.add([&share, part = Need{window.stage, window.level, row}] {
                share.pinned.plan->store(part, share.planes, *share.pinned.lease);
            });
        }
        share.slices.add([this, &share] {
            share.planes.clear();
            board_.end_window(*this);
        });
    }

    /// What is left of the piece stays among the pieces, so that a revoked errand uses no block twice.
    Result<State> use_block() {
        const Area piece = pieces_.back();
        const Area block = overlap(piece, {piece.x, piece.z, share_->block.columns, share_->block.rows});
        pieces_.reserve(pieces_.size() + 1);
        ESKER_TRY(visit_.use(block, share_->pinned.plan->tiles()));
        pieces_.pop_back();
        const Area below{piece.x, block.end_z(), piece.columns, piece.rows - block.rows};
        const Area beside{block.end_x(), piece.z, piece.columns - block.columns, block.rows};
        for (const Area& rest : {below, beside}) {
            if (!rest.empty()) pieces_.push_back(rest);
        }
        if (pieces_.size() == share_->first_piece) share_.reset();
        return pieces_.empty() ? State::done : State::working;
    }

    ErrandBoard& board_;
    TileCache& cache_;
    Planner::Visit visit_;
    std::vector<Area> pieces_;  ///< What is left of the area. The last is next.
    std::unique_ptr<Share> share_;
    std::size_t wanted_ = 0;  ///< The bytes that it is waiting for.
    bool afresh_ = false;
    bool done_ = false;
    ErrandBoard::Stall stall_;
};

Errand::Errand(Planner& planner, Planner::Visit visit)
    : walk_(std::make_unique<Walk>(planner, std::move(visit))) {}
Errand::~Errand() = default;
Errand::Errand(Errand&& other) noexcept = default;
Errand& Errand::operator=(Errand&& other) noexcept = default;

Result<Errand::State> Errand::step() {
    const StandardFloatMode float_mode;
    return walk_->step();
}

}  // namespace esker
