#include "erosion/fluvial.hpp"

#include "base/hash.hpp"
#include "base/simd.hpp"

namespace esker {
namespace {

/// Fine levels have the most samples, and the least to add.
int rounds_for(double cell) {
    return cell >= 64 ? 14 : cell >= 32 ? 12 : cell >= 16 ? 10 : cell >= 8 ? 7 : cell >= 4 ? 5 : 3;
}

/// The top level joins whole basins. The others only reopen what interpolation and silt have dammed.
Breach breach_for(double cell, bool top) {
    if (top) return {.radius = 56, .width = 4, .fall = static_cast<float>(0.006 * cell)};
    return {.radius = cell >= 128  ? 24
                      : cell >= 32 ? 16
                      : cell >= 16 ? 10
                                   : 6,
            .width = 1,
            .fall = static_cast<float>(0.0002 * cell)};
}

}  // namespace

FluvialLevel::FluvialLevel(const Fluvial& settings, double cell, bool top)
    : settings_(settings), cell_(cell), top_(top) {
    const auto f = [](double value) { return static_cast<float>(value); };
    // All effects fade together toward a strength of 0.
    const double onset = lesser(settings.strength * 2, 1.0) * lesser(4 * (1 - settings.rock.hardness), 1.0);
    const double draining = settings.valleys * onset;
    refinement_ = {.warp = f(2.5 * settings.meander * onset),
                   .roughness = f(0.36 * onset),
                   .smoothing = f(draining),
                   .seed = settings.seed +
                           static_cast<std::uint32_t>(mix_bits(static_cast<std::uint64_t>(cell * 1024)))};
    breach_ = breach_for(cell, top);
    breach_.depth = top || cell >= 8 ? f(draining) : 0;
    breach_.sea = settings.sea;
    streams_ = {.soaks = top ? 16 : 0,
                .rounds = rounds_for(cell),
                .pace = f(onset),
                // Land that keeps its own valleys also keeps more of its height.
                .power = f(0.035 * greater(settings.strength, 0.5) * (0.5 + 0.5 * settings.valleys)),
                .retreat = f(0.05 * greater(settings.strength, 0.5) * settings.valleys),
                .talus = f(cell * tangent_of_degrees(settings.talus)),
                .least_fall = f(0.01 * cell),
                .deposit = f(settings.deposit * onset),
                .river_depth = f(cell <= 64 ? 0.003 * cell * draining : 0),
                .per_river = f(cell / 1500),
                .sea = settings.sea};
}

Area FluvialLevel::input_area(const Area& area) const {
    return grown(area, streams_.reach() + breach_reach() + (top_ ? 0 : Refinement::reach));
}

Eroded FluvialLevel::erode_top(const Plane& input, Simd simd) const {
    return finish({input.cropped(input.area()), Plane{input.area(), 1}, Plane{input.area(), 0}}, input, simd);
}

Eroded FluvialLevel::erode(const Eroded& parent, const Plane& parent_input, const Plane& input,
                           Simd simd) const {
    return finish(refined(parent, parent_input, input, cell_, refinement_, simd), input, simd);
}

Eroded FluvialLevel::finish(Land land, const Plane& input, Simd simd) const {
    if (breach_reach() > 0) {
        land.heights = breached(land.heights, breach_, simd);
        land.drained = land.drained.cropped(land.heights.area());
        land.sediment = land.sediment.cropped(land.heights.area());
    }
    const Plane patches =
        Softness::patches(settings_.rock, settings_.seed, {land.heights.area(), cell_}, simd);
    run_streams(land, patches, {settings_.rock, cell_}, streams_, simd);

    const Area area = grown(land.heights.area(), -streams_.reach());
    Eroded eroded{Plane{area}, Plane{area}, land.sediment.cropped(area)};
    const auto cell_area = static_cast<float>(cell_ * cell_);
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        for_each_lane(simd, area.columns,
                      [=, h = land.heights.at(area.x, z), in = input.at(area.x, z),
                       drained = land.drained.at(area.x, z), change = eroded.change.at(area.x, z),
                       flow = eroded.flow.at(area.x, z)](std::ptrdiff_t i) {
                          change[i] = h[i] - in[i];
                          flow[i] = flow_of_area(drained[i] * cell_area);
                      });
    }
    return eroded;
}

}  // namespace esker
