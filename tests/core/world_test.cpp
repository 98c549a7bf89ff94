#include <cfenv>
#include <cmath>

#include "base/area.hpp"
#include "base/hash.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

constexpr char bumpy_land[] = "height = [{ frequency = 0.02 }]\n";

TEST(World, NormalsAreSignedAndEqualAcrossAChunkEdge) {
    const World world =
        world_on(grid_of([](double x, double) { return 0.01 * x * x; }), "[world]\nchunk_cells = 32");
    for (const int side : {1, -1}) {
        const Patch west = must(world.chunk({side - 1, 0}));
        const Patch east = must(world.chunk({side, 0}));
        const Direction normal = west.normals[west.index(32 * side, 5)];
        EXPECT_EQ(normal, east.normals[east.index(32 * side, 5)]);
        EXPECT_EQ(normal, world.normal(32 * side, 5));
        EXPECT_NEAR(normal.x, -0.5391 * side, 1e-4);
        EXPECT_NEAR(normal.y, 0.8423, 1e-4);
        EXPECT_EQ(normal.z, 0);
    }
}

TEST(World, SlopesAreInRealUnitsUpToTheEdgeOfAFile) {
    const World world = world_on(grid_of([](double, double z) { return 0.5 * z; }, 8, 30));
    EXPECT_NEAR(world.slope(7, 11).value(), 26.565, 1e-3);
    EXPECT_NEAR(world.slope(240, -240).value(), 26.565, 1e-3);
    EXPECT_LT(world.normal(0, 0).value().z, 0);
}

TEST(World, NegativeCoordinatesRoundDown) {
    const World world = world_of("");
    for (const auto& [x, chunk, offset] :
         {std::array{-1, -1, 127}, {-128, -1, 0}, {-129, -2, 127}, {128, 1, 0}}) {
        const ChunkCell cell = world.chunk_at(x, x + 0.5).value();
        EXPECT_EQ(cell.chunk, (ChunkIndex{chunk, chunk}));
        EXPECT_EQ(cell.x, offset);
        EXPECT_EQ(cell.z, offset);
    }
    EXPECT_EQ(must(world.area_of({-1.5, -0.1, 0.1, 2})), area_between(-2, -1, 1, 2));
}

TEST(World, HeightsLieOnTheTrianglesOfACell) {
    const float heights[] = {0, 2, 2, 0};
    const World world = must(World::create(must(Grid::from_heights(2, 2, 1, heights))));
    EXPECT_EQ(world.height(-0.5, -0.5), 0);
    EXPECT_EQ(world.height(-0.25, -0.75), 1);
    EXPECT_EQ(world.ground({-0.75, 99, -0.25}), (Position{-0.75, 1, -0.25}));
}

TEST(World, ThereIsNoGroundOutsideTheBoundsOrTheOutline) {
    const World square = world_of("world = { size = [100, 40], origin = [10, 0] }");
    EXPECT_EQ(square.info().bounds, area_between(-40, -20, 60, 20));
    EXPECT_EQ(square.height(60, 20), 0);
    EXPECT_FALSE(square.height(60.01, 0));
    EXPECT_FALSE(square.height(NAN, 0));
    EXPECT_FALSE(world_of("").height(1e300, 0));
    EXPECT_THAT(must(square.read({59, 0, 3, 1})).voids, testing::ElementsAre(0, 0, 1));
    EXPECT_TRUE(must(square.read({58, 0, 3, 1})).voids.empty());

    const World disc = world_of("world.outline.circle.radius = 50");
    EXPECT_EQ(disc.info().bounds, area_between(-50, -50, 50, 50));
    EXPECT_TRUE(disc.height(30, 39));
    EXPECT_FALSE(disc.surface(40, 40));
    const std::vector<std::uint8_t> voids = must(disc.read({-50, -50, 101, 101})).voids;
    EXPECT_EQ(std::count(voids.begin(), voids.end(), 0), 7845);  // Gauss's count for this radius.
}

TEST(World, AVoidOfAFileIsAHole) {
    const Grid grid =
        must(Grid::from_rows({5, 5, 1, true}, [](int row, std::span<float> heights, std::span<float> voids) {
            std::fill(heights.begin(), heights.end(), 100);
            for (int x = 0; x < 5; ++x) voids[x] = row == 2 && x == 2 ? 1 : 0;
            return Status{};
        }));
    const World world = world_on(grid);
    EXPECT_FALSE(world.height(0.5, -0.9));
    EXPECT_EQ(world.height(1, 0), 100);
}

TEST(World, BatchesAnswerAsSinglePointsDo) {
    const World world = world_of(
        std::string{bumpy_land} + "world = { spacing = 0.7, paint_spacing = 2, outline.circle.radius = 150 }",
        {.jobs = thread_pool(3)});
    std::vector<Point> points{{NAN, 0}};
    for (int i = 0; i < 600; ++i)
        points.push_back({mix_bits(i) % 3200 / 10.0 - 160, mix_bits(~i) % 3200 / 10.0 - 160});
    std::vector<std::optional<float>> heights(points.size()), slopes(points.size());
    std::vector<std::optional<Direction>> normals(points.size());
    std::vector<std::optional<Weights>> weights(points.size());
    must(world.height(points, heights));
    must(world.slope(points, slopes));
    must(world.normal(points, normals));
    must(world.weights(points, weights));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [x, z] = points[i];
        ASSERT_EQ(heights[i], world.height(x, z));
        ASSERT_EQ(slopes[i], world.slope(x, z));
        ASSERT_EQ(normals[i], world.normal(x, z));
        ASSERT_EQ(weights[i], world.weights(x, z));
    }
    EXPECT_THAT(error_of(world.height(points, std::span{heights}.first(3))), HasSubstr("room for 3"));
}

TEST(World, ACoarseLevelOfNoiseHasTheSamplesOfLevelZero) {
    const World world = world_of(bumpy_land);
    const Patch coarse = must(world.read({-3, 2, 5, 5}, {.level = 4}));
    EXPECT_EQ(coarse.spacing, 16);
    EXPECT_EQ(coarse.heights[coarse.index(-2, 4)], world.height(-32, 64));
}

TEST(World, TheHashSeesHeightsWeightsAndVoids) {
    const auto hash = [](const std::string& recipe) { return must(world_of(recipe).hash({0, 0, 50, 50})); };
    const std::string flat = "world.height_range = [0, 1]\n";
    EXPECT_NE(
        hash(flat),
        hash(flat +
             "height = [{ step = 'constant', value = 1e-6, mask = { circle.radius = 0.1, edge = 0 } }]"));
    EXPECT_NE(hash(flat + "layer = [{}, {}]"), hash(flat + "layer = [{}, { weight = 0.01 }]"));
    EXPECT_NE(hash(flat), hash(flat + "world.outline.circle.radius = 69"));
    EXPECT_EQ(hash(bumpy_land), hash(std::string{bumpy_land} + "world = { north = '+z', chunk_cells = 16 }"));
}

TEST(World, AbsurdRequestsAreRefused) {
    const World world = world_of(bumpy_land);
    EXPECT_THAT(error_of(world.read({0, 0, 100'000, 100'000})), HasSubstr("100000 x 100000"));
    EXPECT_THAT(error_of(world.read({0, 0, -1, 5})), HasSubstr("empty"));
    EXPECT_THAT(error_of(world.read({INT64_MAX, 0, INT64_MAX, 5})), HasSubstr("farther"));
    EXPECT_THAT(error_of(world.read({0, 0, 5, 5}, {.level = 99})), HasSubstr("level 99"));
    EXPECT_THAT(error_of(world.chunk({INT64_MIN, 0})), HasSubstr("farther"));
    EXPECT_THAT(error_of(world.hash({0, 0, 1'000'000, 1'000'000})), HasSubstr("smaller area"));
    EXPECT_THAT(error_of(world.pin({0, 0, 60'000, 60'000})), HasSubstr("memory budget"));
    EXPECT_THAT(error_of(world.area_of({0, 0, NAN, 1})), HasSubstr("nan"));
}

TEST(World, TheHostsRoundingModeNeitherCountsNorChanges) {
    const std::string recipe = std::string{bumpy_land} + "world.spacing = 0.3";
    const auto sample = [&] {
        const World world = world_of(recipe);
        return std::pair{must(world.hash({0, 0, 40, 40})), world.height(1.7, 2.9)};
    };
    const auto usual = sample();
    std::fesetround(FE_UPWARD);
    const auto upward = sample();
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(mode, FE_UPWARD);
    EXPECT_EQ(usual, upward);
}

}  // namespace
}  // namespace esker::test
