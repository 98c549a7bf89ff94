#include "base/errors.hpp"
#include "generate/steps/height_step.hpp"

namespace esker {
namespace {

/// Erosion reads far around on the coarsest levels, where tiles with a plane for each biome would fill a
/// small budget. There the map is as quick to make as to interpolate, so the step makes its own.
bool is_cached(const BiomeMap& map, int level) {
    return map.own_level(level) == map.own_level(0);
}

struct Shaping {
    Plane scales;
    Plane roughnesses;
};

Result<Shaping> shaping_at(const BiomeMap& map, const FixedLattice& lattice, const Work& work) {
    if (is_cached(map, work.level))
        return Shaping{map.sample(map.scale_plane(), work), map.sample(map.roughness_plane(), work)};
    const double cell = lattice.cell(work.level);
    const Result<Planes> planes =
        map.compute(work.level, support_of(work.lattice, cell, Filter::cubic), work.tiles);
    ESKER_TRY(planes);
    const auto sample = [&](int plane) {
        return resample((*planes)[plane], cell, work.lattice, Filter::cubic, work.simd);
    };
    return Shaping{sample(map.scale_plane()), sample(map.roughness_plane())};
}

struct BiomesStep : HeightStep {
    Climate climate;
    double roughness_size = 400;
    int seed_offset = 0;

    Form form() override {
        Form form;
        form.add("temperature", climate.temperature, {-273, 1000}, "°C",
                 "The mean, at the height of the sea.");
        form.add("temperature_swing", climate.temperature_swing, {0, 1000}, "°C",
                 "The most that it strays from that.");
        form.add("temperature_size", climate.temperature_size, limits::length, "m",
                 "The width of a warm or a cold region.");
        form.add("cooling", climate.cooling, {-1000, 1000}, "°C per km", "How much colder it is higher up.");
        form.add("moisture", climate.moisture, limits::share, "", "The mean.");
        form.add("moisture_swing", climate.moisture_swing, {0, 2}, "", "The most that it strays from that.");
        form.add("moisture_size", climate.moisture_size, limits::length, "m",
                 "The width of a wet or a dry region.");
        form.add("border", climate.border, {1, 1e5}, "m", "The width over which two biomes blend.");
        form.add("roughness_size", roughness_size, limits::length, "m",
                 "The width of the largest bumps that biomes add.");
        form.add("seed_offset", seed_offset, limits::seed_offset, "", "Gives another climate.");
        return form;
    }

    Result<Operation> build(Builder& builder) const override {
        if (builder.biome_map != nullptr) return bad_input("a recipe may have only one biomes step");
        Climate settings = climate;
        settings.sea = builder.world().sea_level.value_or(0);
        settings.seed = builder.seed() + static_cast<std::uint32_t>(seed_offset);
        const FixedLattice lattice{builder.heights(), builder.layout().spacing, builder.simd()};
        auto owned = std::make_unique<BiomeMap>(settings, builder.recipe().biomes, lattice);
        const BiomeMap* map = builder.biome_map = owned.get();
        builder.add(std::move(owned));

        Operation operation;
        operation.needs = [map, lattice, layout = builder.layout()](int level, const Area& area,
                                                                    Needs& needs) {
            if (is_cached(*map, level)) return map->lattice_needs(level, layout.lattice(level, area), needs);
            const Area support = support_of(layout.lattice(level, area), lattice.cell(level), Filter::cubic);
            map->needs(level, support, needs);
            // The map's scratch comes on top of the chain's.
            const Area read = needs.back().area;
            needs.push_back({nullptr,
                             level,
                             {0, 0, read.columns, read.rows * (1 + ceil_div(map->working_planes(), 10))}});
        };
        const Noise bumps{.frequency = 0.5 / roughness_size, .octaves = 4, .gain = 0.45};
        operation.run = [=](const Work& work, const Plane& heights) -> Result<Outcome> {
            const Result<Shaping> shaping = shaping_at(*map, lattice, work);
            ESKER_TRY(shaping);
            const Plane& scales = shaping->scales;
            const Plane& roughnesses = shaping->roughnesses;
            Plane result = sample_noise(bumps, settings.seed + 0xB10E, work.lattice, work.simd);
            for_each_lane(
                work.simd, result.size(),
                [out = result.data(), h = heights.data(), scale = scales.data(), rough = roughnesses.data(),
                 sea = static_cast<float>(settings.sea)](std::ptrdiff_t i) {
                    out[i] = h[i] + (h[i] - sea) * (scale[i] - 1) + rough[i] * out[i];
                });
            return Outcome{std::move(result)};
        };
        return operation;
    }
};

}  // namespace

StepKind biomes_step() {
    return {"biomes", make_step<BiomesStep>, Blend::replace,
            "Places the biomes by climate, and applies their height scale and roughness."};
}

}  // namespace esker
