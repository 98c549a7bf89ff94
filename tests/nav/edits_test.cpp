#include <algorithm>
#include <thread>

#include "scenes.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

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
    const Object tree = must(world.objects({-20, -20, 20, 20})).at(0);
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
