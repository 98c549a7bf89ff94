#include "bake/strip_objects.hpp"

#include "world/state.hpp"

namespace esker {

Status add_objects(const World& world, const Area& baked, const Strip& strip, ObjectTable* table,
                   Canopy* canopy) {
    if (table == nullptr && canopy == nullptr) return {};
    const WorldInfo& info = world.info();
    // A strip owns the cells after its rows, so that bakes which share an edge share no object.
    const Area& rows = strip.area;
    const Area samples = overlap({rows.x, rows.z, rows.columns, rows.rows + 1}, baked);
    const Rect own = extent_of(samples, info.spacing);
    const Rect everywhere = with_margin({}, static_cast<double>(max_index) * info.spacing);
    const Rect wanted =
        common_part(with_margin(own, canopy != nullptr ? Canopy::reach(info) : 0), everywhere);

    const bool backward = strip.north == North::positive_z;
    std::vector<Rect> slices = size_of(wanted) > 0 ? object_slices(info, wanted) : std::vector<Rect>{};
    if (backward) std::reverse(slices.begin(), slices.end());
    for (const Rect& slice : slices) {
        Result<std::vector<Object>> objects = world.objects(slice);
        ESKER_TRY(objects);
        if (backward) std::reverse(objects->begin(), objects->end());
        if (table != nullptr) ESKER_TRY(table->add(strip, own, *objects));
        if (canopy == nullptr) continue;
        for (const Object& object : *objects) canopy->draw(object, world);
    }
    return table != nullptr ? table->finish(strip) : Status{};
}

}  // namespace esker
