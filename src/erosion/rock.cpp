#include "erosion/rock.hpp"

#include "noise/noise.hpp"

namespace esker {

Softness::Softness(const Rock& rock, double cell)
    : usual_(static_cast<float>(2 * (1 - rock.hardness))),
      by_patch_(static_cast<float>(2 * rock.variation)),
      // Beds thinner than a cell would only be noise.
      by_bed_(static_cast<float>(2.2 * rock.variation * clamped(rock.strata / cell - 1, 0.0, 1.0))),
      beds_per_metre_(rock.strata > cell ? static_cast<float>(1 / rock.strata) : 0) {}

Plane Softness::patches(const Rock& rock, std::uint32_t seed, const Lattice& lattice, Simd simd) {
    const Noise noise{
        .type = Noise::Type::perlin, .frequency = 0.6 / rock.size, .octaves = 3, .lacunarity = 2.3};
    return sample_noise(noise, seed + 0x70C4, lattice, simd);
}

}  // namespace esker
