// One shower of droplets over ground that holds still meanwhile (after Beyer 2015). No droplet sees another,
// so they fill vector lanes, and what they leave is summed in integers, so their order cannot matter.
#pragma once

#include "base/lattice.hpp"
#include "base/slices.hpp"
#include "esker/host.hpp"

namespace esker {

/// A droplet moves one cell a step, and visits this many.
inline constexpr int droplet_life = 14;
/// A shower drops one droplet in each 2 x 2 cells, so a plain slope gets this many visits to a cell.
inline constexpr float usual_visits = droplet_life / 4.0F;

inline constexpr float no_sea = -2 * max_height;

struct Shower {
    std::uint32_t seed = 0;
    float fan_gradient = 0;  ///< On gentler ground a droplet can hold no load.
    float sea_level = no_sea;
};

/// What the droplets left in a cell: a count of visits, and above it the load that they dropped. The load is
/// in 256ths of what one droplet can hold at most. Even a perfect funnel overflows neither.
using Tally = std::uint32_t;
inline constexpr int visit_bits = 12;
inline constexpr float load_units = 256;

constexpr int visits_of(Tally tally) {
    return static_cast<int>(tally & ((1U << visit_bits) - 1));
}

constexpr int load_of(Tally tally) {
    return static_cast<int>(tally >> visit_bits);
}

/// Holds the scratch for showers over one window.
class Rain {
public:
    explicit Rain(const Area& window);

    /// To be filled first: the tangent of the angle by which unseen roughness turns water aside.
    Plane& swerves() { return swerves_; }

    /// Call it once the last shower has fallen. It adds slices that give right tallies within `area`.
    /// `heights` lies over the window, and is read `droplet_life` cells beyond the area.
    void fall(Slices& slices, const Shower& shower, const Plane& heights, double cell, const Area& area,
              Simd simd);

    const Tally* tallies(std::int64_t x, std::int64_t z) const { return &tallies_[index(x, z)]; }

private:
    std::size_t index(std::int64_t x, std::int64_t z) const {
        return static_cast<std::size_t>((z - window_.z) * window_.columns + (x - window_.x));
    }
    void find_falls(const Shower& shower, const Plane& heights, double cell, const Area& area, Simd simd);
    void run_block(const Shower& shower, const Area& block, const Area& starts, Simd simd);

    Area window_;
    Plane swerves_;
    std::unique_ptr<std::int32_t[]> falls_;  ///< The way down from each cell, as two 16-bit gradients.
    std::unique_ptr<Tally[]> tallies_;
};

}  // namespace esker
