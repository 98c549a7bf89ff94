#include "support/unturned.hpp"

#include <nlohmann/json.hpp>

#include "formats/png_writer.hpp"
#include "formats/unturned/keyed_text.hpp"
#include "formats/unturned/legacy.hpp"
#include "formats/unturned/map.hpp"

namespace esker::test::game {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double half_step = 0.0157;  ///< Of a stored height, in metres.

template <class Parser>
void expect_every_cut_refused(std::string_view whole, const Parser& parse) {
    ASSERT_EQ(error_of(parse(whole)), "(no error)");
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const auto outcome = parse(whole.substr(0, size));
        if (outcome || outcome.error().message.empty())
            FAIL() << size << " of " << whole.size() << " bytes pass";
    }
}

std::vector<std::string> one_tree_of_each_version() {
    const std::string place = packed(10.0F, 20.0F, 30.0F) + '\1';
    return {tree_grid(4, '\7' + place), tree_grid(5, "\3\0"s + place),
            tree_grid(6, "\0\0"s + guid_field(9) + place), '\7' + packed(1) + guid_field(9) + place,
            '\x08' + packed(1) + tree_v8(9, 10, 20, 30)};
}

std::string png_of(int side, const std::string& rgba) {
    const TempFolder folder;
    PngWriter writer = must(PngWriter::create(folder / "a.png", {side, side, 4}));
    must(writer.add_rows(0, bytes_of(rgba)));
    must(writer.commit());
    return read_file(folder / "a.png");
}

TEST(Unturned, ReadsEveryVersionOfTrees) {
    for (const std::string& bytes : one_tree_of_each_version()) {
        const unturned::Trees trees = must(unturned::parse_trees(bytes));
        ASSERT_EQ(trees.records.size(), 1U);
        const unturned::Tree& tree = trees.records[0];
        EXPECT_THAT(tree.position, ElementsAre(10, 20, 30));
        EXPECT_EQ(tree.id, trees.version < 6 ? 3 : 0);
        EXPECT_EQ(tree.guid.text(), guid_text(trees.version < 6 ? 0 : 9));
        EXPECT_NEAR(tree.euler[1], trees.version == 8 ? -250 : 360 * std::sin(32.0 * 8232), 1e-3);
    }
    EXPECT_THAT(error_of(unturned::parse_trees("\x09")), HasSubstr("version 9"));
    EXPECT_THAT(error_of(unturned::parse_trees('\x08' + packed(-1))), HasSubstr("cut short"));
}

TEST(Unturned, RefusesEveryTruncation) {
    for (const std::string& bytes : one_tree_of_each_version())
        expect_every_cut_refused(bytes, unturned::parse_trees);
    Files files = awkward_map();
    expect_every_cut_refused(files["Level.dat"], unturned::parse_level);
    expect_every_cut_refused("\1\0\0\0\0\0\0\0\0\4"s, unturned::parse_level);
    expect_every_cut_refused(files["Config.json"], unturned::parse_config);
    expect_every_cut_refused(files["Level.hierarchy"], unturned::parse_hierarchy);
    expect_every_cut_refused(files[west_heights], unturned::check_heightmap);
    expect_every_cut_refused(files[west_weights], unturned::check_splatmap);
    expect_every_cut_refused(files[west_holes], unturned::check_holes);
    expect_every_cut_refused(png_of(3, std::string(36, 'x')),
                             [](std::string_view png) { return unturned::parse_texels(png, 3); });
    for (const auto& [name, bytes] : files) {
        const TempFolder folder;
        write_map(folder, files);
        folder.write("map/" + name, bytes.substr(0, bytes.size() - 1));
        EXPECT_THAT(error_of(open_unturned_map(folder / "map")),
                    testing::AllOf(HasSubstr(name), HasSubstr("cut short")));
    }
}

TEST(Unturned, TurnsAboutZThenXThenY) {
    // Unity's Quaternion.Euler(90, 90, 0) and (0, 90, 90).
    const auto parts = [](const Rotation& q) { return std::vector<float>{q.x, q.y, q.z, q.w}; };
    const auto near = [](const std::vector<float>& all) {
        return testing::Pointwise(testing::FloatNear(1e-3F), all);
    };
    EXPECT_THAT(parts(unturned::rotation_from_euler({90, 90, 0})), near({0.5, 0.5, -0.5, 0.5}));
    EXPECT_THAT(parts(unturned::rotation_from_euler({0, 90, 90})), near({0.5, 0.5, 0.5, 0.5}));
    for (const unturned::Triple& euler :
         {unturned::Triple{10, 200, 340}, {355, 70, 0}, {90, 30, 0}, {270, 30, 0}})
        EXPECT_THAT(unturned::euler_from_rotation(unturned::rotation_from_euler(euler)),
                    near({euler.begin(), euler.end()}));
}

TEST(Unturned, OpensAMapInTheGamesCoordinates) {
    const TempFolder folder;
    folder.write("map/Terrain/Details.dat", "x");
    const auto tables =
        folder.write("t.toml", "material = [{ name = 'a \"b\"', guid = '" + guid_text(1) +
                                   "' }]\ntree = [{ kind = 'pine', guid = '" + guid_text(41) + "' }]");
    const auto [world, info] = must(open_unturned_map(write_map(folder, awkward_map()), {tables}));
    std::filesystem::remove_all(folder / "map");
    EXPECT_EQ(world.info().north, North::positive_z);
    EXPECT_EQ(world.info().bounds, (Area{0, 0, 513, 257}));
    EXPECT_NEAR(world.height(500, 500).value_or(0), 64, 0.02);
    EXPECT_NEAR(world.height(1500, 500).value_or(0), 96, 0.02);

    ASSERT_EQ(world.info().layers.size(), 3U);
    EXPECT_EQ(world.info().layers[0].name, "a \"b\"");
    const auto bytes_at = [&world = world](double x, double z) {
        const Weights weights = world.weights(x, z).value_or(Weights{});
        return std::vector<long>{std::lround(weights[0] * 255), std::lround(weights[1] * 255),
                                 std::lround(weights[2] * 255)};
    };
    EXPECT_THAT(bytes_at(500, 500), ElementsAre(170, 85, 0));
    EXPECT_THAT(bytes_at(42, 82), ElementsAre(255, 0, 0));
    EXPECT_THAT(bytes_at(122, 82), ElementsAre(0, 255, 0));
    EXPECT_THAT(bytes_at(1500, 500), ElementsAre(204, 0, 51));
    EXPECT_EQ(must(world.read_paint({90, 30, 1, 1}, 3)).weights, (std::vector<std::uint8_t>{204, 0, 51}));

    for (int z = 49; z < 53; ++z) {
        for (int x = 9; x < 13; ++x)
            EXPECT_EQ(!world.height(4 * x + 2, 4 * z + 2), x / 2 == 5 && z / 2 == 25) << x << ", " << z;
    }
    EXPECT_FALSE(world.height(162, 362));

    const std::vector<Object> trees = must(world.objects({0, 0, 2048, 1024}));
    ASSERT_EQ(trees.size(), 3U);
    EXPECT_EQ(trees[2].position, (Position{100, 64, 800}));
    EXPECT_NEAR(trees[2].yaw, 110, 0.1);
    EXPECT_EQ(world.kind_name(trees[2].kind), "pine");
    EXPECT_EQ(info.trees.count, 5U);
    EXPECT_THAT(info.unmapped_trees, ElementsAre(guid_text(40)));
    EXPECT_THAT(info.unmapped_materials, ElementsAre(guid_text(2), guid_text(3)));
    EXPECT_THAT(info.not_read, ElementsAre("Terrain/Details.dat"));
    EXPECT_THAT(info.notes,
                ElementsAre(HasSubstr("by 3 cells"), HasSubstr("32 m"), HasSubstr("beyond the tiles")));
}

TEST(Unturned, MergesTheMaterialsThatCoverLeast) {
    const TempFolder folder;
    std::vector<std::vector<int>> tiles(5);
    for (int i = 0; i < 40; ++i) {
        tiles[i / 8].push_back(i + 1);
        folder.write("map/Landscape/Splatmaps/Tile_" + std::to_string(i / 8) + "_0_Source.splatmap",
                     even_splatmap("\xf0\3\3\3\3\2\1\0"s));
    }
    folder.write("map/Level.hierarchy", hierarchy_of(tiles));
    const auto map = must(unturned::read_map(folder / "map", {}, {}));
    ASSERT_EQ(map->layers.size(), 32U);
    EXPECT_EQ(map->layers.back().name, "other");
    EXPECT_THAT(map->info.notes, ElementsAre(HasSubstr("other: " + guid_text(15) + ", " + guid_text(23))));
    EXPECT_THAT(map->tiles.at({4, 0}).layers, ElementsAre(4, 21, 22, 23, 24, 29, 31, -1));
}

TEST(Unturned, ConvertsGreyLegacyGroundsAndNamesTheirBundle) {
    const TempFolder folder;
    std::string pixels(65 * 65 * 4, '\0');
    pixels[(10 * 65 + 40) * 4] = '\xff';  // x index 54, z index 40.
    write_map(folder,
              {{"Level.dat", "\1\0\0\0\0\0\0\0\0\0"s},
               {"Terrain/Heightmap.png", png_of(65, pixels)},
               {"Terrain/Materials.unity3d", "abc"},
               {"esker-tables.toml",
                "[[bundle]]\nsha1 = 'a9993e364706816aba3e25717850c26c9cd0d89d'\nmaterials = ['mud']"}});
    const auto [world, info] = must(open_unturned_map(folder / "map"));
    EXPECT_EQ(info.tiles, 4);
    EXPECT_EQ(world.info().layers[0].name, "mud");
    EXPECT_THAT(info.not_read, ElementsAre("Terrain/Materials.unity3d"));
    EXPECT_NEAR(world.height(176, 64).value_or(0), 256, half_step);
    EXPECT_NEAR(world.height(180, 68).value_or(0), 128, half_step);  // On the diagonal.
    EXPECT_NEAR(world.height(180, 60).value_or(9), 0, half_step);
    folder.write("map/Terrain/Heights.dat", "\1");
    EXPECT_THAT(error_of(open_unturned_map(folder / "map")), HasSubstr("Heights.dat: is cut short"));
}

TEST(Unturned, SaysWhatIsWrongWithTables) {
    for (const auto& [text, message] :
         Files{{"[[tree]]\nkind = 'a'\nguid = 'x'", "line 3: \"guid\" must be 32"},
               {"[[tree]]\nid = 4", "needs a kind"},
               {"[material]\nname = 'a'", "[[material]]"},
               {"[[material]]\ncolour = 'a'", "name, guid or color"}})
        EXPECT_THAT(error_of(unturned::Tables{}.extend(text)), HasSubstr(message));
}

class RealMaps : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(data_folder() / "unturned"))
            GTEST_SKIP() << "no real maps in " << data_folder();
        expected = nlohmann::json::parse(read_file(data_folder() / "expected.json"));
    }

    UnturnedMap open(const std::string& name) {
        UnturnedMap map = must(open_unturned_map(data_folder() / "unturned" / name));
        const nlohmann::json& trees = expected["trees"]["unturned/" + name + "/Terrain/Trees.dat"];
        EXPECT_EQ(map.info.trees.version, trees["version"]);
        EXPECT_EQ(map.info.trees.count, trees["tree_count"]);
        EXPECT_EQ(map.info.trees.null_records, trees["null_records"]);
        EXPECT_EQ(map.info.trees.sha1, trees["sha1"]);
        if (trees["first"].is_null()) return map;
        const std::vector<double> at = trees["first"]["position"];
        const std::vector<Object> found = must(map.world.objects_near({at[0], at[2]}, 0.01));
        EXPECT_THAT(found, ElementsAre(testing::Field(&Object::position, Position{at[0], at[1], at[2]})));
        return map;
    }

    /// Every `step`th sample from (x, z) on is one of the file's.
    void expect_heights(const World& world, const std::string& file, int x, int z, int step,
                        double tolerance) {
        const nlohmann::json& wanted = expected["heights"]["unturned/" + file];
        const int last = wanted["width"].get<int>() - 1;
        const Patch patch = must(world.read({x, z, last * step + 1, last * step + 1}));
        const auto at = [&](int column, int row) {
            return patch.heights[patch.index(x + column * step, z + row * step)];
        };
        double low = 1e9, high = -1e9, sum = 0;
        for (int i = 0; i < (last + 1) * (last + 1); ++i) {
            const double height = at(i % (last + 1), i / (last + 1));
            low = std::min(low, height);
            high = std::max(high, height);
            sum += height;
        }
        for (const auto& [key, value] : std::map<std::string, double>{
                 {"/min", low},
                 {"/max", high},
                 {"/mean", sum / (last + 1) / (last + 1)},
                 {"/corners/top_left", at(0, 0)},
                 {"/corners/top_right", at(last, 0)},
                 {"/corners/bottom_left", at(0, last)},
                 {"/corners/bottom_right", at(last, last)},
                 {"/probe/value", at(wanted["probe"]["col"], wanted["probe"]["row"])}})
            EXPECT_NEAR(value, wanted[nlohmann::json::json_pointer{key}].get<double>(), tolerance)
                << file << key;
    }

    nlohmann::json expected;
};

TEST_F(RealMaps, TheTreesOfModmap2StandOnItsGround) {
    const World world = open("modmap2").world;
    expect_heights(world, "modmap2/Terrain/Heightmap.png", -256, -256, 2, half_step);
    EXPECT_NEAR(world.height(1500, 1500).value_or(9), 0, half_step);
    std::vector<double> gaps;
    for (const Object& tree : must(world.objects({-1024, -1024, 1024, 1024})))
        gaps.push_back(
            std::abs(tree.position.y - world.height(tree.position.x, tree.position.z).value_or(0)));
    ASSERT_EQ(gaps.size(), 137U);
    std::sort(gaps.begin(), gaps.end());
    EXPECT_LT(gaps[gaps.size() / 2], half_step);
}

TEST_F(RealMaps, Czechia) {
    expect_heights(open("czechia").world, "czechia/Terrain/Heightmap.png", -512, -512, 2, half_step);
}

TEST_F(RealMaps, MozitaurHasTheDefaultGround) {
    const auto [world, info] = open("mozitaur");
    EXPECT_EQ(info.tiles, 100);
    EXPECT_NEAR(world.height(4000, -4000).value_or(0), 7.68, half_step);
}

TEST_F(RealMaps, RogueRp) {
    const auto [world, info] = open("roguerp");
    for (const unturned::Coord tile : {unturned::Coord{0, 0}, {-1, 0}, {0, -1}, {-1, -1}}) {
        expect_heights(world, "roguerp/" + tile.heightmap(), tile.x * 256, tile.z * 256, 1, 1e-4);
        const nlohmann::json& hole = expected["holes"]["unturned/roguerp/" + tile.holes()]["first_hole"];
        EXPECT_FALSE(world.height(tile.x * 1024 + 4 * hole["col"].get<int>() + 2,
                                  tile.z * 1024 + 4 * hole["row"].get<int>() + 2));
    }
    EXPECT_EQ(info.hole_cells, 410U + 257 + 20 + 287);
    EXPECT_THAT(info.unmapped_trees, Contains("e8ea14796d90435fa1e7e465f9dc56bd"));
    const nlohmann::json& splat = expected["splatmaps"].front();
    const Patch paint = must(world.read_paint({0, 0, 512, 512}));
    for (std::size_t layer = 0; layer < 8; ++layer) {
        const std::uint8_t* own = paint.weights.data() + layer * 512 * 512;
        EXPECT_EQ(own[paint.index(2 * 76 + 1, 2 * 160 + 1)], splat["probe"]["weights"][layer]);
        double sum = 0;
        for (int z = 1; z < 512; z += 2) {
            for (int x = 1; x < 512; x += 2) sum += own[paint.index(x, z)];
        }
        const double stored = splat["layer_sums"][layer];
        EXPECT_NEAR(sum, stored, stored * 0.01);  // The world's are normalised.
    }
}

}  // namespace
}  // namespace esker::test::game
