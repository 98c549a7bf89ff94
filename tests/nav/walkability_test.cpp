#include <algorithm>
#include <cmath>

#include "esker/nav.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Level but for a cliff from z = 10 to 14.
Grid terrace() {
    return grid_of([](double, double z) { return 2 * std::clamp(z - 10, 0.0, 4.0); }, 32);
}

const std::string stone_nowhere = R"(
[[layer]]
name = "grass"
[[layer]]
name = "granite"
height = [900, 1000]
material = { tags = ["hard", "Rock"] }
)";

Color pixel_at(const Walkability& report, int column, int row) {
    const std::uint8_t* pixel = &report.picture.at(3 * (row * report.columns + column));
    return {pixel[0], pixel[1], pixel[2]};
}

bool is_magenta(const Color& color) {
    return color.r > 150 && color.g == 0 && color.b > 150;
}

bool is_orange(const Color& color) {
    return color.r > 200 && color.g > 100 && color.b == 0;
}

TEST(Walkability, MeasuresAndPlacesBothFaults) {
    World world = world_on(terrace(), stone_nowhere);
    // A box of 2n + 1 samples a side makes 2n x 2n cells mostly rock.
    for (int n = 1; n <= 6; ++n) {
        const Point centre{-24.0 + 24 * (n % 3), n <= 3 ? -24.0 : -8.0};
        must(world.apply(Paint{.centre = centre, .layer = 1, .box = BrushBox{{2 * n + 0.5, 2 * n + 0.5}}}));
    }
    must(world.apply(Paint{.centre = {10, 12}, .layer = 1, .box = BrushBox{{10.5, 4.5}}}));
    const Walkability report = must(check_walkability(world));

    EXPECT_THAT(report.rock_layers, ElementsAre("granite"));
    EXPECT_EQ(report.land_square_metres, 64 * 64);
    EXPECT_EQ(report.walkable_rock.square_metres, 4 + 16 + 36 + 64 + 100 + 144);
    ASSERT_EQ(report.walkable_rock.largest.size(), 5U);
    EXPECT_EQ(report.walkable_rock.largest[0].rect, (Rect{-30, -14, -18, -2}));
    EXPECT_EQ(report.walkable_rock.largest[4].square_metres, 16);
    EXPECT_EQ(report.unmarked_steep.square_metres, 54 * 4);
    ASSERT_EQ(report.unmarked_steep.largest.size(), 2U);
    const FaultPatch& western = report.unmarked_steep.largest[0];
    EXPECT_EQ(western.rect, (Rect{-32, 10, 5, 14}));
    EXPECT_EQ(western.place, (Position{-13.5, 3, 11.5}));

    EXPECT_EQ(must(check_walkability(world, {.max_slope = 64})).unmarked_steep.square_metres, 0);
}

TEST(Walkability, ThePictureHasNorthUp) {
    for (const bool north_first : {true, false}) {
        World world = world_on(terrace(), stone_nowhere + (north_first ? "" : "[world]\nnorth = '+z'"));
        const double cliff = north_first ? 12 : -12;  // The grid's southern half.
        must(world.apply(Paint{{20, -2 * cliff}, 4, 1}));
        const Walkability report = must(check_walkability(world));
        ASSERT_EQ(report.picture.size(), 3U * 64 * 64);
        EXPECT_TRUE(is_magenta(pixel_at(report, 52, 8)));
        EXPECT_TRUE(is_orange(pixel_at(report, 5, 44)));
        EXPECT_EQ(pixel_at(report, 12, 8), pixel_at(report, 52, 56));
    }
}

TEST(Walkability, LeavesOutHolesAndSeaAndNeedsNoRock) {
    World world = world_on(terrace(), "[world]\nsea_level = 4\n[[layer]]\nname = 'grass'");
    must(world.apply(Hole{{0, 20}}));
    const Walkability report = must(check_walkability(world));
    EXPECT_TRUE(report.rock_layers.empty());
    EXPECT_EQ(report.land_square_metres, 64 * 20 - 4);
    EXPECT_EQ(report.unmarked_steep.square_metres, 64 * 2);
    EXPECT_EQ(pixel_at(report, 32, 52), Color{});
    EXPECT_EQ(must(check_walkability(world, {.wade = 5})).unmarked_steep.square_metres, 64 * 4);
}

TEST(Walkability, CountsSquareMetresAcrossItsBlocks) {
    const World world = world_of("[world]\nspacing = 2\n[[layer]]\nname = 'rock'");
    const Walkability report = must(check_walkability(world, {.area = Rect{-700, 0, 700, 10}}));
    ASSERT_EQ(report.walkable_rock.largest.size(), 1U);
    EXPECT_EQ(report.walkable_rock.largest[0].square_metres, 14000);
    EXPECT_THAT(error_of(check_walkability(world)), HasSubstr("needs an area"));
    EXPECT_THAT(error_of(check_walkability(world, {.area = Rect{0, 0, 1e6, 1e6}})),
                HasSubstr("500000 x 500000"));
}

}  // namespace
}  // namespace esker::test
