// What each kind of edit supplies. All of it is defined in the file of that kind.
#pragma once

#include "base/errors.hpp"
#include "edit/draft.hpp"
#include "edit/edit_kinds.hpp"

namespace esker {

// Checks its value, and then changes a draft.
#define ESKER_DECLARE_EDIT(Kind, ...) Status carry_out(const Kind& edit, Draft& draft);
ESKER_EDITS(ESKER_DECLARE_EDIT)
#undef ESKER_DECLARE_EDIT

/// As `bounds_of`. A brush with a `centre`, a `radius` and a `box` needs none of its own.
template <class Brush>
Result<Rect> ground_under(const Brush& brush, const WorldInfo& info) {
    const Result<Footprint> footprint = Footprint::of(info, brush);
    ESKER_TRY(footprint);
    return footprint->bounds();
}
Result<Rect> ground_under(const Stamp& edit, const WorldInfo& info);
Result<Rect> ground_under(const LayRoad& edit, const WorldInfo& info);
Result<Rect> ground_under(const AddObject& edit, const WorldInfo& info);
Result<Rect> ground_under(const RemoveObject& edit, const WorldInfo& info);
Result<Rect> ground_under(const Rebake& edit, const WorldInfo& info);
Result<Rect> ground_under(const Splat& edit, const WorldInfo& info);

/// How far beyond those bounds it reads or writes. A client replays it with no other pages than these.
template <class Kind>
double metres_beyond(const Kind& /*edit*/, const Rect& /*bounds*/, const World::State& /*world*/) {
    return 0;
}
double metres_beyond(const Smooth& edit, const Rect& bounds, const World::State& world);
double metres_beyond(const Erode& edit, const Rect& bounds, const World::State& world);
double metres_beyond(const LayRoad& edit, const Rect& bounds, const World::State& world);
double metres_beyond(const AddObject& edit, const Rect& bounds, const World::State& world);
double metres_beyond(const RemoveObject& edit, const Rect& bounds, const World::State& world);
double metres_beyond(const RemoveObjects& edit, const Rect& bounds, const World::State& world);
double metres_beyond(const Rebake& edit, const Rect& bounds, const World::State& world);

/// An object is looked for within a metre, its stump replaces another nearby, and both stand on normals.
inline double metres_around_objects(const WorldInfo& info) {
    return 1.2 + 2 * info.spacing;
}

/// Stops at the first that fails, and names it.
Status carry_out_all(std::span<const Edit> edits, Draft& draft);

}  // namespace esker
