#include <unordered_set>

#include "edit/brushes.hpp"
#include "sampling/sites.hpp"
#include "world/edits/overlay.hpp"
#include "world/object_request.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

using Ids = std::unordered_set<std::uint64_t>;

Ids ids_of(const std::vector<Object>& objects) {
    Ids ids;
    for (const Object& object : objects) ids.insert(object.id);
    return ids;
}

/// Takes back what earlier rebakes did in a rectangle, and gives the objects that were felled there.
Result<Ids> forget_rebakes(const Overlay& edits, const Rect& rect, Draft& draft) {
    Ids felled;
    Status status;
    for (const PagePointer& page : edits.pages()) {
        page->objects.for_each_in(
            page->key, snap_outward(rect, draft.info().spacing), [&](const ObjectChange& change) {
                if (!status || !holds(rect, change.position) || change.kind == ObjectChange::Kind::added)
                    return;
                if (change.kind == ObjectChange::Kind::felled) felled.insert(change.id);
                if (change.kind != ObjectChange::Kind::felled) status = draft.erase(change);
            });
    }
    ESKER_TRY(status);
    return felled;
}

Status replace_generated(const Rect& rect, Draft& draft) {
    World::State& world = draft.world();
    const Rect around = with_margin(rect, world.generator->scatter.reach() + world.info.spacing);
    const Result<Overlay> edits =
        Overlay::load(world, draft.snapshot(), 0, snap_outward(around, world.info.spacing));
    ESKER_TRY(edits);
    if (edits->pages().empty()) return {};
    const Result<std::vector<Object>> usual = ObjectRequest{world}.run(rect);
    ESKER_TRY(usual);
    const Result<std::vector<Object>> fresh = ObjectRequest{world, edits->if_any()}.run(rect);
    ESKER_TRY(fresh);
    const Result<Ids> felled = forget_rebakes(*edits, rect, draft);
    ESKER_TRY(felled);

    const Ids usual_ids = ids_of(*usual);
    const Ids fresh_ids = ids_of(*fresh);
    for (const Object& object : *usual) {
        if (fresh_ids.contains(object.id) || felled->contains(object.id)) continue;
        ESKER_TRY(
            draft.put({ObjectChange::Kind::cleared, object.id, {object.position.x, 0, object.position.z}}));
    }
    for (const Object& object : *fresh) {
        if (usual_ids.contains(object.id) || felled->contains(object.id)) continue;
        ESKER_TRY(draft.put({ObjectChange::Kind::baked,
                             object.id,
                             {object.position.x, 0, object.position.z},
                             world.info.scatter[object.rule].name,
                             {},
                             object.yaw,
                             object.scale,
                             object.trunk}));
    }
    return {};
}

}  // namespace

Status carry_out(const Rebake& edit, Draft& draft) {
    const Result<Area> samples = samples_around(draft.info(), edit.rect);
    ESKER_TRY(samples);
    ESKER_TRY(samples_to_edit(edit.rect, draft.info().spacing, draft.info()));
    ESKER_TRY(ObjectRequest::check(draft.world(), edit.rect));
    // One area for the listeners, rather than one for each object.
    const std::vector<EditedArea> earlier = draft.report().areas;
    const std::uint64_t hash = draft.snapshot().hash();
    ESKER_TRY(draft.watch_objects(*samples, [&] { return replace_generated(edit.rect, draft); }));
    draft.report().areas = earlier;
    if (draft.snapshot().hash() != hash) draft.note(*samples, {.objects = true});
    return {};
}

Result<Rect> ground_under(const Rebake& edit, const WorldInfo& info) {
    ESKER_TRY(samples_around(info, edit.rect));
    return edit.rect;
}

double metres_beyond(const Rebake& /*edit*/, const Rect& /*bounds*/, const World::State& world) {
    return world.generator->scatter.reach() + (2 + edit_reach(world.info)) * world.info.spacing;
}

}  // namespace esker
