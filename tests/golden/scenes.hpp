// Worlds that between them use every setting, and the hashes that they must have on every platform.
#pragma once

#include <vector>

#include "base/hash.hpp"
#include "edits.hpp"
#include "esker/world.hpp"

namespace esker::golden {

struct Scene {
    std::string_view name;
    std::string_view recipe;  ///< Empty for the preset of that name.
    Area area;
    std::uint64_t hash;
    Status (*edit)(World& world) = nullptr;
};

/// Stands in for every file that a scene names: a bumpy bowl, with a patch of voids if holes are asked for.
inline Result<Grid> made_up_grid(const std::string& /*path*/, const ImportSettings& settings) {
    const bool holes = settings.voids == ImportSettings::Voids::holes;
    return Grid::from_rows(
        {70, 45, 7.5, holes}, [&](int z, std::span<float> heights, std::span<float> voids) {
            for (int x = 0; x < 70; ++x) {
                const auto bump = static_cast<int>(mix_bits(z * 70 + x) % 64);
                heights[x] = static_cast<float>((x - 30) * (x - 30) + (z - 20) * (z - 20) + bump) /
                             (settings.mask ? 2048.F : 16.F);
                if (holes) voids[x] = x > 30 && x < 36 && z > 18 && z < 22 ? 1 : 0;
            }
            return Status{};
        });
}

inline const Scene scenes[] = {
    {"noise types",
     R"(
        height = [
            { type = "opensimplex2", frequency = 0.01, octaves = 6 },
            { type = "opensimplex2s", fractal = "ridged", frequency = 0.013, weighted_strength = 0.5 },
            { type = "perlin", fractal = "ping_pong", frequency = 0.02, ping_pong_strength = 2.5, amplitude = 9 },
            { type = "value", frequency = 0.03, lacunarity = 2.3, gain = 0.4, offset = [0.3, -77], amplitude = 9 },
            { type = "value_cubic", fractal = "none", frequency = 0.05, seed_offset = -5, amplitude = 9 },
            { type = "cellular", frequency = 0.02, octaves = 3, amplitude = 9 },
        ])",
     {-70, -50, 150, 100},
     0x94a0063d4999ce48},
    {"cells and warps",
     R"(
        world = { seed = -9007199254740993, spacing = 0.3 }
        height = [
            { type = "cellular", frequency = 0.1, octaves = 2, cellular_distance = "manhattan", cellular_return = "cell_value" },
            { type = "cellular", frequency = 0.1, octaves = 1, cellular_distance = "hybrid", cellular_return = "distance2_div" },
            { type = "cellular", octaves = 2, cellular_distance = "euclidean", cellular_return = "distance2_sub", warp = {} },
            { frequency = 0.03, warp = { amplitude = 40, frequency = 0.02, octaves = 3 } },
            { type = "perlin", warp = { type = "basic_grid", fractal = "independent", frequency = 0.05, octaves = 2 } },
            { type = "value", warp = { type = "opensimplex2_reduced", frequency = 0.04 } },
        ])",
     {999'999'800, -999'999'900, 120, 90},
     0x1f7fbd6dce7967d3},
    {"steps and masks",
     R"(
        world = { spacing = 4, paint_spacing = 1.5, size = [700, 500], outline = { polygon = [[-340, -240], [330, -200], [90, 10], [300, 240], [-300, 200]] } }
        height = [
            { amplitude = 120, frequency = 0.004 },
            { step = "constant", value = 1.3, blend = "multiply", mask = { slope = [10, 30], relative_height = [0.3, 1] } },
            { step = "terrace", interval = 12, mask = { noise = { frequency = 0.01 }, curvature = [-0.02, 0.02] } },
            { step = "curve", points = [[-100, -20], [0, 0], [30, 10], [120, 200]] },
            { step = "constant", value = 40, blend = "min", mask = { rectangle = { size = [200, 90], angle = 25 } } },
            { step = "constant", value = 5, blend = "max", mask = { circle = { radius = 150 }, invert = true } },
            { step = "island", mask = { image = "mask.png", height = [-10, 500] } },
        ]
        layer = [{}, { slope = [20, 90] }, { rule = [{ height = [30, 60] }, { curvature = [0.05, inf], weight = 3 }] }])",
     {-90, -70, 180, 140},
     0xb95967dd1713f96b},
    {"files",
     R"(
        world = { spacing = 2, paint_spacing = 5, north = "+z" }
        height = [
            { step = "file", path = "a.tif", voids = "holes", scale = 1.5, offset = -20 },
            { step = "file", path = "b.tif", outside = "nothing", centre = [40.5, 9], size = [60, 70], resample = "linear" },
        ])",
     {-140, -60, 200, 150},
     0x6e5e8e9de25766e3},
    {"erosion",
     R"(
        world = { spacing = 3, sea_level = 10, height_range = [0, 300] }
        height = [
            { amplitude = 200, frequency = 0.0015, octaves = 7 },
            { step = "biomes", border = 60, temperature_size = 300, moisture_size = 200 },
            { step = "fluvial", scale = 16, strata = 20 },
            { step = "hydraulic" },
            { step = "thermal", distance = 40, mask = { wear = [1, inf] } },
            { step = "tidal", width = 25 },
            { step = "pad", circle = { centre = [40, 0], radius = 20 }, layer = "dirt" },
            { step = "road", points = [[40, 0], [-60, 50], [-100, -70]], layer = "path" },
        ])",
     {-50, -40, 100, 80},
     0xf75c5e4784a42b65},
    {"scatter",
     R"(
        world = { sea_level = -20, height_range = [-50, 50] }
        height = [{ frequency = 0.01 }]
        scatter = [
            { name = "pine", density = 3, min_spacing = 4, slope = [0, 35], layer = "grass", trunk = {} },
            { name = "rock", sampler = "grid", density = 2, spacing_from_others = 2, lean = 0.7 },
        ])",
     {-999'999'000, 999'998'000, 120, 100},
     0xb758bec806e95868},
    {"edits",
     R"(
        world = { spacing = 1.5, paint_spacing = 1, height_range = [-30, 30], bedrock_depth = 5 }
        height = [{ frequency = 0.01, amplitude = 30 }]
        layer = [{}, { slope = [35, 90] }, { dug_depth = [1, inf] }, { name = "path" }]
        scatter = [{ name = "pine", density = 3, slope = [0, 35], lean = 0.5, trunk = {} }])",
     {-50, -40, 100, 80},
     0x21b30255d45ecbdf,
     edit_in_every_way},
    {"alpine", {}, {200'000'000, -70, 60, 60}, 0xdb25255847a466f6},
    {"continent", {}, {-30, -30, 60, 60}, 0x0757f4855ec480dd},
    {"desert", {}, {300, 100, 60, 60}, 0xdfa0c5296a12ca12},
    {"hills", {}, {-40, 5000, 100, 80}, 0x096c2fb3577c411e},
    {"island", {}, {-700, -300, 200, 60}, 0x2a7bc674078f6dcd},
};

}  // namespace esker::golden
