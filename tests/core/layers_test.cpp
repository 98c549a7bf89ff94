#include <cmath>

#include "base/maths.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

/// The default layers' weights on a plane that rises at an angle through a height, in a range of 0 to 100 m.
Weights default_weights(double height, double degrees) {
    const Grid plane = grid_of([=](double x, double) { return height + x * tangent_of_degrees(degrees); }, 4);
    return world_on(plane, "[world]\nheight_range = [0, 100]").weights(0, 0).value();
}

void expect_shares(const Weights& weights, std::vector<double> claims) {
    double sum = 0;
    for (const double claim : claims) sum += claim;
    claims.resize(max_layers);
    for (int i = 0; i < max_layers; ++i)
        EXPECT_NEAR(weights[i], claims[i] / sum, 1.01 / 255) << "layer " << i;
}

TEST(Layers, TheDefaultsFollowRelativeHeightAndSlope) {
    expect_shares(default_weights(30, 10), {1});
    expect_shares(default_weights(30, 22), {1, 0.7});
    expect_shares(default_weights(30, 27), {0.6, 0.7});
    expect_shares(default_weights(30, 33), {0, 0.7, 0.6});
    expect_shares(default_weights(30, 60), {0, 0, 1});
    expect_shares(default_weights(74, 37), {0, 0.7, 1, 2.0 / 3});
    expect_shares(default_weights(67, 0), {1});            // No rule claims it.
    expect_shares(default_weights(500, 0), {0, 0, 0, 1});  // Clamped to the range.
}

TEST(Layers, TheDefaultsPutSnowOnMountainsAlone) {
    const auto snow_on_top = [](double foot, double top, const std::string& settings = "") {
        const Grid cliff = grid_of([=](double x, double) { return x < -2 ? foot : top; }, 4);
        return world_on(cliff, settings).weights(2, 0).value()[3];
    };
    EXPECT_EQ(snow_on_top(0, 20), 0);
    EXPECT_EQ(snow_on_top(2000, 2300), 0);
    EXPECT_EQ(snow_on_top(0, 400), 1);
    EXPECT_EQ(snow_on_top(-3000, 20, "[world]\nsea_level = 0"), 0);
    EXPECT_EQ(snow_on_top(-3000, 900, "[world]\nsea_level = 0"), 1);
    EXPECT_EQ(snow_on_top(0, 20, "[world]\nheight_range = [0, 20]"), 1);
    EXPECT_EQ(snow_on_top(0, 20, "[[layer]]\n[[layer]]\n[[layer]]\n[[layer]]\nrelative_height = [0.75, 1]"),
              1);
}

TEST(Layers, TheStrongestRuleOfALayerCountsOverABackground) {
    const World world = world_on(ramp(),
                                 "[[layer]]\n[[layer]]\n[[layer.rule]]\nheight = [0, 20]\nweight = 0.25\n"
                                 "[[layer.rule]]\nheight = [10, 30]\nweight = 0.5\n");
    expect_shares(world.weights(-30, 0).value(), {1});
    expect_shares(world.weights(2, 0).value(), {0.75, 0.25});
    expect_shares(world.weights(15, 0).value(), {0.5, 0.5});
}

TEST(Layers, ThirtyTwoSumTo255Everywhere) {
    std::string recipe = "[[height]]\n";
    for (int i = 0; i < 32; ++i)
        recipe += "[[layer]]\nnoise = { frequency = 0.05, seed_offset = " + std::to_string(i) + " }\n";
    const Patch patch = must(world_of(recipe).read({-9, -9, 40, 40}, {.weights = true}));
    for (int i = 0; i < 1600; ++i) {
        int sum = 0;
        for (int layer = 0; layer < 32; ++layer) sum += patch.weights[layer * 1600 + i];
        ASSERT_EQ(sum, 255);
    }
}

TEST(Layers, WeightsHaveTheirOwnSpacing) {
    const std::string layers =
        "[[layer]]\n[[layer]]\nheight = [10.4, 99]\nheight_edge = 0\n[world]\npaint_spacing = ";
    const World fine = world_on(ramp(), layers + "0.25");
    EXPECT_EQ(fine.paint_area({10, 0, 2, 1}), (Area{40, 0, 5, 1}));
    EXPECT_THAT(must(fine.read_paint({40, 0, 4, 1})).weights,
                testing::ElementsAre(255, 255, 0, 0, 0, 0, 255, 255));
    EXPECT_EQ(fine.weights(10.5, 0).value()[1], 1);
    EXPECT_EQ(world_on(ramp(), layers + "8").weights(10, 0).value()[1], 0.25);
}

TEST(Layers, AChunkHasTheWeightsThatQueriesGive) {
    for (const std::string spacing : {"4", "0.3"}) {
        const World world =
            world_of("height = [{ amplitude = 40, frequency = 0.01 }]\nworld.paint_spacing = " + spacing);
        const Patch patch = must(world.read({-20, 3, 40, 1}, {.weights = true}));
        for (int i = 0; i < 160; ++i)
            ASSERT_NEAR(patch.weights[i], world.weights(i % 40 - 20, 3).value()[i / 40] * 255, 1.01);
    }
}

TEST(Layers, AWeightBesideRulesScalesThem) {
    const World world =
        world_on(ramp(), "[[layer]]\n[[layer]]\nweight = 0.5\n[[layer.rule]]\nheight = [0, 20]");
    expect_shares(world.weights(-30, 0).value(), {1});
    expect_shares(world.weights(10, 0).value(), {0.5, 0.5});
}

TEST(Layers, TheHeightRangeLeavesOutWhatIsBeyondTheOutline) {
    const World world = world_of(
        "world.outline.circle = { centre = [1000, 0], radius = 100 }\n"
        "height = [{ step = 'constant', value = 9, mask = { circle = { centre = [1100, 100], radius = 9 }, "
        "edge = 0 } }]");
    EXPECT_EQ(world.info().height_range, (Range{0, 0}));
}

TEST(Layers, AQueryReturnsThePhysicsMaterial) {
    const World world =
        world_on(ramp(),
                 "[[layer]]\nname = 'sand'\n[[layer]]\nname = 'field'\nheight = [0, 99]\ncolor = '#102030'\n"
                 "material = { name = 'loam', friction = 0.8, bounce = 0.1, tags = ['arable'] }");
    const Material& material = *world.surface(20, 0).value().material;
    EXPECT_EQ(material.name, "loam");
    EXPECT_EQ(material.friction, 0.8);
    EXPECT_THAT(material.tags, testing::ElementsAre("arable"));
    EXPECT_EQ(world.surface(-20, 0).value().material->name, "sand");
    EXPECT_EQ(world.info().layers[1].color, (Color{16, 32, 48}));
}

}  // namespace
}  // namespace esker::test
