#include <cmath>

#include "base/maths.hpp"
#include "generate/generator.hpp"
#include "generate/steps/height_step.hpp"
#include "sampling/route.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

const std::string road_hills = "[[height]]\namplitude = 40\nfrequency = 0.003\n";
const std::vector<Point> winding{{-300, -120}, {-100, 40}, {90, -30}, {310, 180}};
const std::vector<Point> hairpins{{0, 0},  {150, 4},  {162, 14}, {150, 24},
                                  {0, 28}, {-12, 38}, {0, 48},   {150, 52}};

std::string road(const std::vector<Point>& points, const std::string& more = "") {
    std::string list;
    for (const Point& point : points) list += concat("[", point.x, ", ", point.z, "], ");
    return "[[height]]\nstep = 'road'\npoints = [" + list + "]\n" + more + "\n";
}

std::string pad(const std::string& keys) {
    return "[[height]]\nstep = 'pad'\n" + keys + "\n";
}

double height_at(const World& world, const Point& point) {
    return world.height(point.x, point.z).value();
}

/// Walks the middle of a road of the default width, and looks to both edges.
void expect_drivable(const World& world, const std::vector<Point>& points, double degrees, double tilt) {
    const std::vector<Point> line = spline_through(points, 2);
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        const Point& a = line[i - 1];
        const Point& b = line[i + 1];
        const double run = distance_between(a, line[i]) + distance_between(line[i], b);
        ASSERT_LE(std::abs(height_at(world, b) - height_at(world, a)) / run,
                  tangent_of_degrees(degrees) * 1.01)
            << i;
        for (const double side : {-2.5, 2.5}) {
            const double scale = side / distance_between(a, b);
            const Point edge{line[i].x + (b.z - a.z) * scale, line[i].z - (b.x - a.x) * scale};
            ASSERT_NEAR(height_at(world, edge), height_at(world, line[i]), tilt) << i;
        }
    }
}

std::vector<Claim> claims_of(const std::string& text) {
    const Recipe::Data recipe = must(read_recipe(text, "", step_kinds()));
    const Host host;
    const Layout layout;
    Files files{recipe, host};
    Planner planner{host.jobs, host.memory_bytes};
    Builder builder{recipe, layout, files, planner, Simd::scalar};
    for (const StepEntry& step : recipe.steps)
        must(static_cast<const HeightStep&>(*step.settings).build(builder));
    return builder.claims();
}

TEST(Pad, LevelsEachShapeAtTheHeightOfItsCentre) {
    for (const char* shape :
         {"circle = { centre = [10, 0], radius = 15 }", "rectangle = { centre = [10, 0], size = [30, 20] }",
          "polygon = [[-5, -10], [25, -10], [25, 10], [-5, 10]]"}) {
        const World world = world_on(ramp(), pad(std::string{shape} + "\nshoulder = 10"));
        for (double x = -5; x <= 25; x += 0.75) EXPECT_EQ(world.height(x, 0.25), 10) << x;
        EXPECT_EQ(world.height(35, 0), 35);
        EXPECT_EQ(world.height(-15, 0), -15);
        const Patch shoulder = must(world.read({25, 0, 11, 1}));
        EXPECT_TRUE(std::is_sorted(shoulder.heights.begin(), shoulder.heights.end()));
    }
    const World sheer = world_on(ramp(), pad("circle = { radius = 5 }\nheight = -3\nshoulder = 0"));
    EXPECT_EQ(sheer.height(5, 0), -3);
    EXPECT_EQ(sheer.height(6, 0), 6);
}

TEST(Road, KeepsItsGradeIsLevelAcrossAndMeetsTheGroundAtItsEnds) {
    const World land = world_of(road_hills);
    for (const double degrees : {5, 8, 15}) {
        const World world = world_of(road_hills + road(winding, concat("max_grade = ", degrees)));
        expect_drivable(world, winding, degrees, 0.03);
        for (const Point& end : {winding.front(), winding.back()})
            EXPECT_NEAR(height_at(world, end), height_at(land, end), 1e-3);
    }
}

TEST(Road, FollowsGroundThatIsGentleEnoughAndEndsWithItsShoulder) {
    const Grid slope = grid_of([](double x, double z) { return 0.1 * x + 0.5 * z; });
    const World world = world_on(slope, road({{-50, 0}, {50, 0}}, "shoulder = 6"));
    for (int x = -50; x <= 50; x += 5) {
        EXPECT_NEAR(world.height(x, 2.5).value(), 0.1 * x, 1e-3);
        EXPECT_EQ(world.height(x, 9), world_on(slope).height(x, 9));
    }
}

TEST(Road, LeavesNoCliffBetweenTheLegsOfAHairpin) {
    const Grid slope = grid_of([](double, double z) { return 0.7 * z; }, 200);
    const World world = world_on(slope, road(hairpins, "shoulder = 30"));
    expect_drivable(world, hairpins, 8, 0.08);
    const Patch patch = must(world.read({-40, -30, 230, 110}, {.slopes = true}));
    EXPECT_LT(*std::max_element(patch.slopes.begin(), patch.slopes.end()), 70);
}

TEST(Road, MeetsItselfAndEarlierWorks) {
    const std::vector<Point> loop{{-200, 0}, {0, 0}, {150, 20}, {150, 150}, {10, 150}, {0, 0}, {0, -200}};
    expect_drivable(world_of(road_hills + road(loop, "max_grade = 10")), loop, 10, 0.1);

    const Grid steep = grid_of([](double, double z) { return 0.5 * z; }, 256);
    expect_drivable(world_on(steep, road(loop, "max_grade = 3")), loop, 3, 0.1);

    const std::string yard = road_hills + pad("circle = { centre = [-300, -120], radius = 60 }");
    const World world = world_of(yard + road(winding));
    expect_drivable(world, winding, 8, 0.03);
    const double level = height_at(world_of(yard), winding[0]);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const Point rim{-300 + 57 * cosine_of_degrees(degrees), -120 + 57 * sine_of_degrees(degrees)};
        EXPECT_NEAR(height_at(world, rim), level, 1e-3);
    }
    const World junction =
        world_of(road_hills + road(winding) + road({{-100, 40}, {-100, 400}}, "max_grade = 12"));
    EXPECT_NEAR(height_at(junction, winding[1]), height_at(world_of(road_hills + road(winding)), winding[1]),
                0.01);
}

TEST(Road, WarnsOfAnEndThatItsGradeCannotReach) {
    Host host = host_with(ramp());
    std::string said;
    host.log = [&](LogLevel, std::string_view text) { said += text; };
    const std::vector<Point> line{{-50, 0}, {50, 0}};
    expect_drivable(world_of("[[height]]\nstep = 'file'\npath = 'a'\n" + road(line), host), line, 8, 0.01);
    EXPECT_THAT(said, HasSubstr("misses the ground at [50, 0] by 85.9 m"));
}

TEST(Road, AndPadPaintOverRulesAndKeepObjectsOff) {
    const std::string works =
        pad("circle = { centre = [0, 40], radius = 10 }\nlayer = 'yard'\nclearance = 0") +
        road({{-50, 0}, {50, 0}}, "layer = 'path'\nclearance = 2");
    const World world =
        world_of(works + "[[layer]]\nname = 'grass'\n[[layer]]\nname = 'all'\nslope = [0, 90]");
    const auto layer_at = [&](double x, double z) {
        const Surface surface = world.surface(x, z).value();
        EXPECT_EQ(surface.weights[surface.layer], 1);
        return world.info().layers[surface.layer].name;
    };
    EXPECT_EQ(layer_at(7, -2), "path");
    EXPECT_EQ(layer_at(7, 4), "all");
    EXPECT_EQ(layer_at(0, 50), "yard");

    const std::vector<Claim> claims = claims_of(works);
    for (double x = -60.1; x < 60; x += 1.3) {
        for (double z = -10.1; z < 60; z += 0.7) {
            ASSERT_EQ(claims[0].keeps_off({x, z}), std::hypot(x, z - 40) <= 10);
            ASSERT_EQ(claims[1].keeps_off({x, z}), std::hypot(std::max(std::abs(x) - 50, 0.0), z) <= 4.5);
        }
    }
}

TEST(Road, AndPadAreTheSameInAnyWindowAtAnyLevelAndFarOut) {
    for (const std::int64_t far : {0, -999'000'000, 123'456'768}) {
        std::vector<Point> points = hairpins;
        for (Point& point : points) point = {point.x + far, point.z - far};
        const std::string recipe =
            road_hills +
            pad(concat("circle = { centre = [", far, ", ", -far, "], radius = 9 }\nlayer = 'dirt'")) +
            road(points, "layer = 'path'");
        const World world = world_of(recipe);
        expect_drivable(world, points, 8, 0.15);
        const World small =
            world_of(recipe, {.memory_bytes = world.info().least_memory, .simd = Simd::scalar});
        for (const int level : {0, 2}) {
            const Area all{(far - 96) >> level, (-far - 96) >> level, 320 >> level, 256 >> level};
            const Patch whole = must(world.read(all, {.level = level, .weights = true}));
            for (const Area& part : split(all, 53, 47)) {
                const Patch alone = must(small.read(part, {.level = level, .weights = true}));
                for (std::int64_t z = part.z; z < part.end_z(); z += 3) {
                    for (std::int64_t x = part.x; x < part.end_x(); ++x) {
                        ASSERT_EQ(alone.heights[alone.index(x, z)], whole.heights[whole.index(x, z)]);
                        ASSERT_EQ(alone.weights[alone.index(x, z)], whole.weights[whole.index(x, z)]);
                    }
                }
            }
        }
        const Point middle = points[1];
        const Patch coarse = must(world.read({(far + 148) / 4, (4 - far) / 4, 1, 1}, {.level = 2}));
        EXPECT_EQ(coarse.heights[0], world.height(middle.x - 2, middle.z));
    }
}

TEST(Road, ALongOneIsSurveyedOnACoarseLevel) {
    const std::size_t without = world_of(road_hills).memory_in_use();
    const std::size_t level_0_along_it = 20'000 * 32 * sizeof(float);
    EXPECT_LT(world_of(road_hills + road({{0, 0}, {12'000, 16'000}})).memory_in_use(),
              without + level_0_along_it / 2);
}

TEST(Road, AndPadRefuseAbsurdInput) {
    EXPECT_THAT(error_of(World::create(road({}))), HasSubstr("two different points"));
    EXPECT_THAT(error_of(World::create(road({{1, 1}, {1, 1}}))), HasSubstr("two different points"));
    EXPECT_THAT(error_of(World::create(road({{0, 0}, {1e8, 0}}))), HasSubstr("at most 200 km"));
    EXPECT_THAT(error_of(World::create(road({{1e13, 0}, {1e13, 9}}))), HasSubstr("where samples end"));
    EXPECT_THAT(error_of(World::create(pad(""))), HasSubstr("give a circle"));
    EXPECT_THAT(error_of(World::create(pad("circle = { centre = [0, -1e13] }"))),
                HasSubstr("where samples end"));
    const World there_and_back = world_of(road_hills + road({{0, 0}, {90, 0}, {0, 0}, {0, 0}, {0.01, 0}}));
    const Patch patch = must(there_and_back.read({-20, -20, 140, 40}));
    for (const float height : patch.heights) ASSERT_LT(std::abs(height), 60);
}

}  // namespace
}  // namespace esker::test
