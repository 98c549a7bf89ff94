#include "edit/edited.hpp"
#include "support/meshes.hpp"

namespace esker::test {
namespace {

TEST(Sculpting, TearsNoBorderAtTheCornerOfFourChunks) {
    World world = plain("spacing = 2");
    const ChunkIndex chunks[] = {{-1, -1}, {0, -1}, {-1, 0}, {0, 0}};
    for (const ChunkIndex& chunk : chunks) must(build_mesh(world, {chunk.x, chunk.z}));
    must(world.apply(Raise{{0, 0}, 6, 5}));
    EXPECT_EQ(world.height(0, 0), 15);
    EXPECT_EQ(world.height(6, 0), 10);
    EXPECT_EQ(world.height(-2, 4), world.height(4, 2));
    const Patch whole = must(world.read({-16, -16, 33, 33}, {.normals = true}));
    for (const ChunkIndex& chunk : chunks) {
        const Patch patch = must(world.chunk(chunk));
        const Mesh mesh = must(build_mesh(world, {chunk.x, chunk.z}));
        const Collider collider = must(build_collider(world, chunk));
        for_each_sample(patch.area, [&](double x, double z, std::size_t i) {
            const std::size_t at = whole.index(x, z);
            EXPECT_EQ(world.height(2 * x, 2 * z), whole.heights[at]);
            EXPECT_EQ(patch.heights[i], whole.heights[at]);
            EXPECT_EQ(patch.normals[i], whole.normals[at]);
            EXPECT_EQ(mesh.vertices[i].y, whole.heights[at]);
            EXPECT_EQ(mesh.vertices[i].normal, whole.normals[at]);
            EXPECT_EQ(collider.heights[i], whole.heights[at]);
        });
    }
}

TEST(Sculpting, SmoothingDigsNothingAtAnEdgeOrAHole) {
    World world = plain("size = [40, 40]");
    must(world.apply(Raise{.centre = {15, 0}, .metres = 500, .box = square(2.5)}));
    must(world.apply(Hole{.centre = {15, 0}, .box = square(2.5)}));
    for (const double radius : {0.0, 0.3, 12.0, 100.0}) must(world.apply(Smooth{{18, 0}, radius}));
    const std::uint64_t revision = world.revision();
    EXPECT_THAT(error_of(world.apply(Smooth{{18, 0}, 12, not_a_number})), HasSubstr("strength"));
    const Patch patch = must(world.read({-20, -20, 41, 41}));
    for (std::size_t i = 0; i < patch.heights.size(); ++i)
        ASSERT_TRUE(patch.voids[i] || patch.heights[i] == 10);
    EXPECT_EQ(world.revision(), revision);
}

TEST(Sculpting, SmoothingWearsDownASpikeAndKeepsARamp) {
    World world = world_on(ramp());
    must(world.apply(Raise{{0, 0}, 0.5, 20}));
    must(world.apply(Smooth{{0, 0}, 8}));
    EXPECT_GT(height_at(world, 1, 0), 1);
    EXPECT_LT(height_at(world, 0, 0), 10);
    must(world.apply(Smooth{{-30, 0}, 8}));
    for (int x = -40; x < -20; ++x) EXPECT_NEAR(height_at(world, x, 1), x, 1e-4);
}

TEST(Sculpting, FlattensExactlyAlsoFarOut) {
    World world = hills();
    for (const Point centre : {Point{0, 0}, Point{-999'000'000, 999'000'000}}) {
        const double outside = height_at(world, centre.x + 10, centre.z);
        must(world.apply(Flatten{centre, 10, 0.1}));
        for (int x = -5; x <= 5; ++x) EXPECT_EQ(world.height(centre.x + x, centre.z + 3), 0.1F);
        EXPECT_EQ(height_at(world, centre.x + 10, centre.z), outside);
    }
}

TEST(Sculpting, ABoxHasAHardEdgeAndTurnsTowardZ) {
    World world = plain();
    must(world.apply(Lower{.metres = 2, .box = BrushBox{{30, 3}, 45}}));
    for_each_sample({-20, -20, 41, 41}, [&](double x, double z, std::size_t) {
        const bool inside = std::abs(x + z) <= 15 * std::sqrt(2) && std::abs(x - z) <= 1.5 * std::sqrt(2);
        EXPECT_EQ(world.height(x, z), inside ? 8 : 10) << x << ", " << z;
    });
}

TEST(Sculpting, ReportsTheVolumeOfItsShape) {
    for (const char* spacing : {"spacing = 0.5", "spacing = 2"}) {
        World world = plain(spacing);
        // An S-curve turned about its top fills 3/10 of its cylinder.
        const double volume = 0.3 * M_PI * 20 * 20 * 3;
        const EditReport hill = must(world.apply(Raise{{0.3, -0.7}, 20, 3}));
        EXPECT_NEAR(hill.piled, volume, volume / 1000);
        EXPECT_EQ(hill.dug, 0);
        const EditReport levelled = must(world.apply(Flatten{.height = 10, .box = square(50)}));
        EXPECT_NEAR(levelled.dug, hill.piled, 1e-3);
        EXPECT_EQ(world.edits_hash(), 0U) << "ground that is as generated is no edit";
    }
}

TEST(Sculpting, ReportsTheVolumeOfEachLayerAsItWas) {
    World world = plain("[[layer]]\n[[layer]]\n[[layer]]\ndug_depth = [1, inf]");
    must(world.apply(Paint{.centre = {-4, 0.5}, .layer = 1, .box = BrushBox{{3, 30}}}));
    const EditReport pit = must(world.apply(Lower{.centre = {-0.5, -0.5}, .metres = 2, .box = square(10)}));
    EXPECT_EQ(pit.dug, 200);
    EXPECT_THAT(pit.volume_by_layer, testing::Pointwise(testing::DoubleNear(1e-3), {140.0, 60.0, 0.0}));
    const EditReport heap = must(world.apply(Raise{.centre = {1.5, 1.5}, .metres = 1, .box = square(2)}));
    EXPECT_THAT(heap.volume_by_layer, testing::Pointwise(testing::DoubleNear(1e-3), {0.0, 0.0, -4.0}));
}

TEST(Sculpting, StopsAtTheBedrockUnderTheGeneratedGround) {
    World world = hills("bedrock_depth = 3");
    const std::vector<float> before = heights_of(world);
    const Point centre{0.5, 0.5};
    EXPECT_NEAR(must(world.apply(Lower{centre, 0, 2, square(10)})).dug, 200, 1e-3);
    EXPECT_NEAR(must(world.apply(Flatten{centre, 0, -500, 1, square(10)})).dug, 100, 1e-3);
    EXPECT_TRUE(must(world.apply(Stamp{centre, {10, 10}, -5, 1, {65535}})).areas.empty());
    const std::vector<float> after = heights_of(world);
    for_each_sample(middle, [&](double x, double z, std::size_t i) {
        EXPECT_NEAR(before[i] - after[i], std::abs(x - 0.5) < 5 && std::abs(z - 0.5) < 5 ? 3 : 0, 1e-5);
    });
}

TEST(Sculpting, ShowsInCoarseLevelsAndTheirMeshes) {
    World world = hills();
    for (const int level : {1, 3, 5}) {
        const Area area{-2, -2, 5, 5};
        const Patch before = must(world.read(area, {level}));
        const Mesh mesh = must(build_mesh(world, {0, 0, level}));
        must(world.apply(Lower{.metres = 30, .box = square(300)}));
        const Patch after = must(world.read(area, {level}));
        for (std::size_t i = 0; i < 25; ++i) EXPECT_NEAR(after.heights[i], before.heights[i] - 30, 1e-3);
        EXPECT_NEAR(must(build_mesh(world, {0, 0, level})).vertices[1].y, mesh.vertices[1].y - 30, 1e-3);
        must(world.undo());
        EXPECT_EQ(must(world.read(area, {level})).heights, before.heights);
    }
}

TEST(Sculpting, RaysMeetTheNewGroundAndPassThroughHoles) {
    World world = plain();
    const auto sight = [&] {
        return world.raycast({-200, 15, 0.5}, {200, 15, 0.5}).value_or(Hit{}).distance;
    };
    EXPECT_EQ(sight(), 0);
    // Its first samples are those of a page, and so the last of the cells of the page before.
    must(world.apply(Raise{.centre = {2, 0}, .metres = 10, .box = square(5)}));
    EXPECT_NEAR(sight(), 199.5, 1e-6);
    must(world.undo());
    EXPECT_EQ(sight(), 0);
    const auto drop = [&] { return world.raycast({-0.5, 50, -0.3}, {-0.5, 0, -0.3}).has_value(); };
    must(world.apply(Hole{{0, 0}, 0.1}));
    EXPECT_FALSE(drop());
    must(world.apply(Fill{{0, 0}, 1}));
    EXPECT_TRUE(drop());
}

TEST(Holes, TakeTheCellsAroundTheirSamplesFromMeshesAndColliders) {
    World world = plain();
    must(world.apply(Hole{{0.2, 3.9}, 0.1}));
    for (const int chunk : {-1, 0}) {
        const Mesh mesh = must(build_mesh(world, {chunk, 0}));
        const Collider collider = must(build_collider(world, {chunk, 0}));
        EXPECT_EQ(mesh.holes, collider.holes);
        for_each_sample({16 * chunk, 0, 16, 8}, [&](double x, double z, std::size_t i) {
            const bool gone = (x == -1 || x == 0) && (z == 3 || z == 4);
            EXPECT_EQ(mesh.holes.at(i), gone);
            EXPECT_NE(world.height(x + 0.4, z + 0.5).has_value(), gone);
            EXPECT_NE(drawn_height(mesh, x + 0.4, z + 0.5).has_value(), gone);
        });
    }
}

TEST(Holes, FillingAddsNoGroundOutsideTheWorld) {
    for (const char* shape : {"size = [30, 30]", "outline.circle.radius = 20"}) {
        World world = plain(shape);
        EXPECT_TRUE(must(world.apply(Fill{{15, 15}, 30})).areas.empty());
        EXPECT_FALSE(world.height(18, 18));
    }
}

TEST(Lift, RaisesOnlyWhatHasSunkIntoSolidGround) {
    World world = plain();
    must(world.apply(Raise{{0, 0}, 5, 4}));
    must(world.apply(Hole{{20, 0}, 2}));
    EXPECT_EQ(world.lift({0, 11, 0}, 0.5), (Position{0, 14.5, 0}));
    EXPECT_EQ(world.lift({0, 14.25, 0}, 0.5), (Position{0, 14.25, 0}));
    EXPECT_EQ(world.lift({20, -3, 0}), (Position{20, -3, 0}));
    const Box cellar[] = {{{-1, 5, -1}, {1, 12, 1}}};
    EXPECT_EQ(world.lift({0, 11, 0}, 0, cellar), (Position{0, 11, 0}));
    EXPECT_EQ(world.lift({0, 4, 0}, 0, cellar), (Position{0, 14, 0}));
}

}  // namespace
}  // namespace esker::test
