#include <cmath>

#include "support/worlds.hpp"

namespace esker::test {
namespace {

/// The height at a point of the ramp, after one more step.
float after(const std::string& step, double x, double z = 0) {
    return world_on(ramp(), "[[height]]\n" + step).height(x, z).value();
}

/// The value of a mask on a grid.
float mask_on(const Grid& grid, const std::string& mask, double x, double z = 0) {
    const World masked = world_on(grid, "[[height]]\nstep = 'constant'\nvalue = 1\nmask = { " + mask + " }");
    return masked.height(x, z).value() - world_on(grid).height(x, z).value();
}

TEST(Steps, BlendModes) {
    const std::pair<std::string, float> cases[] = {
        {"add", 13}, {"multiply", 30}, {"min", 3}, {"max", 10}, {"replace", 3}};
    for (const auto& [blend, height] : cases)
        EXPECT_EQ(after("step = 'constant'\nvalue = 3\nblend = '" + blend + "'", 10), height);
}

TEST(Steps, ACurvePassesThroughItsPointsWithoutOvershooting) {
    const std::string curve = "step = 'curve'\npoints = [[-20, 0], [0, 1], [10, 50], [40, 50]]\n";
    const Patch line = must(world_on(ramp(), "[[height]]\n" + curve).read({-20, 0, 61, 1}));
    EXPECT_TRUE(std::is_sorted(line.heights.begin(), line.heights.end()));
    EXPECT_EQ(line.heights[20], 1);
    EXPECT_EQ(line.heights[45], 50);
    EXPECT_FLOAT_EQ(after(curve, -40), -1);
    EXPECT_FLOAT_EQ(after(curve + "smooth = false", 2), 10.8F);
}

TEST(Steps, Terraces) {
    EXPECT_EQ(after("step = 'terrace'\ninterval = 10\nsharpness = 1", 24), 20);
    EXPECT_EQ(after("step = 'terrace'\ninterval = 10\nsharpness = 1\noffset = 1", -27), -29);
    EXPECT_EQ(after("step = 'terrace'\nsharpness = 0", 24), 24);
}

TEST(Steps, AnIslandKeepsItsMiddleAndIsFloorAlongTheWholeEdge) {
    const World world = world_of(
        "world = { size = 200, origin = [500, 0], sea_level = 5 }\n"
        "height = [{ step = 'constant', value = 80 }, { step = 'island', roughness = 1 }]");
    EXPECT_EQ(world.height(500, 0), 80);
    for (int i = -100; i <= 100; i += 5) {
        EXPECT_EQ(world.height(500 + i, 100), -25);
        EXPECT_EQ(world.height(400, i), -25);
    }
}

TEST(Steps, HeightsStayFiniteWhateverTheRecipe) {
    std::string recipe =
        "[[height]]\namplitude = 1e6\ngain = 2\noctaves = 24\nlacunarity = 16\nfrequency = 1000\n";
    for (int i = 0; i < 20; ++i) recipe += "[[height]]\nstep = 'constant'\nvalue = 1e6\nblend = 'multiply'\n";
    for (const float height : must(world_of(recipe).read({0, 0, 20, 20})).heights)
        ASSERT_LE(std::abs(height), 1e6);
}

TEST(Masks, BandsFallLinearlyOutsideTheirRange) {
    EXPECT_EQ(mask_on(ramp(), "height = [0, 20], height_edge = 8", 20), 1);
    EXPECT_EQ(mask_on(ramp(), "height = [0, 20], height_edge = 8", 22), 0.75);
    EXPECT_EQ(mask_on(ramp(), "height = [0, inf], height_edge = 0", -1), 0);
    EXPECT_NEAR(mask_on(ramp(), "height = [0, 20]", 21), 1 - 1 / (0.03 * 128), 1e-5);
    EXPECT_NEAR(mask_on(ramp(), "slope = [0, 43]", 0), 0.6, 1e-5);
    EXPECT_NEAR(mask_on(ramp(), "slope = [0, 43], relative_height = [0.515, 1]", 0), 0.3, 1e-4);
    const Grid dome = grid_of([](double x, double z) { return -0.05 * (x * x + z * z); });
    EXPECT_EQ(mask_on(dome, "curvature = [0.05, inf]", 0), 1);
    EXPECT_EQ(mask_on(dome, "curvature = [-inf, 0]", 0), 0);
}

TEST(Masks, Shapes) {
    EXPECT_EQ(mask_on(ramp(), "circle = { centre = [10, 0], radius = 5 }, edge = 4", 10, 6), 0.75);
    EXPECT_EQ(mask_on(ramp(), "circle = { radius = 5 }, invert = true", 0), 0);
    EXPECT_EQ(mask_on(ramp(), "rectangle = { size = [60, 4], angle = 45 }, edge = 0", 15, 15), 1);
    EXPECT_EQ(mask_on(ramp(), "rectangle = { size = [60, 4], angle = 45 }, edge = 0", 15, -15), 0);
    EXPECT_EQ(mask_on(ramp(), "polygon = [[0, 0], [40, 0], [0, 40]], edge = 10", 8, -5), 0.5);
}

TEST(Masks, NoisePassesWhereTheSameNoiseIsInRange) {
    const Patch noise = must(world_of("height = [{ frequency = 0.05 }]").read({0, 0, 40, 40}));
    const Patch mask = must(
        world_of("height = [{ step = 'constant', value = 1, mask.noise = { frequency = 0.05, edge = 0 } }]")
            .read({0, 0, 40, 40}));
    for (std::size_t i = 0; i < noise.heights.size(); ++i)
        ASSERT_EQ(mask.heights[i], noise.heights[i] >= 0 ? 1 : 0);
}

TEST(Masks, AnImageCoversAFiniteWorldNorthUp) {
    const float pixels[] = {1, 0, 0, 0};
    for (const int north : {-1, 1}) {
        const World world =
            world_of(std::string{"world = { size = 100, north = '"} + (north < 0 ? "-z" : "+z") +
                         "' }\nheight = [{ step = 'constant', value = 8, mask.image = 'a.png' }]",
                     host_with(must(Grid::from_heights(2, 2, 1, pixels))));
        EXPECT_EQ(world.height(-50, 50 * north), 8);
        EXPECT_EQ(world.height(-50, -50 * north), 0);
        EXPECT_EQ(world.height(0, 0), 2);
    }
}

TEST(FileStep, GivesTheWorldItsSizeAndSpacingAndItsSamplesUnchanged) {
    const std::vector<float> heights{1.1F, 2.2F, 3.3F, 4.4F, 5.5F, 6.6F};
    const World world = must(World::create(must(Grid::from_heights(3, 2, 30.87, heights))));
    EXPECT_EQ(world.info().spacing, 30.87);
    EXPECT_EQ(must(world.read(world.info().bounds.value())).heights, heights);
    EXPECT_EQ(world.info().height_range, (Range{1.1F, 6.6F}));
}

TEST(FileStep, ResamplesSmoothlyOntoAFinerSpacing) {
    const auto bowl = [](double x, double z) { return 0.01 * x * x + 0.02 * z * z; };
    const World world = world_on(grid_of(bowl, 10, 10), "[world]\nspacing = 0.5");
    EXPECT_EQ(world.info().bounds, (Area{-200, -200, 401, 401}));
    for (int i = -80; i < 80; i += 3) EXPECT_NEAR(world.height(i, i * 0.5).value(), bowl(i, i * 0.5), 1e-4);
}

TEST(FileStep, AStampLeavesTheRestOfAnEndlessWorldAlone) {
    const World world =
        world_on(ramp(), "outside = 'nothing'\ncentre = [1000, 0]\nsize = 32\nscale = 2\noffset = 1");
    EXPECT_FALSE(world.info().bounds);
    EXPECT_EQ(world.height(1016, 0), 129);
    EXPECT_EQ(world.height(1017, 0), 0);
}

}  // namespace
}  // namespace esker::test
