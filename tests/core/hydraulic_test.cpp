#include "erosion/hydraulic.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "base/simd.hpp"
#include "noise/noise.hpp"
#include "support/heights.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

const std::string broad_mountains =
    "[[height]]\nfrequency = 0.0005\noctaves = 8\ngain = 0.42\namplitude = 330\n";
const std::string rain = "[[height]]\nstep = 'hydraulic'\n";

std::string spaced(double spacing) {
    return "[world]\nspacing = " + std::to_string(spacing) + "\n";
}

/// Every so many samples of a square.
std::vector<float> thinned(const std::vector<float>& heights, int side, int step) {
    std::vector<float> kept;
    for (int z = 0; z < side; z += step) {
        for (int x = 0; x < side; x += step) kept.push_back(heights[z * side + x]);
    }
    return kept;
}

/// How far the deepest sample of a square lies below all its neighbours.
float deepest_pit(const std::vector<float>& heights, int side) {
    float deepest = 0;
    for (int z = 1; z + 1 < side; ++z) {
        for (int x = 1; x + 1 < side; ++x) {
            float rim = max_height;
            for (const int to : {-side - 1, -side, -side + 1, -1, 1, side - 1, side, side + 1})
                rim = std::min(rim, heights[z * side + x + to]);
            deepest = std::max(deepest, rim - heights[z * side + x]);
        }
    }
    return deepest;
}

/// One lattice of 1 m cells, through the kernel alone.
Eroded eroded_by(const Hydraulic& settings, const HeightAt& height, const Area& area) {
    Plane input{grown(area, hydraulic_reach)};
    for (std::int64_t z = input.area().z; z < input.area().end_z(); ++z) {
        for (std::int64_t x = input.area().x; x < input.area().end_x(); ++x) *input.at(x, z) = height(x, z);
    }
    return erode_with_droplets(settings, {area, 1}, input, {}, usable_simd(Simd::avx512));
}

double mean_of(const Plane& plane, const Area& area) {
    const Plane part = plane.cropped(area);
    double sum = 0;
    for (const float value : part.values()) sum += value;
    return sum / part.size();
}

TEST(Hydraulic, DoesNothingWithoutStrengthOrToTheHardestRock) {
    const Area area{-40, 10, 64, 64};
    const std::vector<float> input = heights_of(world_of(broad_mountains), area);
    EXPECT_EQ(heights_of(world_of(broad_mountains + rain + "strength = 0"), area), input);
    EXPECT_EQ(heights_of(world_of(broad_mountains + rain + "hardness = 1"), area), input);
    EXPECT_GT(rms_between(heights_of(world_of(broad_mountains + rain), area), input), 0.5);
}

TEST(Hydraulic, LeavesAFlatAloneAndMakesNoNewMaximum) {
    const HeightAt grounds[] = {[](double, double) { return 12.3; },
                                [](double x, double) { return x; },
                                [](double x, double z) { return x == 0 && z == 0 ? 1000 : 0; },
                                [](double x, double z) { return x == 3 && z == 1 ? 1000 : 0; },
                                [](double x, double z) { return std::hypot(x, z) < 21 ? 50 : 0; },
                                [](double x, double z) { return std::min(50.0, 70 - std::hypot(x, z)); }};
    for (const HeightAt& ground : grounds) {
        for (const double spacing : {1.0, 0.7, 3.0, 30.0}) {
            const Grid grid = grid_of(
                [&](double x, double z) { return ground(std::round(x / spacing), std::round(z / spacing)); },
                64, spacing);
            const Area all{-64, -64, 129, 129};
            const std::vector<float> before = heights_of(world_on(grid), all);
            for (const char* settings : {"", "strength = 10\ndeposition = 10\nhardness = 0\ndetail = 16"}) {
                const std::vector<float> after = heights_of(world_on(grid, rain + settings), all);
                for (const float height : after) ASSERT_TRUE(std::isfinite(height));
                EXPECT_LE(*std::max_element(after.begin(), after.end()),
                          *std::max_element(before.begin(), before.end()))
                    << "ground " << &ground - grounds << ", spacing " << spacing << ", " << settings;
                if (&ground == grounds) EXPECT_EQ(after, before);
            }
        }
    }
}

TEST(Hydraulic, CrowdsOfDropletsDigNoPits) {
    const HeightAt gutter = [](double x, double z) { return 0.8 * std::abs(x - 0.3 * z) + 0.3 * z; };
    const Area all{-48, -48, 97, 97};
    const World world = world_on(grid_of(gutter, 256), rain + "strength = 10\ndeposition = 0");
    EXPECT_LT(deepest_pit(heights_of(world, all), 97), 0.5);

    const HeightAt funnel = [](double x, double z) { return 3 * std::hypot(x, z); };
    const Eroded filled = eroded_by({.strength = 10}, funnel, {-8, -8, 17, 17});
    EXPECT_GT(*filled.change.at(0, 0), 0);
}

TEST(Hydraulic, CutsASlopeAndLaysFansAtItsFoot) {
    const HeightAt scarp = [](double x, double) { return std::max(0.7 * x, 0.02 * x); };
    const Eroded eroded = eroded_by({}, scarp, {-40, 0, 100, 128});
    const Area slope{20, 0, 40, 128}, foot{-2, 0, 3, 128}, plain{-40, 0, 10, 128};
    EXPECT_LT(mean_of(eroded.change, slope), -0.05);
    EXPECT_LT(mean_of(eroded.sediment, slope), 0.005);
    EXPECT_GT(mean_of(eroded.sediment, foot), 0.05);
    EXPECT_NEAR(mean_of(eroded.change, foot), mean_of(eroded.sediment, foot), 0.02);
    EXPECT_EQ(mean_of(eroded.change, plain), 0);
}

TEST(Hydraulic, FlowGathersInAValley) {
    const Eroded eroded =
        eroded_by({}, [](double x, double z) { return 0.5 * std::abs(x) + 0.3 * z; }, {-40, 0, 80, 64});
    EXPECT_GT(mean_of(eroded.flow, {0, 0, 1, 64}), mean_of(eroded.flow, {20, 0, 20, 64}) + 0.05);
}

TEST(Hydraulic, DropletsEndInTheSea) {
    const Eroded eroded =
        eroded_by({.sea_level = 0}, [](double x, double) { return 0.6 * x; }, {-40, 0, 80, 64});
    for (int z = 0; z < 64; ++z) {
        for (int x = -40; x < -8; ++x) ASSERT_EQ(*eroded.change.at(x, z), 0);
        for (int x = 0; x < 40; ++x) ASSERT_GE(0.6 * x + *eroded.change.at(x, z), -0.05);
    }
    EXPECT_GT(mean_of(eroded.sediment, {-2, 0, 2, 64}), 0.02);
}

TEST(Hydraulic, TheKernelGivesTheSameBitsInAnyWindowOnAnyPath) {
    const Noise noise{.frequency = 0.01, .gain = 0.4};
    const auto erode = [&](const Area& area, Simd simd) {
        Plane input = sample_noise(noise, 7, {grown(area, hydraulic_reach), 1}, usable_simd(simd));
        for (float& height : input.values()) height *= 40;
        return erode_with_droplets({.strength = 3, .sea_level = -20}, {area, 1}, input, {},
                                   usable_simd(simd));
    };
    for (std::uint64_t place = 0; place < 6; ++place) {
        const auto far = [](std::uint64_t key) {
            return std::int64_t(mix_bits(key) % 2'000'000'000) - max_index;
        };
        const Area all{far(place), far(place + 99), 120, 90};
        const Eroded whole = erode(all, Simd::avx512);
        int path = 0;
        for (const Area& part : split(all, 41, 45)) {
            const Eroded alone = erode(part, static_cast<Simd>(path++ % 4));
            for (const auto plane : {&Eroded::change, &Eroded::flow, &Eroded::sediment}) {
                const Plane expected = (whole.*plane).cropped(part);
                ASSERT_EQ(
                    std::memcmp((alone.*plane).data(), expected.data(), expected.size() * sizeof(float)), 0);
            }
        }
    }
}

TEST(Hydraulic, ALargeWindowEqualsChunksComputedAloneInTheLeastMemory) {
    const std::string layers =
        "[[layer]]\nname = 'a'\n[[layer]]\nname = 'b'\nflow = [0.3, 1]\n"
        "[[layer]]\nname = 'c'\nsediment = [0.5, inf]\n";
    const std::pair<double, Area> cases[] = {{1, {-100, -70, 200, 130}},
                                             {0.3, {-999'999'000, 987'654'321, 200, 130}},
                                             {5, {123'456'789, -55'555, 200, 130}},
                                             {30, {-7'000, 999'999'000, 200, 130}}};
    for (const auto& [spacing, all] : cases) {
        const std::string recipe =
            // NOLINTNEXTLINE(*-string-concatenation)
            spaced(spacing) + "height_range = [-300, 300]\n" + broad_mountains + rain + layers;
        const World world = world_of(recipe);
        const Patch whole = must(world.read(all, {.weights = true}));
        for (const Area& part : split(all, 100, 65)) {
            const World small = world_of(recipe, {.memory_bytes = world.info().least_memory});
            const Patch alone = must(small.read(part, {.weights = true}));
            for (std::int64_t z = part.z; z < part.end_z(); ++z) {
                for (std::int64_t x = part.x; x < part.end_x(); ++x) {
                    ASSERT_EQ(alone.heights[alone.index(x, z)], whole.heights[whole.index(x, z)]) << spacing;
                    ASSERT_EQ(alone.weights[alone.index(x, z)], whole.weights[whole.index(x, z)]) << spacing;
                }
            }
        }
    }
}

TEST(Hydraulic, CoarseLevelsStayNearLevelZero) {
    const World world = world_of(broad_mountains + rain);
    const std::vector<float> finest = heights_of(world, {-512, -512, 1025, 1025});
    for (int level = 1; level <= 6; ++level) {
        const int side = (1024 >> level) + 1;
        const std::vector<float> coarse =
            heights_of(world, {-512 >> level, -512 >> level, side, side}, level);
        const std::vector<float> exact = thinned(finest, 1025, 1 << level);
        float worst = 0;
        for (std::size_t i = 0; i < exact.size(); ++i)
            worst = std::max(worst, std::abs(coarse[i] - exact[i]));
        EXPECT_LT(rms_between(coarse, exact), 0.3 * (1 << level)) << level;
        EXPECT_LT(worst, 1.5 * (1 << level)) << level;
    }
}

TEST(Hydraulic, TheSameGulliesAppearAtAnySpacing) {
    const auto every_6_m = [](const std::string& recipe, double spacing) {
        const int step = static_cast<int>(6 / spacing);
        return thinned(heights_of(world_of(spaced(spacing) + recipe), {0, 0, 64 * step, 64 * step}),
                       64 * step, step);
    };
    const std::vector<float> usual = every_6_m(broad_mountains + rain, 1);
    const double depth = rms_between(usual, every_6_m(broad_mountains, 1));
    for (const double spacing : {0.5, 1.5, 3.0}) {
        EXPECT_LT(rms_between(every_6_m(broad_mountains + rain, spacing), usual), depth / 3) << spacing;
    }
}

}  // namespace
}  // namespace esker::test
