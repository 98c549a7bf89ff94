// Lattice noise with the values of FastNoise Lite 1.1.1, called with double coordinates.
#pragma once

#include <optional>

#include "base/lattice.hpp"
#include "base/plane.hpp"
#include "esker/host.hpp"

namespace esker {

inline constexpr int max_octaves = 24;

/// Bends the coordinates before the noise is taken.
struct Warp {
    enum class Type { opensimplex2, opensimplex2_reduced, basic_grid };
    enum class Fractal { none, progressive, independent };

    Type type = Type::opensimplex2;
    Fractal fractal = Fractal::progressive;
    double amplitude = 100;  ///< Metres.
    double frequency = 0.002;
    int octaves = 1;
    double lacunarity = 2;
    double gain = 0.5;
    int seed_offset = 0;  ///< Added to the seed of the noise.
};

/// Real settings other than `offset` are rounded to float32 before use, as FastNoise Lite holds them.
struct Noise {
    enum class Type { opensimplex2, opensimplex2s, perlin, value, value_cubic, cellular };
    enum class Fractal { none, fbm, ridged, ping_pong };
    enum class Distance { euclidean, euclidean_sq, manhattan, hybrid };
    enum class CellResult {
        cell_value,
        distance,
        distance2,
        distance2_add,
        distance2_sub,
        distance2_mul,
        distance2_div
    };

    Type type = Type::opensimplex2;
    Fractal fractal = Fractal::fbm;
    double frequency = 0.002;  ///< Per metre.
    int octaves = 5;
    double lacunarity = 2;
    double gain = 0.5;
    double weighted_strength = 0;
    double ping_pong_strength = 2;
    Distance cellular_distance = Distance::euclidean_sq;
    CellResult cellular_return = CellResult::distance;
    double cellular_jitter = 1;
    Point offset;  ///< Metres added to each position, before the warp.
    int seed_offset = 0;
    std::optional<Warp> warp;
};

/// The 32 bits that a world's seed gives the noise: itself if it fits, else a hash of it.
std::uint32_t noise_seed(std::int64_t world_seed);

/// The noise, about -1 to 1, at every sample of a lattice.
Plane sample_noise(const Noise& noise, std::uint32_t seed, const Lattice& lattice, Simd simd);

}  // namespace esker
