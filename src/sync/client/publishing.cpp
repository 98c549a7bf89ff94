#include "sync/client/publishing.hpp"

#include "edit/history.hpp"
#include "world/edits/overlay.hpp"
#include "world/places.hpp"

namespace esker::sync {
namespace {

/// Calls `take(place)` wherever two lists differ. Either may be null.
template <class T, class Take>
void for_each_difference(const Sparse<T>* old, const Sparse<T>* now, const Take& take) {
    if (old == now) return;
    const Sparse<T> none;
    const Sparse<T>& a = old != nullptr ? *old : none;
    const Sparse<T>& b = now != nullptr ? *now : none;
    for (std::size_t i = 0, j = 0; i < a.places.size() || j < b.places.size();) {
        const std::uint32_t in_a = i < a.places.size() ? a.places[i] : UINT32_MAX;
        const std::uint32_t in_b = j < b.places.size() ? b.places[j] : UINT32_MAX;
        if (in_a != in_b || a.values[i] != b.values[j]) take(std::min(in_a, in_b));
        if (in_a <= in_b) ++i;
        if (in_b <= in_a) ++j;
    }
}

const Sparse<std::uint16_t>* shares_in(const Page& page, int layer) {
    if (!page.paint) return nullptr;
    for (const HandPaint& paint : *page.paint) {
        if (paint.layer == layer) return &paint.shares;
    }
    return nullptr;
}

/// Collects changed samples of all levels in one box for each page of level 0. Listeners go through every
/// chunk of an area, so a coarse page must never be told as a whole.
class ChangedBoxes {
public:
    explicit ChangedBoxes(const WorldInfo& info) : info_(info), world_(samples_of_world(info)) {}

    void compare(const Page& old, const Page& now) {
        const auto sample_at = [&](const Area& own, std::uint32_t place) {
            const std::int64_t step = std::int64_t{1} << now.key.level;
            return Area{(own.x + place % own.columns) * step, (own.z + place / own.columns) * step, 1, 1};
        };
        for_each_difference(old.heights.get(), now.heights.get(), [&](std::uint32_t place) {
            add(sample_at(now.key.area(), place), &EditedArea::heights);
        });
        for_each_difference(old.holes.get(), now.holes.get(), [&](std::uint32_t place) {
            add(sample_at(now.key.area(), place), &EditedArea::holes);
        });
        const Area painted = paint_area_of(now.key, info_.spacing / info_.paint_spacing);
        for (int layer = 0; old.paint != now.paint && layer < static_cast<int>(info_.layers.size());
             ++layer) {
            for_each_difference(shares_in(old, layer), shares_in(now, layer), [&](std::uint32_t place) {
                add(snap_outward(extent_of(sample_at(painted, place), info_.paint_spacing), info_.spacing),
                    &EditedArea::paint);
            });
        }
        if (old.objects.hash() == now.objects.hash()) return;
        add_objects_not_in(old, now);
        add_objects_not_in(now, old);
    }

    std::vector<EditedArea> areas() const {
        std::vector<EditedArea> all;
        for (const auto& [key, box] : boxes_) {
            EditedArea area = box.what;
            const int margin = area.heights || area.holes || area.paint ? edit_reach(info_) : 0;
            area.rect = extent_of(grown(box.samples, margin), info_.spacing);
            add_area(all, area);
        }
        return all;
    }

private:
    struct Changed {
        Area samples;
        EditedArea what;
    };

    void add(const Area& samples, bool EditedArea::*flag) {
        if (overlap(samples, world_).empty()) return;
        const PageKey key{0, floor_div(samples.x, page_side), floor_div(samples.z, page_side)};
        Changed& box = boxes_.try_emplace(key, Changed{samples}).first->second;
        box.samples = enclosing(box.samples, samples);
        box.what.*flag = true;
    }

    void add_objects_not_in(const Page& other, const Page& page) {
        page.objects.for_each_in(page.key, page.key.area(), [&](const ObjectChange& change) {
            const Position& at = change.position;
            const ObjectChange* same = other.objects.find(change.id, at, info_.spacing);
            if (same == nullptr || *same != change)
                add(snap_outward({at.x, at.z, at.x, at.z}, info_.spacing), &EditedArea::objects);
        });
    }

    const WorldInfo& info_;
    Area world_;
    ByPage<Changed> boxes_;
};

}  // namespace

void show_pages(World::State& world, const ByPage<Snapshot::Slot>& pages) {
    // All of a client's pages are in memory.
    const auto page_in = [&](const Snapshot::Slot& slot, const PageKey& key) {
        return slot ? **slot->page(world.generator->planner.cache()) : Page{key};
    };
    Snapshot next = world.journal->snapshot();
    ++next.revision;
    ChangedBoxes boxes{world.info};
    bool changed = false;
    for (const auto& [key, slot] : pages) {
        const Snapshot::Slot shown = next.find(key);
        if ((shown ? shown->summary.hash : 0) == (slot ? slot->summary.hash : 0)) continue;
        Page page = page_in(slot, key);
        page.revision = next.revision;
        boxes.compare(page_in(shown, key), page);
        next.set(std::make_shared<const PageSlot>(std::make_shared<const Page>(std::move(page))));
        changed = true;
    }
    if (changed) publish_snapshot(world, next, boxes.areas());
}

}  // namespace esker::sync
