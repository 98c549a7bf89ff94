#include <lua.hpp>

#include "lua/scripted.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

/// A game with its own Lua state.
class LuaGame : public testing::Test {
protected:
    Scripts start(const ScriptHost& host = {}) {
        luaL_openlibs(lua.get());
        Scripts scripts = must(Scripts::add_to(lua.get(), host));
        own(lua_checks);
        return scripts;
    }

    /// Runs code as the game does, without Esker's help.
    void own(const std::string& source) {
        EXPECT_EQ(luaL_dostring(lua.get(), source.c_str()), LUA_OK) << lua_tostring(lua.get(), -1);
    }

    std::unique_ptr<lua_State, void (*)(lua_State*)> lua{luaL_newstate(), lua_close};
};

TEST_F(LuaGame, OneScriptOwnsTheTerrainAndAllMayReadIt) {
    std::vector<bool> heard;
    Scripts scripts = start(
        {.terrain_changed = [&](const std::optional<World>& world) { heard.push_back(world.has_value()); }});
    must(scripts.load("a", R"(
        small{flat = true} terrain.scatter{model = 'pine'}
        function dig() return terrain.lower(origin, 2, 1) end
        function remake() return terrain.create{resolution = 9} end)"));
    const std::uint64_t before = scripts.world()->edits_hash();
    must(scripts.load("b", R"(
        same(terrain.height(0, 0), 0) same(terrain.info().owner, 'a') assert(terrain.scattered() > 0)
        for name, arguments in pairs{
            create = {}, open = {'a.toml'}, save = {}, remove = {}, layer = {1, {name = 'x'}}, undo = {}, redo = {},
            raise = {origin, 2, 1}, hole = {origin, 2}, scatter = {{model = 'pine'}}, unscatter = {1},
            addObject = {{}}, road = {{}}, stamp = {{}}, rebake = {origin, origin}, beginStroke = {},
            pin = {origin, origin}, unpin = {1},
            removeObject = {terrain.objectsNear(origin, 30)[1]}} do
            refused('belongs to another script, a', terrain[name](table.unpack(arguments)))
        end)"));
    EXPECT_EQ(scripts.world()->edits_hash(), before);
    own("refused('another script', terrain.lower(origin, 2, 1)) assert(dig())");
    EXPECT_EQ(scripts.world()->height(0, 0), -1);

    scripts.unload("b");
    EXPECT_TRUE(scripts.world());
    scripts.unload("a");
    EXPECT_FALSE(scripts.world());
    own("refused('unloaded', remake()) same(terrain.scattered(), 0)");
    scripts.set_running("c");
    own("small{} same(terrain.info().owner, 'c') refused('no file', terrain.open('a.toml'))");
    EXPECT_THAT(heard, testing::ElementsAre(true, false, true));
    EXPECT_EQ(lua_gettop(lua.get()), 0);
}

TEST_F(LuaGame, LendsItsWorldAndResolvesModels) {
    Scripts scripts = start(
        {.load_model = [](const std::string& name, const std::filesystem::path&) -> Result<std::string> {
            if (name == "fir") return std::string{"guid-7"};
            return Error{.message = "not in the pack"};
        }});
    World world = world_of("[world]\nsize = [32, 32]");
    scripts.set_world(world, "a");
    must(scripts.load("a", R"(
        refused('not in the pack', models.load('pine'))
        terrain.layer('grass', {name = 'lawn', color = '#010203'})
        terrain.beginStroke() assert(terrain.scatter{model = 'fir', max = 1}))"));
    EXPECT_EQ(world.kind_name(must(world.objects_near({}, 30)).at(0).kind), "guid-7");
    EXPECT_EQ(scripts.layers()[0].name, "lawn");
    EXPECT_EQ(scripts.layers()[0].color, (Color{1, 2, 3}));

    // The stroke that the script left open ends with it.
    scripts.unload("a");
    must(world.apply(Raise{{}, 2, 1}));
    must(world.undo());
    EXPECT_EQ(must(world.objects_near({}, 30)).size(), 1U);
}

TEST_F(LuaGame, EachScriptHearsOfTheGamesEdits) {
    Scripts scripts = start();
    World world = world_of("");
    scripts.set_world(world, "a");
    for (const char* name : {"a", "b"}) must(scripts.load(name, "terrain.changes()"));
    must(world.apply(Hole{{}, 2}));
    for (const char* name : {"a", "b"})
        must(scripts.load(name, "local area = terrain.changes()[1] assert(area.holes and area.to.x < 99)"));
    scripts.unload("b");
    must(scripts.load("b", "assert(terrain.changes()[1].to.x > 1e8)"));
}

TEST_F(LuaGame, TheHandleOrTheStateMayEndFirst) {
    start();
    own("small{flat = true} same(terrain.height(0, 0), 0)");
    EXPECT_THAT(error_of(Scripts::add_to(lua.get())), testing::HasSubstr("already"));
    lua.reset(luaL_newstate());
    Scripts scripts = start();
    own("small{}");
    lua.reset();
    EXPECT_THAT(error_of(scripts.load("a", "")), testing::HasSubstr("closed"));
    EXPECT_TRUE(scripts.world());
}

TEST_F(LuaGame, TheAnnotationsAndTheManualNameExactlyTheFunctionsThatExist) {
    start();
    own(R"(
        local function text(path) local file <close> = assert(io.open(path)) return file:read('a') end
        local manual, annotations, declared = text('docs/lua.md'), text('src/lua/esker.lua'), {}
        assert(load(annotations, 'esker.lua', 't', declared))()
        assert(declared.Vec)
        for _, group in ipairs{'terrain', 'models', 'nav'} do
            for name in pairs(declared[group]) do assert(_G[group][name], name .. ' does not exist') end
            for name in manual:gmatch('`' .. group .. '%.(%a+)') do assert(_G[group][name], name) end
            for name in pairs(_G[group]) do
                assert(declared[group][name], name .. ' has no annotation')
                assert(manual:find('`' .. group .. '%.' .. name .. '%A'), name .. ' is not in the manual')
            end
        end
        for name in annotations:gmatch('@field (%a+)') do assert(manual:find('%A' .. name .. '%A'), name) end
        for name in annotations:gmatch('function vec:(%a+)') do assert(origin[name], name) end
        for name in pairs(debug.getmetatable(origin).__index) do assert(annotations:find('vec:' .. name), name) end)");
}

}  // namespace
}  // namespace esker::test
