#include "world/rays/page.hpp"

#include <algorithm>

namespace esker {
namespace {

/// A NaN in `more` is passed over.
Slab joined(const Slab& slab, const Slab& more) {
    return {lesser(more.low, slab.low), greater(more.high, slab.high)};
}

/// Of the block whose first sample this is.
Slab slab_of_block(const float* first) {
    std::array<Slab, RayPage::block_cells + 1> columns;
    for (int z = 0; z <= RayPage::block_cells; ++z) {
        for (int x = 0; x <= RayPage::block_cells; ++x) {
            const float height = first[z * RayPage::samples + x];
            columns[x] = joined(columns[x], {height, height});
        }
    }
    Slab slab;
    for (const Slab& column : columns) slab = joined(slab, column);
    return slab;
}

}  // namespace

RayPage::RayPage(const Area& area, const Patch& patch) {
    constexpr float no_ground = std::numeric_limits<float>::quiet_NaN();
    if (patch.area != area) heights.fill(no_ground);
    for (std::int64_t z = patch.area.z; z < patch.area.end_z(); ++z) {
        const std::size_t first = patch.index(patch.area.x, z);
        float* row = heights.data() + (z - area.z) * samples + (patch.area.x - area.x);
        std::copy_n(&patch.heights[first], patch.area.columns, row);
        if (patch.voids.empty()) continue;
        for (int x = 0; x < patch.area.columns; ++x) {
            if (patch.voids[first + x] != 0) row[x] = no_ground;
        }
    }
    std::array<Slab, blocks * blocks> slabs;
    for (int i = 0; i < blocks * blocks; ++i) {
        slabs[i] = slab_of_block(&heights[(i / blocks * samples + i % blocks) * block_cells]);
        whole = joined(whole, slabs[i]);
    }
    block_slabs.fill({255, 0});
    if (whole.low > whole.high) return;
    // Well above what `meet_cell` allows, and the rounding of these floats.
    slack = 1e-6 * greater(-whole.low, whole.high) + 1e-5 * (whole.high - whole.low) + 1e-6;
    whole = {static_cast<float>(whole.low - 2 * slack), static_cast<float>(whole.high + 2 * slack)};
    notch = (double{whole.high} - whole.low) / 255;
    for (int i = 0; i < blocks * blocks; ++i) {
        if (slabs[i].low > slabs[i].high) continue;
        const auto notches = [&](double height) { return static_cast<int>((height - whole.low) / notch); };
        block_slabs[i] = {static_cast<std::uint8_t>(notches(slabs[i].low - slack)),
                          static_cast<std::uint8_t>(notches(slabs[i].high + slack) + 1)};
    }
}

}  // namespace esker
