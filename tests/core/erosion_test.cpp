#include <cmath>
#include <numeric>

#include "base/area.hpp"
#include "base/hash.hpp"
#include "base/maths.hpp"
#include "erosion/breach.hpp"
#include "support/files.hpp"
#include "support/heights.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

std::string step(const std::string& name, const std::string& keys = "") {
    return "[[height]]\nstep = '" + name + "'\n" + keys + "\n";
}

std::string mountains(double spacing, const std::string& world = "") {
    return "[world]\nheight_range = [0, 1]\nspacing = " + std::to_string(spacing) + "\n" + world +
           "\n[[height]]\nfrequency = 0.0004\noctaves = 8\namplitude = 500\n";
}

double steepest(const World& world, const Area& area) {
    const std::vector<float> slopes = must(world.read(area, {.slopes = true})).slopes;
    return *std::max_element(slopes.begin(), slopes.end());
}

class EachErosion : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Erosion, EachErosion, testing::Values("fluvial", "thermal", "tidal"),
                         [](const auto& test) { return test.param; });

TEST_P(EachErosion, KeepsAFlatAndMakesNoNewExtremeOfARampOrASpike) {
    const HeightAt shapes[] = {[](double, double) { return 7.3; }, [](double x, double) { return 0.9 * x; },
                               [](double x, double z) { return x == 0 && z == 0 ? 1000 : 0; }};
    for (const HeightAt& shape : shapes) {
        for (const double spacing : {1.0, 30.0}) {
            const Grid grid = grid_of(shape, 64, spacing);
            const std::string keys =
                GetParam() == "fluvial" && spacing == 1 ? "scale = 32\nvalleys = 1\nmeander = 1" : "";
            const World world =
                world_on(grid, step(GetParam(), keys) + "[world]\nsea_level = 2\nheight_range = [0, 1]");
            // A ramp's file goes on for one more cell past its edge, on each level.
            const double slack = &shape == &shapes[1] ? 0.9 * spacing * 1.01 : 0;
            for (const float height : heights_of(world)) {
                ASSERT_LE(height, grid.range().high + slack) << spacing;
                ASSERT_GE(height, grid.range().low - (slack > 0 ? 0.9 * 32 : 0) -
                                      0.05 * (grid.range().high - grid.range().low))
                    << spacing;
            }
        }
    }
}

TEST_P(EachErosion, DoesNothingAtNoStrengthOnTheHardestRockOrOutsideItsMask) {
    const std::string land = mountains(8, "sea_level = 0");
    const std::vector<float> input = heights_of(world_of(land));
    const auto change = [&](const std::string& keys) {
        return rms_between(heights_of(world_of(land + step(GetParam(), keys))), input);
    };
    EXPECT_EQ(change("strength = 0"), 0);
    EXPECT_EQ(change("hardness = 1"), 0);
    EXPECT_EQ(change("mask.circle = { centre = [5000, 0] }"), 0);
    EXPECT_GT(change("hardness = 0.2"), change("hardness = 0.9") * 1.1);
}

void expect_no_seams(const std::string& recipe, int places) {
    const World roomy = world_of(recipe);
    const ReadOptions all{.weights = true, .erosion = true, .biomes = true};
    for (int place = 0; place < places; ++place) {
        const std::int64_t reach = roomy.info().bounds ? 800 : place % 2 == 0 ? 999'000'000 : 3000;
        const auto somewhere = [&](int salt) {
            return static_cast<std::int64_t>(mix_bits(place * 2 + salt + 1) % (2 * reach)) - reach;
        };
        const Area window = grown({somewhere(0), somewhere(1), 1, 1}, 80);
        const Patch whole = must(roomy.read(window, all));
        // A new world each time, so that nothing that one part computed can serve the next.
        for (const Area& part : {Area{window.end_x() - 33, window.end_z() - 33, 33, 33},
                                 Area{window.x + 40, window.z + 50, 30, 30}}) {
            const Patch alone =
                must(world_of(recipe, {.memory_bytes = roomy.info().least_memory}).read(part, all));
            for (std::int64_t z = part.z; z < part.end_z(); ++z) {
                for (std::int64_t x = part.x; x < part.end_x(); ++x) {
                    const std::size_t a = alone.index(x, z), w = whole.index(x, z);
                    ASSERT_EQ(std::tie(alone.heights[a], alone.flow[a], alone.sediment[a], alone.wear[a],
                                       alone.weights[a]),
                              std::tie(whole.heights[w], whole.flow[w], whole.sediment[w], whole.wear[w],
                                       whole.weights[w]))
                        << x << "," << z;
                }
            }
        }
    }
}

TEST_P(EachErosion, AWindowEqualsItsPartsComputedAlone) {
    for (const double spacing : {4.0, 11.0}) {
        const std::string keys = GetParam() == "fluvial" ? "scale = 32\nstrata = 30"
                                 : GetParam() == "tidal" ? "width = 300"
                                                         : "";
        expect_no_seams(mountains(spacing, "sea_level = 0") + step(GetParam(), keys), 4);
    }
}

class EachPreset : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Presets, EachPreset,
                         testing::Values("alpine", "continent", "desert", "hills", "island"),
                         [](const auto& test) { return test.param; });

TEST_P(EachPreset, AWindowEqualsItsPartsComputedAlone) {
    expect_no_seams(preset(GetParam()), 2);
}

TEST_P(EachPreset, ACoarseLevelStaysWithinTheDocumentedError) {
    const World world = world_of(preset(GetParam()));
    const Patch fine = must(world.read({-256, -256, 513, 513}));
    for (int level = 1; level <= 6; ++level) {
        const Patch coarse = must(world.read(coarser_within(fine.area, level), {level}));
        std::vector<float> truth;
        for (const Area& one : split(coarse.area, 1, 1))
            truth.push_back(fine.heights[fine.index(one.x << level, one.z << level)]);
        EXPECT_LE(rms_between(coarse.heights, truth), 2 * coarse.spacing) << level;
    }
}

TEST(Fluvial, ACoarseLevelDoesNotComputeAFinerOne) {
    const World world = world_of(mountains(1) + step("fluvial"));
    must(world.read({0, 0, 65, 65}, {.level = 6}));
    EXPECT_LT(world.memory_in_use(), 8U << 20);  // Level 0 of that area is 64 MB.
}

TEST(Fluvial, TheLargeShapesStayWhenOnlyTheSpacingChanges) {
    const auto sampled = [](double spacing, const std::string& steps) {
        const World world = world_of(mountains(spacing) + steps);
        std::vector<float> heights;
        for (int z = 0; z < 800; z += 40) {
            for (int x = 0; x < 800; x += 40) heights.push_back(world.height(x, z).value());
        }
        return heights;
    };
    const std::vector<float> usual = sampled(8, step("fluvial"));
    const double eroded = rms_between(usual, sampled(8, ""));
    for (const double spacing : {3.0, 30.0})
        EXPECT_LT(rms_between(usual, sampled(spacing, step("fluvial"))), 0.35 * eroded) << spacing;
}

TEST(Fluvial, LeavesFewPitsAndRunsItsFlowInTheHollows) {
    const Area area{0, 0, 300, 300};
    const auto pits = [&](const Patch& patch) {
        int count = 0;
        for (const Area& one : split(grown(area, -1), 1, 1)) {
            int higher = 0;
            for (int i = 0; i < 9; ++i)
                higher += patch.heights[patch.index(one.x + i % 3 - 1, one.z + i / 3 - 1)] >
                          patch.heights[patch.index(one.x, one.z)];
            count += higher == 8;
        }
        return count;
    };
    const Patch eroded = must(world_of(mountains(8) + step("fluvial")).read(area, {.erosion = true}));
    EXPECT_LT(pits(eroded) * 10, pits(must(world_of(mountains(8)).read(area))));
    int streams = 0, in_hollows = 0;
    for (std::size_t i = 300; i + 300 < eroded.flow.size(); ++i) {
        const std::vector<float>& h = eroded.heights;
        streams += eroded.flow[i] > 0.5;
        in_hollows += eroded.flow[i] > 0.5 && h[i - 1] + h[i + 1] + h[i - 300] + h[i + 300] > 4 * h[i];
    }
    EXPECT_GT(streams, 200);
    EXPECT_GT(in_hollows, 0.9 * streams);
}

TEST(Fluvial, ByDefaultHillsOfAnySizeOutlastIt) {
    for (const double width : {150, 500, 4000}) {
        const std::string hills =
            "world = { height_range = [0, 1], spacing = " + std::to_string(width / 64) + " }\n" +
            step("noise",
                 "frequency = " + std::to_string(1 / width) + "\namplitude = " + std::to_string(width / 5));
        const std::vector<float> before = heights_of(world_of(hills));
        const std::vector<float> after = heights_of(world_of(hills + step("fluvial")));
        const auto relief = [](const std::vector<float>& all) {
            return *std::max_element(all.begin(), all.end()) - *std::min_element(all.begin(), all.end());
        };
        EXPECT_GT(relief(after), 0.6 * relief(before)) << width;
    }
}

TEST(Fluvial, FadesToNothingWithItsStrength) {
    const std::vector<float> input = heights_of(world_of(mountains(8)));
    EXPECT_LT(rms_between(heights_of(world_of(mountains(8) + step("fluvial", "strength = 0.0001"))), input),
              0.1);
}

TEST(Erosion, WarnsOfStepsInAnOrderThatCannotBeMeant) {
    std::string heard;
    const Host host{.log = [&](LogLevel, std::string_view message) { heard += message; }};
    world_of(mountains(8) + step("thermal") + "[[layer]]\nwear = [1, 9]", host);
    EXPECT_EQ(heard, "");
    world_of(mountains(8) + step("pad", "circle = {}") + step("thermal", "mask.flow = [0.5, 1]"), host);
    EXPECT_THAT(heard, testing::AllOf(testing::HasSubstr("before any erosion"),
                                      testing::HasSubstr("put them after")));
}

TEST(Fluvial, AFileStaysRecognisable) {
    const Grid grid =
        grid_of([](double x, double z) { return 300 * std::sin(x / 400) * std::cos(z / 550); }, 64, 30);
    EXPECT_LT(rms_between(heights_of(world_on(grid, step("fluvial"))), heights_of(world_on(grid))), 25);
}

TEST(Breach, OpensAHollowThroughItsLowestRim) {
    Plane heights{{-20, -20, 41, 41}, 50};
    *heights.at(0, 0) = 10;
    for (int x = 1; x < 5; ++x) *heights.at(x, 0) = 20;
    *heights.at(5, 0) = 5;
    Plane cut;
    Slices slices;
    cut_breaches(slices, heights, {.radius = 6, .width = 1}, cut, Simd::scalar);
    slices.finish();
    for (int x = 0; x < 5; ++x) EXPECT_LE(*cut.at(x, 0), 10 - x);
    EXPECT_EQ(*cut.at(-3, 0), 50);
}

TEST(Thermal, ConservesMassAndSettlesACliffIntoScree) {
    const Grid tower = grid_of([](double x, double z) { return std::hypot(x, z) < 12 ? 15 : 0; });
    const std::vector<float> before = heights_of(world_on(tower));
    const World world = world_on(tower, step("thermal", "hardness_variation = 0"));
    const Patch after = must(world.read({-64, -64, 129, 129}, {.erosion = true}));
    EXPECT_NEAR(std::accumulate(after.heights.begin(), after.heights.end(), 0.0),
                std::accumulate(before.begin(), before.end(), 0.0), 0.01);
    EXPECT_LT(steepest(world, after.area), 34 + 10);
    EXPECT_GT(after.sediment[after.index(14, 0)], 2);
    EXPECT_GT(after.wear[after.index(10, 0)], 2);
    EXPECT_NEAR(world.height(15, 0).value(), world.height(13.86, 5.74).value(),
                0.4);  // Round, not eight-sided.
}

TEST(Thermal, LeavesASlopeBelowTheTalusAlone) {
    const Grid gentle = grid_of([](double x, double) { return x * tangent_of_degrees(30); });
    EXPECT_EQ(heights_of(world_on(gentle, step("thermal"))), heights_of(world_on(gentle)));
}

/// Sea to the west of x = 0.
World coast(double degrees) {
    return world_on(grid_of([=](double x, double) { return x * tangent_of_degrees(degrees); }, 200, 2),
                    step("tidal", "hardness_variation = 0") + "[world]\nsea_level = 0");
}

TEST(Tidal, CutsACliffAndAPlatformIntoASteepCoast) {
    const World world = coast(25);
    EXPECT_NEAR(world.height(8, 0).value(), -1, 2);
    EXPECT_GT(steepest(world, {0, 0, 50, 1}), 60);
    EXPECT_NEAR(world.height(200, 0).value(), 200 * tangent_of_degrees(25), 1e-3);
}

TEST(Tidal, LeavesNoTrenchInTheSeaFloor) {
    for (const double degrees : {5, 9, 12, 16, 25}) {
        const std::vector<float> line = heights_of(coast(degrees), {-100, 0, 95, 1});
        for (std::size_t i = 1; i < line.size(); ++i)
            ASSERT_GT(line[i], line[i - 1] - 0.05) << degrees << " at " << i;
    }
}

TEST(Tidal, LaysABeachAlongAGentleOne) {
    const World world = coast(5);
    EXPECT_NEAR(world.slope(10, 0).value(), 2.5, 0.3);
    EXPECT_GT(must(world.read({5, 0, 1, 1}, {.erosion = true})).sediment[0], 1);
    EXPECT_THAT(error_of(World::create(step("tidal"))), testing::HasSubstr("sea_level"));
}

TEST(Sea, AQueryGivesTheDepth) {
    const World world = world_on(ramp(), "[world]\nsea_level = 5");
    EXPECT_EQ(world.depth(-2.5, 0), 7.5);
    EXPECT_EQ(world.surface(-2.5, 0).value().depth, 7.5);
    EXPECT_EQ(world.depth(6, 0), 0);
    EXPECT_EQ(world_on(ramp()).depth(-50, 0), 0);
}

TEST(Erosion, ItsTracesFeedRules) {
    const World world = world_of(mountains(8) + step("fluvial", "scale = 32") +
                                 "[[layer]]\n[[layer]]\nflow = [0.4, 1]\nflow_edge = 0");
    const Patch patch = must(world.read({0, 0, 60, 60}, {.weights = true, .erosion = true}));
    for (std::size_t i = 0; i < 3600; ++i)
        ASSERT_EQ(patch.weights[3600 + i], patch.flow[i] >= 0.4F ? 255 : 0);
    EXPECT_GT(std::count(patch.weights.begin() + 3600, patch.weights.end(), 255), 10);
}

}  // namespace
}  // namespace esker::test
