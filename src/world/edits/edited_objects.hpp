// Lists, chunks, errands and lookups all pass their generated objects through here, so that they agree on
// what stands where.
#pragma once

#include "world/state.hpp"

namespace esker {

struct ObjectFilter {
    bool over_holes = false;             ///< Whether to keep those that have vanished over a hole.
    std::optional<std::uint32_t> group;  ///< If set, only added ones of this group.
};

/// Takes the generated objects of a rectangle, edges included. Drops the removed ones, adds the added ones,
/// and stands them all on the edited ground. They are then in no order.
Status amend_objects(const World::State& world, const Snapshot& snapshot, const Rect& rect,
                     std::vector<Object>& objects, const ObjectFilter& filter = {});

/// The same for a list as `World::objects` gives it, which has an order and lacks two edges.
Status amend_object_list(const World::State& world, const Snapshot& snapshot, const Rect& rect,
                         std::vector<Object>& objects);

}  // namespace esker
