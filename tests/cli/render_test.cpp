#include "cli/commands.hpp"

namespace esker::test {
namespace {

using RenderCommand = Commands;

TEST_F(RenderCommand, RefusesBadArgumentsByName) {
    for (const std::string option :
         {"--size 0x9", "--size 640", "--size 1.5x2", "--size 99999x1", "--camera 1,2,3", "--look-at 1,2,3",
          "--camera 1,2 --look-at 0,0,0", "--camera 0,nan,0 --look-at 0,0,0", "--fov 180", "--sun 10",
          "--sun 0,91", "--haze -1", "--exposure 0", "--samples 0", "--detail 99", "--view pretty"}) {
        EXPECT_EQ(run("render w.toml -o p.png " + option), 2) << option;
        EXPECT_THAT(err, HasSubstr(option.substr(0, option.find(' '))));
    }
    EXPECT_EQ(run("render w.toml -o p.gif"), 2);
    EXPECT_THAT(err, HasSubstr(".png or .jpg"));
}

#ifdef ESKER_WITH_RENDER
TEST_F(RenderCommand, DrawsFromAHeightAboveTheGroundAndWarnsFromUnderIt) {
    folder.write("high.toml",
                 "world = { size = 64 }\nheight = [{ step = 'constant', value = 100 }]\nlayer = [{}]");
    const std::string render = "render high.toml --software --size 48x27 --samples 1 --stats ";
    EXPECT_THAT(output_of(render + "-o a/p.png --camera -3,+2,0 --look-at 9,+0,9 --view collision"),
                HasSubstr("--camera -3,102,0 --look-at 9,100,9"));
    EXPECT_EQ(err, "");
    const Picture picture = read_picture(folder / "a/p.png");
    EXPECT_EQ(picture.width, 48);
    EXPECT_EQ(picture.height, 27);

    output_of(render + "-o p.JPG --camera 0,2,0 --look-at 0,-5,0");
    EXPECT_THAT(err, HasSubstr("under the ground, which is 100 m high"));
    EXPECT_TRUE(read_file(folder / "p.JPG").starts_with("\xFF\xD8"));
}

TEST_F(RenderCommand, AShallowSeaHidesTheEdgeOfALargeWorld) {
    folder.write("sea.toml",
                 "world = { size = 100000, spacing = 1000, sea_level = 0 }\n"
                 "height = [{ step = 'constant', value = -10 }]");
    output_of(
        "render sea.toml -o sea.png --software --size 64x16 --samples 1 --clouds 0 --haze 0 "
        "--camera 48000,60000,1000 --look-at 48000,0,0 --fov 3");
    const Picture picture = read_picture(folder / "sea.png");
    const auto green = [&](int column) { return int{picture.at(column, 8, 1)}; };
    int step = 0;
    for (int column = 1; column < 64; ++column) step = std::max(step, green(column - 1) - green(column));
    EXPECT_LT(3 * step, green(0) - green(63));
}

TEST_F(RenderCommand, AFailureNamesItsCauseAndLeavesNoFile) {
    for (const char* environment :
         {"__EGL_VENDOR_LIBRARY_FILENAMES=none.json", "__EGL_VENDOR_LIBRARY_DIRS=."}) {
        EXPECT_EQ(run("render w.toml -o a/p.png", "", environment), 1);
        EXPECT_THAT(err, HasSubstr("no GL driver"));
        EXPECT_THAT(err, HasSubstr("libgl1-mesa-dri"));
    }
    folder.write("broken/libEGL.so.1", "");
    EXPECT_EQ(run("render w.toml -o a/p.png", "", "LD_LIBRARY_PATH=broken"), 1);
    EXPECT_THAT(err, HasSubstr("libegl1"));
    EXPECT_EQ(run("render w.toml -o a/p.png --camera 500,+2,0 --look-at 0,0,0"), 1);
    EXPECT_THAT(err, HasSubstr("no ground at 500,0"));
    EXPECT_FALSE(exists(folder / "a"));

    output_of("convert g.asc -o g.png");
    EXPECT_EQ(run("render g.png -o ./g.png"), 1);
    EXPECT_THAT(err, HasSubstr("which it reads"));
}
#else
TEST_F(RenderCommand, SaysThatThisBuildHasNoGraphics) {
    EXPECT_EQ(run("render w.toml -o p.png"), 1);
    EXPECT_THAT(err, HasSubstr("without graphics"));
}
#endif

}  // namespace
}  // namespace esker::test
