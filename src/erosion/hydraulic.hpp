// Gullies and fans, from showers of droplets. A lattice refines what the one twice as coarse made, so gullies
// grow long and branch though no droplet runs far.
#pragma once

#include <optional>

#include "erosion/eroded.hpp"
#include "erosion/hydraulic_droplets.hpp"
#include "erosion/rock.hpp"

namespace esker {

struct Hydraulic {
    double strength = 1;
    double deposition = 1;
    double fan_slope = 6;  ///< Degrees.
    std::optional<double> sea_level;
    Rock rock;
    std::uint32_t seed = 0;  ///< The world's.
    int seed_offset = 0;
};

inline constexpr int showers = 4;
/// Each shower's tallies are spread over two more cells.
inline constexpr int shower_reach = droplet_life + 2;
/// Cells beyond an area that are read to erode it.
inline constexpr int hydraulic_reach = showers * shower_reach;
/// Cells along a window that is wide enough for its halo to cost little.
inline constexpr int hydraulic_window = 512;

/// What a coarser lattice made of the ground.
struct CoarseErosion {
    Eroded eroded;
    Plane input;
    double cell = 0;
};

/// The samples of a coarser lattice that `carry_over` reads.
Area carried_support(const Lattice& lattice, double coarse_cell);

/// Coarser erosion on a finer lattice, over which `input` lies. Sediment buries the input's finer detail, and
/// never lifts it above the coarse ground around.
Eroded carry_over(const CoarseErosion& coarse, const Plane& input, double cell, Simd simd);

/// Where the ground comes from, over a lattice's samples and `hydraulic_reach` more on each side.
struct HydraulicSources {
    ReadHeights input;
    /// What coarser lattices made of some of that input. May be left out.
    std::function<Eroded(const Plane& input)> so_far;
};

/// Adds the slices that erode the samples of a lattice. `steps`, if given, counts the steps that droplets
/// took on the lattice.
void erode_with_droplets(Slices& slices, const Hydraulic& settings, const Lattice& lattice,
                         HydraulicSources sources, Eroded& eroded, Simd simd, std::int64_t* steps = nullptr);
/// The most that those slices hold at once.
std::size_t hydraulic_working_bytes(const Area& area);

/// The same at once, from an input that is at hand.
Eroded erode_with_droplets(const Hydraulic& settings, const Lattice& lattice, const Plane& input,
                           decltype(HydraulicSources::so_far) so_far, Simd simd,
                           std::int64_t* steps = nullptr);

}  // namespace esker
