#include "base/errors.hpp"
#include "edit/brushes.hpp"
#include "erosion/hydraulic.hpp"
#include "erosion/stencil.hpp"

namespace esker {
namespace {

/// Debris moves one cell in each.
constexpr int crumbling_rounds = 32;

int samples_beyond(const Erode& edit) {
    return edit.kind == Erode::Kind::hydraulic ? hydraulic_reach : 1;
}

/// Gives each sample outside the world the height of the nearest one inside it.
void continue_past_edge(Plane& heights, const Area& world) {
    const Area& area = heights.area();
    const Area inside = overlap(area, world);
    if (inside == area) return;
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        for (std::int64_t x = area.x; x < area.end_x(); ++x) {
            *heights.at(x, z) = *heights.at(clamped(x, inside.x, inside.end_x() - 1),
                                            clamped(z, inside.z, inside.end_z() - 1));
        }
    }
}

/// `ground` reaches `hydraulic_reach` beyond the shares.
Plane rained_on(Plane ground, const Plane& shares, std::uint32_t seed, const WorldInfo& info, Simd simd) {
    if (info.bounds) continue_past_edge(ground, *info.bounds);
    const Hydraulic settings{.sea_level = info.sea_level, .rock = {.variation = 0}, .seed = seed};
    const Eroded eroded = erode_with_droplets(settings, {shares.area(), info.spacing}, ground, {}, simd);
    Plane heights = ground.cropped(shares.area());
    for_each_lane(simd, heights.size(),
                  [out = heights.data(), change = eroded.change.data(),
                   share = shares.data()](std::ptrdiff_t i) { out[i] += change[i] * share[i]; });
    return heights;
}

/// Neighbours trade what lies above the angle of repose, as in the recipe's step, but only as freely as the
/// lesser of their shares allows. So no ground leaves the brush or falls into a hole, and all that is dug is
/// piled. The shares are 0 along the canvas's rim.
Plane crumbled(const Canvas& canvas, Plane shares, double most_fall, Simd simd) {
    for (std::size_t i = 0; i < shares.size(); ++i) shares.data()[i] *= 1 - canvas.voids.data()[i];
    Plane heights = canvas.heights.cropped(shares.area());
    Plane next = canvas.heights.cropped(shares.area());
    const auto side = static_cast<float>(most_fall);
    const float corner = side * 1.41421356F;
    Slices slices;
    for (int round = 0; round < crumbling_rounds; ++round) {
        Stencil stencil{slices, shares.area(), simd};
        stencil.pass([=, row = stencil.stride(), h = heights.data(), out = next.data(),
                      share = shares.data()](std::ptrdiff_t i) {
            const auto gain = [&](std::ptrdiff_t to, float most) {
                const float rise = h[i + to] - h[i];
                return (rise - clamped(rise, -most, most)) * lesser(share[i], share[i + to]);
            };
            const float sides = (gain(1, side) + gain(-1, side)) + (gain(row, side) + gain(-row, side));
            const float corners = (gain(row + 1, corner) + gain(-row - 1, corner)) +
                                  (gain(row - 1, corner) + gain(1 - row, corner));
            // With eight partners, a sample that gave more than a ninth to each could pass them.
            out[i] = h[i] + (sides + corners) * (1.0F / 9);
        });
        std::swap(heights, next);
    }
    slices.finish();
    return heights;
}

}  // namespace

Status carry_out(const Erode& edit, Draft& draft) {
    const WorldInfo& info = draft.info();
    const Result<Footprint> footprint = Footprint::of(info, edit);
    ESKER_TRY(footprint);
    ESKER_TRY(check_number("the brush's strength", edit.strength, 0, 1));
    ESKER_TRY(check_number("the brush's talus", edit.talus, 1, 89));
    const bool rains = edit.kind == Erode::Kind::hydraulic;
    if (!rains && edit.kind != Erode::Kind::thermal)
        return bad_input("the kind of erosion must be hydraulic or thermal");
    const Result<Area> area = samples_to_edit(footprint->bounds(), info.spacing, info);
    ESKER_TRY(area);
    if (area->empty() || edit.strength == 0) return {};
    const Result<Canvas> canvas = draft.read(grown(*area, samples_beyond(edit)));
    ESKER_TRY(canvas);

    const Area& window = canvas->heights.area();
    const Simd simd = draft.world().generator->simd;
    const Plane shares = footprint->shares({*area, info.spacing}, Footprint::usual_core, edit.strength);
    if (rains)
        return draft.sculpt(*canvas,
                            rained_on(canvas->heights.cropped(window), shares, edit.seed, info, simd));
    Plane rimmed{window, 0};
    rimmed.paste(shares, *area);
    const double most_fall = info.spacing * tangent_of_degrees(edit.talus);
    return draft.sculpt(*canvas, crumbled(*canvas, std::move(rimmed), most_fall, simd).cropped(*area));
}

double metres_beyond(const Erode& edit, const Rect& /*bounds*/, const World::State& world) {
    return samples_beyond(edit) * world.info.spacing;
}

}  // namespace esker
