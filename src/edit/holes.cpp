#include "edit/brushes.hpp"

namespace esker {
namespace {

template <class Brush>
Status open_or_close(const Brush& brush, Draft& draft, bool open) {
    const double spacing = draft.info().spacing;
    const Result<Footprint> footprint = Footprint::of(draft.info(), brush);
    ESKER_TRY(footprint);
    const Result<Area> area = samples_to_edit(footprint->bounds(), spacing, draft.info());
    ESKER_TRY(area);
    if (size_of(footprint->bounds()) == 0) return {};
    if (!area->empty()) ESKER_TRY(draft.set_holes(footprint->shares({*area, spacing}, 1), open));
    // A brush that fits between the samples still has an effect. A larger one has had this effect already.
    const Area nearest{locate(brush.centre.x / spacing + 0.5).cell,
                       locate(brush.centre.z / spacing + 0.5).cell, 1, 1};
    return draft.set_holes(Plane{nearest, 1}, open);
}

}  // namespace

Status carry_out(const Hole& edit, Draft& draft) {
    return open_or_close(edit, draft, true);
}

Status carry_out(const Fill& edit, Draft& draft) {
    return open_or_close(edit, draft, false);
}

}  // namespace esker
