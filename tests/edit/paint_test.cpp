#include "edit/edited.hpp"
#include "esker/instances.hpp"

namespace esker::test {
namespace {

enum Cover { turf, stone, soil, trail };

const std::string covers = R"(
    [[layer]]
    name = 'turf'
    [[layer]]
    name = 'stone'
    slope = [40, 90]
    [[layer]]
    name = 'soil'
    dug_depth = [1, inf]
    [[layer]]
    name = 'trail'
)";

/// Ground that rises by 60 degrees at (10, 0).
const Raise cliff{{0, 0}, 20, 23};

TEST(Painting, FaintDabsAddUpAndLeakNothing) {
    World world = plain(covers);
    must(world.apply(Paint{.layer = soil, .box = square(20)}));
    std::vector<std::uint8_t> last(25);
    for (int dab = 0; dab < 1000; ++dab) {
        must(world.apply(Paint{{0, 0}, 3, stone, 0.003}));
        const Patch patch = must(world.read_paint({-2, -2, 5, 5}));
        for (std::size_t i = 0; i < 25; ++i) {
            const std::uint8_t now = patch.weights[25 * stone + i];
            ASSERT_EQ(now + patch.weights[25 * soil + i], 255);
            ASSERT_EQ(patch.weights[25 * turf + i] + patch.weights[25 * trail + i], 0);
            ASSERT_GE(now, std::exchange(last[i], now));
        }
    }
    EXPECT_NEAR(weight_at(world, 0, 0, stone), 1 - std::pow(0.997, 1000), 0.01);
}

TEST(Painting, RulesFollowSculptingAtAnyPaintSpacing) {
    for (const std::string spacing : {"1", "0.25", "0.7", "3"}) {
        SCOPED_TRACE(spacing);
        World world = plain(("paint_spacing = " + spacing).append(covers));
        EXPECT_EQ(weight_at(world, 10, 0, turf), 1);
        must(world.apply(cliff));
        EXPECT_EQ(weight_at(world, 10, 0, stone), 1);
        EXPECT_EQ(weight_at(world, -7, -7, stone), 1);
        must(world.apply(Lower{{-64, 0}, 20, 3}));
        EXPECT_EQ(weight_at(world, -64, 0, soil), 1);
        EXPECT_EQ(weight_at(world, -64, 18, turf), 1);
        EXPECT_EQ(must(world.read({-16, 0, 1, 1}, {.level = 2, .weights = true})).weights[soil], 255);
    }
}

TEST(Painting, OutlastsSculptingUntilItIsErased) {
    for (const std::string spacing : {"1", "0.25", "0.7", "3"}) {
        SCOPED_TRACE(spacing);
        World world = plain(("paint_spacing = " + spacing).append(covers));
        must(world.apply(Paint{{0, 0}, 30, soil, 0.5}));
        must(world.apply(cliff));
        for (const Point at : {Point{10, 0}, Point{0, -10}, Point{-7, 7}}) {
            EXPECT_NEAR(weight_at(world, at.x, at.z, soil), 0.5, 0.005);
            EXPECT_NEAR(weight_at(world, at.x, at.z, stone), 0.5, 0.005);
        }
        EXPECT_NEAR(must(world.read({1, 0, 1, 1}, {.level = 2, .weights = true})).weights[soil], 128, 1);
        EXPECT_TRUE(must(world.apply(ErasePaint{{0, 0}, 60, trail})).areas.empty());
        must(world.apply(ErasePaint{{0, 0}, 60}));
        EXPECT_EQ(weight_at(world, 10, 0, stone), 1);
        World unpainted = plain(("paint_spacing = " + spacing).append(covers));
        must(unpainted.apply(cliff));
        EXPECT_EQ(world.edits_hash(), unpainted.edits_hash());
    }
}

TEST(Painting, ALockedLayerKeepsTheSamplesWhereItHasAQuarter) {
    for (const double share : {0.2, 0.3}) {
        // Once by a rule, and once by hand.
        World ruled = plain(covers + "locked = true\nslope = [0, 10]\nweight = " + std::to_string(share));
        World painted = plain(covers + "locked = true");
        must(painted.apply(Paint{{0, 0}, 30, trail, share}));
        for (World* world : {&ruled, &painted}) {
            const auto before = world->weights(10, 0);
            must(world->apply(cliff));
            if (share > 0.25) EXPECT_EQ(world->weights(10, 0), before);
            if (share < 0.25) EXPECT_GT(weight_at(*world, 10, 0, stone), 0.79);
            must(world->apply(Paint{{10, 0}, 3, soil}));
            EXPECT_EQ(weight_at(*world, 10, 0, soil), 1) << "a lock does not hold against paint";
        }
    }
}

TEST(Painting, ARuleOverPaintHidesItWithoutErasingIt) {
    World world = plain("[[layer]]\n[[layer]]\nslope = [40, 90]\nover_paint = true\n[[layer]]");
    must(world.apply(Paint{{0, 0}, 30, soil}));
    must(world.apply(cliff));
    EXPECT_EQ(weight_at(world, 10, 0, stone), 1);
    must(world.apply(Flatten{{0, 0}, 40, 12}));
    EXPECT_EQ(weight_at(world, 10, 0, soil), 1);
}

TEST(Painting, GroundDetailFollowsPaintSlopesAndHoles) {
    World world = plain(covers + "[[detail]]\nlayer = 'turf'");
    const auto cover_at = [&](double x, double z) {
        const Detail detail = must(build_detail(world, {0, 0}, 0));
        return detail.empty() ? 0
                              : detail.cover[int(z / detail.spacing) * detail.side + int(x / detail.spacing)];
    };
    for (const Edit& edit : std::vector<Edit>{cliff, Paint{{10, 0}, 5, trail}, Hole{{10, 0}, 2}}) {
        EXPECT_EQ(cover_at(10, 0), 255);
        must(world.apply(edit));
        EXPECT_EQ(cover_at(10, 0), 0);
        EXPECT_EQ(cover_at(15, 15), 255);
        must(world.undo());
    }
}

}  // namespace
}  // namespace esker::test
