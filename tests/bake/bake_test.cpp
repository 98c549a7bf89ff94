#include "esker/bake.hpp"

#include "support/baked.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

TEST(Bake, FilesDecodeToTheWorldWithTheNorthernRowFirst) {
    for (const std::string north : {"-z", "+z"}) {
        const World world = world_of("world = { spacing = 2, north = '" + north +
                                     "' }\nheight = [{ frequency = 0.01 }]\n"
                                     "layer = [{}, { slope = [20, 90] }, {}, {}, { height = [0, 99] }]");
        const TempFolder out;
        must(bake(world, out.path(),
                  {Rect{-31, -101, 10, 60}, {"raw", "height", "normal", "splat", "slope"}}));
        const auto manifest = read_manifest(out.path());
        ASSERT_EQ(manifest["area"], nlohmann::json({-32, -102, 10, 60}));
        ASSERT_EQ(manifest["width"], 22);
        ASSERT_EQ(manifest["height"], 82);
        const double low = manifest["min_height"], high = manifest["max_height"];
        const std::vector<float> raw = read_floats(out / "height.r32");
        EXPECT_EQ(*std::min_element(raw.begin(), raw.end()), low);
        EXPECT_EQ(*std::max_element(raw.begin(), raw.end()), high);
        const Picture height = read_picture(out / "height.png"), normal = read_picture(out / "normal.png"),
                      slope = read_picture(out / "slope.png"),
                      splats[] = {read_picture(out / "splat_0.png"), read_picture(out / "splat_1.png")};
        for (int i = 0; i < 22 * 82; ++i) {
            const int x = i % 22, row = i / 22;
            const Surface truth =
                world.surface(-32 + 2 * x, north == "-z" ? -102 + 2 * row : 60 - 2 * row).value();
            ASSERT_EQ(raw.at(i), truth.height);
            ASSERT_NEAR(low + height.at(x, row) / 65535.0 * (high - low), truth.height,
                        (high - low) / 65535 * 0.51);
            ASSERT_NEAR(normal.at(x, row, 0) / 127.5 - 1, truth.normal.x, 0.004);
            ASSERT_NEAR(normal.at(x, row, 2) / 127.5 - 1, truth.normal.z, 0.004);
            ASSERT_NEAR(slope.at(x, row) / 255.0 * 90, truth.slope, 0.18);
            for (int layer = 0; layer < 8; ++layer)
                ASSERT_NEAR(splats[layer / 4].at(x, row, layer % 4), truth.weights[layer] * 255, 1e-3);
        }
    }
}

TEST(Bake, TheBytesDependOnNeitherThreadsNorMemoryNorVectorPath) {
    const std::string recipe = preset("island");
    const TempFolder first, second;
    const BakeOptions options{Rect{-1400, -200, -800, 100}};
    const BakeReport report = must(bake(world_of(recipe), first.path(), options));
    const Host other{
        .jobs = thread_pool(5), .memory_bytes = world_of(recipe).info().least_memory, .simd = Simd::sse4};
    must(bake(world_of(recipe, other), second.path(), options));
    EXPECT_THAT(report.files, testing::IsSupersetOf(
                                  {"height.r32", "height.png", "normal.png", "splat_0.png", "preview.png"}));
    for (const std::string& name : report.files)
        EXPECT_TRUE(read_file(first / name) == read_file(second / name)) << name;
}

TEST(Bake, ErosionAndBiomeMapsDecodeToTheWorld) {
    const World world = world_of(
        "world = { spacing = 8, height_range = [0, 1] }\nheight = [{ amplitude = 200 }, "
        "{ step = 'biomes', moisture_size = 100 }, { step = 'fluvial', scale = 16 }]");
    const TempFolder out;
    const Area area =
        must(bake(world, out.path(), {Rect{0, 0, 400, 400}, {"flow", "sediment", "wear", "biome"}})).area;
    const Patch truth = must(world.read(area, {.erosion = true, .biomes = true}));
    const Picture flow = read_picture(out / "flow.png"), sediment = read_picture(out / "sediment.png"),
                  wear = read_picture(out / "wear.png"), biome = read_picture(out / "biome.png");
    for (std::size_t i = 0; i < truth.flow.size(); ++i) {
        ASSERT_NEAR(flow.values[i], truth.flow[i] * 255, 0.51);
        ASSERT_NEAR(sediment.values[i], 255 * std::sqrt(std::min(truth.sediment[i] / 64, 1.0F)), 0.51);
        ASSERT_NEAR(wear.values[i], 255 * std::sqrt(truth.wear[i] / 1024), 0.51);
        ASSERT_EQ(biome.values[i], truth.biomes[i]);
    }
}

TEST(Bake, NormalStrengthScalesTheGradient) {
    const TempFolder out;
    must(bake(world_on(ramp()), out.path(), {.maps = {"normal"}, .normal_strength = 0.75}));
    EXPECT_EQ(read_picture(out / "normal.png").at(9, 9, 0), 51);  // -0.6
    EXPECT_NEAR(read_picture(out / "normal.png").at(9, 9, 1), 229.5, 0.5);
    EXPECT_FALSE(exists(out / "height.r32"));
}

TEST(Bake, SplatsKeepTheirSpacingAndVoidsStayOutOfTheRange) {
    const TempFolder out;
    must(bake(world_on(ramp(), "[world]\npaint_spacing = 0.5\noutline.circle.radius = 20"), out.path()));
    EXPECT_EQ(read_picture(out / "splat_0.png").width, 257);
    EXPECT_EQ(read_manifest(out.path())["files"]["splat_0.png"]["spacing"], 0.5);
    EXPECT_EQ(read_manifest(out.path())["max_height"], 20);
    const Picture holes = read_picture(out / "holes.png");
    EXPECT_EQ(holes.at(0, 0), 255);
    EXPECT_EQ(holes.at(64, 64), 0);
}

TEST(Bake, ThePreviewIsLitFromTheNorthWestAndItsSeaIsBlue) {
    const Grid cone = grid_of([](double x, double z) { return 30 - 0.6 * std::hypot(x, z); });
    for (const std::string north : {"-z", "+z"}) {
        const TempFolder out;
        must(bake(world_on(cone, "[[layer]]\nname = 'rock'\n[world]\nsea_level = 0\nnorth = '" + north + "'"),
                  out.path()));
        const Picture preview = read_picture(out / "preview.png");
        EXPECT_GT(preview.at(50, 50), preview.at(78, 78) + 40);
        EXPECT_GT(preview.at(2, 2, 2), preview.at(2, 2, 0) + 30);
    }
}

TEST(Bake, AFailureLeavesNothingAndKeepsAnEarlierBake) {
    const TempFolder out;
    const auto cancel = [](double fraction) { return fraction < 0.95; };
    EXPECT_EQ(error_of(bake(world_on(ramp()), out / "a/b", {}, cancel)), "cancelled");
    EXPECT_TRUE(is_empty(out.path()));

    const BakeReport earlier = must(bake(world_on(ramp()), out.path()));
    const std::string heights = read_file(out / "height.r32");
    EXPECT_FALSE(bake(world_of("world.size = 99"), out.path(), {}, cancel));
    EXPECT_TRUE(read_file(out / "height.r32") == heights);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{out.path()}, {}), std::ssize(earlier.files));
}

TEST(Bake, BadRequestsNameTheirCause) {
    const TempFolder out;
    EXPECT_THAT(error_of(bake(world_of(""), out / "x", {.maps = {"normals"}})), HasSubstr("\"normals\""));
    EXPECT_THAT(error_of(bake(world_of(""), out / "x", {Rect{0, 0, 1e6, 1e6}})), HasSubstr("smaller area"));
    EXPECT_THAT(error_of(bake(world_of("world.size = 10"), out / "x", {Rect{50, 50, 60, 60}})),
                HasSubstr("outside the world"));
    EXPECT_TRUE(is_empty(out.path()));
    EXPECT_THAT(error_of(bake(world_of("world.size = 10"), out.write("file", "text"))),
                HasSubstr("cannot make the folder"));
    EXPECT_EQ(read_file(out / "file"), "text");
}

}  // namespace
}  // namespace esker::test
