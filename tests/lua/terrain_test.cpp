#include "esker/store.hpp"
#include "lua/scripted.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using LuaTerrain = Scripted;

TEST_F(LuaTerrain, VecHasArithmetic) {
    run(R"(
        local a, b = Vec(1, 2, 3), Vec(4, 6, 3)
        same(a + b, Vec(5, 8, 6)) same(b - a, Vec(3, 4, 0)) same(-a, Vec(-1, -2, -3))
        same(a * 2, Vec(2, 4, 6)) same(2 * a, a * 2) same(a * b, Vec(4, 12, 9)) same(b / 2, Vec(2, 3, 1.5))
        same((b - a):length(), 5) same(a:distance(b), 5) same(a:dot(b), 25)
        same(Vec(1, 0, 0):cross(Vec(0, 1, 0)), Vec(0, 0, 1))
        same(Vec(0, 0, 5):normalized(), Vec(0, 0, 1)) same(Vec():normalized(), origin)
        same(tostring(b / 2), 'Vec(2, 3, 1.5)') assert(a ~= b and a ~= {})
        raises('Vec expected', function() return a + 1 end))");
}

TEST_F(LuaTerrain, CreateHasItsDefaults) {
    run(R"(
        same(terrain.create{}, true)
        local info = terrain.info()
        same(info.size, 256) same(info.resolution, 257) same(info.spacing, 1)
        same(info.corner, Vec(-128, 0, -128)) same(info.centre, origin) assert(info.owner:find('main.lua$'))
        for i, name in ipairs{'grass', 'rock', 'dirt', 'snow'} do same(info.layers[i].name, name) end
        local low, high = math.huge, -math.huge
        for _, y in ipairs(terrain.read(info.corner, -info.corner).heights) do
            low, high = math.min(low, y), math.max(high, y)
        end
        near(low, 0) near(high, 20)

        local function hash(options) small(options) return terrain.hash() end
        local usual = hash{}
        same(hash{seed = 1, feature = 8, octaves = 5, roughness = 0.5, rock = true, rockSlope = 38}, usual)
        for key, value in pairs{seed = 2, feature = 9, octaves = 4, roughness = 0.6, ridged = true, rock = false,
                                rockSlope = 50, height = 21} do
            assert(hash{[key] = value} ~= usual, key)
        end)");
}

TEST_F(LuaTerrain, CreatePlacesTheTerrain) {
    run(R"(
        small{} local y = terrain.height(3, 4)
        small{pos = Vec(1000, -7, -50)}
        near(terrain.height(1003, -46), y - 7, 1e-3) same(terrain.info().corner, Vec(984, -7, -66))
        same(terrain.height(1016.5, -50), nil)
        for _, resolution in ipairs{2, 8, 30, 31} do
            assert(terrain.create{size = 100, resolution = resolution, flat = true, pos = Vec(0, 3, 0)})
            same(terrain.info().resolution, resolution) near(terrain.info().size, 100) same(terrain.height(0, 0), 3)
        end)");
}

TEST_F(LuaTerrain, APictureRunsFromBlackToWhite) {
    write_picture("mod/beside.pgm");
    write_picture("game/shared.pgm");
    options.game.game_folder = folder / "game";
    run(R"(
        for _, image in ipairs{'beside.pgm', 'shared.pgm'} do
            small{image = image, height = 50, pos = Vec(0, 5, 0)}
            near(terrain.height(-16, -16), 55) near(terrain.height(0, 0), 15) near(terrain.height(16, -16), 5)
        end
        assert(terrain.create{image = 'beside.pgm', size = 2, resolution = 3})
        near(terrain.height(-1, -1), 20) near(terrain.height(0, 0), 4))");
}

TEST_F(LuaTerrain, RockShowsOverPaintWithoutErasingIt) {
    run(R"(
        small{flat = true}
        assert(terrain.paint(origin, 14, 'snow'))
        assert(terrain.raise(origin, 8, 20))
        assert(terrain.slope(4, 0) > 38) same(terrain.weights(4, 0).rock, 1)
        assert(terrain.flatten(origin, 14))
        same(terrain.weights(4, 0).snow, 1))");
}

TEST_F(LuaTerrain, EveryEditGivesWhatItDoesInCpp) {
    const std::string recipe =
        "[world]\nsize = [48, 48]\n[[height]]\nfrequency = 0.03\namplitude = 4\n"
        "[[scatter]]\nname = 'pine'\ntrunk = {}\ndensity = 5\nslope = [0, 20]\n";
    write_picture("mod/stamp.pgm");
    options.world = world_of(recipe);
    World expected = world_of(recipe);
    const BrushBox box{{6, 4}, 30};
    const std::pair<const char*, Edit> edits[] = {
        {"raise(Vec(1, 9, 2), 5, 3)", Raise{{1, 2}, 5, 3}},
        {"lower({4, 2}, {x = 6, z = 4, angle = 30}, 1)", Lower{{4, 2}, 0, 1, box}},
        {"flatten(Vec(-5, 2, 3), 4)", Flatten{{-5, 3}, 4, 2}},
        {"flatten(Vec(-5, 2, 9), 4, 1, {strength = 0.5})", Flatten{{-5, 9}, 4, 1, 0.5}},
        {"smooth(origin, 6)", Smooth{{}, 6}},
        {"paint(origin, 6, 4)", Paint{{}, 6, 3}},
        {"paint(origin, 3, 'dirt', {strength = 0.5})", Paint{{}, 3, 1, 0.5}},
        {"erasePaint(origin, 2, 'snow')", ErasePaint{{}, 2, 3}},
        {"hole({9, 9}, 3)", Hole{{9, 9}, 3}},
        {"fill({9, 9}, 1)", Fill{{9, 9}, 1}},
        {"erode(origin, 6, {seed = 7})", Erode{.radius = 6, .seed = 7}},
        {"erode(origin, 6, {kind = 'thermal', talus = 9})", Erode{{}, 6, 1, Erode::Kind::thermal, 9}},
        {"stamp{image = 'stamp.pgm', pos = Vec(-9, 1, -9), size = {8, 6}, height = 4, mode = 'replace'}",
         Stamp{{-9, -9}, {8, 6}, 4, 3, {65535, 0, 0, 0, 13107, 0, 0, 0, 0}, 0, 0, Stamp::Mode::replace, 1}},
        {"splat{image = 'stamp.pgm', from = {4, -8}, to = {-4, 0}, layers = {'dirt'}}",
         Splat{{-4, -8, 4, 0}, 3, {1}, {255, 0, 0, 0, 51, 0, 0, 0, 0}, true}},
        {"road{points = {{-20, 15}, Vec(20, 0, 18)}, width = 3, layer = 'dirt'}",
         LayRoad{.points = {{-20, 15}, {20, 18}}, .width = 3, .layer = 1}},
        {"addObject{model = 'a-guid', pos = Vec(3, 30, 3), scale = 2, solid = 1, group = 9}",
         AddObject{"a-guid", {3, 30, 3}, {}, 2, {0.5, 4}, 0, 9}},
        {"removeObjects({10, -10}, 12, {stump = 'stump'})", RemoveObjects{{10, -10}, 12, {}, "stump"}},
        {"rebake({24, 24}, {-24, -24})", Rebake{{-24, -24, 24, 24}}}};
    for (const auto& [call, edit] : edits) {
        const std::uint64_t before = expected.edits_hash();
        must(expected.apply(edit));
        run(std::string{"assert(terrain."} + call + ")");
        EXPECT_NE(expected.edits_hash(), before) << call;
        ASSERT_EQ(options.world->edits_hash(), expected.edits_hash()) << call;
    }
}

TEST_F(LuaTerrain, EditsReportAndTryThemselvesOut) {
    run(R"(
        small{flat = true, rock = false}
        local _, report = assert(terrain.lower(origin, {3, 3}, 2, {dryRun = true}))
        near(report.dug, 18) near(report.volumes.grass, 18) same(terrain.height(0, 0), 0) same(terrain.revision(), 0)
        _, report = assert(terrain.addObject{model = models.load('oak'), pos = Vec(2, -9, 3), yaw = 90})
        local oak = report.added[1]
        same(oak.model, 'oak') same(oak.pos, Vec(2, 0, 3)) near(oak.rotation.y, math.sqrt(0.5))
        same(terrain.objectsNear(origin, 4)[1].id, oak.id) same(#terrain.objectsNear(origin, 3), 0)
        same(#terrain.objectsIn(Vec(9, 1, 9), origin), 1) same(#terrain.objectsIn(Vec(9, 1, 9), Vec(0, 2, 0)), 0)
        _, report = assert(terrain.raise(oak.pos, 3, 2))
        same(report.moved[1].pos.y, 2)
        assert(terrain.removeObject(oak, {stump = 'stump'}))
        same(terrain.objects({-9, -9}, {9, 9})[1].model, 'stump'))");
}

TEST_F(LuaTerrain, QueriesKnowARamp) {
    options.world = world_on(ramp(), "[world]\nsea_level = -3\n");
    run(R"(
        same(terrain.height(2.5, 1), 2.5) same(terrain.height(Vec(2.5, 9, 1)), 2.5) near(terrain.slope(2, 1), 45)
        near(terrain.normal(2, 1):distance(Vec(-1, 1, 0):normalized()), 0)
        same(terrain.ground(Vec(4, 99, 1)), Vec(4, 4, 1)) same(terrain.depth(-5, 0), 2)
        local point, normal = terrain.raycast(Vec(0, 7, 0), Vec(20, 7, 0))
        near(point.x, 7) near(normal.x, -math.sqrt(0.5)) same(terrain.raycast(Vec(0, 7, 0), Vec(5, 7, 0)), nil)
        local surface = terrain.surface(2, 1)
        same(surface.layer, 'rock') same(surface.material.friction, 0.9) same(surface.weights.rock, 1)
        same(terrain.lift(Vec(5, 0, 0), 1), Vec(5, 6, 0))
        same(terrain.lift(Vec(5, 0, 0), 1, {{Vec(0, -1, -1), Vec(9, 1, 1)}}), Vec(5, 0, 0))
        same(table.concat({terrain.chunkAt(-1, 3)}, ' '), '-1 0 127 3')
        assert(terrain.hole({1, 0}, 0.2))
        same(terrain.read({0, 0}, {2, 0}).heights[2], false) same(terrain.read({0, 0}, {2, 0}).heights[3], 2)
        for _, x in ipairs{1, 500} do
            for _, query in ipairs{'height', 'normal', 'slope', 'weights', 'surface', 'depth'} do
                same(terrain[query](x, 0), nil)
            end
            same(terrain.ground(Vec(x, 0, 0)), nil) same(terrain.raycast(Vec(x, 999, 0), Vec(x, -9, 0)), nil)
        end)");
}

TEST_F(LuaTerrain, ABatchAnswersAsSingleQueriesDo) {
    options.world = world_on(ramp(), "[world]\nsea_level = -3\n");
    run(R"(
        local points = {{2.5, 1}, Vec(500, 0, 0), Vec(-5, 9, 0)}
        for _, query in ipairs{'height', 'normal', 'slope', 'depth', 'ground'} do
            local answers = assert(terrain.batch(query, points))
            same(#answers, 3)
            for i, point in ipairs(points) do same(answers[i], terrain[query](point) or false) end
        end
        same(terrain.batch('weights', points)[1].rock, 1) same(terrain.batch('surface', points)[3].depth, 2)
        local hits = terrain.batch('raycast', {{Vec(0, 7, 0), Vec(20, 7, 0)}, {from = Vec(0, 7, 0), to = Vec(5, 7, 0)}})
        near(hits[1].pos.x, 7) near(hits[1].distance, 7) near(hits[1].normal.x, -math.sqrt(0.5)) same(hits[2], false)
        same(#terrain.batch('height', {}), 0)
        refused('must be', terrain.batch('lift', points)) refused('NaN', terrain.batch('height', {{0 / 0, 0}}))
        raises('query must be', terrain.batch) raises('list[1] must be', terrain.batch, 'raycast', {1})
        for i = 1, 65537 do points[i] = origin end
        refused('at most 65536', terrain.batch('height', points)))");
}

TEST_F(LuaTerrain, ReadsGiveTheListsThatAreAskedFor) {
    options.world = world_of("world = { paint_spacing = 0.5 }\nheight = [{ step = 'biomes' }]");
    run(R"(
        assert(terrain.paint({4, 0}, 3, 2))
        same(terrain.read({0, 0}, {4, 1}).slopes, nil)
        local all = assert(terrain.read({0, 0}, {4, 1}, 0,
            {normals = true, slopes = true, weights = true, erosion = true, biomes = true}))
        local there, second = terrain.surface(4, 1), terrain.layer(2).name
        near(all.normals[10]:distance(there.normal), 0) near(all.slopes[10], there.slope, 1e-2)
        same(all.biomes[10], there.biome) same(all.weights[second][10], 1)
        same(#all.flow, 10) same(#all.sediment, 10) same(#all.wear, 10)
        local paint = assert(terrain.readPaint({-1, 0}, {4, 1}))
        same(paint.columns, 11) same(paint.spacing, 0.5) same(paint.corner, Vec(-1, 0, 0)) same(paint.heights, nil)
        same(paint.weights[second][33], 1) same(terrain.readPaint({0, 0}, {4, 1}, 1).columns, 5)
        refused('at most 1025', terrain.readPaint({0, 0}, {600, 600}))
        refused('at most 1025', terrain.read({0, 0}, {1100, 1100}, 0, {weights = true}))
        refused('level', terrain.readPaint({0, 0}, {1, 1}, 30))
        refused('world ends', terrain.readPaint({0, 0}, {1e14, 0})))");
}

TEST_F(LuaTerrain, PinsAreFewAndEndWithTheirTerrain) {
    run(R"(
        small{}
        local first = assert(terrain.pin({-9, -9}, {9, 9}))
        for _ = 2, 64 do assert(terrain.pin({0, 0}, {1, 1}, 1)) end
        refused('64 pins', terrain.pin({0, 0}, {1, 1}))
        assert(terrain.unpin(first)) refused('no pin', terrain.unpin(first))
        refused('at most 4097', terrain.pin({0, 0}, {5000, 5000}))
        small{} assert(terrain.pin({0, 0}, {1, 1}))
        refused('no pin', terrain.unpin(first)) refused('no pin', terrain.unpin(first + 1)))");
}

TEST_F(LuaTerrain, ChangesAreToldOnce) {
    run(R"(
        small{flat = true}
        local all = terrain.changes()
        same(#all, 1) same(all[1].from, Vec(-16, 0, -16)) same(all[1].to, Vec(16, 0, 16)) assert(all[1].holes)
        same(#terrain.changes(), 0)
        for _, change in ipairs{function() terrain.paint({5, 5}, 2, 'dirt') end, terrain.undo} do
            change()
            local area = terrain.changes()[1]
            assert(area.paint and not area.heights and area.from.x > 0 and area.from.x <= 4 and area.to.z >= 6)
        end
        for i = 1, 300 do assert(terrain.raise({i % 2 * 20 - 10, 0}, 2, 0.01)) end
        same(#terrain.changes(), 256) same(#terrain.changes(), 0))");
}

TEST_F(LuaTerrain, ACallIsAStrokeUnlessGrouped) {
    run(R"(
        small{flat = true}
        local function dab() assert(terrain.raise(origin, 3, 1)) end
        dab() dab()
        terrain.stroke(function() dab() terrain.stroke(dab) end)
        terrain.beginStroke() dab() dab() dab() terrain.endStroke()
        raises('oops', terrain.stroke, function() dab() error('oops') end)
        dab()
        for _, y in ipairs{8, 7, 4, 2, 1, 0} do same(terrain.undo(), true) same(terrain.height(0, 0), y) end
        same(terrain.undo(), false) same(terrain.redo(), true) same(terrain.height(0, 0), 1)
        refused('no stroke', terrain.endStroke()))");
}

TEST_F(LuaTerrain, WrongArgumentsGiveAMessageAndChangeNothing) {
    folder.write("mod/broken.png", "no picture");
    folder.write("mod/broken.toml", "[world]\nsped = 1");
    folder.write("mod/broken.esker", "no save");
    run(R"(
        refused('no terrain', terrain.raise(origin, 1, 1)) refused('no terrain', terrain.height(0, 0))
        small{}
        local before, nan = terrain.hash(), 0 / 0
        for _, brush in ipairs{'raise', 'lower', 'flatten', 'smooth', 'paint', 'erasePaint', 'hole', 'fill',
                               'erode', 'removeObjects'} do
            refused('pos.x is NaN', terrain[brush](Vec(nan, 0, 0), 1))
            for _, radius in ipairs{nan, -1, 1e6, math.huge} do refused('radius is', terrain[brush](origin, radius)) end
            raises('radius must be a number, not string', terrain[brush], origin, '1')
        end
        refused('metres is NaN', terrain.raise(origin, 2, nan)) refused('x is NaN', terrain.height(nan, 0))
        refused('no layer "lava"', terrain.paint(origin, 2, 'lava'))
        for _, layer in ipairs{0, 5, 1.5, nan} do refused('layer is', terrain.paint(origin, 2, layer)) end
        refused('no file "gone.png"', terrain.create{image = 'gone.png'})
        refused('broken.png', terrain.create{image = 'broken.png'})
        refused('no file', terrain.stamp{image = 'gone.png', pos = origin, size = 4, height = 1})
        refused('from 2 to 1025', terrain.create{resolution = 1026}) refused('size is NaN', terrain.create{size = nan})
        refused('two layers', terrain.create{layers = {'a', 'a'}}) refused('two layers', terrain.layer(1, {name = 'rock'}))
        refused('color', terrain.layer(1, {name = 'lawn', color = 'green'})) same(terrain.layer(1).name, 'grass')
        refused('control', terrain.layer(1, {name = 'a\nb'})) refused('UTF-8', terrain.create{layers = {'\xff'}})
        refused('sped', terrain.open('broken.toml')) refused('broken.esker', terrain.open('broken.esker'))
        refused('no file yet', terrain.save()) refused('end in .esker', terrain.save('main.lua'))
        refused('outside the world', terrain.addObject{model = 'oak', pos = Vec(99, 0, 0)})
        refused('density is NaN', terrain.scatter{model = 'oak', density = nan})
        refused('"pine"', terrain.scatter{model = 'pien'}) refused('no group 4', terrain.unscatter(4))
        raises('the nearest is "resolution"', terrain.create, {resoltion = 9})
        same(terrain.hash(), before) same(terrain.revision(), 0) same(terrain.undo(), false))");
}

TEST_F(LuaTerrain, TheHostSetsTheResolution) {
    options.game.most_resolution = 1100;
    run("assert(terrain.create{resolution = 1100, flat = true}) refused('1100', terrain.create{resolution = "
        "1101})");
}

TEST_F(LuaTerrain, ASaveKeepsEditsGroupsAndLabels) {
    write_picture("mod/hill.pgm");
    run(R"(
        small{image = 'hill.pgm', height = 2, layers = {{'a "b"\\', '#102030'}, {name = 'c', color = {1, 0, 0}}}}
        same(terrain.layer(2).color, '#ff0000')
        assert(terrain.raise(origin, 4, 1)) assert(terrain.save('w.esker'))
        local group, count = terrain.scatter{model = 'pine', density = 5}
        assert(terrain.layer('c', {name = 'cliff', color = {0, 128, 255}})) assert(terrain.save())
        assert(terrain.paint(origin, 3, 'cliff')) assert(terrain.save())
        local saved = terrain.hash()
        assert(terrain.lower(origin, 4, 1))
        assert(terrain.open('w.esker'))
        same(terrain.hash(), saved) same(terrain.scattered(), count) assert(count > 20)
        same(terrain.layer(1).name, 'a "b"\\') same(terrain.layer('cliff').color, '#0080ff')
        same(terrain.scatter{model = 'oak', max = 3}, group + 1)
        assert(terrain.layer(1, {name = 'turf'})) assert(terrain.unscatter(group)) assert(terrain.save())
        assert(terrain.remove()) refused('no terrain', terrain.info()))");
    EXPECT_THAT(must(check_save(folder / "mod/w.esker")).problems, testing::IsEmpty());
    std::filesystem::remove(folder / "mod/hill.pgm");
    options.save = std::make_shared<Save>(must(Save::open(folder / "mod/w.esker")));
    EXPECT_EQ(options.save->world().info().layers[0].name, "turf");
    run(R"(
        same(terrain.scattered(), 3) assert(terrain.hole(origin, 1)) assert(terrain.save())
        assert(terrain.layer(1, {name = 'sod'})) assert(terrain.fill(origin, 1)) assert(terrain.save('w.esker')))");
    EXPECT_FALSE(options.save->has_unsaved_edits());
}

#ifdef ESKER_HAS_NAV
TEST_F(LuaTerrain, APathGoesAroundANewHole) {
    run(R"(
        small{flat = true}
        local from, to = Vec(-12, 0, 0), Vec(12, 0, 0)
        refused('nav.build', nav.path(from, to))
        assert(nav.build{})
        local function length()
            local path, sum = assert(nav.path(from, to)), 0
            for i = 2, #path do sum = sum + path[i]:distance(path[i - 1]) end
            return sum
        end
        near(length(), 24, 0.1)
        assert(terrain.hole(origin, 6)) assert(length() > 27)
        assert(nav.build{from = {-16, -16}, to = {0, 16}}) same(nav.path(from, to), nil))");
}
#endif

}  // namespace
}  // namespace esker::test
