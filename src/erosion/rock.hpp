// How well the ground resists erosion, from place to place and from stratum to stratum.
#pragma once

#include "base/lattice.hpp"
#include "base/maths.hpp"
#include "base/plane.hpp"
#include "esker/host.hpp"

namespace esker {

struct Rock {
    double hardness = 0.5;   ///< 0 wears twice as fast as usual, and 1 not at all.
    double variation = 0.4;  ///< How far places and strata stray from that.
    double size = 1200;      ///< Metres across a patch of harder or softer rock.
    double strata = 0;       ///< Metres from one hard bed to the next; 0 for none.
};

/// The rock on one lattice, for use in lanes: `softness(patches[i], heights[i])`.
class Softness {
public:
    Softness(const Rock& rock, double cell);

    /// From -1 to 1. It is the same for all steps of a world.
    static Plane patches(const Rock& rock, std::uint32_t seed, const Lattice& lattice, Simd simd);
    static constexpr int patch_cost = 12;  ///< For `Slices`.

    /// How fast the rock wears: 1 as usual, and 0 not at all.
    float operator()(float patch, float height) const {
        // The patches also tilt and fold the beds.
        const float beds = height * beds_per_metre_ + 1.5F * patch;
        const float phase = beds - std::floor(beds);
        const float hard_bed = smooth_step(2 - 6 * std::abs(phase - 0.5F));
        // Beds show in hard rock, and hardly in soft.
        const float bedded = by_bed_ * saturated(0.4F - 2 * patch);
        return usual_ * greater(1 + by_patch_ * patch + bedded * (0.5F - hard_bed), 0.05F);
    }

private:
    float usual_;
    float by_patch_;
    float by_bed_;
    float beds_per_metre_;
};

}  // namespace esker
