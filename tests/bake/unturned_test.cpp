#include "support/unturned.hpp"

#include <cmath>
#include <set>

#include "cli/commands.hpp"
#include "esker/bake.hpp"
#include "support/worlds.hpp"

namespace esker::test::game {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

/// The names of the files that are not the same in both.
std::set<std::string> differing(const Files& a, const Files& b) {
    std::set<std::string> names;
    for (const Files* files : {&a, &b}) {
        for (const auto& [name, bytes] : *files) {
            if (!a.contains(name) || !b.contains(name) || a.at(name) != b.at(name)) names.insert(name);
        }
    }
    return names;
}

/// Both files hold `side` x `side` items after a header.
void expect_changed_only_near(const std::string& before, const std::string& after, int side, int item_bytes,
                              const Point& centre, double radius) {
    ASSERT_EQ(before.size(), after.size());
    for (auto at = std::mismatch(before.begin(), before.end(), after.begin()); at.first != before.end();
         at = std::mismatch(at.first + 1, before.end(), at.second + 1)) {
        const long item = (at.first - before.begin()) / item_bytes;
        const long row = item / side;
        ASSERT_LE(std::hypot(item % side * 4 - centre.x, row * 4 - centre.z), radius + 4);
    }
}

double metres_in(const std::string& heightmap, int column, int row) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&heightmap.at(2 * (row * 257 + column)));
    return (bytes[0] * 256 + bytes[1]) / 65535.0 * 2048 - 1024;
}

float float_in(const std::string& trees, int record, int field) {
    float value = 0;
    std::memcpy(&value, &trees.at(5 + 55 * record + 18 + 4 * field), sizeof value);
    return value;
}

class UnturnedExport : public Commands {
protected:
    Files exported(const World& from, BakeOptions options = {}) {
        options.engine = Engine::unturned;
        advice = must(bake(from, folder / "made", options)).advice;
        return files_in(folder / "made");
    }

    std::string advice, warnings;
    Host host{.log = [this](LogLevel, std::string_view message) { warnings += message; }};
};

TEST_F(UnturnedExport, AnUneditedMapComesBackByteForByteAlsoThroughASave) {
    const Files source = awkward_map();
    write_map(folder, source);
    output_of("bake map --for unturned -o direct");
    EXPECT_THAT(differing(source, files_in(folder / "direct")), ElementsAre());
    output_of("convert map/ -o w.esker");
    output_of("bake w.esker --for unturned --source-map map -o saved");
    EXPECT_THAT(differing(source, files_in(folder / "saved")), ElementsAre());
    const json info = json::parse(output_of("info map --json"));
    EXPECT_EQ(info["trees"]["version"], 8);
    EXPECT_EQ(info["trees"]["count"], 5);
    EXPECT_EQ(run("bake w.esker --for unturned -o map"), 1);
    EXPECT_THAT(differing(source, files_in(folder / "map")), ElementsAre());
}

TEST_F(UnturnedExport, ARealMapComesBackByteForByte) {
    const fs::path map = data_folder() / "unturned/roguerp";
    if (!fs::exists(map)) GTEST_SKIP() << "no real maps in " << data_folder();
    EXPECT_THAT(differing(files_in(map), exported(must(open_unturned_map(map)).world)), ElementsAre());
}

TEST_F(UnturnedExport, AnEditedMapChangesOnlyWhereItWasEdited) {
    Files source = awkward_map();
    World edited = must(open_unturned_map(write_map(folder, source))).world;
    must(edited.apply(Raise{{700, 300}, 40, 10}));
    must(edited.apply(Paint{{302, 602}, 20, 2}));  // The eastern tile's material.
    must(edited.apply(Hole{{400, 40}, 1}));
    must(edited.apply(RemoveObjects{{100, 800}, 5}));
    must(edited.apply(AddObject{guid_text(42), {1800, 0, 900}}));
    Files after = exported(edited);
    EXPECT_THAT(differing(source, after),
                testing::UnorderedElementsAre(west_heights, west_weights, west_holes, "Level.hierarchy",
                                              "Terrain/Trees.dat"));
    expect_changed_only_near(source[west_heights], after[west_heights], 257, 2, {700, 300}, 40);
    EXPECT_NEAR(metres_in(after[west_heights], 175, 75), 74, 0.04);
    expect_changed_only_near(source[west_weights], after[west_weights], 256, 8, {302, 602}, 20);
    EXPECT_EQ(after[west_weights].substr((150 * 256 + 75) * 8, 4), "\0\0\xff\0"s);
    std::string holes = source[west_holes];
    holes[1 + 9 * 32 + 12] = holes[1 + 10 * 32 + 12] = '\xe7';
    EXPECT_TRUE(after[west_holes] == holes);
    const std::string& listing = source["Level.hierarchy"];
    EXPECT_THAT(after["Level.hierarchy"],
                testing::StartsWith(listing.substr(0, listing.find("{ \"Coord\" { \"X\" \"0"))));
    EXPECT_THAT(after["Level.hierarchy"],
                testing::EndsWith(listing.substr(listing.find("{ \"Coord\" { \"X\" \"1"))));
    EXPECT_EQ(must(open_unturned_map(folder / "made")).world.surface(302, 602).value_or(Surface{}).layer, 2);

    const std::string& trees = after["Terrain/Trees.dat"];
    EXPECT_NEAR(float_in(trees, 0, 1), 74, 1e-3);
    EXPECT_EQ(trees.substr(0, 5 + 5 * 55 + 18),
              '\x08' + packed(6) + tree_v8(40, 700, float_in(trees, 0, 1), 300) + null_tree(-0.0F) +
                  null_tree() + tree_v8(40, -5000, 1, 2) + tree_v8(40, 1500, 96, 10) + guid_field(42));
    EXPECT_NEAR(float_in(trees, 5, 1), 96, 0.02);
}

TEST_F(UnturnedExport, AnOffCentrePadRoadAndTreeLineUp) {
    for (const double sign : {1.0, -1.0}) {
        const auto z = [sign](int north) { return std::to_string(static_cast<int>(north * sign)); };
        World made = world_of("world = { size = 600, spacing = 3, origin = [510, " + z(510) + "], north = '" +
                                  (sign > 0 ? "+z" : "-z") +
                                  "' }\nlayer = [{ name = 'grass' }, { name = 'yard' }, { name = 'path' "
                                  "}]\nheight = [{ frequency = 0.004 },"
                                  "{ step = 'pad', height = 77, layer = 'yard', circle = { centre = [300, " +
                                  z(700) +
                                  "], radius = 30 } },"
                                  "{ step = 'road', width = 16, layer = 'path', points = [[602, " +
                                  z(260) + "], [602, " + z(400) + "]] }]",
                              host);
        // From north toward east.
        const Rotation turn{0, static_cast<float>(0.38268343 * sign), 0, 0.92387953F};
        must(made.apply(AddObject{"pine", {304, 0, 708 * sign}, turn, 2}));
        must(made.apply(AddObject{"oak", {602, -500, 750 * sign}}));
        const auto tables = folder.write("t.toml", "[[tree]]\nkind = 'pine'\nguid = '" + guid_text(7) + "'");
        Files files = exported(made, {.tables = tables});
        EXPECT_NEAR(metres_in(files[west_heights], 75, 175), 77, 0.02);
        EXPECT_NEAR(metres_in(files[west_heights], 150, 81), made.height(600, 324 * sign).value_or(0), 0.02);
        EXPECT_EQ(files[west_weights].substr((175 * 256 + 75) * 8, 3), "\0\xff\0"s);
        EXPECT_EQ(files[west_weights].substr((80 * 256 + 150) * 8, 3), "\0\0\xff"s);
        const int pine = sign > 0 ? 0 : 1;
        const std::string& trees = files["Terrain/Trees.dat"];
        EXPECT_EQ(trees.substr(5 + 55 * pine, 18), guid_field(7));
        int field = 0;
        for (const double value : {304, 77, 708, 0, 45, 0, 2, 2, 2})
            EXPECT_NEAR(float_in(trees, pine, field++), value, 0.02);
        EXPECT_THAT(advice, HasSubstr("resampled from 3 m"));
        EXPECT_THAT(warnings, HasSubstr("GUID for the kinds oak;"));

        const auto [back, info] = must(open_unturned_map(folder / "made"));
        EXPECT_EQ(info.tiles, 1);
        EXPECT_EQ(back.surface(602, 322).value().material->name, "path");
        EXPECT_EQ(back.kind_name(must(back.objects_near({602, 750}, 1)).at(0).kind), "oak");
    }
}

TEST_F(UnturnedExport, SaysWhatTheGameCannotHoldAndKeepsAMapThatIsThere) {
    std::string recipe =
        "world = { size = 900, spacing = 4, origin = [512, 512], north = '+z' }\n"
        "height = [{ step = 'constant', value = 1500 }]\n";
    for (int i = 0; i < 9; ++i) recipe += "[[layer]]\nweight = " + std::to_string(9 - i) + "\n";
    write_map(folder, awkward_map());
    fs::rename(folder / "map", folder / "made");
    Files files = exported(world_of(recipe, host));
    EXPECT_THAT(warnings, testing::AllOf(HasSubstr("66049 samples are cut off"), HasSubstr("layer9 as ")));
    EXPECT_EQ(metres_in(files[west_heights], 5, 5), 1024);
    int sum = 0;
    for (const char weight : files[west_weights].substr(0, 8)) sum += static_cast<std::uint8_t>(weight);
    EXPECT_EQ(sum, 255);
    EXPECT_FALSE(files.contains(west_holes));
    EXPECT_THAT(files["Level.hierarchy"], HasSubstr("FoliageSystem"));
    EXPECT_EQ(must(open_unturned_map(folder / "made")).info.tiles, 1);
}

TEST_F(UnturnedExport, ALegacyMapBecomesAModernOne) {
    write_map(folder, {{"Level.dat", "\1\0\0\0\0\0\0\0\0\0"s},
                       {"Terrain/Trees.dat", tree_grid(5, "\3\0"s + packed(10.0F, 7.68F, 30.0F) + '\0')}});
    folder.write("t.toml", "[[tree]]\nkind = 'birch'\nguid = '" + guid_text(7) + "'");
    output_of("bake map --for unturned --tables t.toml -o made");
    EXPECT_EQ(read_file(folder / "made/Terrain/Trees.dat").substr(0, 35),
              '\x08' + packed(1) + guid_field(7) + packed(10.0F, 7.68F, 30.0F));
    const auto [back, info] = must(open_unturned_map(folder / "made"));
    EXPECT_FALSE(info.legacy);
    EXPECT_EQ(info.tiles, 4);
    EXPECT_NEAR(back.height(-200, 200).value_or(0), 7.68, 0.02);
}

TEST_F(UnturnedExport, NeverWritesIntoTheSourceMap) {
    const Files source = awkward_map();
    write_map(folder, source);
    fs::create_directory_symlink("map", folder / "alias");
    fs::create_directories(folder / "inward");
    fs::create_directory_symlink("../map/Terrain", folder / "inward/Terrain");
    fs::create_directories(folder / "outward/Landscape");
    fs::rename(folder / "map/Landscape/Holes", folder / "outward/Landscape/Holes");
    fs::create_directory_symlink(folder / "outward/Landscape/Holes", folder / "map/Landscape/Holes");
    for (const char* command :
         {"bake map --for unturned -o map", "bake map -o alias/new", "convert alias -o map/w.esker",
          "bake map --for unturned -o inward", "bake map --for unturned -o outward"}) {
        EXPECT_EQ(run(command), 1) << command;
        EXPECT_THAT(err, HasSubstr("never written to")) << command;
    }
    EXPECT_THAT(differing(source, files_in(folder / "map")),
                ElementsAre(west_holes));  // Links are not listed.
    EXPECT_EQ(files_in(folder / "outward").size(), 1U);
    EXPECT_FALSE(fs::exists(folder / "inward/Landscape"));
}

}  // namespace
}  // namespace esker::test::game
