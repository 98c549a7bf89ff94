#include "edit/brushes.hpp"

namespace esker {
namespace {

/// No plane if the brush covers no sample.
template <class Brush>
Result<Plane> paint_shares(const Brush& brush, const WorldInfo& info) {
    const Result<Footprint> footprint = Footprint::of(info, brush);
    ESKER_TRY(footprint);
    ESKER_TRY(check_number("the brush's strength", brush.strength, 0, 1));
    const Result<Area> area = samples_to_edit(footprint->bounds(), info.paint_spacing, info);
    ESKER_TRY(area);
    return area->empty()
               ? Plane{}
               : footprint->shares({*area, info.paint_spacing}, Footprint::usual_core, brush.strength);
}

}  // namespace

Status carry_out(const Paint& edit, Draft& draft) {
    ESKER_TRY(check_layer(edit.layer, draft.info()));
    const Result<Plane> shares = paint_shares(edit, draft.info());
    ESKER_TRY(shares);
    return *shares ? draft.paint(edit.layer, *shares) : Status{};
}

Status carry_out(const ErasePaint& edit, Draft& draft) {
    ESKER_TRY(check_layer(edit.layer.value_or(0), draft.info()));
    const Result<Plane> shares = paint_shares(edit, draft.info());
    ESKER_TRY(shares);
    return *shares ? draft.erase_paint(edit.layer, *shares) : Status{};
}

}  // namespace esker
