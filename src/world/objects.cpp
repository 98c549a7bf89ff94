// Asking for objects.
#include "base/float_mode.hpp"
#include "world/edits/edited_objects.hpp"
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

Result<std::vector<Object>> edited_objects(World::State& world, const Snapshot& snapshot, const Rect& rect,
                                           const Progress& progress) {
    ESKER_TRY(ObjectRequest::check(world, rect));
    Result<std::vector<Object>> objects = ObjectRequest{world}.run(rect, progress);
    if (objects) ESKER_TRY(amend_object_list(world, snapshot, rect, *objects));
    return objects;
}

Result<std::vector<Object>> World::objects(const Rect& rect, const Progress& progress) const {
    const StandardFloatMode float_mode;
    return edited_objects(*state_, state_->journal->snapshot(), rect, progress);
}

std::string_view World::kind_name(int kind) const {
    const std::vector<std::string>& own = info().object_kinds;
    if (kind < 0) return {};
    if (static_cast<std::size_t>(kind) < own.size()) return own[kind];
    const std::string* name = state_->journal->assets.name_of(kind - static_cast<int>(own.size()));
    return name != nullptr ? *name : std::string_view{};
}

Result<std::vector<Object>> World::chunk_objects(const ChunkIndex& chunk) const {
    const StandardFloatMode float_mode;
    return objects(extent_of(chunk_area(chunk), info().spacing));
}

}  // namespace esker
