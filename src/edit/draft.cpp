// A draft's pages, its objects, and its publishing.
#include "edit/draft.hpp"

#include <chrono>

#include "edit/history.hpp"
#include "world/edits/overlay.hpp"
#include "world/object_request.hpp"
#include "world/places.hpp"
#include "world/rays/page_finder.hpp"

namespace esker {
namespace {

std::int64_t seconds_now() {
    return std::chrono::duration_cast<std::chrono::seconds>(
               std::chrono::system_clock::now().time_since_epoch())
        .count();
}

Area cell_under(const Point& point, double spacing) {
    return snap_outward({point.x, point.z, point.x, point.z}, spacing);
}

}  // namespace

Draft::Draft(World::State& world, std::string author)
    : Draft(world, world.journal->snapshot(), std::move(author)) {}

Draft::Draft(World::State& world, Snapshot from, std::string author)
    : world_(world),
      author_(std::move(author)),
      time_(seconds_now()),
      before_(std::move(from)),
      snapshot_(before_) {
    report_.revision = snapshot_.revision++;
    report_.volume_by_layer.resize(world.info.layers.size());
}

Result<PagePointer> Draft::page(const PageKey& key) const {
    const Snapshot::Slot slot = snapshot_.find(key);
    return slot ? slot->page(world_.generator->planner.cache()) : std::make_shared<const Page>(Page{key});
}

Status Draft::store(Page page, bool keep_credit) {
    const Snapshot::Slot old = snapshot_.find(page.key);
    page.revision = snapshot_.revision;
    if (!keep_credit) {
        page.author = author_;
        page.time = time_;
    }
    auto slot = std::make_shared<const PageSlot>(std::make_shared<const Page>(std::move(page)));
    if (slot->summary.hash == (old ? old->summary.hash : 0)) return {};
    if (!old || old->summary.revision != snapshot_.revision) {
        Result<PagePointer> before = this->page(slot->summary.key);
        ESKER_TRY(before);
        replaced_.push_back(std::move(*before));
    }
    snapshot_.set(std::move(slot));
    return {};
}

void Draft::note(const Area& samples, EditedArea what) {
    const bool reshaped = what.heights || what.holes || what.paint;
    what.rect = extent_of(grown(samples, reshaped ? edit_reach(info()) : 0), info().spacing);
    add_area(report_.areas, what);
}

Result<std::vector<Object>> Draft::objects_in(const Rect& rect, const ObjectFilter& filter) const {
    std::vector<Object> objects;
    const Rect inside = common_part(rect, extent_of(samples_of_world(info()), info().spacing));
    if (inside.x0 > inside.x1 || inside.z0 > inside.z1) return objects;
    if (!filter.group && !info().scatter.empty()) ESKER_TRY(look_up_generated(world_, inside, objects));
    ESKER_TRY(amend_objects(world_, snapshot_, inside, objects, filter));
    return objects;
}

Status Draft::change_objects(const ObjectChange& change,
                             void (PageObjects::*how)(const ObjectChange&, double)) {
    const Result<PagePointer> old = page(page_at(change.position, info().spacing));
    ESKER_TRY(old);
    Page changed = **old;
    (changed.objects.*how)(change, info().spacing);
    note(cell_under(change.position, info().spacing), {.objects = true});
    return store(std::move(changed));
}

Status Draft::remove(const Object& object) {
    report_.removed.push_back(object);
    const ObjectChange mark{ObjectChange::Kind::felled, object.id, {object.position.x, 0, object.position.z}};
    return object.rule < 0 ? erase(mark) : put(mark);
}

Status Draft::watch_objects(const Area& samples, const std::function<Status()>& change) {
    // A height reaches the normals of the samples beside it, and those the cells beyond them.
    const Rect rect = extent_of(grown(samples, 2), info().spacing);
    Result<std::vector<Object>> before = objects_in(rect);
    ESKER_TRY(before);
    ESKER_TRY(change());
    Result<std::vector<Object>> after = objects_in(rect);
    ESKER_TRY(after);
    const auto by_id = [](const Object& a, const Object& b) { return a.id < b.id; };
    std::sort(before->begin(), before->end(), by_id);
    std::sort(after->begin(), after->end(), by_id);
    std::set_difference(before->begin(), before->end(), after->begin(), after->end(),
                        std::back_inserter(report_.removed), by_id);
    for (const Object& object : *after) {
        const auto old = std::lower_bound(before->begin(), before->end(), object, by_id);
        if (old == before->end() || old->id != object.id) {
            report_.added.push_back(object);
        } else if (*old != object) {
            report_.moved.push_back(object);
        }
    }
    return {};
}

std::vector<Stroke::Step> Draft::finish() {
    const auto is_unchanged = [this](const PagePointer& old) {
        const Snapshot::Slot slot = before_.find(old->key);
        return snapshot_.find(old->key)->summary.hash == (slot ? slot->summary.hash : 0);
    };
    std::vector<Stroke::Step> steps;
    if (std::all_of(replaced_.begin(), replaced_.end(), is_unchanged)) {
        report_.areas.clear();
        return steps;
    }
    for (const PagePointer& old : replaced_) {
        if (const Snapshot::Slot slot = before_.find(old->key)) slot->hold(old);
        steps.push_back({old, *page(old->key)});  // The draft's own pages are in memory.
    }
    report_.revision = snapshot_.revision;
    return steps;
}

void Draft::publish(bool undoable) {
    Stroke stroke{finish(), report_.areas};
    if (stroke.steps.empty()) return;
    Journal& journal = *world_.journal;
    std::vector<Area> reshaped;
    for (const auto& [old, now] : stroke.steps) {
        if (old->key.level == 0 && (old->heights != now->heights || old->holes != now->holes))
            reshaped.push_back(old->key.area());
    }
    if (undoable) record(journal, std::move(stroke), world_.host.undo_bytes);

    ++journal.sequence;
    journal.publish(snapshot_);
    for (const Area& area : reshaped) forget_for_rays(world_, area);
    ++journal.sequence;
    journal.announce(report_.areas, snapshot_.revision);
}

}  // namespace esker
