#include <numbers>
#include <set>

#include "bake/engine_import.hpp"
#include "bake/folder_files.hpp"

namespace esker::test::engines {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Engine grid_engines[] = {Engine::unity, Engine::unreal, Engine::godot};

Position turned(const Rotation& q, const Position& v) {
    const Position t{2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x)};
    return {v.x + q.w * t.x + q.y * t.z - q.z * t.y, v.y + q.w * t.y + q.z * t.x - q.x * t.z,
            v.z + q.w * t.z + q.x * t.y - q.y * t.x};
}

double gap(const Position& a, const Position& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

/// Every vertex is the world's nearest sample, and each sample is there.
void expect_ground(Engine engine, const World& world, const std::vector<Vertex>& vertices) {
    const Patch truth = must(world.read(*world.info().bounds, {.weights = true}));
    const Area& area = truth.area;
    std::vector<int> seen(truth.heights.size());
    double height_error = 0;
    double weight_error = 0;
    int wrong_holes = 0;
    for (const auto& [at, weights, hole] : vertices) {
        const std::size_t i =
            truth.index(std::clamp<std::int64_t>(std::lround(at.x / 2), area.x, area.end_x() - 1),
                        std::clamp<std::int64_t>(std::lround(at.z / 2), area.z, area.end_z() - 1));
        seen[i] = 1;
        if (truth.voids[i] == 0) height_error = std::max(height_error, std::abs(at.y - truth.heights[i]));
        if (engine == Engine::unity) continue;
        wrong_holes += hole != (truth.voids[i] != 0) ? 1 : 0;
        int total = 0;
        int kept = 0;
        for (int layer = 0; layer < 6; ++layer)
            total += weights[layer] > 0 ? truth.weights[layer * area.count() + i] : 0;
        for (int layer = 0; layer < 6; ++layer) {
            const int weight = truth.weights[layer * area.count() + i];
            if (weights[layer] > 0)
                weight_error = std::max(weight_error, std::abs(weights[layer] - 1.0 * weight / total));
            kept = std::max(kept, weights[layer] > 0 ? 0 : weight);
        }
        // What is left out is nothing or, for Godot, no stronger than either layer that stays.
        if (kept > (engine == Engine::godot ? std::min(total / 2, 255 - total) : 0)) weight_error = 1;
    }
    EXPECT_THAT(seen, testing::Each(1));
    EXPECT_LE(height_error, engine == Engine::godot ? 0 : 60.0 / 65535 / 2);
    EXPECT_LE(weight_error, 0.501 / 255);
    EXPECT_EQ(wrong_holes, 0);
}

void expect_objects(Engine engine, const World& world, const std::filesystem::path& folder) {
    const North north = world.info().north;
    const std::vector<Object> objects = must(world.objects({-99, -99, 99, 99}));
    const auto rows = read_tables(folder, "objects", 12);
    ASSERT_EQ(rows.size(), objects.size());
    ASSERT_GT(rows.size(), 10);
    for (const std::vector<double>& row : rows) {
        const Position at = in_world(engine, north, {row[0], row[1], row[2]});
        const auto object = std::find_if(objects.begin(), objects.end(),
                                         [&](const Object& each) { return gap(each.position, at) < 1e-3; });
        ASSERT_NE(object, objects.end());
        // A point of the model lands in the same place, whichever frame turns it.
        const Position point{100, 200, 300};
        const Rotation turn{float(row[4]), float(row[5]), float(row[6]), float(row[7])};
        EXPECT_LT(gap(in_world(engine, north, turned(turn, point)),
                      turned(object->rotation, in_world(engine, north, point))),
                  1e-3);
        if (object->rule >= 0) continue;
        EXPECT_NEAR(std::sin(row[11] * std::numbers::pi / 360), engine == Engine::unreal ? row[6] : row[5],
                    1e-4);
    }
}

void expect_road(Engine engine, const World& world, const std::filesystem::path& folder) {
    const auto rows = read_tables(folder, "roads", 6);
    std::set<double> numbers;
    for (const std::vector<double>& row : rows) {
        const Position at = in_world(engine, world.info().north, {row[2], row[3], row[4]});
        EXPECT_NEAR(at.z, -30 + (at.x + 60) / 7, 1e-4);
        EXPECT_NEAR(at.y, *world.height(at.x, at.z), 1e-4);
        EXPECT_EQ(world.surface(at.x, at.z)->layer, 5);
        EXPECT_EQ(row[5], engine == Engine::unreal ? 900 : 9);
        numbers.insert(row[1]);
    }
    ASSERT_GT(rows.size(), 20);
    EXPECT_EQ(numbers.size(), rows.size());
    EXPECT_EQ(*numbers.rbegin(), rows.size() - 1);
}

TEST(Engines, APadARoadTreesAndAHoleLineUpInEveryExport) {
    for (const std::string north : {"-z", "+z"}) {
        const World world = landmarks(north, north == "+z" ? ", paint_spacing = 1" : "");
        for (const Engine engine : grid_engines) {
            for (const int tile : {0, engine == Engine::unity ? 32 : engine == Engine::unreal ? 126 : 64}) {
                if (engine == Engine::godot && tile == 0 && north == "+z")
                    continue;  // Four regions of 256² are slow.
                SCOPED_TRACE(north + " engine " + std::to_string(static_cast<int>(engine)) + " tile " +
                             std::to_string(tile));
                const TempFolder out;
                const BakeReport report =
                    must(bake(world, out.path(), {.engine = engine, .tile_cells = tile}));
                expect_ground(engine, world, imported(engine, out.path(), world.info().north));
                expect_objects(engine, world, out.path());
                expect_road(engine, world, out.path());
                EXPECT_EQ(read_file(out / "import.txt"), report.advice);
                EXPECT_THAT(report.advice, HasSubstr("repeating the world's edge"));
                const nlohmann::json files = read_manifest(out.path())["files"];
                for (const auto& file : files.items())
                    EXPECT_THAT(report.files, testing::Contains(file.key()));
            }
        }
    }
}

TEST(Engines, UnityStartsWithTheSouthernRowAndTheOthersWithTheNorthern) {
    const Grid grid = must(Grid::from_heights(3, 2, 1, std::vector<float>{1, 2, 3, 4, 5, 6}));
    for (const std::string north : {"-z", "+z"}) {
        const World world = world_on(grid, "[world]\nnorth = '" + north + "'");
        const TempFolder out;
        for (const Engine engine : grid_engines) must(bake(world, out.path(), {.engine = engine}));
        const std::vector<std::uint16_t> raw = read_raw(out / "height.raw");
        ASSERT_EQ(raw.size(), 33 * 33);
        EXPECT_THAT((std::vector{raw[0], raw[1], raw[2], raw[33], raw[35], raw.back()}),
                    ElementsAre(39321, 52428, 65535, 0, 26214, 26214));
        const Picture png = read_picture(out / "height.png");
        EXPECT_THAT((std::vector{png.width, png.height, png.at(0, 0), png.at(2, 0), png.at(0, 1)}),
                    ElementsAre(127, 127, 0, 26214, 39321));
        int width = 0;
        const std::vector<float> exr = read_exr(out / "height.exr", width);
        EXPECT_THAT((std::vector{exr[0], exr[width - 1], exr[exr.size() - width], exr.back()}),
                    ElementsAre(1, 3, 4, 6));
    }
}

TEST(Engines, UnrealsFiguresForALandOf548To1253Metres) {
    const World world =
        must(World::create(must(Grid::from_heights(2, 2, 30, std::vector<float>{548, 600, 700, 1253}))));
    const TempFolder out;
    const std::string advice = must(bake(world, out.path(), {.engine = Engine::unreal})).advice;
    EXPECT_THAT(advice, HasSubstr("3000, 3000, 137.697"));
    EXPECT_THAT(advice, HasSubstr(", 90050.5"));
}

TEST(Engines, TilesRepeatTheirEdgesAndOneImageDoesNot) {
    const World world = world_of("height = [{ step = 'noise' }]\nlayer = [{ name = 'grass' }]");
    const TempFolder out;
    const Rect area{0, 0, 512, 256};
    const BakeReport tiled =
        must(bake(world, out / "tiles", {.area = area, .engine = Engine::unity, .tile_cells = 128}));
    EXPECT_EQ(tiled.area, (Area{0, 0, 513, 257}));
    EXPECT_EQ(tiled.tiles.written, 8);
    must(bake(world, out / "whole", {.area = area, .maps = {"height"}}));
    const Picture whole = read_picture(out / "whole/height.png");
    ASSERT_EQ(whole.width * 1000 + whole.height, 513'257);
    for (int tile = 0; tile < 8; ++tile) {
        const auto raw = read_raw(
            out / ("tiles/height_0" + std::to_string(tile % 4) + "_0" + std::to_string(tile / 4) + ".raw"));
        for (int i = 0; i < 129 * 129; ++i)
            ASSERT_EQ(raw.at(i), whole.at(tile % 4 * 128 + i % 129, 256 - tile / 4 * 128 - i / 129));
    }
}

TEST(Engines, ShardsWriteTheBytesOfOneProcessAndASecondRunWritesNoTile) {
    const World world = world_of("world.size = [200, 20]\nheight = [{ step = 'noise' }]");
    for (const Engine engine : grid_engines) {
        const TempFolder out;
        BakeOptions options{.engine = engine, .tile_cells = engine == Engine::unreal ? 126 : 64};
        const BakeReport one = must(bake(world, out / "one", options));
        EXPECT_EQ(must(bake(world, out / "one", options)).tiles.written, 0);
        options.shard = {1, 2};
        EXPECT_EQ(must(bake(world, out / "two", options)).advice, "");
        options.shard = {0, 2};
        EXPECT_EQ(must(bake(world, out / "two", options)).advice, one.advice);
        for (const std::string& file : one.files)
            EXPECT_TRUE(read_file(out / "one" / file) == read_file(out / "two" / file)) << file;
    }
}

TEST(Engines, AnAreaWidensIntoTheWorldAndGodotBringsAFarOneWithinReach) {
    const World world = world_of("world.north = '+z'\nheight = [{ step = 'noise' }]");
    for (const Engine engine : grid_engines) {
        const TempFolder out;
        const int tile = engine == Engine::godot ? 64 : 0;
        const BakeReport report =
            must(bake(world, out.path(),
                      {.area = Rect{90000, 50000, 90010, 50020}, .engine = engine, .tile_cells = tile}));
        EXPECT_THAT(report.advice, testing::Not(HasSubstr("repeating")));
        const std::vector<double> shift = read_manifest(out.path())["shift"];
        EXPECT_EQ(shift[0] != 0, engine == Engine::godot);
        const std::vector<Vertex> vertices = imported(engine, out.path(), North::positive_z);
        for (const Position& at : {vertices.front().position, vertices.back().position}) {
            EXPECT_NEAR(at.y, *world.height(at.x - shift[0], at.z - shift[1]), 1e-2);
            EXPECT_NEAR(at.z - shift[1], 50010, 130);
        }
    }
}

TEST(Engines, AnObjectOnTheWorldsFarCornerIsListedOnceAndFlatLandHasAHeight) {
    for (const std::string north : {"-z", "+z"}) {
        World world = world_of("world = { size = 128, north = '" + north + "' }");
        for (const double at : {-64.0, 0.0, 64.0}) must(world.apply(AddObject{"post", {at, 0, at}}));
        for (const Engine engine : grid_engines) {
            const TempFolder out;
            must(bake(world, out.path(),
                      {.engine = engine, .tile_cells = engine == Engine::unreal ? 126 : 64}));
            EXPECT_EQ(read_tables(out.path(), "objects", 1).size(), 3);
            EXPECT_EQ(read_manifest(out.path())["object_kinds"], nlohmann::json::array({"post"}));
            if (engine == Engine::unreal) EXPECT_GT(read_manifest(out.path())["unreal"]["scale"][2], 0);
        }
    }
}

TEST(Engines, LayersNamesMakeSafeAndDifferentFileNames) {
    const World world =
        world_of("world.size = 8\nlayer = [{ name = '../A: b' }, { name = 'a b' }, { name = '雪' }]");
    const TempFolder out;
    EXPECT_THAT(must(bake(world, out.path(), {.engine = Engine::unreal})).files,
                testing::IsSupersetOf({"layer_00_a-b.png", "layer_01_a-b.png", "layer_02.png"}));
}

TEST(Engines, WhatDoesNotApplyIsRefusedAndACancelledExportLeavesNothing) {
    const World world = world_of("world.size = 8");
    const TempFolder out;
    const auto error = [&](const BakeOptions& options) {
        return error_of(bake(world, out / "new", options));
    };
    EXPECT_THAT(error({.engine = Engine::unity, .tile_cells = 100}), HasSubstr("try 128"));
    EXPECT_THAT(error({.engine = Engine::unreal, .tile_cells = 512}), HasSubstr("try 630"));
    EXPECT_THAT(error({.engine = Engine::godot, .tile_cells = 100}), HasSubstr("try 128"));
    EXPECT_THAT(error({.maps = {"raw"}, .engine = Engine::unity}),
                HasSubstr("a list of maps does not apply"));
    EXPECT_THAT(error({.engine = Engine::godot, .height_range = Range{0, 1}}),
                HasSubstr("a height range does not apply"));
    EXPECT_THAT(error({.engine = Engine::unreal, .max_error = 1}), HasSubstr("only to gltf"));
    EXPECT_THAT(
        error_of(bake(world_of(""), out / "new", {.area = Rect{0, 0, 70000, 9}, .engine = Engine::godot})),
        HasSubstr("holds 65536"));
    for (const Engine engine : grid_engines)
        EXPECT_EQ(
            error_of(bake(world, out / "new", {.engine = engine}, [](double done) { return done < 0.9; })),
            "cancelled");
    EXPECT_THAT(error_of(bake(world_of(""), out / "new",
                              {.area = Rect{-9e8, -9e8, 9e8, 9e8}, .engine = Engine::unity})),
                HasSubstr("smaller area"));
    EXPECT_FALSE(exists(out / "new"));
}

TEST(Engines, AnExportWhoseLastFileFailsLeavesTheOneBeforeIt) {
    const auto with_road = [](const std::string& value) {
        return world_of("world.size = 32\nheight = [{ amplitude = " + value +
                        " }, { step = 'road', points = [[-9, 0], [9, 0]] }]");
    };
    for (const Engine engine : grid_engines) {
        const TempFolder out;
        const auto contents = [&] {
            std::map<std::filesystem::path, std::string> all;
            for (const auto& entry : std::filesystem::directory_iterator{out.path()})
                all[entry.path()] = entry.is_directory() ? "" : read_file(entry.path());
            return all;
        };
        must(bake(with_road("5"), out.path(), {.engine = engine}));
        remove(out / "manifest.json");
        create_directory(out / "manifest.json");
        const auto before = contents();
        EXPECT_THAT(error_of(bake(with_road("-9"), out.path(), {.engine = engine})),
                    HasSubstr("manifest.json"));
        EXPECT_TRUE(contents() == before);
    }
}

TEST(Engines, TheNoteSaysWhereTheSeaBelongs) {
    const auto note = [](const std::string& sea, Engine engine) {
        const TempFolder out;
        return must(bake(world_of("world.size = 8\n" + sea), out.path(), {.engine = engine})).advice;
    };
    EXPECT_THAT(note("world.sea_level = 2.5", Engine::unity), HasSubstr("water at a height of 2.5."));
    EXPECT_THAT(note("world.sea_level = 2.5", Engine::unreal), HasSubstr("water at a height of 250."));
    EXPECT_THAT(note("", Engine::godot), testing::Not(HasSubstr("water")));
}

TEST(Engines, GridsOfAnEarlierExportAreKnownByTheirNames) {
    std::string said;
    const World world = world_of("world.size = 8\nheight = [{ step = 'noise' }]",
                                 {.log = [&](LogLevel, std::string_view text) { said += text; }});
    for (const Engine engine : grid_engines) {
        const TempFolder out;
        const int tile = engine == Engine::unreal ? 126 : 64;
        for (const std::string& file :
             must(bake(world, out.path(), {.engine = engine, .tile_cells = tile})).files) {
            const bool grid = file.ends_with(".png") || file.ends_with(".raw") || file.ends_with(".exr");
            EXPECT_EQ(is_output_name(engine, file), grid) << file;
        }
        EXPECT_EQ(said, "");
        must(bake(world, out.path(), {.engine = engine}));
        EXPECT_THAT(std::exchange(said, ""), HasSubstr("the new manifest does not describe"));
    }
    EXPECT_FALSE(is_output_name(Engine::unreal, "heightmap.png"));
}

TEST(Engines, TheFilesThatARecipeNamesAreNotWrittenOver) {
    const TempFolder out;
    for (const char* name : {"height.exr", "normal.png", "terrain.glb"}) out.write(name, "mine");
    const auto refusal = [&](const std::string& text, Engine engine) {
        const Host host{.load_grid = [](const std::string&, const ImportSettings&) { return ramp(); }};
        const World world = must(World::create(must(Recipe::parse(text, (out / "w.toml").string())), host));
        EXPECT_TRUE(check_inputs_survive(world, height_files_of(world), out / "other", engine));
        const Status checked = check_inputs_survive(world, height_files_of(world), out.path(), engine);
        return checked ? "" : checked.error().message;
    };
    const std::string heights = "height = [{ step = 'file', path = 'height.exr' }]";
    EXPECT_THAT(refusal(heights, Engine::godot), HasSubstr("height.exr, which it reads"));
    EXPECT_EQ(refusal(heights, Engine::unity), "");
    EXPECT_THAT(refusal("height = [{ step = 'file', path = 'terrain.glb' }]", Engine::gltf),
                HasSubstr("terrain.glb"));
    EXPECT_THAT(refusal("layer = [{ name = 'a', textures = { normal = 'normal.png' } }]", Engine::any),
                HasSubstr("normal.png"));
}

TEST(Engines, GdalReadsTheRasters) {
    const TempFolder out;
    if (!succeeds(out, "command -v gdal_translate")) GTEST_SKIP() << "GDAL is not installed";
    const World world = landmarks("-z");
    for (const Engine engine : {Engine::unity, Engine::unreal})
        must(bake(world, out.path(), {.engine = engine}));
    // A headerless file needs the numbers that the note gives.
    out.write("height.hdr", "ENVI\nsamples = 129\nlines = 129\nbands = 1\ndata type = 12\nbyte order = 0\n");
    const auto by_gdal = [&](const std::string& name) {
        EXPECT_TRUE(
            succeeds(out, "gdal_translate -of ENVI -ot UInt16 -co INTERLEAVE=BIP " + name + " read.bin"))
            << read_file(out / "said");
        return read_raw(out / "read.bin");
    };
    EXPECT_TRUE(by_gdal("height.raw") == read_raw(out / "height.raw"));
    for (const std::string name : {"height.png", "layer_05_tar.png", "splat_1.png"})
        EXPECT_TRUE(std::ranges::equal(by_gdal(name), read_picture(out / name).values)) << name;
}

}  // namespace
}  // namespace esker::test::engines
