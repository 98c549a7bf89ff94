// Stamps, erosion and roads.
#include "edit/edited.hpp"

namespace esker::test {
namespace {

/// 3 x 2 pixels that stand for 1, 2, 3 m in the north and 4, 5, 6 m in the south.
const Stamp numbers{.size = {8, 4}, .metres = 65535, .columns = 3, .pixels = {1, 2, 3, 4, 5, 6}};

TEST(Stamps, LieNorthUpAndTurnLikeABox) {
    for (const double south : {1, -1}) {
        World world = plain(south > 0 ? "" : "north = '+z'");
        must(world.apply(numbers));
        for_each_sample({-6, -6, 13, 13}, [&](double x, double z, std::size_t) {
            const bool inside = std::abs(x) <= 4 && std::abs(z) <= 2;
            EXPECT_NEAR(height_at(world, x, z), inside ? 13.5 + x / 4 + south * z * 0.75 : 10, 1e-5);
        });
    }
    World world = plain();
    Stamp turned = numbers;
    turned.angle = 90;
    must(world.apply(turned));
    EXPECT_EQ(world.height(2, 4), 13);
    EXPECT_EQ(world.height(-2, -4), 14);
}

TEST(Stamps, BlendByTheirModeAndFadeAtTheirEdge) {
    using Mode = Stamp::Mode;
    for (const auto& [mode, first, last] :
         {std::tuple{Mode::replace, 8, 13}, std::tuple{Mode::max, 10, 13}, std::tuple{Mode::min, 8, 10}}) {
        World world = plain();
        Stamp stamp = numbers;
        stamp.mode = mode;
        stamp.base = 7;
        must(world.apply(stamp));
        EXPECT_EQ(world.height(-4, -2), first);
        EXPECT_EQ(world.height(4, 2), last);
    }
    World world = plain();
    must(world.apply(Stamp{.size = {20, 20}, .metres = -4, .columns = 1, .pixels = {65535}, .edge = 4}));
    EXPECT_EQ(world.height(6, -6), 6);
    EXPECT_EQ(world.height(8, 0), 8);
    EXPECT_EQ(world.height(0, -10), 10);
}

TEST(Eroding, LeavesLevelGroundAloneAtAnEdgeAndAHole) {
    World world = plain("size = [40, 40]");
    must(world.apply(Hole{{12, 0}, 2}));
    for (const Erode::Kind kind : {Erode::Kind::hydraulic, Erode::Kind::thermal})
        EXPECT_TRUE(must(world.apply(Erode{{15, 0}, 14, 1, kind})).areas.empty());
}

TEST(Eroding, RainCutsUnderTheBrushAloneAndGoesByItsSeed) {
    World world = hills();
    const std::vector<float> before = heights_of(world);
    const EditReport report = must(world.apply(Erode{{0, 0}, 30}));
    EXPECT_GT(report.dug, 10);
    const std::vector<float> after = heights_of(world);
    EXPECT_LE(*std::max_element(after.begin(), after.end()), *std::max_element(before.begin(), before.end()));
    for_each_sample(middle, [&](double x, double z, std::size_t i) {
        EXPECT_NEAR(after[i], before[i], std::hypot(x, z) < 30 ? 2 : 0);
    });
    must(world.undo());
    EXPECT_NEAR(must(world.apply(Erode{{0, 0}, 30, 0.5}, {.dry_run = true})).dug, report.dug / 2, 0.01);
    must(world.apply(Erode{.radius = 30, .seed = 1}));
    EXPECT_NE(heights_of(world), after);
}

TEST(Eroding, ATowerCrumblesToItsTalusAndLosesNothing) {
    World world = plain("size = [60, 60]");
    must(world.apply(Raise{.centre = {26, 0}, .metres = 12, .box = square(5)}));
    must(world.apply(Hole{{22, 3}, 1}));
    for (int dab = 0; dab < 8; ++dab) {
        const EditReport report = must(world.apply(Erode{{26, 0}, 25, 1, Erode::Kind::thermal, 30}));
        EXPECT_NEAR(report.dug, report.piled, 0.01);
        EXPECT_TRUE(dab > 0 || report.dug > 100);
    }
    for (int z = -15; z < 15; ++z) {
        EXPECT_GE(height_at(world, 26, z), 10);
        EXPECT_LE(std::abs(height_at(world, 26, z) - height_at(world, 26, z + 1)), std::tan(M_PI / 6) + 0.01);
    }
    EXPECT_GT(height_at(world, 26, 0), 13);
}

TEST(LaidRoads, AreThoseOfTheRecipe) {
    const std::string layers = "paint_spacing = 0.75\n[[layer]]\n[[layer]]\nname = 'path'\n";
    const World planned = hills(layers + R"([[height]]
        step = 'road'
        points = [[-70, -20], [0, 10], [30, -30], [70, 0]]
        shoulder = 6
        layer = 'path')");
    World world = hills(layers);
    must(world.apply(LayRoad{.points = {{-70, -20}, {0, 10}, {30, -30}, {70, 0}}, .layer = 1}));
    const Area area{-85, -45, 170, 70};
    const Patch expected = must(planned.read(area, {.weights = true}));
    const Patch laid = must(world.read(area, {.weights = true}));
    for_each_sample(area, [&](double x, double z, std::size_t i) {
        // The recipe surveys a coarser level.
        EXPECT_NEAR(laid.heights[i], expected.heights[i], 0.15) << x << ", " << z;
        EXPECT_NEAR(laid.weights[i], expected.weights[i], 1) << x << ", " << z;
    });
}

TEST(LaidRoads, KeepTheirGradeOverEditedGroundAndClearTheirWay) {
    World world = plain("[[scatter]]\ndensity = 10");
    must(world.apply(Raise{{0, 0}, 30, 12}));
    const Objects before = must(world.objects(middle_rect));
    LayRoad road{.points = {{-100, 0}, {100, 0}}, .max_grade = 5, .clear_objects = false};
    EXPECT_TRUE(must(world.apply(road, {.dry_run = true})).removed.empty());
    road.clear_objects = true;
    const EditReport report = must(world.apply(road));
    for (int x = -100; x < 100; ++x) {
        EXPECT_LE(std::abs(height_at(world, x + 1, 0) - height_at(world, x, 0)), std::tan(M_PI / 36) + 1e-4);
        EXPECT_NEAR(height_at(world, x, 2.5), height_at(world, x, -2.5), 1e-4);
    }
    EXPECT_GT(height_at(world, 0, 0), 12);
    const auto beside = [](const Object& object) { return std::abs(object.position.z) > 3.5; };
    EXPECT_EQ(must(world.objects(middle_rect)).size(), those(before, beside).size());
    EXPECT_GT(report.removed.size(), 100U);
    EXPECT_TRUE(those(report.removed, beside).empty());
    for (const Object& moved : report.moved)
        EXPECT_THAT(must(world.objects_near(moved.position, 0.01)), testing::ElementsAre(moved));
    must(world.undo());
    EXPECT_EQ(must(world.objects(middle_rect)), before);
}

TEST(LaidRoads, CrossHolesAndEndAtTheWorldsEdge) {
    World world = plain("size = [40, 40]\n[[layer]]\n[[layer]]");
    must(world.apply(Hole{{0, 0}, 3}));
    const EditReport report = must(world.apply(LayRoad{.points = {{-10, 0}, {300, 0}}, .layer = 1}));
    EXPECT_NEAR(report.dug + report.piled, 0, 1e-3);
    EXPECT_FALSE(world.height(0, 0));
    EXPECT_EQ(weight_at(world, 20, 0, 1), 1);
    EXPECT_TRUE(must(world.apply(LayRoad{.points = {{100, 0}, {300, 0}}, .layer = 1})).areas.empty());
}

}  // namespace
}  // namespace esker::test
