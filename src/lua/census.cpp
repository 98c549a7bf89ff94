#include "lua/census.hpp"

#include "base/errors.hpp"
#include "world/state.hpp"

namespace esker::scripting {

void Census::tally(const Counts& counts, int sign) {
    for (const auto& [group, count] : counts) {
        total_ += sign * count;
        if ((groups_[group] += sign * count) == 0) groups_.erase(group);
    }
}

Status Census::update(const World& world) {
    const Snapshot snapshot = world.state().journal->snapshot();
    std::vector<Snapshot::Slot> changed;
    snapshot.for_each_since(revision_, [&](const Snapshot::Slot& slot) {
        if (slot->summary.key.level == 0) changed.push_back(slot);
    });
    for (const Snapshot::Slot& slot : changed) {
        const PageKey& key = slot->summary.key;
        Counts counts;
        if (slot->summary.hash != 0) {
            const Result<PagePointer> page = slot->page(world.state().generator->planner.cache());
            ESKER_TRY(page);
            (*page)->objects.for_each_in(key, key.area(), [&](const ObjectChange& change) {
                if (change.kind == ObjectChange::Kind::added) ++counts[change.group];
            });
        }
        Counts& known = pages_[{key.x, key.z}];
        tally(known, -1);
        tally(counts, 1);
        known = std::move(counts);
    }
    revision_ = snapshot.revision;
    return {};
}

std::vector<Rect> Census::places_of(std::uint32_t group, double spacing) const {
    std::vector<Rect> places;
    const double side = page_side * spacing;
    for (const auto& [page, counts] : pages_) {
        if (!counts.contains(group)) continue;
        const Point corner{static_cast<double>(page.first) * side, static_cast<double>(page.second) * side};
        places.push_back({corner.x, corner.z, corner.x + side, corner.z + side});
    }
    return places;
}

}  // namespace esker::scripting
