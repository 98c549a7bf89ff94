#include "generate/biome_map.hpp"

#include "base/simd.hpp"
#include "sampling/blur.hpp"

namespace esker {
namespace {

struct Bounds {
    float low, high;

    explicit Bounds(const std::optional<Range>& range)
        : low(static_cast<float>(greater(range.value_or(limits::open).low, -1e30))),
          high(static_cast<float>(lesser(range.value_or(limits::open).high, 1e30))) {}

    /// Positive outside them.
    float excess(float value) const { return greater(low - value, value - high); }
};

bool all_zero(const Plane& plane) {
    return std::all_of(plane.values().begin(), plane.values().end(), [](float value) { return value == 0; });
}

}  // namespace

BiomeMap::BiomeMap(const Climate& climate, std::vector<BiomeSettings> biomes, const FixedLattice& lattice)
    : Stage(static_cast<int>(biomes.size()) + 2, static_cast<int>(biomes.size()) + 10),
      climate_(climate),
      biomes_(std::move(biomes)),
      lattice_(lattice),
      finest_level_(lattice.level_for(climate.border / 10)) {}

void BiomeMap::needs(int level, const Area& area, Needs& needs) const {
    lattice_.input_needs(level, grown(area, blur_reach(border_radius(level))), needs);
}

Plane BiomeMap::classify(const Plane& heights, const Lattice& lattice) const {
    const Simd simd = lattice_.simd();
    const auto field = [&](double size, std::uint32_t salt) {
        return sample_noise({.frequency = 0.5 / size, .octaves = 6}, climate_.seed + salt, lattice, simd);
    };
    const Plane warmth = field(climate_.temperature_size, 0x7E39);
    const Plane wetness = field(climate_.moisture_size, 0x3015);
    const auto f = [](double value) { return static_cast<float>(value); };
    const auto fallback = std::find_if(biomes_.begin(), biomes_.end(),
                                       [](const BiomeSettings& one) { return one.name == fallback_biome; });
    Plane chosen_biomes{lattice.area, static_cast<float>(fallback - biomes_.begin())};
    // From last to first, so that the first match is what remains.
    for (int index = count() - 1; index >= 0; --index) {
        const BiomeSettings& biome = biomes_[index];
        for_each_lane(
            simd, heights.size(),
            [out = chosen_biomes.data(), h = heights.data(), warm = warmth.data(), wet = wetness.data(),
             own = f(index), temperatures = Bounds{biome.temperature}, moistures = Bounds{biome.moisture},
             altitudes = Bounds{biome.height}, sea = f(climate_.sea), mild = f(climate_.temperature),
             swing = f(climate_.temperature_swing), cooling = f(climate_.cooling / 1000),
             damp = f(climate_.moisture), range = f(climate_.moisture_swing)](std::ptrdiff_t i) {
                const float above = h[i] - sea;
                const float temperature = mild + swing * warm[i] - cooling * greater(above, 0.0F);
                const float misfit = greater(greater(temperatures.excess(temperature),
                                                     moistures.excess(saturated(damp + range * wet[i]))),
                                             altitudes.excess(above));
                out[i] = chosen(misfit <= 0, own, out[i]);
            });
    }
    return chosen_biomes;
}

Result<Planes> BiomeMap::compute(int level, const Area& area, const Tiles& tiles) const {
    const Simd simd = lattice_.simd();
    const Area wide = grown(area, blur_reach(border_radius(level)));
    const Plane indices = classify(lattice_.input(level, wide, tiles), lattice_.lattice(level, wide));
    Planes planes;
    Plane scales{area, 1};
    Plane roughnesses{area, 0};
    Plane inside{wide};
    for (int index = 0; index < count(); ++index) {
        for_each_lane(simd, inside.size(),
                      [out = inside.data(), in = indices.data(),
                       own = static_cast<float>(index)](std::ptrdiff_t i) { out[i] = in[i] == own ? 1 : 0; });
        const Plane& shares = planes.emplace_back(
            all_zero(inside) ? Plane{area, 0} : blurred(inside, border_radius(level), simd));
        for_each_lane(simd, shares.size(),
                      [share = shares.data(), scale = scales.data(), rough = roughnesses.data(),
                       more = static_cast<float>(biomes_[index].height_scale - 1),
                       bumps = static_cast<float>(biomes_[index].roughness)](std::ptrdiff_t i) {
                          scale[i] += share[i] * more;
                          rough[i] += share[i] * bumps;
                      });
    }
    planes.push_back(std::move(scales));
    planes.push_back(std::move(roughnesses));
    return planes;
}

void BiomeMap::lattice_needs(int level, const Lattice& lattice, Needs& needs) const {
    needs.push_back({this, own_level(level), support_of(lattice, cell(level), Filter::cubic)});
}

Plane BiomeMap::sample(int plane, const Work& work) const {
    // Shares must stay from 0 to 1, and what shapes the ground must leave no creases.
    const bool is_share = plane < count();
    const Filter filter = is_share ? Filter::linear : Filter::cubic;
    const Plane coarse = work.tiles.read({this, plane}, own_level(work.level),
                                         support_of(work.lattice, cell(work.level), filter));
    if (is_share && all_zero(coarse)) return {};
    return resample(coarse, cell(work.level), work.lattice, filter, work.simd);
}

Plane BiomeMap::strongest(const Work& work) const {
    Plane indices{work.area(), 0};
    Plane greatest{work.area(), 0};
    for (int index = 0; index < count(); ++index) {
        const Plane shares = sample(index, work);
        if (!shares) continue;
        for_each_lane(work.simd, shares.size(),
                      [share = shares.data(), out = indices.data(), most = greatest.data(),
                       own = static_cast<float>(index)](std::ptrdiff_t i) {
                          out[i] = chosen(share[i] > most[i], own, out[i]);
                          most[i] = greater(most[i], share[i]);
                      });
    }
    return indices;
}

}  // namespace esker
