#include "sync/coverage.hpp"

#include "world/hash.hpp"
#include "world/places.hpp"

namespace esker::sync {
namespace {

/// A streamer draws a level out to about five of its pages from the viewer.
constexpr double drawn_pages = 8;
constexpr std::int64_t probe_side = 33;

Area pages_at_level(const Rect& area, int level, double spacing) {
    const double reach = static_cast<double>(max_index) * spacing;
    const Rect inside = common_part(area, {-reach, -reach, reach, reach});
    if (!(inside.x0 <= inside.x1 && inside.z0 <= inside.z1)) return {};
    return tiles_under(snap_outward(inside, spacing), std::int64_t{page_side} << level);
}

}  // namespace

Area pages_of(const Rect& area, double spacing) {
    return pages_at_level(area, 0, spacing);
}

Area coarse_pages_of(const Rect& area, double horizon, int level, double spacing) {
    if (!(horizon > 0)) return {};
    const double drawn = drawn_pages * page_side * level_spacing(spacing, level);
    return pages_at_level(with_margin(area, std::min(horizon, drawn)), level, spacing);
}

Result<std::uint64_t> probe_of(const World& world) {
    const Area all = samples_of_world(world.info());
    const Area middle{all.x + all.columns / 2, all.z + all.rows / 2, probe_side, probe_side};
    return hash_with_edits(world, Snapshot{}, overlap(middle, all));
}

}  // namespace esker::sync
