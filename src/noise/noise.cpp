#include "noise/noise.hpp"

#include "base/hash.hpp"
#include "noise/fractal.hpp"

namespace esker {
namespace {

using noise::Cells;

Cells cells_of(Noise::Type type) {
    if (type == Noise::Type::opensimplex2 || type == Noise::Type::opensimplex2s) return Cells::skewed;
    return type == Noise::Type::cellular ? Cells::centred : Cells::square;
}

/// The weight of the first of some octaves whose weights sum to 1.
float first_weight(int octaves, double gain) {
    const float ratio = std::abs(static_cast<float>(gain));
    float total = 1;
    float weight = ratio;
    for (int i = 1; i < octaves; ++i, weight *= ratio) total += weight;
    return 1 / total;
}

}  // namespace

std::uint32_t noise_seed(std::int64_t world_seed) {
    const bool fits = world_seed >= INT32_MIN && world_seed <= std::int64_t{UINT32_MAX};
    const auto bits = static_cast<std::uint64_t>(world_seed);
    return static_cast<std::uint32_t>(fits ? bits : mix_bits(bits));
}

Plane sample_noise(const Noise& noise, std::uint32_t seed, const Lattice& lattice, Simd simd) {
    seed += static_cast<std::uint32_t>(noise.seed_offset);
    noise::Octaves octaves;
    const int count = noise.fractal == Noise::Fractal::none ? 1 : noise.octaves;
    octaves.first_weight = first_weight(count, noise.gain);
    double frequency = static_cast<float>(noise.frequency);
    for (int i = 0; i < count; ++i, frequency *= static_cast<float>(noise.lacunarity)) {
        octaves.noise.push_back(
            noise::place_octave(lattice, noise.offset, frequency, cells_of(noise.type), seed + i, simd));
    }

    if (const std::optional<Warp>& warp = noise.warp) {
        // As in FastNoise Lite, a warp's octaves scale it even without a fractal, and its frequencies are
        // floats.
        octaves.first_warp_metres =
            static_cast<float>(warp->amplitude) * first_weight(warp->octaves, warp->gain);
        const Cells cells = warp->type == Warp::Type::basic_grid ? Cells::square : Cells::skewed;
        const std::uint32_t warp_seed = seed + static_cast<std::uint32_t>(warp->seed_offset);
        auto warp_frequency = static_cast<float>(warp->frequency);
        for (int i = 0; i < (warp->fractal == Warp::Fractal::none ? 1 : warp->octaves); ++i) {
            octaves.warp.push_back(
                noise::place_octave(lattice, noise.offset, warp_frequency, cells, warp_seed + i, simd));
            warp_frequency *= static_cast<float>(warp->lacunarity);
        }
    }

    Plane values{lattice.area};
    noise::sum_octaves(noise, octaves, values, simd);
    return values;
}

}  // namespace esker
