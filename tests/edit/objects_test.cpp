#include "edit/edited.hpp"
#include "esker/mesh.hpp"

namespace esker::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string oaks = "[[scatter]]\nname = 'oak'\ndensity = 3\nslope = [0, 20]\nlean = 1\ntrunk = {}\n";

Objects all_of(const World& world) {
    return must(world.objects(middle_rect));
}

Object added(World& world, const AddObject& edit) {
    return must(world.apply(edit)).added.at(0);
}

Direction up_of(const Rotation& q) {
    return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
}

TEST(EditedObjects, OneOnAFiniteWorldsFarEdgeIsInTheLastChunkAndTheHash) {
    World world = plain("size = [64, 64]");
    const Area all = world.info().bounds.value();
    const std::uint64_t bare = must(world.hash(all));
    const Object post = added(world, {.asset = "post", .position = {32, 10, 32}, .trunk = {1, 2}});
    EXPECT_THAT(must(world.chunk_objects({1, 1})), ElementsAre(post));
    EXPECT_THAT(must(build_collider(world, {1, 1})).solids, ElementsAre(post));
    EXPECT_THAT(must(world.objects({32, 0, 48, 48})), IsEmpty());
    EXPECT_NE(must(world.hash(all)), bare);
}

TEST(EditedObjects, RiseAndLeanWithTheGroundButStayWhereTheyGrew) {
    World world = plain(oaks);
    const Objects before = all_of(world);
    const EditReport report = must(world.apply(Raise{{0, 0}, 25, 30}));
    const Objects after = all_of(world);
    ASSERT_EQ(after.size(), before.size());
    Objects changed;
    for (std::size_t i = 0; i < after.size(); ++i) {
        const Position at = after[i].position;
        EXPECT_EQ(std::tuple(after[i].id, Point(at), after[i].yaw, after[i].scale),
                  std::tuple(before[i].id, Point(before[i].position), before[i].yaw, before[i].scale));
        EXPECT_NEAR(at.y, height_at(world, at.x, at.z), 1e-4);
        EXPECT_NEAR(up_of(after[i].rotation).x, world.normal(at.x, at.z).value_or(Direction{}).x, 0.01);
        if (after[i] != before[i]) changed.push_back(after[i]);
    }
    EXPECT_GT(changed.size(), 40U);
    EXPECT_EQ(in_order(report.moved), changed);
    EXPECT_EQ(in_order(must(build_collider(world, {-1, 0})).solids), must(world.chunk_objects({-1, 0})));
    const Box summit{{-40, 25, -40}, {40, 50, 40}};
    EXPECT_EQ(in_order(must(world.objects_in(summit))),
              those(after, [](const Object& tree) { return tree.position.y >= 25; }));
}

TEST(EditedObjects, VanishOverAHoleAndReturnWhenItIsFilled) {
    World world = plain(oaks);
    added(world, {"hut", {0.5, 10, 0.5}});
    const Objects before = all_of(world);
    const EditReport opened = must(world.apply(Hole{{0, 0}, 12}));
    const auto standing = [&](const Object& one) {
        return bool(world.height(one.position.x, one.position.z));
    };
    EXPECT_EQ(all_of(world), those(before, standing));
    EXPECT_EQ(in_order(opened.removed), those(before, std::not_fn(standing)));
    EXPECT_GT(opened.removed.size(), 5U);
    EXPECT_THAT(must(world.objects_near({0, 0}, 10)), IsEmpty());
    EXPECT_EQ(in_order(must(world.apply(Fill{{0, 0}, 12})).added), in_order(opened.removed));
    EXPECT_EQ(all_of(world), before);
}

TEST(EditedObjects, AnAddedOneKeepsWhatItWasGiven) {
    World world = plain(oaks);
    const std::string guid = "9f3c2d1e-aaaa-4bbb-8ccc-0123456789ab";
    const Object hut = added(world, {guid, {-0.25, 13, -64}, {0, 0.6F, 0, 0.8F}, 2, {0.5, 3}, 0, 7});
    EXPECT_EQ(world.kind_name(hut.kind), guid);
    EXPECT_EQ(std::tuple(hut.position, hut.scale, hut.trunk, hut.rule, hut.group),
              std::tuple(Position{-0.25, 13, -64}, 2, Trunk{1, 6}, -1, 7));
    EXPECT_NEAR(hut.rotation.y, 0.6, 1e-6);
    EXPECT_THAT(must(world.objects_near(hut.position, 0.01)), ElementsAre(hut));
    EXPECT_THAT(must(build_collider(world, {-1, -4})).solids, testing::Contains(hut));
    EXPECT_EQ(added(world, {"oak", {5, 10, 5}}).kind, 0);
}

TEST(EditedObjects, AddingReplacesSnapsAndRefuses) {
    World world = plain("size = [100, 100]");
    const Object first = added(world, {"hut", {-0.04, 10, 0}});
    EXPECT_THAT(must(world.apply(AddObject{"shed", {0.04, 10, 0}})).removed, ElementsAre(first));
    EXPECT_THAT(must(world.apply(AddObject{"well", {0.16, 10, 0}})).removed, IsEmpty());
    EXPECT_THAT(must(world.apply(AddObject{"lamp", {0.16, 13, 0}})).removed, IsEmpty());
    EXPECT_EQ(all_of(world).size(), 3U);
    EXPECT_EQ(added(world, {"hut", {9, 9.4, 0}}).position.y, 10);
    EXPECT_NEAR(added(world, {"hut", {12, 9.6, 0}}).position.y, 9.6, 1e-6);
    EXPECT_THAT(error_of(world.apply(AddObject{"hut", {50.5, 10, 0}})), HasSubstr("outside"));
}

TEST(EditedObjects, AnAddedOneFollowsOnlyGroundThatItStandsOn) {
    World world = plain();
    added(world, {"hut", {0, 10.25, 0}});
    added(world, {"lamp", {0, 20, 1}});
    EXPECT_EQ(must(world.apply(Raise{.metres = 2, .box = square(9)})).moved.size(), 1U);
    EXPECT_EQ(all_of(world).at(0).position.y, 12.25);
    EXPECT_EQ(all_of(world).at(1).position.y, 20);
}

TEST(EditedObjects, OneThatHasSunkIsNotReplacedButOneUnderAHoleIs) {
    World world = world_of("height = [{ step = 'constant', value = 0 }]");
    const Edit edits[] = {AddObject{"crate"}, Lower{{}, 8, 5},
                          AddObject{"crate"}, AddObject{"a", {30, 0, 0}},
                          Hole{{30, 0}, 2},   AddObject{"b", {30, 0, 0}},
                          Fill{{30, 0}, 2}};
    must(world.apply(edits));
    EXPECT_EQ(must(world.objects_near({0, 0}, 1)).size(), 2U);
    EXPECT_EQ(must(world.objects_near({30, 0}, 1)).size(), 1U);
}

TEST(EditedObjects, AFelledTreeLeavesAStumpAndStaysFelled) {
    World world = plain(oaks);
    const Object tree = all_of(world).at(100);
    const EditReport report = must(world.apply(RemoveObject{tree.id, tree.position, "stump"}));
    EXPECT_THAT(report.removed, ElementsAre(tree));
    const Object stump = report.added.at(0);
    EXPECT_EQ(world.kind_name(stump.kind), "stump");
    EXPECT_EQ(stump.position, tree.position);
    EXPECT_FALSE(world.apply(RemoveObject{tree.id, tree.position}));
    must(world.apply(Rebake{middle_rect}));
    EXPECT_THAT(must(world.objects_near(tree.position, 0.01)), ElementsAre(stump));
    must(world.apply(RemoveObject{stump.id, stump.position}));
    must(world.apply(Rebake{middle_rect}));
    EXPECT_THAT(must(world.objects_near(tree.position, 0.01)), IsEmpty());
}

TEST(EditedObjects, AreRemovedByRadiusAndByGroup) {
    World world = plain(oaks);
    const Objects before = all_of(world);
    const Object fence = added(world, {.asset = "fence", .position = {1, 10, 1}, .group = 4});
    const Object gate = added(world, {.asset = "gate", .position = {2, 10, 1}, .group = 5});
    EXPECT_THAT(must(world.apply(RemoveObjects{{0, 0}, 15, 0})).removed, IsEmpty());
    EXPECT_THAT(must(world.apply(RemoveObjects{{0, 0}, 15, 4})).removed, ElementsAre(fence));
    const auto far = [](const Object& one) { return std::hypot(one.position.x, one.position.z) > 15; };
    const EditReport felled = must(world.apply(RemoveObjects{{0, 0}, 15, {}, "stump"}));
    EXPECT_THAT(felled.removed, testing::Contains(gate));
    EXPECT_EQ(felled.added.size(), felled.removed.size() - 1) << "the gate has no trunk";
    EXPECT_EQ(of_rule(all_of(world), 0), those(before, far));
}

TEST(EditedObjects, ARebakeGrowsWhatTheRecipeWouldOnThatGround) {
    World world = plain(oaks);
    const Object hut = added(world, {"hut", {10, 30, 0}});
    must(world.apply(Raise{{0, 0}, 25, 15}));
    const Objects before = all_of(world);
    const EditReport report = must(world.apply(Rebake{{-40, -40, 0, 40}}));
    const World grown = world_on(grid_of([&](double x, double z) { return height_at(world, x, z); }), oaks);
    const auto west = [](const Object& one) { return one.position.x < 0; };
    EXPECT_EQ(those(all_of(world), west), those(all_of(grown), west));
    EXPECT_EQ(those(all_of(world), std::not_fn(west)), those(before, std::not_fn(west)));
    EXPECT_GT(report.removed.size(), report.added.size() + 10);
    must(world.apply(Flatten{.height = 10, .box = square(60)}));
    must(world.apply(Rebake{middle_rect}));
    EXPECT_EQ(of_rule(all_of(world), 0), all_of(plain(oaks)));
    EXPECT_THAT(of_rule(all_of(world), -1), ElementsAre(hut));
}

}  // namespace
}  // namespace esker::test
