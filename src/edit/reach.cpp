#include "edit/reach.hpp"

#include "edit/brushes.hpp"
#include "world/places.hpp"

namespace esker {

Result<Rect> bounds_of(const Edit& edit, const WorldInfo& info) {
    return std::visit([&](const auto& kind) { return ground_under(kind, info); }, edit);
}

Area samples_read(const Edit& edit, const Rect& bounds, const World::State& world) {
    const WorldInfo& info = world.info;
    const double margin =
        std::visit([&](const auto& kind) { return metres_beyond(kind, bounds, world); }, edit);
    const Rect wide = with_margin(bounds, margin);
    // Clamped, and not cut: a road beyond the edge reads the ground along the edge.
    const Rect all = extent_of(samples_of_world(info), info.spacing);
    const Rect paint = extent_of(snap_outward(all, info.paint_spacing), info.paint_spacing);
    const Rect inside{
        clamped(wide.x0, paint.x0, all.x1 - info.spacing), clamped(wide.z0, paint.z0, all.z1 - info.spacing),
        clamped(wide.x1, all.x0 + info.spacing, paint.x1), clamped(wide.z1, all.z0 + info.spacing, paint.z1)};
    return overlap(snap_outward(inside, info.spacing),
                   area_between(-max_index, -max_index, max_index, max_index));
}

}  // namespace esker
