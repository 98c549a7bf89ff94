#include "esker/nav.hpp"

#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <thread>

#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;
using Path = std::vector<Position>;

const std::string hills = R"(
[world]
chunk_cells = 32
[[height]]
step = "noise"
frequency = 0.02
amplitude = 4
)";

const std::string pines = R"(
[[scatter]]
name = "pine"
density = 2
min_spacing = 4
scale = [0.6, 1.6]
trunk = { radius = 0.4, height = 6 }
)";

constexpr Rect field{-32, -32, 32, 32};

World level_world(const std::string& rest = "") {
    return world_on(grid_of([](double, double) { return 0; }, 32), rest);
}

double apart(const Point& a, const Point& b) {
    return std::hypot(a.x - b.x, a.z - b.z);
}

double length(const Path& path) {
    double sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i) sum += apart(path[i - 1], path[i]);
    return sum;
}

/// Ten points to each stretch.
std::vector<Point> all_along(const Path& path) {
    std::vector<Point> points;
    for (std::size_t i = 1; i < path.size(); ++i) {
        for (int tenth = 0; tenth <= 10; ++tenth) {
            points.push_back({std::lerp(path[i - 1].x, path[i].x, tenth / 10.0),
                              std::lerp(path[i - 1].z, path[i].z, tenth / 10.0)});
        }
    }
    return points;
}

Point random_point(std::mt19937& random, const Rect& rect) {
    return {std::lerp(rect.x0, rect.x1, random() / 0x1p32), std::lerp(rect.z0, rect.z1, random() / 0x1p32)};
}

/// By the world's own queries: whether a circle is free of trunks, holes, sea and steep ground.
bool is_clear(const World& world, const Point& centre, double radius, double max_slope = 45) {
    for (const Object& object : must(world.objects_near(centre, radius + 1))) {
        if (apart(object.position, centre) < radius + object.trunk.radius) return false;
    }
    for (int i = 0; i <= 16; ++i) {
        const double out = i < 16 ? radius : 0;
        const double x = centre.x + out * std::cos(i * std::numbers::pi / 8);
        const double z = centre.z + out * std::sin(i * std::numbers::pi / 8);
        const std::optional<Hit> hit = world.raycast({x, 500, z}, {x, -500, z});
        if (!hit || hit->position.y < world.info().sea_level.value_or(-500)) return false;
        if (hit->normal.y < std::cos(max_slope * std::numbers::pi / 180)) return false;
    }
    return true;
}

/// Woods, lakes, steep banks and holes.
World rough_world() {
    World world = world_of(
        "[world]\nchunk_cells = 32\nsea_level = -3\n"
        "[[height]]\nstep = 'noise'\nfrequency = 0.025\noctaves = 2\namplitude = 8\n" +
        pines);
    for (const Point& centre : {Point{0, 0}, {-16, 9}, {20, -17}}) must(world.apply(Hole{centre, 2.5}));
    return world;
}

TEST(NavMesh, CrossesOpenGroundInAStraightLineOnTheGround) {
    const World world = world_of(hills);
    NavMesh nav = must(NavMesh::build(world, {.area = field}));
    const Point from{-29.3, -20.1};
    const Point to{30.2, 11.7};
    const Path path = must(nav.path(from, to));
    EXPECT_EQ(Point{path.front()}, from);
    EXPECT_EQ(Point{path.back()}, to);
    EXPECT_NEAR(length(path), apart(from, to), 0.01);
    for (std::size_t i = 1; i < path.size(); ++i) {
        EXPECT_EQ(path[i].y, world.height(path[i].x, path[i].z));
        EXPECT_LE(apart(path[i - 1], path[i]), 1.000001);
    }
    EXPECT_EQ(must(nav.path(from, from)).size(), 1U);
}

TEST(NavMesh, CoversTheClearGroundAndNoOther) {
    const World world = rough_world();
    const NavMesh nav = must(NavMesh::build(world, {.area = field, .max_slope = 35}));
    std::mt19937 random{1};
    int walkable = 0;
    int roomy = 0;
    for (int i = 0; i < 3000; ++i) {
        const Point point = random_point(random, field);
        const auto clear_to = [&](double radius) { return is_clear(world, point, radius, 35); };
        if (nav.walkable(point)) {
            ++walkable;
            ASSERT_TRUE(clear_to(0.5)) << point.x << ", " << point.z;
        }
        if (clear_to(0.4) && clear_to(0.8) && clear_to(1.2) && clear_to(1.5)) {
            ++roomy;
            ASSERT_TRUE(nav.walkable(point)) << point.x << ", " << point.z;
        }
    }
    EXPECT_GT(roomy, 300);
    EXPECT_LT(walkable, 2400);
}

TEST(NavMesh, PathsKeepTheRadiusFromTrunksHolesSeaAndCliffs) {
    const World world = rough_world();
    NavMesh nav = must(NavMesh::build(world, {.area = field, .radius = 0.4, .max_slope = 38}));
    std::mt19937 random{2};
    int detours = 0;
    for (int i = 0; i < 20; ++i) {
        const Point from = random_point(random, field);
        const Result<Path> path = nav.path(from, random_point(random, field));
        if (!path) continue;
        detours += length(*path) > apart(path->front(), path->back()) + 0.5 ? 1 : 0;
        for (const Point& point : all_along(*path))
            ASSERT_TRUE(is_clear(world, point, 0.4, 38)) << point.x << ", " << point.z;
    }
    EXPECT_GE(detours, 5);
}

TEST(NavMesh, GoesAroundATrunkAsGeometrySays) {
    World world = level_world();
    must(world.apply(AddObject{.asset = "tower", .trunk = {9.5F, 30}}));
    NavMesh nav = must(NavMesh::build(world));
    // Two tangents, and a sixth of a circle of 10 m.
    const double shortest = 2 * std::sqrt(300.0) + 10 * std::numbers::pi / 3;
    const double found = length(must(nav.path({-20, 0}, {20, 0})));
    EXPECT_GT(found, shortest);
    EXPECT_LT(found, shortest * 1.03);
}

TEST(NavMesh, StepsOverLowTrunksAndPassesUnderHighOnes) {
    World world = level_world();
    const Rotation toward_x{0, 0, -0.5F, 0.8660254F};  // 60 degrees from upright.
    must(world.apply(AddObject{.asset = "stump", .position = {-20, 0, 0}, .trunk = {0.15F, 0.3F}}));
    must(world.apply(AddObject{.asset = "lamp", .position = {-10, 2.5, 0}, .trunk = {0.3F, 1}}));
    must(world.apply(AddObject{.asset = "mast", .rotation = toward_x, .trunk = {0.2F, 30}}));
    const NavMesh person = must(NavMesh::build(world));
    EXPECT_TRUE(person.walkable({-20, 0}));
    EXPECT_TRUE(person.walkable({-10, 0}));
    EXPECT_FALSE(person.walkable({3, 0}));
    EXPECT_TRUE(person.walkable({18, 0}));
    const NavMesh crane = must(NavMesh::build(world, {.height = 12, .step = 0.1}));
    EXPECT_FALSE(crane.walkable({-20, 0}));
    EXPECT_FALSE(crane.walkable({-10, 0}));
    EXPECT_FALSE(crane.walkable({18, 0}));
    EXPECT_TRUE(crane.walkable({24, 0}));
}

TEST(NavMesh, ClimbsAKerbButNoCliffOfManySmallFacets) {
    const auto crossing = [](const HeightAt& height, const NavSettings& settings) {
        return error_of(
            must(NavMesh::build(world_on(grid_of(height, 50, 0.1)), settings)).path({-3, 0}, {3, 0}));
    };
    const HeightAt kerb = [](double x, double) { return x > 0 ? 0.3 : 0; };
    const HeightAt bank = [](double x, double) { return std::clamp(1.2 * x, 0.0, 1.2); };  // 50.2 degrees.
    EXPECT_EQ(crossing(kerb, {.step = 0.4}), "(no error)");
    EXPECT_EQ(crossing(kerb, {.step = 0.2}), "there is no way from (-3, 0) to (3, 0)");
    EXPECT_THAT(crossing(bank, {.max_slope = 50}), HasSubstr("no way"));
    EXPECT_EQ(crossing(bank, {.max_slope = 51}), "(no error)");
}

TEST(NavMesh, FollowsTheShoreWithinLargeTrianglesAndWades) {
    const World world =
        world_on(grid_of([](double x, double) { return x / 10; }, 2, 20), "[world]\nsea_level = 0.5");
    const NavMesh dry = must(NavMesh::build(world));
    EXPECT_FALSE(dry.walkable({5.4, 3}));
    EXPECT_TRUE(dry.walkable({6.3, 3}));
    const NavMesh wet = must(NavMesh::build(world, {.wade = 1}));
    EXPECT_FALSE(wet.walkable({-4.6, 3}));
    EXPECT_TRUE(wet.walkable({-3.7, 3}));
}

TEST(NavMesh, JoinsTilesOnASlopeOfThousandsOfMetres) {
    const World world = world_on(grid_of([](double x, double z) { return 5 * x + std::sin(z); }, 64, 8));
    NavMesh nav = must(NavMesh::build(world, {.max_slope = 80, .cell = 4}));
    EXPECT_NEAR(length(must(nav.path({-400, -300}, {400, 300}))), 1000, 0.1);
    for (const Position& corner : nav.triangles())
        ASSERT_NEAR(corner.y, *world.height(corner.x, corner.z), 0.05);
}

TEST(NavMesh, SaysWhichEndIsOffTheMeshAndMovesANearOneOntoIt) {
    World world = level_world();
    must(world.apply(Hole{{10, 10}, 6}));
    must(world.apply(AddObject{.asset = "post", .position = {-10, 0, 0}, .trunk = {0.3F, 2}}));
    NavMesh nav = must(NavMesh::build(world));
    EXPECT_THAT(error_of(nav.path({10, 10}, {0, 0})),
                HasSubstr("start (10, 10) is off the navigation mesh: nothing within 2.25 m"));
    EXPECT_THAT(error_of(nav.path({0, 0}, {1e300, 0})), HasSubstr("outside the area"));
    EXPECT_THAT(error_of(nav.path({0, NAN}, {0, 0})), HasSubstr("must be finite"));
    EXPECT_FALSE(nav.walkable({NAN, 0}));
    EXPECT_FALSE(nav.walkable({31.7, 0}));
    const Position end = must(nav.path({0, 0}, {-10, 0})).back();
    EXPECT_TRUE(nav.walkable(end));
    EXPECT_NEAR(apart(end, {-10, 0}), 1.1, 0.3);
}

TEST(NavMesh, IsAsPreciseFarFromTheOrigin) {
    const auto path_at = [](double x, double z) {
        World world = world_of("[[height]]\nstep = 'constant'\nvalue = 9000");
        must(world.apply(AddObject{.asset = "post", .position = {x + 0.25, 9000, z}, .trunk = {0.3F, 2}}));
        NavMesh nav = must(NavMesh::build(world, {.area = Rect{x - 16, z - 16, x + 16, z + 16}}));
        return must(nav.path({x - 9.1, z}, {x + 9.1, z + 0.1}));
    };
    const Path near = path_at(0, 0);
    const Path far = path_at(9e8, -9e8);
    ASSERT_EQ(far.size(), near.size());
    EXPECT_GT(length(near), 18.25);
    for (std::size_t i = 0; i < far.size(); ++i)
        EXPECT_LT(apart({far[i].x - 9e8, far[i].z + 9e8}, near[i]), 1e-5);
}

TEST(NavMesh, ServesTheGamesOwnDetourQueries) {
    const World world = world_of(hills + pines);
    NavMesh nav = must(NavMesh::build(world, {.area = field}));
    const Path own = must(nav.path({-28, -25}, {27, 29}));
    dtNavMeshQuery query;
    ASSERT_EQ(query.init(&nav.detour(), 4096), DT_SUCCESS);
    const dtQueryFilter filter;
    const float around[] = {0.1F, 1, 0.1F};
    float ends[2][3];
    dtPolyRef polygons[2] = {};
    for (const int i : {0, 1}) {
        const Position& end = i == 0 ? own.front() : own.back();
        const float local[] = {float(end.x - nav.origin().x), float(end.y), float(end.z - nav.origin().z)};
        query.findNearestPoly(local, around, &filter, &polygons[i], ends[i]);
        EXPECT_NEAR(ends[i][1], end.y, 0.5);
    }
    dtPolyRef corridor[512];
    int count = 0;
    ASSERT_EQ(query.findPath(polygons[0], polygons[1], ends[0], ends[1], &filter, corridor, &count, 512),
              DT_SUCCESS);
    EXPECT_EQ(corridor[count - 1], polygons[1]);
}

TEST(NavMesh, RefusesWrongSettingsAndAbsurdSizes) {
    const World endless = world_of(hills);
    const auto refusal = [&](const NavSettings& settings) {
        return error_of(NavMesh::build(endless, settings));
    };
    EXPECT_THAT(refusal({}), HasSubstr("an endless world needs an area"));
    EXPECT_THAT(refusal({.area = Rect{0, 0, NAN, 5}}), HasSubstr("must be finite"));
    EXPECT_THAT(refusal({.area = Rect{5, 5, 0, 0}}), HasSubstr("x0 < x1"));
    EXPECT_THAT(refusal({.area = Rect{0, 0, 1e6, 5}}), HasSubstr("too large"));
    EXPECT_THAT(refusal({.area = Rect{0, 0, 3e4, 3e4}}), HasSubstr("too large"));
    EXPECT_THAT(refusal({.area = Rect{1e15, 0, 1e15 + 5, 5}}), HasSubstr("navigation: "));
    EXPECT_THAT(refusal({.area = field, .radius = -1}), HasSubstr("radius must be from 0 to 50 m, not -1"));
    EXPECT_THAT(refusal({.area = field, .height = INFINITY}), HasSubstr("height must"));
    EXPECT_THAT(refusal({.area = field, .step = 3}), HasSubstr("step must"));
    EXPECT_THAT(refusal({.area = field, .max_slope = 90}), HasSubstr("max_slope must"));
    EXPECT_THAT(refusal({.area = field, .wade = NAN}), HasSubstr("wade must"));
    EXPECT_THAT(refusal({.area = field, .cell = 0}), HasSubstr("cell must"));
    EXPECT_THAT(error_of(NavMesh::build(level_world(), {.area = Rect{40, 0, 50, 5}})),
                HasSubstr("outside the world"));
    EXPECT_THAT(error_of(NavMesh::build(world_of("[world]\nspacing = 0.001"), {.area = field})),
                HasSubstr("samples"));
}

TEST(NavEdits, ATrenchBendsThePathAndRebuildsOnlyItsTiles) {
    World world = world_of(hills);
    NavMesh nav = must(NavMesh::build(world, {.area = Rect{-64, -64, 64, 64}}));  // 8 x 8 tiles.
    const std::vector<Position> untouched = nav.triangles();
    EXPECT_EQ(must(nav.update()), 0);

    must(world.apply(Lower{.centre = {8, 0}, .metres = 4, .box = BrushBox{{3, 16}}}));
    EXPECT_EQ(must(nav.update()), 2);
    EXPECT_GT(length(must(nav.path({0, 0}, {16, 0}))), 22);
    EXPECT_EQ(nav.triangles(), must(NavMesh::build(world, nav.settings())).triangles());

    must(world.undo());
    EXPECT_NEAR(length(must(nav.path({0, 0}, {16, 0}))), 16, 0.01);
    EXPECT_EQ(nav.triangles(), untouched);

    must(world.apply(Paint{{8, 0}, 5, 1}));
    must(world.apply(Raise{{300, 0}, 5, 9}));
    EXPECT_EQ(must(nav.update()), 0);
}

TEST(NavEdits, AFelledTreeStraightensThePath) {
    World world = world_of(hills + pines);
    NavMesh nav = must(NavMesh::build(world, {.area = field}));
    const Object tree = must(world.objects({5, 5, 12, 12})).at(0);
    const Point from{tree.position.x - 2, tree.position.z};
    const Point to{tree.position.x + 2, tree.position.z};
    EXPECT_GT(length(must(nav.path(from, to))), 4.3);
    must(world.apply(RemoveObject{tree.id, tree.position}));
    EXPECT_FALSE(nav.walkable(tree.position));
    EXPECT_THAT(must(nav.update()), testing::AllOf(testing::Ge(1), testing::Le(4)));
    EXPECT_NEAR(length(must(nav.path(from, to))), 4, 0.01);
}

TEST(NavEdits, RandomEditsGiveWhatAFreshBuildGives) {
    World world = world_of(hills + pines, {.jobs = thread_pool(3)});
    NavMesh nav = must(NavMesh::build(world, {.area = field}));
    std::mt19937 random{3};
    for (int i = 0; i < 30; ++i) {
        const Point at = random_point(random, {-38, -38, 38, 38});
        const double size = 1 + random() % 7;
        const Edit edits[] = {
            Raise{at, size, 5}, Hole{at, size / 2}, RemoveObjects{at, size},
            AddObject{.asset = "rock", .position = {at.x, -50, at.z}, .trunk = {float(size), 15}}};
        must(world.apply(edits[i % 4]));
        if (i % 7 == 6) {
            must(nav.update());
            must(world.undo());
        }
        must(nav.update());
        NavMesh fresh = must(NavMesh::build(world, nav.settings()));
        ASSERT_EQ(nav.triangles(), fresh.triangles()) << i;
        const Point to = random_point(random, field);
        const Result<Path> path = nav.path({-at.x / 2, -at.z / 2}, to);
        const Result<Path> fresh_path = fresh.path({-at.x / 2, -at.z / 2}, to);
        ASSERT_EQ(error_of(path), error_of(fresh_path));
        if (path) ASSERT_EQ(*path, *fresh_path) << i;
    }
}

TEST(NavEdits, ACancelledUpdateKeepsItsTilesForTheNext) {
    World world = level_world();
    std::vector<double> heard;
    NavMesh nav =
        must(NavMesh::build(world, {}, [&](double fraction) { return heard.push_back(fraction), true; }));
    EXPECT_TRUE(std::is_sorted(heard.begin(), heard.end()));
    EXPECT_GT(heard.back(), 0.9);

    must(world.apply(Hole{.centre = {0, 0}, .box = BrushBox{{2, 80}}}));
    EXPECT_EQ(error_of(nav.update([](double fraction) { return fraction < 0.5; })), "cancelled");
    EXPECT_TRUE(nav.walkable({0, 0}));
    EXPECT_THAT(error_of(nav.path({-9, 0}, {9, 0})), HasSubstr("no way"));
}

TEST(NavEdits, PathsAreFoundWhileAnotherThreadEdits) {
    World world = level_world();
    NavMesh nav = must(NavMesh::build(world));
    std::thread digger{[&] {
        for (int z = -20; z <= 20; ++z) EXPECT_TRUE(world.apply(Lower{{0, double(z)}, 2, 5}));
    }};
    for (int i = 0; i < 40; ++i) EXPECT_EQ(error_of(nav.path({-9, 0}, {9, 0})), "(no error)");
    digger.join();
    EXPECT_GT(length(must(nav.path({-9, 0}, {9, 0}))), 44);
    EXPECT_EQ(nav.triangles(), must(NavMesh::build(world)).triangles());
}

}  // namespace
}  // namespace esker::test
