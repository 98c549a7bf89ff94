#include "generate/planner/plan.hpp"

#include "base/errors.hpp"
#include "base/parallel.hpp"

namespace esker {
namespace {

/// What a plan spends on each of its tiles, whether it holds that yet or not.
constexpr std::size_t bytes_per_key = 160;

double work_of(std::span<const Need> wave) {
    double work = 0;
    for (const Need& window : wave)
        work += static_cast<double>(window.area.count() * window.stage->working_planes());
    return work;
}

}  // namespace

Plan::Plan(const Needs& needs, TileCache& cache, const Options& options) : options_(options) {
    // `least_memory` has a fifth to spare, so windows of this size fit any budget from there up.
    const WindowLimits limits{options.threads, cache.unpinned_bytes() / 5, options.for_errand};
    Group request;
    require(needs, request);
    Needs inputs;
    for (auto& [order, group] : groups_) {
        std::vector<TileKey> missing;
        if (!options.afresh) cache.pin(group.keys, tiles_, missing);
        const std::vector<TileKey>& fresh = options.afresh ? group.keys : missing;
        group.fresh = fresh.size() * group.keys.front().bytes();
        group.windows = windows_over(fresh, limits);
        for (const Need& window : group.windows) {
            inputs.clear();
            window.stage->needs(window.level, window.area, inputs);
            group.scratch = std::max(group.scratch, window_scratch(window, inputs));
            require(inputs, group);
        }
    }
    order_inputs(request);
    measure();
}

void Plan::require(const Needs& needs, Group& reader) {
    for (const Need& need : needs) {
        if (need.stage == nullptr || need.area.empty()) continue;
        Group& group = groups_[{-need.stage->id(), need.level}];
        if (reader.inputs.emplace(-need.level, -need.stage->id()).second) ++group.readers;
        for_each_tile(need, [&](const TileKey& key) {
            if (tiles_.held.try_emplace(key).second) group.keys.push_back(key);
        });
    }
}

/// Depth first, and coarse levels first, so that little is made long before it is read.
void Plan::order_inputs(const Group& reader) {
    for (const auto& [level, stage] : reader.inputs) {
        Group& group = groups_.at({stage, -level});
        if (group.windows.empty() || std::exchange(group.ordered, true)) continue;
        order_inputs(group);
        waves_.push_back(&group);
    }
}

void Plan::measure() {
    overhead_ = tiles_.held.size() * bytes_per_key;
    std::size_t held = overhead_;
    for (const auto& [order, group] : groups_) held += group.bytes() - group.fresh;
    demand_.scratch = options_.final_scratch;
    for (Group* wave : waves_) {
        held += wave->fresh;
        wave->peak = held + wave->scratch;
        demand_.scratch = std::max(demand_.scratch, wave->scratch);
        for (const auto& [level, stage] : wave->inputs) {
            Group& input = groups_.at({stage, -level});
            if (--input.readers > 0) continue;
            wave->last_to_read.push_back(&input);
            held -= input.bytes();
        }
    }
    demand_.kept = held;
    demand_.peak = held + options_.final_scratch;
    std::for_each(waves_.rbegin(), waves_.rend(),
                  [&](Group* wave) { demand_.peak = wave->peak = std::max(wave->peak, demand_.peak); });
}

std::span<const Need> Plan::next_wave(TileCache::Lease& lease) {
    if (waves_begun_ > 0) {
        for (const Group* group : waves_[waves_begun_ - 1]->last_to_read) {
            for (const TileKey& key : group->keys) tiles_.held.erase(key);
        }
    }
    const auto threads = static_cast<std::size_t>(lease.threads());
    if (waves_begun_ == waves_.size()) {
        lease.claim(overhead_ + options_.final_scratch * threads, demand_.kept + options_.final_scratch);
        return {};
    }
    const Group& wave = *waves_[waves_begun_++];
    lease.claim(overhead_ + wave.fresh + wave.scratch * std::min(threads, wave.windows.size()), wave.peak);
    return wave.windows;
}

Need Plan::remainder_of(const Need& window, TileCache::Lease& lease) {
    Area left;
    for_each_tile(window, [&](const TileKey& key) {
        Tile& tile = tiles_.held.at(key);
        if (!tile) tile = lease.find(key);
        if (!tile) left = left.empty() ? key.area() : enclosing(left, key.area());
    });
    return {window.stage, window.level, left};
}

void Plan::store(const Need& part, const Planes& planes, TileCache::Lease& lease) {
    assert(static_cast<int>(planes.size()) == part.stage->planes());
    for_each_tile(part, [&](const TileKey& key) {
        Tile& held = tiles_.held.at(key);
        if (held) return;
        std::shared_ptr<float[]> tile{new float[planes.size() * tile_samples]};
        float* to = tile.get();
        for (const Plane& plane : planes) {
            const float* from = plane.at(key.area().x, key.area().z);
            for (int row = 0; row < tile_side; ++row, to += tile_side) {
                std::memcpy(to, from + std::ptrdiff_t{row} * plane.columns(), sizeof(float) * tile_side);
            }
        }
        held = lease.insert(key, std::move(tile));
    });
}

Status Plan::run(const Jobs& jobs, TileCache::Lease& lease, const Progress& progress) {
    double total = 0;
    for (const Group* wave : waves_) total += work_of(wave->windows);
    double done = 0;
    for (auto wave = next_wave(lease); !wave.empty(); wave = next_wave(lease)) {
        const double before = std::exchange(done, done + work_of(wave));
        const auto task = [&](std::size_t i) -> Status {
            const Need window = remainder_of(wave[i], lease);
            if (window.area.empty()) return {};
            const Result<Planes> planes = window.stage->compute(window.level, window.area, tiles_);
            ESKER_TRY(planes);
            store(window, *planes, lease);
            return {};
        };
        ESKER_TRY(
            parallel_for(jobs, wave.size(), task, progress_part(progress, before / total, done / total)));
    }
    return {};
}

}  // namespace esker
