#include "support/objects.hpp"

#include <sstream>

#include "esker/bake.hpp"
#include "support/baked.hpp"

namespace esker::test {
namespace {

constexpr char header[] = "kind,x,y,z,id,qx,qy,qz,qw,scale,trunk_radius,trunk_height";
constexpr char wood[] = R"(
height = [{ frequency = 0.01, amplitude = 30 }]
scatter = [{ name = 'pine', density = 3, trunk = {} }, { name = 'rock', lean = 1, spacing_from_others = 2 }]
)";

std::vector<std::string> parts_of(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream{text};
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

TEST(BakedObjects, TheTableHoldsTheWorldsObjectsFromNorthToSouth) {
    for (const std::string north : {"-z", "+z"}) {
        const World world = world_of("world.north = '" + north + "'" + wood, {.jobs = thread_pool(4)});
        const TempFolder out;
        const Rect rect{-60, -130, 20, 75};
        must(bake(world, out.path(), {rect}));
        EXPECT_EQ(read_manifest(out.path())["files"]["objects.csv"]["map"], "objects");
        Objects objects = must(world.objects(rect));
        if (north == "+z") std::reverse(objects.begin(), objects.end());
        const std::vector<std::string> lines = parts_of(read_file(out / "objects.csv"), '\n');
        ASSERT_EQ(lines.size(), objects.size() + 1);
        EXPECT_EQ(lines[0], header);
        for (std::size_t i = 0; i < objects.size(); ++i) {
            const std::vector<std::string> fields = parts_of(lines[i + 1], ',');
            const auto real = [&](int column) { return std::stof(fields.at(column)); };
            ASSERT_EQ(fields[0], world.info().object_kinds[objects[i].kind]);
            ASSERT_EQ((Position{std::stod(fields[1]), real(2), std::stod(fields[3])}), objects[i].position);
            ASSERT_EQ(std::stoull(fields[4], nullptr, 16), objects[i].id);
            ASSERT_EQ((Rotation{real(5), real(6), real(7), real(8)}), objects[i].rotation);
            ASSERT_EQ(real(9), objects[i].scale);
            ASSERT_EQ((Trunk{real(10), real(11)}), objects[i].trunk);
        }
    }
}

TEST(BakedObjects, TheBytesDependOnNeitherThreadsNorMemoryNorOtherMaps) {
    const TempFolder first, second, third;
    const Rect rect{-100, -100, 50, 100};
    must(bake(world_of(wood), first.path(), {rect}));
    const Host tight{.jobs = thread_pool(5), .memory_bytes = world_of(wood).info().least_memory};
    must(bake(world_of(wood, tight), second.path(), {rect}));
    must(bake(world_of(wood), third.path(), {rect, {"objects"}}));
    EXPECT_TRUE(read_file(first / "preview.png") == read_file(second / "preview.png"));
    EXPECT_TRUE(read_file(first / "objects.csv") == read_file(second / "objects.csv"));
    EXPECT_TRUE(read_file(first / "objects.csv") == read_file(third / "objects.csv"));
}

TEST(BakedObjects, AWorldWithoutAnyHasTheHeaderAlone) {
    const TempFolder out;
    must(bake(world_of("world.size = 40"), out.path()));
    EXPECT_EQ(read_file(out / "objects.csv"), std::string{header} + "\n");
}

TEST(BakedObjects, KindsAreQuoted) {
    const TempFolder out;
    must(bake(world_of("world.size = 40\nscatter.name = 'oak, \"old\"'"), out.path()));
    EXPECT_THAT(parts_of(read_file(out / "objects.csv"), '\n').at(1),
                testing::StartsWith(R"("oak, ""old""",)"));
}

/// Of level grass under red objects.
Picture preview_of(double spacing, const std::string& keys, const Rect& rect) {
    const TempFolder out;
    const std::string recipe =
        "world.spacing = " + std::to_string(spacing) + "\n[[scatter]]\ncolor = '#f00'\n";
    must(bake(world_of(recipe + keys), out.path(), {rect, {"preview"}}));
    return read_picture(out / "preview.png");
}

TEST(BakedObjects, ThePreviewShowsACrownAndItsShadowAcrossStrips) {
    // One object, at pixel (25, 25).
    const Picture picture = preview_of(
        1, "sampler = 'grid'\njitter = 0\ndensity = 0.04\nsize = 20\nscale = [1, 1]", {0, 0, 49, 49});
    EXPECT_GT(picture.at(21, 21), picture.at(29, 29) + 20);
    for (int row = 17; row <= 33; ++row) EXPECT_EQ(picture.at(25, row, 1), 0) << row;
    EXPECT_LT(picture.at(35, 35, 1), picture.at(15, 15, 1) * 0.75);
    EXPECT_EQ(picture.at(15, 15, 1), picture.at(45, 5, 1));
}

TEST(BakedObjects, ObjectsSmallerThanAPixelTintThePreviewAsMuchAsLargerOnes) {
    const auto mean_green = [](double spacing, const std::string& size) {
        const Picture picture = preview_of(spacing, "density = 2\nsize = " + size, {0, 0, 320, 320});
        double sum = 0;
        for (std::size_t i = 1; i < picture.values.size(); i += 3)
            sum += picture.values[i] * picture.values[i];
        return sum / (picture.width * picture.height);
    };
    EXPECT_LT(mean_green(16, "4"), 0.8 * mean_green(16, "0"));
    EXPECT_NEAR(mean_green(16, "4") / mean_green(1, "4"), 1, 0.12);
}

}  // namespace
}  // namespace esker::test
