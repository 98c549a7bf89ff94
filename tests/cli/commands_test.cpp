#include "cli/commands.hpp"

namespace esker::test {
namespace {

TEST_F(Commands, NewListsPresetsThatAllWorkAndKeepsAnEditedFile) {
    std::istringstream list{output_of("new")};
    int count = 0;
    for (std::string line; std::getline(list, line); ++count) {
        output_of("new " + line.substr(0, line.find(' ')) + " -o made/p.toml");
        EXPECT_THAT(output_of("query made/p.toml 0,0"), HasSubstr("height"));
    }
    EXPECT_GE(count, 2);
    EXPECT_EQ(run("new island -o w.toml"), 1);
    EXPECT_THAT(read_file(world), HasSubstr("size = 64"));
    EXPECT_EQ(run("new island -o w.toml --force"), 0);
}

TEST_F(Commands, BakeTakesANegativeAreaAndAListOfMaps) {
    output_of("bake w.toml -o a/b --area -9,-4,0,0 --maps raw,slope --threads 3 --memory 8");
    EXPECT_EQ(read_floats(folder / "a/b/height.r32").size(), 6U * 3);
    EXPECT_FALSE(exists(folder / "a/b/preview.png"));
    EXPECT_EQ(err, "");
}

TEST_F(Commands, AHeightFileIsAWorld) {
    const json source = json::parse(output_of("info g.asc --json"))["source"];
    EXPECT_EQ(source["width"], 3);
    EXPECT_EQ(source["max"], 6);
    EXPECT_THAT(output_of("info g.asc"), HasSubstr("3 x 2"));
    output_of("bake g.asc -o baked");
    EXPECT_THAT(read_floats(folder / "baked/height.r32"), testing::ElementsAre(1, 2, 3, 4, 5, 6));
    output_of("convert g.asc -o new/g.r32");
    EXPECT_EQ(output_of("hash new/g.r32 --width 3 --spacing 10"), output_of("hash g.asc"));
}

TEST_F(Commands, ABakeSparesItsInputAndWarnsOfEarlierMaps) {
    output_of("bake w.toml -o b");
    EXPECT_EQ(run("bake b/height.png -o b"), 1);
    EXPECT_THAT(err, HasSubstr("which it reads"));
    output_of("bake w.toml -o b --maps flow,sediment,wear,biome");
    EXPECT_THAT(err, HasSubstr("splat_0.png"));
    EXPECT_EQ(read_picture(folder / "b/biome.png").at(0, 0), 255);
    EXPECT_EQ(run("bake w.toml -o ''"), 2);
}

TEST_F(Commands, QueryReadsArgumentsOrStandardInput) {
    const json answers = json::parse(output_of("query g.asc -10,-10 -.5,0 500,0 --json"));
    EXPECT_EQ(answers[0]["height"], 1);
    EXPECT_EQ(answers[1]["x"], -0.5);
    EXPECT_TRUE(answers[0]["weights"].contains("grass"));
    EXPECT_TRUE(answers[2]["height"].is_null());
    EXPECT_EQ(
        json::parse(output_of("query g.asc --json", "\xEF\xBB\xBFx,z\r\n-10, -10\r\n\r\n-0.5\t0\r\n5e2;0")),
        answers);
    EXPECT_EQ(run("query g.asc --json", "0,0\n1,nan\n"), 1);
    EXPECT_THAT(err, HasSubstr("line 2"));
    EXPECT_EQ(out, "");
}

TEST_F(Commands, ALayersNameStaysText) {
    folder.write("q.toml", R"(layer = [{ name = 'a"b\c' }])");
    EXPECT_EQ(json::parse(output_of("query q.toml 0,0 --json"))[0]["weights"][R"(a"b\c)"], 1);
}

TEST_F(Commands, HashIsOneLineThatOnlyTheGroundChanges) {
    const std::string hash = output_of("hash w.toml");
    EXPECT_THAT(hash, testing::MatchesRegex("[0-9a-f]{16}\n"));
    EXPECT_EQ(run("hash w.toml --threads 8 --memory 2 --area -32,-32,32,32", "", "ESKER_SIMD=scalar"), 0);
    EXPECT_EQ(out, hash);
    EXPECT_NE(output_of("hash w.toml --seed 2"), hash);
}

TEST_F(Commands, BadUsageExitsWithTwoAndBadInputWithOne) {
    for (const char* usage :
         {"", "bakee w.toml", "bake w.toml", "hash w.toml --area 1,2,3", "hash w.toml --threads -1",
          "query w.toml 1", "bake w.toml -o x --maps nope", "info w.toml --nope"}) {
        EXPECT_EQ(run(usage), 2) << usage;
        EXPECT_NE(err, "");
    }
    EXPECT_EQ(run("hash w.toml", "", "ESKER_SIMD=mmx"), 2);
    folder.write("cut.png", "\x89PNG\r\n");
    for (const std::string name : {"missing.toml", "cut.png", "."}) {
        EXPECT_EQ(run("bake " + name + " -o x"), 1);
        EXPECT_THAT(err, HasSubstr(name));
        EXPECT_FALSE(exists(folder / "x"));
    }
}

TEST_F(Commands, EveryHelpHasAnExample) {
    for (const std::string command : {"", "new", "bake", "info", "query", "hash", "render", "convert",
                                      "migrate", "check", "run", "serve", "token"}) {
        EXPECT_THAT(output_of(command + " --help"), HasSubstr("Example:\n  esker " + command));
    }
}

}  // namespace
}  // namespace esker::test
