#include "world/rays/page.hpp"

#include <algorithm>

namespace esker {
namespace {

/// Of the square whose first sample this is. It takes in the slack that `meet_cell` allows.
Slab slab_of_samples(const float* first) {
    Slab slab;
    for (int z = 0; z <= RayPage::branching; ++z) {
        Slab row;
        for (int x = 0; x <= RayPage::branching; ++x) {
            const float height = first[z * RayPage::samples + x];
            row = joined(row, {height, height});
        }
        slab = joined(slab, row);
    }
    if (slab.low > slab.high) return slab;
    const float slack = 1e-6F * greater(-slab.low, slab.high) + 1e-5F * (slab.high - slab.low) + 1e-6F;
    return {slab.low - slack, slab.high + slack};
}

/// Joins `side` x `side` children into their parents, which start empty.
void join_children(const Slab* children, int side, Slab* parents) {
    for (int z = 0; z < side; ++z) {
        Slab* row = parents + z / RayPage::branching * (side / RayPage::branching);
        for (int x = 0; x < side; ++x)
            row[x / RayPage::branching] = joined(row[x / RayPage::branching], children[z * side + x]);
    }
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
    constexpr int side = cells / branching;
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x)
            fine[z * side + x] = slab_of_samples(&heights[(z * samples + x) * branching]);
    }
    join_children(fine.data(), side, coarse.data());
    join_children(coarse.data(), branching, &whole);
}

}  // namespace esker
