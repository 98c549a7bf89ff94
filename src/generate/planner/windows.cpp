#include "generate/planner/windows.hpp"

#include <set>

namespace esker {
namespace {

/// Tiles. In a narrower window nearly all work would go into the halo, which takes the scratch too.
constexpr std::int64_t narrowest_side = 8;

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

/// The most tiles along the side of a window, within a rectangle of tiles.
std::int64_t widest_side(const Need& tiles, const WindowLimits& limits) {
    const Stage& stage = *tiles.stage;
    const int samples = stage.window_side(tiles.level);
    std::int64_t most =
        std::max((limits.for_errand ? std::min(samples, stage.errand_side()) : samples) / tile_side, 1);
    const auto side = [&](std::int64_t all) { return ceil_div(all, ceil_div(all, most)) * tile_side; };
    const SlicedStage* sliced = stage.sliced();
    while (sliced != nullptr && most > narrowest_side &&
           sliced->working_bytes(tiles.level, {0, 0, side(tiles.area.columns), side(tiles.area.rows)}) >
               limits.scratch)
        --most;
    return most;
}

/// Cuts a rectangle of tiles into even windows, and into a multiple of the threads where that costs little.
void add_windows(const Need& tiles, const WindowLimits& limits, std::vector<Need>& windows) {
    const Area& all = tiles.area;
    const std::int64_t most = widest_side(tiles, limits);
    const int threads = std::max(limits.threads, 1);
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

}  // namespace

std::vector<Need> windows_over(const std::vector<TileKey>& keys, const WindowLimits& limits) {
    std::vector<Need> windows;
    for (const Area& rectangle : rectangles_of(keys))
        add_windows({keys[0].stage, keys[0].level, rectangle}, limits, windows);
    return windows;
}

std::size_t window_scratch(const Need& window, const Needs& inputs) {
    if (const SlicedStage* sliced = window.stage->sliced())
        return sliced->working_bytes(window.level, window.area);
    return scratch_bytes(window.stage->working_planes(), window.area, inputs);
}

std::size_t scratch_bytes(int planes, const Area& area, const Needs& needs) {
    std::int64_t largest = area.count();
    for (const Need& need : needs) largest = std::max(largest, need.area.count());
    return static_cast<std::size_t>(largest) * planes * sizeof(float);
}

}  // namespace esker
