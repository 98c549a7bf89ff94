#include "generate/planner/plan.hpp"

#include <map>
#include <set>

#include "base/errors.hpp"
#include "base/parallel.hpp"

namespace esker {
namespace {

/// Covers tiles with few rectangles, counted in tiles.
std::vector<Area> rectangles_of(const std::vector<TileKey>& keys) {
    std::set<std::pair<std::int64_t, std::int64_t>> left;
    for (const TileKey& key : keys) left.emplace(key.z, key.x);
    std::vector<Area> rectangles;
    while (!left.empty()) {
        Area found{left.begin()->second, left.begin()->first, 0, 1};
        while (!left.empty() && *left.begin() == std::pair{found.z, found.end_x()}) {
            left.erase(left.begin());
            ++found.columns;
        }
        for (;; ++found.rows) {
            const auto first = left.lower_bound({found.end_z(), found.x});
            const auto end = left.lower_bound({found.end_z(), found.end_x()});
            if (std::distance(first, end) != found.columns) break;
            left.erase(first, end);
        }
        rectangles.push_back(found);
    }
    return rectangles;
}

/// Cuts a rectangle of tiles into even windows, and into a multiple of the threads where that costs little.
void add_windows(const Need& tiles, int threads, std::vector<Need>& windows) {
    const Area& all = tiles.area;
    const std::int64_t most = std::max(tiles.stage->window_side(tiles.level) / tile_side, 1);
    std::int64_t across = ceil_div(all.columns, most);
    std::int64_t down = ceil_div(all.rows, most);
    while (across * down < std::int64_t{4} * threads && across * down % threads != 0) {
        const std::int64_t width = all.columns / (across + 1);
        const std::int64_t height = all.rows / (down + 1);
        if (std::max(width, height) < ceil_div(most, 8)) break;
        ++(width > height ? across : down);
    }
    for (std::int64_t j = 0; j < down; ++j) {
        for (std::int64_t i = 0; i < across; ++i) {
            const auto x = [&](std::int64_t cut) { return (all.x + all.columns * cut / across) * tile_side; };
            const auto z = [&](std::int64_t cut) { return (all.z + all.rows * cut / down) * tile_side; };
            windows.push_back({tiles.stage, tiles.level, {x(i), z(j), x(i + 1) - x(i), z(j + 1) - z(j)}});
        }
    }
}

double work_of(const std::vector<Need>& wave) {
    double work = 0;
    for (const Need& window : wave)
        work += static_cast<double>(window.area.count() * window.stage->working_planes());
    return work;
}

}  // namespace

std::size_t scratch_bytes(int planes, const Area& area, const Needs& needs) {
    std::int64_t largest = area.count();
    for (const Need& need : needs) largest = std::max(largest, need.area.count());
    return static_cast<std::size_t>(largest) * planes * sizeof(float);
}

Plan::Plan(const Needs& needs, TileCache& cache, int threads) {
    // Last stage and finest level first: by a group's turn, all that read from it have had theirs.
    std::map<std::pair<int, int>, std::vector<TileKey>> missing;
    const auto require = [&](const Needs& some) {
        for (const Need& need : some) {
            if (need.stage != nullptr)
                cache.pin(need, tiles_, demand_, missing[{-need.stage->id(), need.level}]);
        }
    };
    require(needs);
    for (const auto& [order, keys] : missing) {
        if (keys.empty()) continue;
        std::vector<Need>& wave = waves_.emplace_back();
        for (const Area& rectangle : rectangles_of(keys)) {
            add_windows({keys[0].stage, keys[0].level, rectangle}, std::max(threads, 1), wave);
        }
        for (const Need& window : wave) {
            Needs inputs;
            window.stage->needs(window.level, window.area, inputs);
            const std::size_t scratch = scratch_bytes(window.stage->working_planes(), window.area, inputs);
            demand_.scratch = std::max(demand_.scratch, scratch);
            require(inputs);
        }
    }
    std::reverse(waves_.begin(), waves_.end());
}

Status Plan::run(const Jobs& jobs, TileCache::Lease& lease, const Progress& progress) {
    double total = 0;
    for (const auto& wave : waves_) total += work_of(wave);
    double done = 0;
    for (const auto& wave : waves_) {
        const double before = std::exchange(done, done + work_of(wave));
        const auto task = [&](std::size_t i) { return compute(wave[i], lease); };
        ESKER_TRY(
            parallel_for(jobs, wave.size(), task, progress_part(progress, before / total, done / total)));
    }
    return {};
}

Status Plan::compute(const Need& window, TileCache::Lease& lease) {
    const Result<Planes> planes = window.stage->compute(window.level, window.area, tiles_);
    ESKER_TRY(planes);
    assert(static_cast<int>(planes->size()) == window.stage->planes());
    for_each_tile(window, [&](const TileKey& key) {
        std::shared_ptr<float[]> tile{new float[planes->size() * tile_samples]};
        float* to = tile.get();
        for (const Plane& plane : *planes) {
            const float* from = plane.at(key.area().x, key.area().z);
            for (int row = 0; row < tile_side; ++row, to += tile_side) {
                std::memcpy(to, from + std::ptrdiff_t{row} * plane.columns(), sizeof(float) * tile_side);
            }
        }
        tiles_.held.at(key) = lease.insert(key, std::move(tile));
    });
    return {};
}

}  // namespace esker
