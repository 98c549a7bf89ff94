#include "erosion/tidal.hpp"

#include "erosion/stencil.hpp"
#include "noise/noise.hpp"
#include "sampling/blur.hpp"
#include "sampling/relief.hpp"

namespace esker {
namespace {

// In widths: how far from the waterline anything changes, how far around the sea counts toward exposure, and
// how far toward the waves that is looked for.
constexpr double band = 2.5;
constexpr double fetch = 4;
constexpr double windward = 0.7;
/// In widths: how far the kind of a stretch of shore is carried out to sea and inland.
constexpr double carry = 3;

int distance_passes(const Tidal& tidal, double cell) {
    return static_cast<int>(1.42 * band * tidal.width / cell) + 2;
}

/// Solves the eikonal equation outward from the waterline, a cell for each pass.
void measure_inland(Slices& slices, const Plane& heights, const Tidal& tidal, double cell, Plane& cells,
                    Simd simd) {
    const auto far = static_cast<float>(band * tidal.width / cell) + 1;
    cells = Plane{heights.area()};
    const auto next = std::make_shared<Plane>(heights.area());
    slices.add_fill(cells, far);
    slices.add_fill(*next, far);
    Stencil stencil{slices, heights.area(), simd};
    const std::ptrdiff_t stride = stencil.stride();
    const float* h = heights.data();
    const float sea = tidal.sea;
    stencil.pass([=, out = cells.data()](std::ptrdiff_t i) {
        // One over the way to the waterline along an axis, or 0 if it does not cross there.
        const auto nearness = [&](std::ptrdiff_t to) {
            return chosen((h[i] > sea) != (h[i + to] > sea),
                          std::abs(h[i + to] - h[i]) / (std::abs(h[i] - sea) + 1e-6F), 0.0F);
        };
        const float along_x = greater(nearness(-1), nearness(1));
        const float along_z = greater(nearness(-stride), nearness(stride));
        out[i] = lesser(1 / std::sqrt(along_x * along_x + along_z * along_z + 1e-12F), far);
    });
    for (int pass = 1; pass < distance_passes(tidal, cell); ++pass) {
        stencil.pass([stride, in = cells.data(), out = next->data()](std::ptrdiff_t i) {
            const float a = lesser(in[i - 1], in[i + 1]);
            const float b = lesser(in[i - stride], in[i + stride]);
            const float gap = lesser(std::abs(a - b), 1.0F);
            out[i] = lesser(in[i], lesser(a, b) + 0.5F * (gap + std::sqrt(2 - gap * gap)));
        });
        std::swap(cells, *next);
    }
    slices.hold(next);
    slices.add([=, &cells] {
        for_each_lane(simd, cells.size(),
                      [=, out = cells.data(), metres = static_cast<float>(cell)](std::ptrdiff_t i) {
                          out[i] *= h[i] > sea ? metres : -metres;
                      });
    });
}

int judging_reach(const Tidal& tidal, double cell) {
    return greater(distance_passes(tidal, cell),
                   static_cast<int>((fetch + windward) * tidal.width / cell) + 2);
}

/// The planes of one survey, in the order in which they are made.
struct ShoreSurvey {
    Tidal tidal;
    double cell = 0;
    Simd simd = Simd::scalar;
    Plane heights;
    Plane open;   ///< The share of water nearby.
    Plane risen;  ///< The mean height above the sea nearby.
    Plane inland_metres;
    Shore near;  ///< Its `rugged` holds only near the waterline.
    Plane totals;

    void find_open_water() {
        Plane water{heights.area()};
        for_each_lane(simd, heights.size(),
                      [h = heights.data(), wet = water.data(), sea = tidal.sea](std::ptrdiff_t i) {
                          wet[i] = h[i] > sea ? 0 : 1;
                      });
        open = blurred(water, fetch * (tidal.width / cell), simd);
    }

    void find_rise() {
        Plane rise{heights.area()};
        for_each_lane(simd, heights.size(),
                      [h = heights.data(), above = rise.data(), sea = tidal.sea](std::ptrdiff_t i) {
                          above[i] = greater(h[i] - sea, 0.0F);
                      });
        risen = blurred(rise, 2 * (tidal.width / cell), simd);
    }

    void judge() {
        const Area area = grown(heights.area(), -judging_reach(tidal, cell));
        const double widths = tidal.width / cell;
        const auto shift = [&](double share) {
            return static_cast<std::int64_t>(std::floor(share * windward * widths + 0.5));
        };
        const std::int64_t shift_x = shift(cosine_of_degrees(tidal.waves));
        const std::int64_t shift_z = shift(sine_of_degrees(tidal.waves));
        // Half a width inland, an even slope has a mean rise of about 0.65 widths times its gradient.
        const auto per_rise = static_cast<float>(1 / (0.65 * tidal.width * tangent_of_degrees(tidal.steep)));

        near = {inland_metres.cropped(area), Plane{area}};
        for (std::int64_t z = area.z; z < area.end_z(); ++z) {
            for_each_lane(
                simd, area.columns,
                [=, exposure = open.at(area.x + shift_x, z + shift_z), above = risen.at(area.x, z),
                 inland = near.inland.at(area.x, z), out = near.rugged.at(area.x, z),
                 per_width = static_cast<float>(1 / tidal.width)](std::ptrdiff_t i) {
                    // Both are judged as they would be at the shore, so that a cliff keeps its kind
                    // from foot to top.
                    const float back = clamped(inland[i] * per_width, -1.0F, 2.0F);
                    const float steepness =
                        above[i] * per_rise / greater(0.55F + 0.9F * back + 0.25F * back * back, 0.1F);
                    out[i] =
                        smooth_step(steepness - 0.5F) * smooth_step((exposure[i] + 0.17F * back - 0.18F) * 5);
                });
        }
        heights = {};
        open = {};
        risen = {};
        inland_metres = {};
    }

    /// A mean over the nearby waterline, so that the kind changes along the coast and never across it.
    void weigh() {
        Plane weights{near.inland.area()};
        for_each_lane(
            simd, weights.size(),
            [weight = weights.data(), inland = near.inland.data(), rugged = near.rugged.data(),
             per_metre = static_cast<float>(1 / greater(0.5 * tidal.width, cell))](std::ptrdiff_t i) {
                weight[i] = saturated(1 - std::abs(inland[i]) * per_metre);
                rugged[i] *= weight[i];
            });
        totals = blurred(weights, carry * tidal.width / cell, simd);
    }

    Shore mean() const {
        Shore shore{near.inland.cropped(totals.area()),
                    blurred(near.rugged, carry * tidal.width / cell, simd)};
        for_each_lane(simd, totals.size(),
                      [rugged = shore.rugged.data(), total = totals.data()](std::ptrdiff_t i) {
                          rugged[i] = smooth_step(rugged[i] / (total[i] + 1e-6F) * 1.3F - 0.15F);
                      });
        return shore;
    }
};

}  // namespace

int survey_reach(const Tidal& tidal, double cell) {
    return judging_reach(tidal, cell) + blur_reach(carry * tidal.width / cell);
}

void survey_shore(Slices& slices, const Tidal& tidal, const Lattice& lattice, ReadHeights read, Shore& shore,
                  Simd simd) {
    const auto survey = std::make_shared<ShoreSurvey>(ShoreSurvey{
        tidal, lattice.spacing, simd, Plane{grown(lattice.area, survey_reach(tidal, lattice.spacing))}});
    slices.add_made(survey->heights, reading_cost, std::move(read));
    slices.add([survey] { survey->find_open_water(); });
    slices.add([survey] { survey->find_rise(); });
    measure_inland(slices, survey->heights, tidal, lattice.spacing, survey->inland_metres, simd);
    slices.add([survey] { survey->judge(); });
    slices.add([survey] { survey->weigh(); });
    slices.add([survey, &shore] { shore = survey->mean(); });
}

Eroded shape_shore(const Plane& heights, const Shore& shore, const Tidal& tidal, const Lattice& lattice,
                   Simd simd) {
    Eroded eroded{Plane{lattice.area, 0}, Plane{lattice.area, 0}, Plane{lattice.area, 0}};
    const auto limit = static_cast<float>(band * tidal.width);
    const std::span<const float> metres = shore.inland.values();
    if (std::none_of(metres.begin(), metres.end(), [=](float inland) { return std::abs(inland) < limit; }))
        return eroded;

    const Plane patches = Softness::patches(tidal.rock, tidal.seed, lattice, simd);
    const Noise coves{.type = Noise::Type::perlin,
                      .frequency = 0.5 / tidal.width,
                      .octaves = 5,
                      .lacunarity = 2.2,
                      .gain = 0.55};
    const Plane ragged = sample_noise(coves, tidal.seed + 0x71DA, lattice, simd);
    const auto width = static_cast<float>(tidal.width);
    const auto strength = static_cast<float>(tidal.strength);
    const auto cliff = static_cast<float>(tangent_of_degrees(tidal.cliff));
    const auto beach = static_cast<float>(tangent_of_degrees(tidal.beach));
    for_each_lane(
        simd, heights.size(),
        [=, sea = tidal.sea, softness = Softness{tidal.rock, lattice.spacing}, h = heights.data(),
         inland = shore.inland.data(), rugged = shore.rugged.data(), patch = patches.data(),
         notch = ragged.data(), change = eroded.change.data(),
         sand = eroded.sediment.data()](std::ptrdiff_t i) {
            const float above = h[i] - sea;
            const float within = smooth_step((limit - std::abs(inland[i])) / (0.8F * width)) * strength;
            const float retreat =
                width *
                lesser(rugged[i] * lesser(softness(patch[i], h[i]), 1.3F) * (0.75F + 1.1F * notch[i]), 1.4F);
            // The platform lies just awash, and rises to the foot of the cliff.
            const float past_foot = inland[i] - retreat;
            const float face = greater(past_foot * cliff, past_foot * 0.04F + notch[i]) - 0.4F;
            const float cut = lesser(face - above, 0.0F) * smooth_step(rugged[i] * 4);

            // Waves take from the land and give to the shallows, toward one gentle slope.
            const float sandy =
                (1 - smooth_step(rugged[i] * 4)) *
                smooth_step(1.6F - std::abs(inland[i]) / width * (inland[i] > 0 ? 1.2F : 0.7F));
            const float toward =
                clamped(inland[i] * beach, lesser(above, 0.0F), greater(above, 0.0F)) - above;
            const float graded = clamped(toward, -0.15F * width, 0.15F * width) * sandy;
            change[i] = (cut + graded) * within;
            sand[i] = (greater(graded, 0.0F) + 2 * sandy * sandy) * within;
        });
    return eroded;
}

}  // namespace esker
