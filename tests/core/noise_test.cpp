#include "noise/noise.hpp"

#include <algorithm>

#include "base/simd.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

TEST(Noise, MatchesFastNoiseLiteThroughARecipe) {
    std::ifstream table{data_folder() / "noise/fastnoise_lite.csv"};
    if (!table) GTEST_SKIP() << "no reference values in " << data_folder();
    std::string line;
    std::getline(table, line);
    int rows = 0;
    for (; std::getline(table, line); ++rows) {
        std::replace(line.begin(), line.end(), ',', ' ');
        std::string type, fractal, seed, frequency, octaves, lacunarity, gain;
        double x = 0, z = 0, value = 0;
        std::istringstream{line} >> type >> fractal >> seed >> frequency >> octaves >> lacunarity >> gain >>
            x >> z >> value;
        std::ostringstream recipe;
        recipe << "world = { height_range = [0, 1], seed = " << seed
               << " }\nheight = [{ amplitude = 1, type = '" << type << "', fractal = '" << fractal
               << "', frequency = " << frequency << ", octaves = " << octaves
               << ", lacunarity = " << lacunarity << ", gain = " << gain << " }]";
        ASSERT_NEAR(world_of(recipe.str()).height(x, z).value(), value, 2e-4) << line;
    }
    EXPECT_GT(rows, 100);
}

struct Reference {
    const char* settings;
    float values[3];
};

// From FastNoise Lite 1.1.1, with seed 1337 and double coordinates, at the points below.
const Reference references[] = {
    {"weighted_strength = 0.6", {0.305038F, -0.152382F, 0.419698F}},
    {"fractal = 'ridged', weighted_strength = 0.6", {0.066177F, 0.493160F, -0.159054F}},
    {"fractal = 'ping_pong', ping_pong_strength = 3.5", {-0.023492F, 0.046217F, -0.131077F}},
    {"offset = [12.5, -300], seed_offset = 3", {-0.576529F, 0.037852F, -0.630542F}},
    {"type = 'cellular', cellular_jitter = 0.8, cellular_distance = 'euclidean', cellular_return = "
     "'cell_value'",
     {0.232515F, 0.124473F, 0.354473F}},
    {"type = 'cellular', cellular_jitter = 0.8, cellular_distance = 'euclidean_sq', cellular_return = "
     "'distance'",
     {-0.864745F, -0.822787F, -0.910070F}},
    {"type = 'cellular', cellular_jitter = 0.8, cellular_distance = 'manhattan', cellular_return = "
     "'distance2'",
     {-0.146478F, -0.123671F, -0.165633F}},
    {"type = 'cellular', cellular_jitter = 0.8, cellular_distance = 'hybrid', cellular_return = "
     "'distance2_add'",
     {-0.006474F, -0.055038F, -0.159599F}},
    {"type = 'cellular', cellular_jitter = 0.8, cellular_distance = 'euclidean', cellular_return = "
     "'distance2_sub'",
     {-0.677871F, -0.641160F, -0.672592F}},
    {"type = 'cellular', cellular_jitter = 0.8, cellular_distance = 'euclidean_sq', cellular_return = "
     "'distance2_mul'",
     {-0.964434F, -0.932377F, -0.979056F}},
    {"type = 'cellular', cellular_jitter = 0.8, cellular_distance = 'manhattan', cellular_return = "
     "'distance2_div'",
     {-0.404315F, -0.666987F, -0.565320F}},
    {"warp = { type = 'opensimplex2', fractal = 'progressive', octaves = 3 }",
     {0.378679F, 0.472199F, 0.450162F}},
    {"warp = { type = 'opensimplex2', fractal = 'independent', octaves = 3 }",
     {0.383062F, 0.412099F, 0.433196F}},
    {"warp = { type = 'opensimplex2_reduced', fractal = 'progressive', octaves = 3 }",
     {0.475852F, -0.358781F, 0.331957F}},
    {"warp = { type = 'opensimplex2_reduced', fractal = 'independent', octaves = 3 }",
     {-0.475992F, -0.411829F, 0.441360F}},
    {"warp = { type = 'basic_grid', fractal = 'progressive', octaves = 3 }",
     {-0.279286F, 0.278404F, 0.392533F}},
    {"warp = { type = 'basic_grid', fractal = 'independent', octaves = 3 }",
     {-0.496461F, 0.300199F, 0.323781F}},
};

TEST(Noise, OptionsMatchFastNoiseLite) {
    const Point points[] = {{17, -5}, {-4031, 977}, {9'999'001, -7'654'321}};
    for (const Reference& reference : references) {
        const World world =
            world_of(std::string{"height = [{ amplitude = 1, frequency = 0.01, octaves = 3, "} +
                     reference.settings + " }]");
        for (int i = 0; i < 3; ++i) {
            EXPECT_NEAR(world.height(points[i].x, points[i].z).value(), reference.values[i], 2e-4)
                << reference.settings;
        }
    }
}

TEST(Noise, EveryPathAndWindowGivesTheSameBits) {
    for (int trial = 0; trial < 72; ++trial) {
        Noise noise{
            .type = static_cast<Noise::Type>(trial % 6), .frequency = 0.001 * (1 + trial), .octaves = 4};
        if (trial / 6 % 4 != 0)
            noise.warp =
                Warp{.type = static_cast<Warp::Type>(trial / 6 % 4 - 1), .frequency = 0.01, .octaves = 2};
        const Area area{trial * 7919 - 200'000, -trial * 104'729, 45, 70};
        const Plane whole = sample_noise(noise, trial, {area, 0.7}, Simd::scalar);
        for (const Simd cap : {Simd::sse4, Simd::avx2, Simd::avx512}) {
            const Area part = grown(area, -(trial % 9));
            const Plane again = sample_noise(noise, trial, {part, 0.7}, usable_simd(cap));
            ASSERT_EQ(std::memcmp(again.data(), whole.cropped(part).data(), again.size() * 4), 0)
                << trial << simd_path(cap);
        }
    }
}

TEST(Noise, DoesNotDecayFarOut) {
    for (const std::string type :
         {"opensimplex2", "opensimplex2s", "perlin", "value", "value_cubic", "cellular"}) {
        const World world = world_of(
            "world = { seed = 9223372036854775807, spacing = 0.25 }\n"
            "height = [{ frequency = 0.2, type = '" +
            type + "' }]");
        const auto roughness = [&](std::int64_t first) {
            const std::vector<float> line = must(world.read({first, first + 1, 1000, 1})).heights;
            EXPECT_EQ(std::adjacent_find(line.begin(), line.end()), line.end()) << type;
            double sum = 0;
            for (int i = 1; i < 1000; ++i) sum += std::abs(line[i] - line[i - 1]);
            return sum;
        };
        EXPECT_NEAR(roughness(400'000'000) / roughness(100), 1, 0.25) << type;
    }
}

TEST(Noise, AllBitsOfASeedCount) {
    EXPECT_EQ(noise_seed(-5), static_cast<std::uint32_t>(-5));
    EXPECT_NE(noise_seed(7 + (std::int64_t{1} << 32)), noise_seed(7));
}

}  // namespace
}  // namespace esker::test
