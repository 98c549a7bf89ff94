// Adding and removing objects.
#include "base/hash.hpp"
#include "edit/brushes.hpp"
#include "world/vicinity.hpp"

namespace esker {
namespace {

// In metres.
constexpr double same_place = 0.1;
constexpr double on_the_ground = 0.5;

Status check_asset(std::string_view what, const std::string& asset) {
    if (!asset.empty() && asset.size() <= 255) return {};
    return bad_input(what, " has ", asset.size(), " bytes, but must have from 1 to 255");
}

Result<Rotation> unit_rotation(const Rotation& rotation) {
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    const double length = std::sqrt(x * x + y * y + z * z + w * w);
    ESKER_TRY(check_number("the length of the object's rotation", length, 1e-6, 1e6));
    if (std::abs(length - 1) < 1e-5) return rotation;  // So that it comes back as it was given.
    const auto part = [length](double value) { return static_cast<float>(value / length); };
    return Rotation{part(x), part(y), part(z), part(w)};
}

Status check_object(const AddObject& edit, const WorldInfo& info) {
    ESKER_TRY(check_asset("the object's asset", edit.asset));
    ESKER_TRY(check_point("the object", edit.position, info));
    ESKER_TRY(check_number("the object's y", edit.position.y, -max_height, max_height));
    ESKER_TRY(check_number("the object's scale", edit.scale, 1e-6, 1e6));
    ESKER_TRY(check_number("the object's lean", edit.lean, 0, 1));
    for (const float metres : {edit.trunk.radius, edit.trunk.height})
        ESKER_TRY(check_number("the trunk's size", metres, 0, 1e3));
    if (within_bounds(info, edit.position)) return {};
    return bad_input("the object at (", edit.position.x, ", ", edit.position.z, ") is outside the world");
}

std::uint64_t id_of(const ObjectChange& added) {
    Hasher hasher;
    hasher.add_text(added.asset);
    for (const double metres : {added.position.x, added.position.y, added.position.z})
        hasher.add_real(metres);
    // One that has sunk with the ground must not share its id with a later one in its old place.
    hasher.add_real(added.grounded ? added.ground : limits::infinity);
    return hasher.value();
}

Rect rect_near(const Point& point, double metres) {
    return with_margin({point.x, point.z, point.x, point.z}, metres);
}

Result<Rect> spot_of(const Point& at, const WorldInfo& info) {
    ESKER_TRY(check_point("the object", at, info));
    return Rect{at.x, at.z, at.x, at.z};
}

Status leave_stump(const Object& object, const std::string& stump, Draft& draft) {
    return carry_out(AddObject{stump, object.position, object.rotation, object.scale}, draft);
}

}  // namespace

Status carry_out(const AddObject& edit, Draft& draft) {
    ESKER_TRY(check_object(edit, draft.info()));
    const Result<Rotation> rotation = unit_rotation(edit.rotation);
    ESKER_TRY(rotation);
    ObjectChange added{.position = edit.position,
                       .asset = edit.asset,
                       .rotation = *rotation,
                       .scale = edit.scale,
                       .trunk = {edit.trunk.radius * edit.scale, edit.trunk.height * edit.scale},
                       .lean = edit.lean,
                       .group = edit.group};
    const Rect spot = rect_near(edit.position, 0);
    Vicinity ground{draft.world(), draft.snapshot()};
    ESKER_TRY(ground.fetch(spot, Vicinity::with_heights));
    if (ground.has_ground(edit.position)) {
        const float height = ground.height(edit.position);
        if (added.position.y < height - on_the_ground) added.position.y = height;
        added.grounded = added.position.y <= height + on_the_ground;
        added.ground = added.grounded ? height : 0;
    }
    added.id = id_of(added);

    const Result<std::vector<Object>> neighbours =
        draft.objects_in(rect_near(edit.position, same_place), {.over_holes = true});
    ESKER_TRY(neighbours);
    for (const Object& other : *neighbours) {
        const Position away{other.position.x - added.position.x, other.position.y - added.position.y,
                            other.position.z - added.position.z};
        if (away.x * away.x + away.y * away.y + away.z * away.z <= same_place * same_place)
            ESKER_TRY(draft.remove(other));
    }
    ESKER_TRY(draft.put(added));
    const Result<std::vector<Object>> placed = draft.objects_in(spot, {.group = edit.group});
    ESKER_TRY(placed);
    std::copy_if(placed->begin(), placed->end(), std::back_inserter(draft.report().added),
                 [&](const Object& object) { return object.id == added.id; });
    return {};
}

Status carry_out(const RemoveObject& edit, Draft& draft) {
    ESKER_TRY(check_point("the object", edit.at, draft.info()));
    if (!edit.stump.empty()) ESKER_TRY(check_asset("the stump's asset", edit.stump));
    // Most callers know the very place, which spares going through a crowd around it.
    for (const double reach : {1e-3, 1.0}) {
        const Result<std::vector<Object>> around =
            draft.objects_in(rect_near(edit.at, reach), {.over_holes = true});
        ESKER_TRY(around);
        for (const Object& object : *around) {
            if (object.id != edit.id) continue;
            ESKER_TRY(draft.remove(object));
            return edit.stump.empty() ? Status{} : leave_stump(object, edit.stump, draft);
        }
    }
    return bad_input("there is no object ", std::to_string(edit.id), " within a metre of (", edit.at.x, ", ",
                     edit.at.z, ")");
}

Status carry_out(const RemoveObjects& edit, Draft& draft) {
    const Result<Footprint> footprint = Footprint::of(draft.info(), edit);
    ESKER_TRY(footprint);
    if (!edit.stump.empty()) ESKER_TRY(check_asset("the stump's asset", edit.stump));
    // A group is found in the pages alone, so it may lie anywhere.
    if (!edit.group) ESKER_TRY(samples_to_edit(footprint->bounds(), draft.info().spacing, draft.info()));
    Result<std::vector<Object>> objects = draft.objects_in(footprint->bounds(), {true, edit.group});
    ESKER_TRY(objects);
    std::erase_if(*objects, [&](const Object& object) { return !footprint->covers(object.position); });
    sort_objects(*objects);
    // Stumps come last, or one might take the place of an object that is yet to be removed.
    for (const Object& object : *objects) ESKER_TRY(draft.remove(object));
    for (const Object& object : *objects) {
        if (!edit.stump.empty() && object.trunk.radius > 0) ESKER_TRY(leave_stump(object, edit.stump, draft));
    }
    return {};
}

Result<Rect> ground_under(const AddObject& edit, const WorldInfo& info) {
    return spot_of(edit.position, info);
}

Result<Rect> ground_under(const RemoveObject& edit, const WorldInfo& info) {
    return spot_of(edit.at, info);
}

double metres_beyond(const AddObject& /*edit*/, const Rect& /*bounds*/, const World::State& world) {
    return metres_around_objects(world.info);
}

double metres_beyond(const RemoveObject& /*edit*/, const Rect& /*bounds*/, const World::State& world) {
    return metres_around_objects(world.info);
}

double metres_beyond(const RemoveObjects& /*edit*/, const Rect& /*bounds*/, const World::State& world) {
    return metres_around_objects(world.info);
}

}  // namespace esker
