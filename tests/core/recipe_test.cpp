#include "generate/steps/height_step.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::uint64_t hash_of(const std::string& text) {
    return must(Recipe::parse(text)).hash();
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

TEST(Recipe, ReadsAlikeHoweverItWasSaved) {
    const std::string plain =
        "[world]\nspacing = 2.0\n[[height]]\nstep = \"noise\"\ntype = \"value_cubic\"\n";
    std::string utf16 = "\xFF\xFE";
    for (const char letter : plain) utf16 += {letter, '\0'};
    for (const std::string& saved : {
             "\xEF\xBB\xBF" + plain,
             utf16,
             "# H\xF6he\n" + plain,
             std::string{"[world]\r\nspacing = 2\r\n[[height]]\r\nstep = 'NOISE'\r\ntype = 'ValueCubic'"},
             std::string{"version = 1\nworld = { spacing = 2, seed = 1337, chunk_cells = 64 }\nheight = [{ "
                         "type = 'value_cubic', octaves = 5.0 }]"},
         }) {
        EXPECT_EQ(hash_of(saved), hash_of(plain)) << saved;
    }
    EXPECT_NE(hash_of(plain + "gain = 0.51"), hash_of(plain));
    EXPECT_EQ(must(Recipe::parse("")).with_seed(9).hash(), hash_of("world.seed = 9"));
}

TEST(Recipe, ItsTextHoldsItsSeedHoweverTheWorldIsWritten) {
    for (const std::string start :
         {"# A seed of doubt.\n[world]\nseed=3 # Mine.\nsize = 8", "[world] # Größe\nsize = 8", "[ 'world' ]",
          "world.size = 8", "world = {}", "world = { size = 8 }", "world = { size = 8, seed = 0x10}",
          "\"world\".'seed' =\xC2\xA0+1_000", "world.seed = 4.0", "[world.outline]\ncircle = { radius = 9 }",
          "[world.outline]\ncircle = { radius = 9 }\n[world]", "[[layer]]\nname = 'seed = 1'", ""}) {
        for (const std::string end : {"", "\n[[height]]\nseed_offset = 2\n"}) {
            const Recipe written = must(Recipe::parse(start + end));
            EXPECT_EQ(written.text(), start + end);
            for (const std::int64_t seed : {std::int64_t{1337}, std::int64_t{-5}, INT64_MIN}) {
                const Recipe seeded = written.with_seed(seed);
                EXPECT_EQ(hash_of(seeded.text()), seeded.hash()) << seeded.text();
            }
        }
    }
    const Recipe from_windows = must(Recipe::parse("# Gr\xF6\xDF\r\n[world]\r\nseed = 1  # Mine.\r\n"));
    EXPECT_EQ(from_windows.with_seed(22).text(), "# Größ\n[world]\nseed = 22  # Mine.\n");
}

TEST(Recipe, AnUnknownKeyGetsItsLineAndTheNearestKey) {
    EXPECT_THAT(error_of(Recipe::parse("[[height]]\n\nfrequncy = 1", "my.toml")),
                AllOf(HasSubstr("my.toml: line 3"), HasSubstr("\"frequncy\""), HasSubstr("\"frequency\"")));
}

TEST(Recipe, BadInputNamesItsCause) {
    const std::pair<std::string, std::string> cases[] = {
        {"height = [{ octaves = 10000 }]", "octaves is 10000"},
        {"height = [{ amplitude = nan }]", "amplitude is not a number"},
        {"height = [{ frequency = inf }]", "frequency is inf"},
        {"height = [{ step = 'nosie' }]", "noise"},
        {"height = [{ step = 'file' }]", "needs a path"},
        {"height = [{ step = 'file', path = 'a.png' }]", "load_grid"},
        {"height = [{ step = 'curve', points = [[5, 0], [1, 1]] }]", "must rise"},
        {"height = [{ mask = { slope = [40, 10] } }]", "lower end"},
        {"layer = [{ relative_height = [50, 100] }]", "runs from 0 to 1"},
        {"layer = [{ mask = { slope = [0, 9] } }]", "written directly"},
        {"world = { size = 10, outline.circle.centre = [500, 0] }", "no ground"},
        {"world.spacing = 0", "spacing is 0"},
        {"world.size = 1e9\nworld.spacing = 0.01", "farther"},
        {"world.paint_spacing = 100", "paint_spacing"},
        {"version = 2\nnew_key = 1", "version 2"},
        {"layer = [{ name = 'a' }, { name = 'a' }]", "both named"},
        {repeated("[[layer]]\n", 33), "at most 32"},
        {repeated("[[height]]\n", 257), "at most 256"},
        {"a = " + repeated("[", 100'000), "line 1"},
        {repeated("a.", 100'000) + "a = 1", "line 1"},
        {"[world\n", "line 1"},
        {repeated("# long\n", 200'000), "at most"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_THAT(error_of(World::create(text)), HasSubstr(cause)) << text.substr(0, 60);
    }
}

TEST(Recipe, EveryTruncationOfAPresetReadsOrNamesALine) {
    const std::string text = preset("island");
    for (std::size_t length = 0; length < text.size(); length += 3) {
        const Result<Recipe> recipe = Recipe::parse(text.substr(0, length));
        if (!recipe) ASSERT_THAT(recipe.error().message, HasSubstr("line "));
    }
}

TEST(Recipe, StrayLettersAndMarksNameTheirLine) {
    for (const char* line :
         {"é = 1", "a = 30°", "высота = 1", "a = 1、", "[=]", "[[.]]", "[\na]", "a = [}]", "a = 1\x01"})
        EXPECT_THAT(error_of(Recipe::parse(std::string{"\n"} + line)), HasSubstr("line 2: not valid TOML"))
            << line;
    EXPECT_TRUE(Recipe::parse("height = [{}]\n[[layer]]\nname = \"\"\"\\\n  été\"\"\""));
}

TEST(Recipe, PathsAreRelativeToTheRecipe) {
    std::string asked;
    const Host host{.load_grid = [&](const std::string& path, const ImportSettings& settings) {
        asked = path;
        EXPECT_EQ(settings.range, (Range{0, 90}));
        return ramp();
    }};
    const char* text =
        "height = [{ step = 'file', path = 'maps\\a.png', range = [0, 90] }]\nlayer = [{ textures = "
        "'grass.png' }]";
    const World world = must(World::create(must(Recipe::parse(text, "game/world.toml")), host));
    EXPECT_EQ(asked, "game/maps/a.png");
    EXPECT_EQ(world.info().layers[0].textures.albedo, "game/grass.png");
}

TEST(Recipe, TheReferencePageIsUpToDate) {
    const std::string page =
        "# Recipe reference\n\nEvery key of a recipe, written from the declarations in the source. "
        "[Recipes](recipes.md) explains how they work together.\n\n## Tables\n" +
        describe_recipes(step_kinds());
    if (std::getenv("ESKER_UPDATE_DOCS") != nullptr) std::ofstream{"docs/recipe-reference.md"} << page;
    EXPECT_TRUE(read_file("docs/recipe-reference.md") == page) << "run this test with ESKER_UPDATE_DOCS=1";
}

}  // namespace
}  // namespace esker::test
