#include "stream/cached_errands.hpp"

#include "base/errors.hpp"
#include "stream/cache_entry.hpp"

namespace esker {
namespace {

/// Wide enough to share halos, and so short that a more urgent task is not kept waiting.
constexpr int piece_side = 256;

Task::Step step_of(Errand::State state) {
    if (state == Errand::State::blocked) return Task::Step::blocked;
    return state == Errand::State::done ? Task::Step::done : Task::Step::working;
}

bool chunk_is_edited(const World& world, const ChunkIndex& chunk) {
    return is_edited(world.state(), TileSource{{chunk.x, chunk.z}, world.info().chunk_cells});
}

CacheEntry entry_of(const World& world, const TileSource& source) {
    return {world,
            "ground",
            source.tile.x,
            source.tile.z,
            {source.tile.level, source.cells, source.level, source.normals ? 1 : 0,
             source.coarse_parent ? 1 : 0, source.cover ? 1 : 0}};
}

}  // namespace

bool CachedGround::load() {
    if (!exact_.window.empty() || is_edited(world_.state(), exact_)) return false;
    if (!entry_of(world_, exact_)
             .load(ground.heights, ground.normals, ground.weights, ground.holes, ground.parent, ground.rims,
                   ground.cover))
        return false;
    return fits(ground, exact_, world_.info());
}

Result<Task::Step> CachedGround::step() {
    if (!std::exchange(asked_cache_, true) && load()) {
        source = exact_;
        from_disk = true;
        return Task::Step::done;
    }
    if (!reader_) {
        const std::uint64_t revision = world_.revision();
        storable_ &= exact_.window.empty() && !is_edited(world_.state(), exact_);
        reader_.emplace(world_.state(), source, piece_side);
        storable_ &= world_.revision() == revision;
    }
    if (visits_done_ < reader_->visit_count()) {
        if (!errand_) errand_.emplace(world_.state().generator->planner, reader_->visit(visits_done_));
        const Result<Errand::State> state = errand_->step();
        ESKER_TRY(state);
        if (*state != Errand::State::done) return step_of(*state);
        errand_.reset();
        // Only tiles of many pieces give way, which keeps the number of half-filled grounds low.
        return ++visits_done_ + 1 < reader_->visit_count() ? Task::Step::paused : Task::Step::working;
    }
    ground = reader_->finish();
    if (storable_)
        entry_of(world_, source)
            .store(ground.heights, ground.normals, ground.weights, ground.holes, ground.parent, ground.rims,
                   ground.cover);
    return Task::Step::done;
}

Result<Task::Step> CachedObjects::step() {
    const auto entry = [this] { return CacheEntry{world_, "objects", chunk_.x, chunk_.z, {}}; };
    if (!errand_) {
        const std::vector<ScatterRule>& rules = world_.info().scatter;
        const auto is_known = [&](const Object& object) {
            return static_cast<std::size_t>(object.rule) < rules.size() &&
                   rules[object.rule].kind == object.kind;
        };
        std::vector<Object> loaded;
        const std::uint64_t revision = world_.revision();
        const bool edited = chunk_is_edited(world_, chunk_);
        from_disk = !edited && !rules.empty() && entry().load(loaded) &&
                    std::all_of(loaded.begin(), loaded.end(), is_known);
        if (from_disk || (rules.empty() && !edited)) {
            objects = std::make_shared<const std::vector<Object>>(std::move(loaded));
            return Task::Step::done;
        }
        errand_.emplace(world_.state(), chunk_);
        storable_ = !edited && world_.revision() == revision;
    }
    const Result<Errand::State> state = errand_->step();
    ESKER_TRY(state);
    objects = errand_->objects();
    if (objects && storable_) entry().store(*objects);
    return step_of(*state);
}

Result<Task::Step> CachedDetail::step() {
    const auto entry = [this] { return CacheEntry{world_, "detail", chunk_.x, chunk_.z, {kind_}}; };
    if (!errand_) {
        ESKER_TRY(DetailRequest{world_.state(), chunk_, kind_, out_}.start());
        std::vector<Box> bounds;
        if (const std::uint64_t now = world_.revision(); !chunk_is_edited(world_, chunk_)) unedited_in_ = now;
        from_disk = unedited_in_ && entry().load(bounds, out_.cover) && bounds.size() == 1 &&
                    (out_.empty() || out_.cover.size() == static_cast<std::size_t>(out_.side) * out_.side);
        if (from_disk) {
            out_.bounds = bounds.front();
            return Task::Step::done;
        }
        errand_.emplace(world_.state(), chunk_, kind_, out_);
    }
    const Result<Errand::State> state = errand_->step();
    ESKER_TRY(state);
    if (*state == Errand::State::done && unedited_in_ == world_.revision())
        entry().store(std::vector{out_.bounds}, out_.cover);
    return step_of(*state);
}

}  // namespace esker
