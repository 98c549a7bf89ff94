#include "generate/steps/earthworks.hpp"

#include "base/errors.hpp"
#include "sampling/route.hpp"

namespace esker {

void Earthwork::add_claim_keys(Form& form) {
    form.add("layer", layer_, "A layer to paint it with, over all rules. A recipe that lacks it gets it.");
    form.add("clearance", clearance_, {0, 1e4}, "m", "How far from its edge objects stay.");
}

void Earthwork::claim(const Footprint& footprint, Builder& builder) const {
    // Paint fades out over one sample, so that its edge shows no stairs.
    const double finest = builder.layout().paint_spacing;
    const double widest_edge = 16 * finest;
    const auto paint = [footprint, finest, widest_edge](const Lattice& lattice) {
        const double edge = lesser(lattice.spacing, widest_edge);
        const auto full = static_cast<float>(lesser(greater(footprint.width, finest) / edge, 1.0));
        Plane shares = footprint.distances(lattice, edge);
        for (float& share : shares.values()) share = full * (1 - share / static_cast<float>(edge));
        return shares;
    };
    const auto within = [&](double distance) {
        return
            [is_within = footprint.is_within, distance](const Point& at) { return is_within(at, distance); };
    };
    builder.add_claim({.layer = layer_,
                       .bounds = with_margin(footprint.bounds, greater(1.01 * widest_edge, clearance_)),
                       .paint = paint,
                       .keeps_off = within(clearance_),
                       .covers = within(0),
                       .distances = footprint.distances});
}

Status check_reach(const Rect& rect, const Layout& layout) {
    const double reach = static_cast<double>(max_index) * layout.spacing;
    if (std::max({-rect.x0, rect.x1, -rect.z0, rect.z1}) <= reach) return {};
    return bad_input("it lies farther than ", reach, " m from 0, where samples end at a spacing of ",
                     layout.spacing, " m");
}

Result<double> ground_at(const Point& point, int level, Builder& builder) {
    const double spacing = level_spacing(builder.layout().spacing, level);
    const CellPosition x = locate(point.x / spacing);
    const CellPosition z = locate(point.z / spacing);
    Plane cell{{x.cell, z.cell, 2, 2}};
    ESKER_TRY(builder.planner().fetch(*builder.heights().stage, level, {&cell, 1}));
    const float* corners = cell.data();
    const double first = corners[0];
    const double between = corners[x.fraction > z.fraction ? 1 : 2];
    return first + (between - first) * greater(x.fraction, z.fraction) +
           (corners[3] - between) * lesser(x.fraction, z.fraction);
}

}  // namespace esker
