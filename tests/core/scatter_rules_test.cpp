// What each key of a scatter rule does.
#include "base/maths.hpp"
#include "support/objects.hpp"

namespace esker::test {
namespace {

constexpr Rect plot_of_land{-150, -150, 150, 150};
constexpr char low_hills[] = "height = [{ frequency = 0.01, amplitude = 30 }]\n";

/// Checks that some keys leave exactly those of a rule's objects that `allowed` accepts.
void expect_filter(const std::string& start, const std::string& keys,
                   const std::function<bool(const World&, const Position&)>& allowed) {
    const std::string rule = start + "\n[[scatter]]\ndensity = 4\n";
    const World world = world_of(rule + "underwater = true");
    const Objects all = must(world.objects(plot_of_land));
    const Objects expected =
        those(all, [&](const Object& object) { return allowed(world, object.position); });
    EXPECT_GT(expected.size(), 20U) << keys;
    EXPECT_LT(expected.size(), all.size()) << keys;
    EXPECT_TRUE(must(world_of(rule + keys).objects(plot_of_land)) == expected) << keys;
}

TEST(ScatterRules, BandsHoldAtTheVeryPointAsQueriesReportIt) {
    const std::string coarse = std::string{low_hills} + "world = { spacing = 6, height_range = [-20, 20] }";
    expect_filter(coarse, "height = [-3, 8]\nslope = [10, 25]", [](const World& world, const Position& at) {
        const Surface ground = world.surface(at.x, at.z).value();
        EXPECT_EQ(ground.height, at.y);
        return ground.height >= -3 && ground.height <= 8 && ground.slope >= 10 && ground.slope <= 25;
    });
    expect_filter(coarse, "relative_height = [0.75, 1]",
                  [](auto&, const Position& at) { return at.y >= 10; });
    expect_filter(coarse, "height = [0, inf]\ninvert = true",
                  [](auto&, const Position& at) { return at.y < 0; });
}

TEST(ScatterRules, NothingStandsInTheSeaUnlessItMay) {
    expect_filter(std::string{low_hills} + "world.sea_level = 2", "",
                  [](auto&, const Position& at) { return at.y >= 2; });
}

TEST(ScatterRules, AreasAndClearingsAreExactAtAnySpacing) {
    const std::string coarse = "world.spacing = 30";
    expect_filter(coarse, "circle = { centre = [10, -20], radius = 70 }",
                  [](auto&, const Position& at) { return std::hypot(at.x - 10, at.z + 20) <= 70; });
    expect_filter(coarse, "polygon = [[0, 0], [100, 0], [0, 100]]",
                  [](auto&, const Position& at) { return at.x >= 0 && at.z >= 0 && at.x + at.z <= 100; });
    expect_filter(coarse, "circle.radius = 40\ninvert = true",
                  [](auto&, const Position& at) { return std::hypot(at.x, at.z) > 40; });
    expect_filter(coarse,
                  "clearing = [{ circle.radius = 25 }, { rectangle = { size = [200, 20], angle = 90 } }]",
                  [](auto&, const Position& at) {
                      return std::hypot(at.x, at.z) > 25 && (std::abs(at.x) > 10 || std::abs(at.z) > 100);
                  });
}

TEST(ScatterRules, SoftEdgesThinInProportion) {
    const std::string rule = "[[scatter]]\ndensity = 400\n";
    const World banded = world_on(ramp(), rule + "height = [-64, 0]\nheight_edge = 20");
    EXPECT_NEAR(density_in(banded, {-20, -60, 0, 60}), 400, 10);
    EXPECT_NEAR(density_in(banded, {10, -60, 20, 60}), 100, 10);
    EXPECT_EQ(density_in(banded, {20, -60, 40, 60}), 0);
    const World cleared = world_of(rule + "clearing.rectangle.size = 200\nclearing_edge = 20");
    EXPECT_NEAR(density_in(cleared, {100, -60, 110, 60}), 100, 10);
}

TEST(ScatterRules, ALayerThinsTowardItsEdge) {
    // The weight of moss falls from 1 at x = 0 to 0 at x = 40.
    const World world = world_on(ramp(),
                                 "[[layer]]\n[[layer]]\nname = 'moss'\nheight = [-64, 0]\nheight_edge = 40\n"
                                 "[[scatter]]\ndensity = 400\nlayer = 'moss'");
    EXPECT_NEAR(density_in(world, {-10, -60, 10, 60}), 400, 10);
    EXPECT_NEAR(density_in(world, {10, -60, 15, 60}), 300, 20);
    EXPECT_NEAR(density_in(world, {15, -60, 20, 60}), 100, 20);
    for (const Object& object : must(world.objects({18, -60, 60, 60})))
        ASSERT_GE(world.weights(object.position.x, object.position.z).value()[1], 0.5);
}

TEST(ScatterRules, NoiseMakesPatchesWhereALayerWithThatMaskLies) {
    const std::string noise = "noise = { frequency = 0.01, octaves = 1, edge = 0 }\n";
    const World world = world_of("[[layer]]\n[[layer]]\n" + noise + "[[scatter]]\ndensity = 4\n" + noise);
    EXPECT_NEAR(density_in(world, plot_of_land), 2, 0.5);
    for (const Object& object : must(world.objects(plot_of_land)))
        ASSERT_GT(world.weights(object.position.x, object.position.z).value()[1], 0);
}

TEST(ScatterRules, NothingStandsOnVoidsOrOutsideTheWorld) {
    const std::string rule = "\n[[scatter]]\ndensity = 30";
    const Objects all = must(world_of("world.spacing = 4" + rule).objects({-70, -70, 70, 70}));
    for (const std::string limit : {"size = [60, 100]", "outline.circle.radius = 50"}) {
        // NOLINTNEXTLINE(performance-inefficient-string-concatenation)
        const World world = world_of("world.spacing = 4\nworld." + limit + rule);
        const auto on_ground = [&](const Object& one) {
            return !!world.height(one.position.x, one.position.z);
        };
        EXPECT_TRUE(must(world.objects({-1e8, -1e8, 1e8, 1e8})) == those(all, on_ground)) << limit;
        EXPECT_TRUE(must(world.chunk_objects({9, 9})).empty());
    }
}

TEST(ScatterRules, NothingStandsOnRoadsOrPads) {
    const std::string rule = "scatter = [{ density = 4 }]";
    const World built = world_of(R"(height = [
        { step = 'pad', circle = { centre = [0, 70], radius = 30 }, clearance = 2 },
        { step = 'road', points = [[-200, 0], [200, 0]], width = 6, clearance = 1 }]
    )" + rule);
    const Objects clear = those(must(world_of(rule).objects(plot_of_land)), [](const Object& object) {
        return std::hypot(object.position.x, object.position.z - 70) > 32 && std::abs(object.position.z) > 4;
    });
    EXPECT_TRUE(must(built.objects(plot_of_land)) == clear);
}

TEST(ScatterRules, TheLaterOfTwoRulesYieldsWhicheverAsksForRoom) {
    const auto objects = [](const std::string& rock, const std::string& pine) {
        return must(world_of("scatter = [{ name = 'rock', density = 0.2" + rock + " }, { name = 'pine'" +
                             pine + " }, { name = 'fern' }]")
                        .objects(plot_of_land));
    };
    const Objects free = objects("", "");
    EXPECT_LT(least_gap(of_rule(free, 0), of_rule(free, 1)), 2);
    const Objects by_rock = objects(", spacing_from_others = 6, others = 'pine'", "");
    EXPECT_TRUE(by_rock == objects("", ", spacing_from_others = 6, others = ['rock']"));
    EXPECT_NEAR(least_gap(of_rule(by_rock, 0), of_rule(by_rock, 1)), 6.25, 0.25);
    EXPECT_TRUE(of_rule(by_rock, 0) == of_rule(free, 0));
    EXPECT_TRUE(of_rule(by_rock, 2) == of_rule(free, 2));
}

TEST(ScatterRules, RulesShareAKind) {
    const World world = world_of("scatter = [{ name = 'pine' }, {}, { name = 'hill.pine', kind = 'pine' }]");
    EXPECT_THAT(world.info().object_kinds, testing::ElementsAre("pine", "scatter2"));
    for (const Object& object : must(world.objects({0, 0, 50, 50}))) EXPECT_EQ(object.kind, object.rule % 2);
}

TEST(ScatterRules, AGridWithoutJitterStandsInRows) {
    const World world = world_of("scatter = [{ sampler = 'grid', jitter = 0, density = 4 }]");
    const Objects objects = must(world.objects({-50, -50, 50, 50}));
    EXPECT_EQ(objects.size(), 400U);
    EXPECT_EQ(least_gap(objects, objects), 5);
}

Position turned(const Rotation& q, const Position& v) {
    const Position t{2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x)};
    return {v.x + q.w * t.x + q.y * t.z - q.z * t.y, v.y + q.w * t.y + q.z * t.x - q.x * t.z,
            v.z + q.w * t.z + q.x * t.y - q.y * t.x};
}

TEST(ScatterRules, ObjectsAreScaledTurnedAndLeant) {
    const World world = world_of(std::string{low_hills} + R"(scatter = [
        { scale = [2, 3], yaw = [30, 90], trunk = { radius = 0.5, height = 6 } }, { lean = 1 }, { lean = 0.5 }])");
    const Objects all = must(world.objects(plot_of_land));
    const Objects upright = of_rule(all, 0);
    Point mean;
    for (const Object& object : upright) {
        ASSERT_TRUE(object.scale >= 2 && object.scale <= 3 && object.yaw >= 30 && object.yaw <= 90);
        ASSERT_EQ(object.trunk, (Trunk{object.scale / 2, object.scale * 6}));
        ASSERT_NEAR(turned(object.rotation, {0, 1, 0}).y, 1, 1e-6);
        ASSERT_NEAR(turned(object.rotation, {0, 0, 1}).x, std::sin(object.yaw * pi / 180), 1e-6);
        mean = {mean.x + object.scale / upright.size(), mean.z + object.yaw / upright.size()};
    }
    EXPECT_NEAR(mean.x, 2.5, 0.04);
    EXPECT_NEAR(mean.z, 60, 2.5);
    for (const Object& object : of_rule(all, 1)) {
        const Direction normal = world.normal(object.position.x, object.position.z).value();
        const Position up = turned(object.rotation, {0, 1, 0});
        ASSERT_NEAR(std::hypot(up.x - normal.x, up.y - normal.y, up.z - normal.z), 0, 1e-5);
        ASSERT_EQ(object.trunk.radius, 0);
    }
    for (const Object& object : of_rule(all, 2)) {
        const float slope = world.slope(object.position.x, object.position.z).value();
        ASSERT_NEAR(turned(object.rotation, {0, 1, 0}).y, std::cos(slope / 2 * pi / 180), 1e-5);
    }
}

}  // namespace
}  // namespace esker::test
