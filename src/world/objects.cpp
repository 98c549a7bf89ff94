// Asking for objects.
#include "base/float_mode.hpp"
#include "world/object_request.hpp"
#include "world/places.hpp"

namespace esker {

std::vector<Rect> object_slices(const WorldInfo& info, const Rect& rect) {
    constexpr double slice_objects = 1 << 19;
    double density = 0;
    for (const ScatterRule& rule : info.scatter) density += rule.density / 100;
    const double count = clamped(std::ceil(size_of(rect) * density / slice_objects), 1.0, 1e6);
    std::vector<Rect> slices(static_cast<std::size_t>(count), rect);
    for (std::size_t i = 1; i < slices.size(); ++i)
        slices[i - 1].z1 = slices[i].z0 = rect.z0 + (rect.z1 - rect.z0) * (static_cast<double>(i) / count);
    return slices;
}

Status ObjectRequest::check(const World::State& world, const Rect& rect) {
    const Result<Area> area = samples_around(world.info, rect);
    ESKER_TRY(area);
    const Area inside = overlap(*area, world.info.bounds.value_or(*area));
    if (!inside.empty()) ESKER_TRY(check_area(inside, 0, max_swept_samples));
    return world.generator->scatter.check_count(rect);
}

Planner::Visit ObjectRequest::start(const Rect& rect) {
    return world_.generator->scatter.start(rect, request_);
}

std::vector<Object> ObjectRequest::finish() {
    return world_.generator->scatter.settle(request_);
}

Result<std::vector<Object>> ObjectRequest::run(const Rect& rect, const Progress& progress) {
    ESKER_TRY(world_.generator->planner.visit(start(rect), progress));
    return finish();
}

Result<std::vector<Object>> World::objects(const Rect& rect, const Progress& progress) const {
    const StandardFloatMode float_mode;
    ESKER_TRY(ObjectRequest::check(*state_, rect));
    return ObjectRequest{*state_}.run(rect, progress);
}

Result<std::vector<Object>> World::chunk_objects(const ChunkIndex& chunk) const {
    const StandardFloatMode float_mode;
    return objects(extent_of(chunk_area(chunk), info().spacing));
}

}  // namespace esker
