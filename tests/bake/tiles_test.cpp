#include <set>
#include <thread>

#include "esker/bake.hpp"
#include "support/baked.hpp"
#include "support/folders.hpp"
#include "support/worlds.hpp"

namespace esker::test::tiled_bakes {
namespace {

using testing::HasSubstr;

World wooded(const std::string& settings = "seed = 1", const Host& host = {}) {
    return world_of("world = { " + settings +
                        " }\nheight = [{ frequency = 0.02 }]\n"
                        "layer = [{}, { slope = [20, 90] }, {}, {}, { height = [0, 99] }]\n"
                        "scatter = [{ name = 'oak', density = 3 }]",
                    host);
}

const BakeOptions six_tiles{.area = Rect{-20, -9, 25, 20}, .tile_cells = 16};

BakeOptions changed(const std::function<void(BakeOptions&)>& change) {
    BakeOptions options = six_tiles;
    change(options);
    return options;
}

BakeOptions share(int index, int count) {
    return changed([&](BakeOptions& options) { options.shard = {index, count}; });
}

std::multiset<std::string> rows_of(const std::filesystem::path& table) {
    std::istringstream text{read_file(table)};
    std::multiset<std::string> rows;
    std::string line;
    for (std::getline(text, line); std::getline(text, line);) rows.insert(line);
    return rows;
}

Picture samples_of(const std::filesystem::path& path, int width) {
    if (path.extension() == ".png") return read_picture(path);
    Picture picture{width, 0, 1};
    for (const float height : read_floats(path)) picture.values.push_back(std::bit_cast<int>(height));
    picture.height = picture.values.size() / width;
    return picture;
}

/// Each tile, placed by the manifest, holds the samples of the whole.
void expect_tiles_of(const std::filesystem::path& whole, const std::filesystem::path& tiled) {
    const auto one = read_manifest(whole), many = read_manifest(tiled);
    for (const auto& [key, value] : one.items()) {
        if (key != "files") EXPECT_EQ(many[key], value) << key;
    }
    std::multiset<std::string> objects;
    for (const auto& [name, file] : many["files"].items()) {
        if (file["map"] == "objects") {
            objects.merge(rows_of(tiled / name));
            continue;
        }
        const std::string whole_name = name.substr(0, name.rfind("_x")) + name.substr(name.rfind('.'));
        const std::vector<double> outer = one["files"][whole_name]["area"], inner = file["area"];
        const double spacing = file["spacing"];
        const int west = std::lround((inner[0] - outer[0]) / spacing);
        const int north =
            std::lround((one["north"] == "-z" ? inner[1] - outer[1] : outer[3] - inner[3]) / spacing);
        EXPECT_EQ(north == 0, file["tile"][1] == 0) << name;
        const Picture all = samples_of(whole / whole_name, one["width"]),
                      tile = samples_of(tiled / name, file["width"]);
        ASSERT_EQ(tile.width, file["width"]);
        ASSERT_EQ(tile.height, file["height"]);
        const int length = tile.width * tile.channels;
        for (int row = 0; row < tile.height; ++row) {
            const auto first = all.values.begin() + ((north + row) * all.width + west) * all.channels;
            ASSERT_TRUE(std::equal(first, first + length, &tile.values[row * length]))
                << name << " row " << row;
        }
    }
    EXPECT_EQ(objects, rows_of(whole / "objects.csv"));
    EXPECT_GT(objects.size(), 10);
}

TEST(TiledBake, HoldsTheSamplesAndObjectsOfOnePiece) {
    for (const char* settings :
         {"north = '-z', paint_spacing = 0.5", "north = '+z', paint_spacing = 2, size = 40"}) {
        World world = wooded(settings);
        must(world.apply(Hole{{-4, 7}, 3}));
        must(world.apply(AddObject{"a \"hut\"\n", {-4, 0, -9}}));  // On an edge that two tiles share.
        must(world.apply(AddObject{"gate", {12, 0, 4}}));
        const TempFolder whole, tiled;
        must(bake(world, whole.path(), {six_tiles.area}));
        EXPECT_EQ(must(bake(world, tiled.path(), six_tiles)).tiles.all, 6);
        EXPECT_EQ(read_manifest(tiled.path())["files"].size(),
                  6 * read_manifest(whole.path())["files"].size());
        expect_tiles_of(whole.path(), tiled.path());
    }
}

TEST(TiledBake, FourByTwoTilesOf128CellsMake513By257Samples) {
    const TempFolder out;
    must(bake(wooded(), out.path(), {.area = Rect{0, 0, 512, 256}, .maps = {"raw"}, .tile_cells = 128}));
    const auto manifest = read_manifest(out.path());
    EXPECT_EQ(manifest["tiles"], nlohmann::json({{"cells", 128}, {"columns", 4}, {"rows", 2}}));
    EXPECT_TRUE(manifest["width"] == 513 && manifest["height"] == 257);
    EXPECT_EQ(manifest["files"]["height_x3_y1.r32"]["area"], nlohmann::json({384, 128, 512, 256}));
    EXPECT_EQ(read_floats(out / "height_x3_y1.r32").size(), 129 * 129);
}

TEST(TiledBake, ShardsWriteTheSameBytesInTurnTogetherOrApart) {
    const World world = wooded();
    const TempFolder one, in_turn, together, gathered;
    must(bake(world, one.path(), six_tiles));
    int missing = 6;
    for (const int index : {2, 0, 3, 1}) {
        EXPECT_FALSE(exists(in_turn / "manifest.json"));
        const TileCounts tiles = must(bake(world, in_turn.path(), share(index, 4))).tiles;
        EXPECT_EQ(tiles.missing, missing -= tiles.written);
        const TempFolder apart;
        must(bake(world, apart.path(), share(index, 4)));
        using Copy = std::filesystem::copy_options;
        copy(apart.path(), gathered.path(), Copy::recursive | Copy::overwrite_existing);
    }
    EXPECT_EQ(must(bake(world, gathered.path(), six_tiles)).tiles.kept, 6);
    std::vector<std::jthread> more_shards_than_tiles;
    more_shards_than_tiles.reserve(8);
    for (int index = 0; index < 8; ++index)
        more_shards_than_tiles.emplace_back(
            [&, index] { must(bake(world, together.path(), share(index, 8))); });
    more_shards_than_tiles.clear();
    for (const TempFolder* other : {&in_turn, &together, &gathered})
        EXPECT_EQ(listing_of(other->path()), listing_of(one.path()));
}

TEST(TiledBake, ResumesAndMendsWhatIsLostOrDamaged) {
    const World world = wooded();
    const TempFolder clean, out;
    must(bake(world, clean.path(), six_tiles));
    const auto until_two_tiles = [&](double) { return !exists(out / "height_x1_y0.png"); };
    EXPECT_EQ(bake(world, out.path(), six_tiles, until_two_tiles).error().kind, Error::Kind::cancelled);
    EXPECT_FALSE(exists(out / "manifest.json"));
    out.write(".esker-tiles/work-0/.esker-part-0", "as a kill leaves it");
    const TileCounts resumed = must(bake(world, out.path(), six_tiles)).tiles;
    EXPECT_TRUE(resumed.kept == 2 && resumed.written == 4);
    EXPECT_EQ(listing_of(out.path()), listing_of(clean.path()));

    remove(out / "normal_x0_y0.png");
    out.write("height_x1_y0.r32", std::string(4 * 17 * 17, 'x'));
    out.write(".esker-tiles/x2_y0.range", read_file(out / ".esker-tiles/x0_y0.range"));
    EXPECT_EQ(must(bake(world, out.path(), six_tiles)).tiles.written, 3);
    EXPECT_EQ(listing_of(out.path()), listing_of(clean.path()));
}

TEST(TiledBake, EveryTruncationOfARecordRedoesItsTile) {
    const World world = wooded();
    const TempFolder out;
    const BakeOptions options{.area = Rect{0, 0, 2, 2}, .maps = {"raw"}, .tile_cells = 2};
    must(bake(world, out.path(), options));
    for (const char* record : {".esker-tiles/x0_y0.files", ".esker-tiles/x0_y0.range"}) {
        for (std::size_t size = file_size(out / record); size-- > 0;) {
            resize_file(out / record, size);
            ASSERT_EQ(must(bake(world, out.path(), options)).tiles.written, 1) << size;
        }
    }
}

TEST(TiledBake, KeepsNoTileOfAnotherBake) {
    const World world = wooded();
    World edited = wooded();
    must(edited.apply(Raise{{0, 0}, 2, 1}));
    const std::pair<World, BakeOptions> others[] = {
        {wooded("seed = 2"), six_tiles},
        {edited, six_tiles},
        {world, changed([](BakeOptions& options) { options.area->x1 -= 1; })},
        {world, changed([](BakeOptions& options) { options.tile_cells = 17; })},
        {world, changed([](BakeOptions& options) { options.maps = {"raw"}; })},
        {world, changed([](BakeOptions& options) { options.normal_strength = 2; })},
        {world, changed([](BakeOptions& options) {
             options.height_range = {-500, 500};
         })}};
    for (auto [other, options] : others) {
        const TempFolder out;
        must(bake(world, out.path(), six_tiles));
        options.shard = {0, 2};
        const TileCounts tiles = must(bake(other, out.path(), options)).tiles;
        EXPECT_TRUE(tiles.written == 3 && tiles.missing == 3);
        EXPECT_FALSE(exists(out / "manifest.json"));
    }
}

TEST(TiledBake, TakesAHeightRangeAndReportsWhatItCutsOff) {
    std::string log;
    const World world = wooded("seed = 1", {.log = [&](LogLevel, std::string_view text) { log += text; }});
    const TempFolder whole, tiled;
    const Range ground = must(bake(world, tiled.path(), {six_tiles.area})).heights;
    BakeOptions options = six_tiles;
    const double low = ground.low - 10, high = (ground.low + ground.high) / 2;
    options.height_range = {low, high};
    must(bake(world, tiled.path(), options));
    EXPECT_THAT(log, HasSubstr("cut off at the height range"));
    EXPECT_THAT(std::exchange(log, ""), HasSubstr("does not describe: height.png height.r32"));
    options.tile_cells = 0;
    must(bake(world, whole.path(), options));
    EXPECT_THAT(log, HasSubstr("cut off at the height range"));
    expect_tiles_of(whole.path(), tiled.path());
    EXPECT_EQ(read_manifest(whole.path())["max_height"], high);
    const std::vector<float> raw = read_floats(whole / "height.r32");
    const Picture levels = read_picture(whole / "height.png");
    for (std::size_t i = 0; i < raw.size(); ++i)
        ASSERT_NEAR(levels.values[i], std::min((raw[i] - low) / (high - low), 1.0) * 65535, 0.51);
}

TEST(TiledBake, RefusesBadOptionsAndLeavesNothing) {
    const TempFolder out;
    const std::pair<BakeOptions, const char*> cases[] = {
        {{.tile_cells = -1}, "-1 cells"},
        {{.tile_cells = 2}, "at most 65536"},
        {share(4, 4), "no shard 4 of 4"},
        {share(0, 0), "no shard 0 of 0"},
        {{.height_range = Range{3, 3}}, "must rise"},
        {{.maps = {"raw"}, .height_range = Range{0, 1}}, "applies only"}};
    for (const auto& [options, cause] : cases)
        EXPECT_THAT(error_of(bake(wooded(), out / "a", options)), HasSubstr(cause));
    EXPECT_FALSE(bake(wooded(), out / "a/b", six_tiles, [](double) { return false; }));
    EXPECT_TRUE(is_empty(out.path()));
}

}  // namespace
}  // namespace esker::test::tiled_bakes
