// Asking for objects.
#include "base/float_mode.hpp"
#include "world/state.hpp"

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

Result<std::vector<Object>> World::objects(const Rect& rect, const Progress& progress) const {
    const StandardFloatMode float_mode;
    const Result<Area> area = area_of(rect);
    ESKER_TRY(area);
    const Area inside = overlap(*area, info().bounds.value_or(*area));
    if (!inside.empty()) ESKER_TRY(check_area(inside, 0, max_swept_samples));
    Generator& generator = *state_->generator;
    return generator.scatter.objects(generator.planner, rect, progress);
}

Result<std::vector<Object>> World::chunk_objects(const ChunkIndex& chunk) const {
    const StandardFloatMode float_mode;
    return objects(extent_of(chunk_area(chunk), info().spacing));
}

}  // namespace esker
