#include "bake/strip_objects.hpp"

#include "world/state.hpp"

namespace esker {

Status add_objects(const World& world, const Area& baked, const Strip& strip, ObjectTable* table,
                   Canopy* canopy) {
    if (table == nullptr && canopy == nullptr) return {};
    const WorldInfo& info = world.info();
    // A strip owns the cells after its rows, so that bakes which share an edge share no object.
    const Area& rows = strip.area;
    Rect own = extent_of(overlap({rows.x, rows.z, rows.columns, rows.rows + 1}, baked), info.spacing);
    // No bake lies beyond a world's far edges, on which an object may have been added.
    if (info.bounds && rows.end_x() == info.bounds->end_x()) own.x1 += info.spacing / 2;
    if (info.bounds && rows.end_z() == info.bounds->end_z()) own.z1 += info.spacing / 2;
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
