#include "support/worlds.hpp"
#include "world/detail_errand.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

/// Calls `check(middle, cover)` for each patch of the four chunks around the origin.
void for_each_patch(const World& world, const std::function<void(const Point&, int)>& check) {
    for (const ChunkIndex chunk :
         {ChunkIndex{-1, -1}, ChunkIndex{0, -1}, ChunkIndex{-1, 0}, ChunkIndex{0, 0}}) {
        const Detail detail = must(build_detail(world, chunk, 0));
        for (int i = 0; i < detail.side * detail.side && !testing::Test::HasFailure(); ++i) {
            const int row = i / detail.side;
            check({detail.origin.x + (i % detail.side + 0.5) * detail.spacing,
                   detail.origin.z + (row + 0.5) * detail.spacing},
                  detail.empty() ? 0 : detail.cover[i]);
        }
    }
}

TEST(Detail, FollowsItsBandsAndStaysOutOfTheSea) {
    const std::string rest =
        "[world]\nsea_level = -10.25\n[[detail]]\nheight = [-inf, 20]\nheight_edge = 10\n";
    for_each_patch(world_on(ramp(), rest), [](const Point& at, int cover) {
        const bool bare = at.x < -10 || std::abs(at.z) > 64;
        EXPECT_NEAR(cover, bare ? 0 : 255 * std::clamp((30 - at.x) / 10, 0.0, 1.0), 0.51)
            << at.x << ", " << at.z;
    });
    EXPECT_EQ(must(build_detail(world_on(ramp(), rest + "underwater = true"), {-1, 0}, 0)).bounds.low.x, -64);
    const Detail detail = must(build_detail(world_on(ramp(), rest + "size = 2"), {0, 0}, 0));
    EXPECT_EQ(detail.bounds, (Box{{0, 0, 0}, {30, 32, 64}}));
}

TEST(Detail, FollowsTheWeightOfItsLayer) {
    const World world = world_of(R"(
        world = { chunk_cells = 24, paint_spacing = 2 }
        height = [{ amplitude = 30, frequency = 0.02 }]
        layer = [{ name = 'dirt' }, { name = 'grass', color = '#102030', slope = [0, 25] }]
        detail = [{ layer = 'grass', min_weight = 0, weight_edge = 1 }])");
    EXPECT_EQ(world.info().detail.at(0).color, (Color{16, 32, 48}));
    int partial = 0;
    for_each_patch(world, [&](const Point& at, int cover) {
        EXPECT_NEAR(cover, 255 * (*world.weights(at.x, at.z))[1], 0.6);
        partial += cover > 0 && cover < 255;
    });
    EXPECT_GT(partial, 100);
}

TEST(Detail, GrowsOnlyOnWholeGround) {
    const World world = world_of("world = { chunk_cells = 32, outline.circle.radius = 25 }\n[[detail]]");
    for_each_patch(world,
                   [&](const Point& at, int cover) { EXPECT_EQ(cover, world.height(at.x, at.z) ? 255 : 0); });
    EXPECT_TRUE(must(build_detail(world, {5, 5}, 0)).empty());
}

TEST(Detail, LeavesRoadsAndPadsBareButNotTheirClearance) {
    const World world = world_of(R"(
        world = { chunk_cells = 16, spacing = 4 }
        height = [{ step = 'pad', circle = { centre = [30, 30], radius = 12 }, clearance = 20 },
                  { step = 'road', points = [[-100, -20.7], [100, -20.7]], width = 0.5, clearance = 20 }]
        [[detail]])");
    for_each_patch(world, [](const Point& at, int cover) {
        const double to_pad =
            std::hypot(std::max(std::abs(at.x - 30) - 2, 0.0), std::max(std::abs(at.z - 30) - 2, 0.0));
        const double gap = std::min(to_pad - 12, std::abs(at.z + 20.7) - 2.25);
        if (gap <= 0) EXPECT_EQ(cover, 0) << at.x << ", " << at.z;
        if (gap > 1) EXPECT_EQ(cover, 255) << at.x << ", " << at.z;
    });
}

TEST(Detail, IsTheSameInSlicesInAnyChunksAndInTheLeastMemory) {
    const std::string recipe = preset("hills");
    const World world = world_of(recipe);
    const std::string cut =
        recipe.substr(0, recipe.find("seed =")) + "chunk_cells = 32\n" + recipe.substr(recipe.find("seed ="));
    const World tight = world_of(cut, {.memory_bytes = world.info().least_memory});
    const Detail whole = must(build_detail(world, {-2, -2}, 0));
    EXPECT_THAT(whole.cover, testing::AllOf(testing::Contains(0), testing::Contains(255)));

    Detail sliced{.cover = std::vector<std::uint8_t>(20'000, 7)};
    const std::uint8_t* buffer = sliced.cover.data();
    DetailErrand errand{world.state(), {-2, -2}, 0, sliced};
    while (must(errand.step()) != Errand::State::done) continue;
    EXPECT_EQ(sliced.cover, whole.cover);
    EXPECT_EQ(sliced.bounds, whole.bounds);
    EXPECT_EQ(sliced.cover.data(), buffer);

    const Detail part = must(build_detail(tight, {-5, -7}, 0));
    for (int i = 0; i < 32 * 32; ++i)
        ASSERT_EQ(part.cover.at(i), whole.cover[(32 + i / 32) * 128 + 96 + i % 32]);
}

TEST(Detail, IsEmptyWhereNothingGrows) {
    const World world = world_of("detail = [{ height = [5, 9] }, { density = 0 }]");
    for (const int kind : {0, 1}) {
        Detail detail{.cover = {1, 2, 3}};
        DetailErrand errand{world.state(), {3, 4}, kind, detail};
        while (must(errand.step()) != Errand::State::done) continue;
        EXPECT_TRUE(detail.empty());
        EXPECT_EQ(detail.kind, kind);
    }
}

TEST(Detail, BadInputNamesItsCause) {
    EXPECT_THAT(error_of(World::create("detail = [{ layer = 'gras' }]")),
                HasSubstr("the nearest is \"grass\""));
    EXPECT_THAT(error_of(World::create("detail = [{ name = 'a' }, { name = 'a' }]")),
                HasSubstr("both named"));
    EXPECT_THAT(error_of(World::create("detail = [{ distance = -1 }]")), HasSubstr("distance is -1"));
    EXPECT_THAT(error_of(World::create("detail = [{ biome = 'swamp' }]")), HasSubstr("detail \"detail1\""));
    const World world = world_of("[[detail]]");
    for (const int kind : {-1, 1})
        EXPECT_THAT(error_of(build_detail(world, {}, kind)), HasSubstr("no detail of kind"));
    EXPECT_THAT(error_of(build_detail(world, {0, INT64_MIN}, 0)), HasSubstr("this world ends"));
}

}  // namespace
}  // namespace esker::test
