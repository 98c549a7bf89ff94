#include "erosion/streams.hpp"

#include "erosion/stencil.hpp"

namespace esker {
namespace {

/// Below the true 0.707, with which valleys favour the diagonals.
constexpr float diagonal_nearness = 0.65F;
/// A river cuts no faster beyond this root of the cells drained: coarser levels have shaped its valley.
constexpr float most_root_cells = 24;
// Shares for one round: of the fall beyond the talus that slumps, of a hollow's depth that soil creep and
// slow water even out, and of its fall that a bed may rise by.
constexpr float slump_share = 0.3F;
constexpr float creep_share = 0.03F;
constexpr float fill_share = 0.3F;
constexpr float most_rise = 0.3F;

/// A cell shares its water among its lower neighbours by the fourth power of the fall to each.
inline float pull(float fall) {
    const float downhill = greater(fall, 0.0F);
    return (downhill * downhill) * (downhill * downhill);
}

class Run {
public:
    /// Each pass only adds its slices, which need this to live on.
    Run(Slices& slices, Land& land, const Streams& streams, Simd simd)
        : land_(land), streams_(streams), stencil_(slices, area(), simd), stride_(stencil_.stride()) {
        slices.add_fill(load_, 0);
    }

    /// Works out what each cell sends for a unit of pull.
    void weigh() {
        stencil_.pass([h = land_.heights.data(), drained = land_.drained.data(), load = load_.data(),
                       per_pull = per_pull_.data(), fall = fall_.data(), water = water_.data(),
                       silt = silt_.data(), stride = stride_](std::ptrdiff_t i) {
            float total = 0;
            float steepest = -2 * max_height;
            for_each_neighbour(
                stride,
                [&](std::ptrdiff_t to, float nearness) {
                    const float down = (h[i] - h[i + to]) * nearness;
                    total += pull(down);
                    steepest = greater(steepest, down);
                },
                diagonal_nearness);
            const float share = chosen(total > 1e-24F, 1 / (total + 1e-30F), 0.0F);
            per_pull[i] = share;
            fall[i] = steepest;
            water[i] = drained[i] * share;
            silt[i] = load[i] * share;
        });
    }

    /// Moves the water and its load on by a cell.
    void pass_on() {
        stencil_.pass([inflow = inflow(), per_pull = per_pull_.data(), water = next_water_.data(),
                       silt = next_silt_.data()](std::ptrdiff_t i) {
            const Arrival arrival = inflow(i);
            water[i] = arrival.water * per_pull[i];
            silt[i] = arrival.silt * per_pull[i];
        });
        std::swap(water_, next_water_);
        std::swap(silt_, next_silt_);
    }

    void settle_water() {
        stencil_.pass([inflow = inflow(), drained = land_.drained.data()](std::ptrdiff_t i) {
            drained[i] = inflow(i).water;
        });
    }

    /// Moves them on once more, and shapes the ground by what arrives.
    void shape(const Plane& patches, const Softness& softness) {
        stencil_.pass([=, inflow = inflow(), h = land_.heights.data(), out = next_water_.data(),
                       falls = fall_.data(), patch = patches.data(), drained = land_.drained.data(),
                       sediment = land_.sediment.data(), load = load_.data(), streams = streams_,
                       stride = stride_](std::ptrdiff_t i) {
            const Arrival arrival = inflow(i);
            const float fall = greater(lesser(falls[i] - streams.least_fall, h[i] - streams.sea), 0.0F);
            const float soft = softness(patch[i], h[i]);
            const float force =
                soft *
                (streams.retreat + streams.power * (lesser(std::sqrt(arrival.water), most_root_cells) - 1));
            const float too_steep =
                greater(fall - streams.talus * (1.35F - 0.35F * lesser(soft, 1.5F)), 0.0F);
            const float cut = lesser(
                fall * force / (1 + force) + slump_share * lesser(soft, 1.0F) * too_steep, 0.8F * fall);

            const float sides = (h[i - 1] + h[i + 1]) + (h[i - stride] + h[i + stride]);
            const float corners =
                (h[i - stride - 1] + h[i + stride + 1]) + (h[i - stride + 1] + h[i + stride - 1]);
            const float hollow = (sides - 4 * h[i]) * 0.2F + (corners - 4 * h[i]) * 0.05F;
            const float carried = arrival.silt / arrival.water * streams.deposit;
            // Slow water, on a slope far below the talus, spreads its load evenly.
            const float slow =
                saturated(1 - fall * 4 / streams.talus) * saturated(arrival.water * 0.1F - 0.2F);
            const float laid = lesser(carried, 0.5F * arrival.rise) +
                               greater(hollow, 0.0F) * slow * fill_share * streams.deposit;
            const float river = smooth_step(std::sqrt(arrival.water) * streams.per_river);
            const float bed =
                river * clamped(lesser(4 * falls[i], h[i] - streams.sea), 0.0F, streams.river_depth);
            // A stream's bed rises by no more than a part of its fall, or gorges would become dams.
            const float headroom = most_rise * greater(falls[i], 0.0F);
            // A pit fills to a little above its rim, and keeps the water of both passes until it can spill.
            const bool pit = falls[i] <= 0;
            const float spill =
                lesser(0.03F * streams.least_fall, 0.25F * (arrival.rise + falls[i])) - falls[i];
            const float net = chosen(pit, spill, lesser(laid * (1 - river), headroom) - cut - bed * slow);
            out[i] = h[i] + (net + lesser(hollow * creep_share, headroom)) * streams.pace;
            drained[i] = arrival.water + chosen(pit, drained[i] + arrival.water - 2, 0.0F);
            // What slow water drops and picks up again leaves the ground no higher, but loose.
            sediment[i] = greater(sediment[i] + (net + 2 * carried * slow) * streams.pace, 0.0F);
            load[i] = greater(arrival.silt - net, 0.0F);
        });
        std::swap(land_.heights, next_water_);
    }

private:
    struct Arrival {
        float water = 1;  ///< With the rain on the cell itself.
        float silt = 0;
        float rise = 0;  ///< To the highest neighbour.
    };

    struct Inflow {
        const float* heights;
        const float* water;
        const float* silt;
        std::ptrdiff_t stride;

        [[gnu::always_inline]] Arrival operator()(std::ptrdiff_t i) const {
            Arrival arrival;
            for_each_neighbour(
                stride,
                [&](std::ptrdiff_t from, float nearness) {
                    const float down = (heights[i + from] - heights[i]) * nearness;
                    arrival.water += pull(down) * water[i + from];
                    arrival.silt += pull(down) * silt[i + from];
                    arrival.rise = greater(arrival.rise, down);
                },
                diagonal_nearness);
            return arrival;
        }
    };

    const Area& area() const { return land_.heights.area(); }
    Inflow inflow() const { return {land_.heights.data(), water_.data(), silt_.data(), stride_}; }

    Land& land_;
    Streams streams_;
    Stencil stencil_;
    std::ptrdiff_t stride_;
    Plane load_{area()};  ///< Metres over one cell.
    Plane per_pull_{area()};
    Plane fall_{area()};  ///< To the lowest neighbour, for one cell of distance; negative in a pit.
    Plane water_{area()};
    Plane silt_{area()};
    Plane next_water_{area()};
    Plane next_silt_{area()};
};

}  // namespace

void run_streams(Slices& slices, Land& land, const Plane& patches, const Softness& softness,
                 const Streams& streams, Simd simd) {
    const auto run = std::make_shared<Run>(slices, land, streams, simd);
    if (streams.soaks > 0) {
        run->weigh();
        for (int i = 1; i < streams.soaks; ++i) run->pass_on();
        run->settle_water();
    }
    for (int i = 0; i < streams.rounds; ++i) {
        run->weigh();
        run->pass_on();
        run->shape(patches, softness);
    }
    slices.hold(run);
}

}  // namespace esker
