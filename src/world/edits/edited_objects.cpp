#include "world/edits/edited_objects.hpp"

#include <tuple>

#include "base/area.hpp"
#include "sampling/rotation.hpp"
#include "sampling/sites.hpp"
#include "world/edits/overlay.hpp"
#include "world/places.hpp"
#include "world/vicinity.hpp"

namespace esker {
namespace {

/// An object that has to be stood on the ground.
struct Footing {
    PageKey page;
    std::size_t index = 0;
    const ObjectChange* added = nullptr;
};

int kind_of(const World::State& world, const std::string& asset) {
    const std::vector<std::string>& own = world.info.object_kinds;
    const auto place = static_cast<int>(std::find(own.begin(), own.end(), asset) - own.begin());
    return place + (place < static_cast<int>(own.size()) ? 0 : world.journal->assets.number_of(asset));
}

/// Nothing for a change that removes, or whose rule the recipe no longer has.
std::optional<Object> object_of(const World::State& world, const ObjectChange& change) {
    Object object{change.id, change.position, change.rotation, change.yaw, change.scale, change.trunk, 0,
                  -1,        change.group};
    if (change.kind == ObjectChange::Kind::added) {
        object.yaw = yaw_of(change.rotation);
        object.kind = kind_of(world, change.asset);
        return object;
    }
    const std::vector<ScatterRule>& rules = world.info.scatter;
    const auto rule = std::find_if(rules.begin(), rules.end(),
                                   [&](const ScatterRule& one) { return one.name == change.asset; });
    if (change.kind != ObjectChange::Kind::baked || rule == rules.end()) return std::nullopt;
    object.kind = rule->kind;
    object.rule = static_cast<int>(rule - rules.begin());
    return object;
}

void stand(Object& object, const ObjectChange* added, const Vicinity& ground, const WorldInfo& info) {
    const float height = ground.height(object.position);
    if (added != nullptr) {
        object.position.y += double{height} - added->ground;
        if (added->lean > 0)
            object.rotation =
                combined(added->rotation, rotation_of(0, ground.normal(object.position), added->lean));
        return;
    }
    const double lean = info.scatter[object.rule].lean;
    object.position.y = height;
    object.rotation = rotation_of(object.yaw, lean > 0 ? ground.normal(object.position) : Direction{}, lean);
}

/// A page at a time. Those over a hole are listed in `vanished`.
Status stand_all(const World::State& world, const Snapshot& snapshot, std::vector<Footing>& footings,
                 std::vector<Object>& objects, std::vector<std::size_t>& vanished) {
    std::sort(footings.begin(), footings.end(), [](const Footing& a, const Footing& b) {
        return std::tie(a.page.z, a.page.x) < std::tie(b.page.z, b.page.x);
    });
    for (auto first = footings.begin(); first != footings.end();) {
        const auto end =
            std::find_if(first, footings.end(), [&](const Footing& one) { return one.page != first->page; });
        Rect around{limits::infinity, limits::infinity, -limits::infinity, -limits::infinity};
        for (auto one = first; one != end; ++one) around = stretched_to(around, objects[one->index].position);
        Vicinity ground{world, snapshot};
        ESKER_TRY(ground.fetch(around, Vicinity::with_gradients));
        for (; first != end; ++first) {
            Object& object = objects[first->index];
            if (!ground.has_ground(object.position)) vanished.push_back(first->index);
            stand(object, first->added, ground, world.info);
        }
    }
    return {};
}

}  // namespace

Status amend_objects(const World::State& world, const Snapshot& snapshot, const Rect& rect,
                     std::vector<Object>& objects, const ObjectFilter& filter) {
    const double spacing = world.info.spacing;
    const Area samples = snap_outward(rect, spacing);
    const Result<Overlay> edits = Overlay::load(world, snapshot, 0, samples);
    ESKER_TRY(edits);
    if (edits->pages().empty()) return {};

    std::erase_if(objects, [&](const Object& object) {
        const Page* page = edits->find(page_at(object.position, spacing));
        return page != nullptr && page->objects.find(object.id, object.position, spacing) != nullptr;
    });
    std::vector<Footing> footings;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const Point at = objects[i].position;
        if (edits->reshapes(grown(Spot{at, spacing}.corners(), 1)))
            footings.push_back({page_at(at, spacing), i});
    }
    for (const PagePointer& page : edits->pages()) {
        page->objects.for_each_in(page->key, samples, [&](const ObjectChange& change) {
            const Point at = change.position;
            const bool added = change.kind == ObjectChange::Kind::added;
            if (!touches(rect, {at.x, at.z, at.x, at.z}) ||
                (filter.group && !(added && change.group == filter.group)))
                return;
            const std::optional<Object> object = object_of(world, change);
            if (!object) return;
            if (!added || change.grounded)
                footings.push_back({page->key, objects.size(), added ? &change : nullptr});
            objects.push_back(*object);
        });
    }

    std::vector<std::size_t> vanished;
    ESKER_TRY(stand_all(world, snapshot, footings, objects, vanished));
    if (filter.over_holes) return {};
    std::sort(vanished.rbegin(), vanished.rend());
    for (const std::size_t i : vanished) {
        objects[i] = objects.back();
        objects.pop_back();
    }
    return {};
}

Status amend_object_list(const World::State& world, const Snapshot& snapshot, const Rect& rect,
                         std::vector<Object>& objects) {
    if (!is_edited(snapshot, 0, grown(snap_outward(rect, world.info.spacing), 1))) return {};
    ESKER_TRY(amend_objects(world, snapshot, rect, objects));
    std::erase_if(objects, [&](const Object& object) { return !owns(world.info, rect, object.position); });
    sort_objects(objects);
    return {};
}

}  // namespace esker
