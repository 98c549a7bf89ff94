// What brushes that change heights have in common.
#pragma once

#include "edit/brushes.hpp"

namespace esker {

/// Calls `reshape(canvas, shares)` for the new heights of the samples under a brush. The canvas reaches
/// `margin_of(samples)` beyond them.
template <class Brush, class Reshape>
Status sculpt_with(const Brush& brush, Draft& draft, double core, double strength, const Reshape& reshape,
                   int (*margin_of)(const Area&) = nullptr) {
    const Result<Footprint> footprint = Footprint::of(draft.info(), brush);
    ESKER_TRY(footprint);
    ESKER_TRY(check_number("the brush's strength", strength, 0, 1));
    const Result<Area> area = samples_to_edit(footprint->bounds(), draft.info().spacing, draft.info());
    ESKER_TRY(area);
    if (area->empty()) return {};
    const Result<Canvas> canvas = draft.read(grown(*area, margin_of != nullptr ? margin_of(*area) : 0));
    ESKER_TRY(canvas);
    return draft.sculpt(*canvas,
                        reshape(*canvas, footprint->shares({*area, draft.info().spacing}, core, strength)));
}

}  // namespace esker
