// Bakes that come back in: as a folder of tiles, and as splat images.
#include "commands.hpp"
#include "esker/formats.hpp"

namespace esker::test {
namespace {

TEST_F(Commands, ATiledBakeIsReadBackAsOneWorld) {
    for (const std::string north : {"-z", "+z"}) {
        folder.write("w.toml", "world = { size = [80, 50], spacing = 2, north = '" + north +
                                   "' }\nheight = [{ frequency = 0.02 }]");
        folder.write("f.toml", "height = [{ step = 'file', path = 'tiles" + north + "' }]");
        output_of("bake w.toml -o one --maps raw");
        output_of("bake w.toml --tile 16 -o tiles" + north);
        for (const std::string& source : {"tiles" + north, std::string{"f.toml"}}) {
            output_of("bake " + source + " -o again --maps raw");
            EXPECT_TRUE(read_file(folder / "again/height.r32") == read_file(folder / "one/height.r32"))
                << source;
        }
    }
    EXPECT_EQ(json::parse(output_of("info tiles-z --json"))["spacing"], 2);
    EXPECT_NE(run("bake tiles-z -o tiles-z/"), 0);
    EXPECT_THAT(err, HasSubstr("which it reads"));
    std::filesystem::remove(folder / "tiles-z/height_x1_y0.r32");
    EXPECT_NE(run("info tiles-z"), 0);
    EXPECT_THAT(err, HasSubstr("height_x1_y0.r32"));
}

TEST_F(Commands, BakedSplatImagesComeBackAsPaint) {
    folder.write("steep.toml",
                 "world = { size = 64, spacing = 2 }\nheight = [{ frequency = 0.05, amplitude = 30 }]");
    folder.write("level.toml",
                 "world = { size = 64, spacing = 2 }\nheight = [{ step = 'constant', value = 1 }]");
    output_of("bake steep.toml -o a --maps splat");
    output_of("convert level.toml -o level.esker");
    output_of("bake level.esker -o b --maps splat");
    const std::string expected = read_file(folder / "a/splat_0.png");
    EXPECT_FALSE(read_file(folder / "b/splat_0.png") == expected);
    for (const std::string source : {"level.toml", "level.esker"}) {
        output_of("convert --splat a/splat_0.png " + source + " -o painted.esker --force");
        output_of("bake painted.esker -o b --maps splat");
        EXPECT_TRUE(read_file(folder / "b/splat_0.png") == expected) << source;
    }
    EXPECT_NE(run("convert g.asc --splat a/splat_0.png -o g.tif"), 0);
    EXPECT_THAT(err, HasSubstr(".esker"));
}

TEST_F(Commands, ABakeWithAShortManifestIsRefused) {
    folder.write("small.toml", "[world]\nsize = 16\n");
    output_of("bake small.toml --maps raw -o cut");
    const std::string whole = read_file(folder / "cut/manifest.json");
    for (const std::size_t size : std::vector<std::size_t>{0, 5, 100, whole.size() / 2, whole.rfind('}')}) {
        folder.write("cut/manifest.json", whole.substr(0, size));
        ASSERT_THAT(error_of(import_height_file(folder / "cut")), HasSubstr("manifest.json: it is damaged"))
            << size;
    }
}

}  // namespace
}  // namespace esker::test
