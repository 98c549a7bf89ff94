// The API's tables in a Lua state, and who is calling them.
#include "base/float_mode.hpp"
#include "esker/formats.hpp"
#include "esker/store.hpp"
#include "formats/file.hpp"
#include "lua/call.hpp"
#include "lua/folders.hpp"

namespace esker {
namespace scripting {
namespace {

using SharedState = std::shared_ptr<Scripts::State>;

constexpr char state_key[] = "esker.scripts";

// The upvalues of every function of the API.
constexpr int state_upvalue = lua_upvalueindex(1);
constexpr int function_upvalue = lua_upvalueindex(2);
constexpr int script_upvalue = lua_upvalueindex(3);  ///< Its name, or nil for the one that is running.

int dispatch(lua_State* lua) {
    const SharedState state = *static_cast<SharedState*>(lua_touserdata(lua, state_upvalue));
    if (!state) raise_error(lua, "the Lua state is closing");
    const auto& function = *static_cast<const Function*>(lua_touserdata(lua, function_upvalue));
    Script script{lua_isnil(lua, script_upvalue) ? state->running : lua_tostring(lua, script_upvalue)};
    if (state->folders.contains(script.name)) script.folder = state->folders.at(script.name);
    try {
        const StandardFloatMode float_mode;
        Call call{lua, *state, std::move(script)};
        call.charge(16);
        if (state->open_calls == 1) state->follow_server();
        return function.body(call);
    } catch (const Refusal& refusal) {
        lua_settop(lua, 0);
        lua_pushnil(lua);
        push(lua, refusal.reason);
        return 2;
    } catch (const std::exception& failure) {
        raise_error(lua, failure.what());  // Lua would catch it too, but lose its message.
    }
}

/// Puts `terrain`, `models` and `nav` into the table on top of the stack.
void add_tables(lua_State* lua, const char* script) {
    const auto add = [&](const char* name, std::initializer_list<Functions> parts) {
        lua_newtable(lua);
        for (const Functions& part : parts) {
            for (const Function& function : part) {
                lua_getfield(lua, LUA_REGISTRYINDEX, state_key);
                lua_pushlightuserdata(lua, const_cast<Function*>(&function));
                lua_pushstring(lua, script);
                lua_pushcclosure(lua, dispatch, 3);
                lua_setfield(lua, -2, function.name);
            }
        }
        lua_setfield(lua, -2, name);
    };
    add("terrain", {creation_functions(), keeping_functions(), edit_functions(), stroke_functions(),
                    query_functions(), area_functions(), scatter_functions()});
    add("models", {model_functions()});
    add("nav", {nav_functions()});
}

int release_state(lua_State* lua) {
    SharedState& state = *static_cast<SharedState*>(lua_touserdata(lua, 1));
    if (state) state->lua = nullptr;
    state.reset();
    return 0;
}

void install(lua_State* lua, const SharedState& state) {
    if (lua_getfield(lua, LUA_REGISTRYINDEX, state_key) != LUA_TNIL)
        raise_error(lua, "this Lua state has Esker's API already");
    auto* held = new (lua_newuserdatauv(lua, sizeof(SharedState), 0)) SharedState;
    lua_newtable(lua);
    lua_pushcfunction(lua, release_state);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    *held = state;
    lua_setfield(lua, LUA_REGISTRYINDEX, state_key);

    lua_rawgeti(lua, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    state->lua = lua_tothread(lua, -1);
    lua_pushglobaltable(lua);
    push_vec_type(lua);
    lua_setfield(lua, -2, "Vec");
    add_tables(lua, nullptr);
}

/// A script has its own copies of the API's tables, and all other names are the state's globals.
void push_environment(lua_State* lua, const std::string& script) {
    lua_newtable(lua);
    add_tables(lua, script.c_str());
    lua_newtable(lua);
    for (const char* event : {"__index", "__newindex"}) {
        lua_pushglobaltable(lua);
        lua_setfield(lua, -2, event);
    }
    lua_setmetatable(lua, -2);
}

/// Runs work that may raise Lua errors, and leaves the stack as it was.
Status protect(lua_State* lua, std::function<void()> work) {
    if (lua == nullptr) return bad_input("the Lua state is closed");
    if (lua_checkstack(lua, 2) == 0) return Error{Error::Kind::memory, "Lua's stack is full"};
    lua_pushcfunction(lua, [](lua_State* inner) {
        (*static_cast<std::function<void()>*>(lua_touserdata(inner, 1)))();
        return 0;
    });
    lua_pushlightuserdata(lua, &work);
    const int outcome = lua_pcall(lua, 1, 0, 0);
    if (outcome == LUA_OK) return {};
    Error error{outcome == LUA_ERRMEM ? Error::Kind::memory : Error::Kind::bad_input,
                lua_type(lua, -1) == LUA_TSTRING
                    ? lua_tostring(lua, -1)
                    : concat("the script raised a ", luaL_typename(lua, -1), " as its error")};
    lua_pop(lua, 1);
    return error;
}

}  // namespace
}  // namespace scripting

void Scripts::State::replace_terrain(std::shared_ptr<scripting::Terrain> next) {
    leave_server();
    terrain = std::move(next);
    if (game.terrain_changed) game.terrain_changed(terrain ? std::optional{terrain->world} : std::nullopt);
}

Result<Scripts> Scripts::add_to(lua_State* lua, const ScriptHost& host) {
    Scripts scripts{std::make_shared<State>()};
    ScriptHost& game = scripts.state_->game;
    game = host;
    if (!game.host.load_grid) game.host = with_disk_access(game.host);
    scripts.set_running("game");
    ESKER_TRY(scripting::protect(lua, [&] { scripting::install(lua, scripts.state_); }));
    return scripts;
}

Status Scripts::load(const std::filesystem::path& path) {
    const Result<std::string> source = scripting::read_source(path);
    ESKER_TRY(source);
    return load(path_text(path), *source, path.has_parent_path() ? path.parent_path() : ".");
}

Status Scripts::load(const std::string& name, std::string_view source, const std::filesystem::path& folder) {
    lua_State* lua = state_->lua;
    const std::string before = state_->running;
    set_running(name, folder);
    Status outcome = scripting::protect(lua, [&] {
        if (luaL_loadbufferx(lua, source.data(), source.size(), ("@" + name).c_str(), "t") != LUA_OK)
            lua_error(lua);
        scripting::push_environment(lua, name);
        lua_setupvalue(lua, -2, 1);
        lua_call(lua, 0, 0);
    });
    state_->running = before;
    return outcome;
}

void Scripts::set_running(const std::string& name, const std::filesystem::path& folder) {
    std::filesystem::path& known = state_->folders[name];
    std::error_code ignored;  // Without a working folder, the script has none either.
    if (!folder.empty()) known = std::filesystem::absolute(folder, ignored);
    state_->running = name;
}

void Scripts::unload(const std::string& name) {
    state_->folders.erase(name);
    if (!state_->terrain) return;
    state_->terrain->nav_meshes.erase(name);
    state_->terrain->changes.erase(name);
    if (state_->terrain->owner == name) state_->replace_terrain(nullptr);
}

void Scripts::set_world(const World& world, const std::string& owner) {
    state_->replace_terrain(std::make_shared<scripting::Terrain>(world, owner));
}

void Scripts::set_save(const std::shared_ptr<Save>& save, const std::string& owner) {
    assert(save);
    auto terrain = std::make_shared<scripting::Terrain>(save->world(), owner);
    terrain->save = save;
    state_->replace_terrain(std::move(terrain));
}

std::optional<World> Scripts::world() const {
    return state_->terrain ? std::optional{state_->terrain->world} : std::nullopt;
}

std::vector<Layer> Scripts::layers() const {
    return state_->terrain ? state_->terrain->layers : std::vector<Layer>{};
}

}  // namespace esker
