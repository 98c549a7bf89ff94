#include "cli/commands.hpp"

namespace esker::test {
namespace {

TEST_F(Commands, MeshesJoinInTheirPlace) {
    folder.write("a.obj",
                 "o land\nv 10 1 20\nv 10 1 24\nv 14 3 24\nv 14 3 20\nf 1 2 3 4\no roof\nv 10 9 20\nv 10 9 "
                 "24\nv 14 9 24\nf 5 6 7\n");
    folder.write("b.obj", "o land\nv 14 3 20\nv 14 3 24\nv 20 6 24\nv 20 6 20\nf 1 2 3 4\n");
    if (run("info b.obj") != 0 && err.find("built without") != std::string::npos) GTEST_SKIP() << err;
    const std::string join = "convert --node land a.obj b.obj --spacing 2 --supersample 4 --up y -o ";
    EXPECT_THAT(output_of(join + "land.exr"), HasSubstr("6 x 3 samples"));
    EXPECT_THAT(output_of(join + "padded.r16 --pad"), HasSubstr("9 x 9 samples"));
    output_of(join + "land.esker");
    EXPECT_EQ(output_of("hash land.esker"), output_of("hash land.exr"));
    EXPECT_EQ(output_of("query land.esker 12,22 19,21"), output_of("query land.exr 12,22 19,21"));
    EXPECT_EQ(json::parse(output_of("query land.esker 12,22 --json")).at(0).at("height"), 2);

    EXPECT_EQ(run("convert a.obj g.asc -o both.esker"), 1);
    EXPECT_THAT(err, HasSubstr("g.asc is not a mesh"));
    EXPECT_EQ(run("convert a.obj -o a.exr --supersample 0"), 2);
}

TEST_F(Commands, AMeshsMissesStayVoidsInAFloatFile) {
    // Of 5 x 5 samples, the 10 beyond the long side miss.
    folder.write("a.obj", "v 0 7 0\nv 0 7 4\nv 4 7 0\nf 1 2 3\n");
    if (run("info a.obj") != 0 && err.find("built without") != std::string::npos) GTEST_SKIP() << err;
    const auto voids_in = [&](const std::string& name, const std::string& options = "") {
        output_of("convert a.obj --spacing 1 --supersample 1 -o " + name + options);
        return json::parse(output_of("info --json " + name)).at("source").at("voids");
    };
    for (const char* name : {"a.exr", "a.tif", "a.r32"}) EXPECT_EQ(voids_in(name), 10) << name;
    EXPECT_EQ(voids_in("a.exr", " --voids fill"), 0);
    EXPECT_EQ(voids_in("a.png"), 0);
}

}  // namespace
}  // namespace esker::test
