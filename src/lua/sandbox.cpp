// A Lua state of its own for one script, which need not be trusted.
#include <algorithm>

#include "formats/file.hpp"
#include "lua/call.hpp"
#include "lua/folders.hpp"
#include "lua/meter.hpp"

namespace esker {
namespace scripting {
namespace {

struct Sandbox {
    const RunScriptOptions& options;
    std::filesystem::path folder;
};

/// Each coroutine starts with a copy of this pointer.
const Sandbox*& sandbox_of(lua_State* lua) {
    return *static_cast<const Sandbox**>(lua_getextraspace(lua));
}

int print_line(lua_State* lua) {
    const auto& output = sandbox_of(lua)->options.output;
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; ++i) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(lua, i, nullptr);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    charge_meter(lua, 100 + static_cast<double>(luaL_bufflen(&line)));
    if (output) output({luaL_buffaddr(&line), luaL_bufflen(&line)});
    return 0;
}

int load_text(lua_State* lua) {
    lua_settop(lua, std::max(lua_gettop(lua), 3));
    charge_meter(lua, static_cast<double>(lua_rawlen(lua, 1)));
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return call_original(lua);
}

/// Pushes a file's function, or else a message.
bool push_chunk(lua_State* lua, const std::string& name) {
    const Result<std::filesystem::path> path = file_within(sandbox_of(lua)->folder, name);
    const Result<std::string> source = path ? read_source(*path) : path.error();
    charge_meter(lua, 1e4 + static_cast<double>(source ? source->size() : 0));
    if (!source) push(lua, source.error().message);
    return source &&
           luaL_loadbufferx(lua, source->data(), source->size(), ("@" + name).c_str(), "t") == LUA_OK;
}

std::string name_given(lua_State* lua) {
    std::size_t length = 0;
    const char* name = luaL_checklstring(lua, 1, &length);
    luaL_argcheck(lua, length <= 4096, 1, "the name is too long");
    return {name, length};
}

int load_file(lua_State* lua) {
    const bool has_environment = !lua_isnone(lua, 3);
    if (!push_chunk(lua, name_given(lua))) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(lua, 3);
        lua_setupvalue(lua, -2, 1);
    }
    return 1;
}

int do_file(lua_State* lua) {
    lua_settop(lua, 1);
    if (!push_chunk(lua, name_given(lua))) raise_error(lua, lua_tostring(lua, -1));
    lua_call(lua, 0, LUA_MULTRET);
    return lua_gettop(lua) - 1;
}

int require_module(lua_State* lua) {
    constexpr int loaded = lua_upvalueindex(1);
    const std::string module = name_given(lua);
    lua_settop(lua, 1);
    if (lua_getfield(lua, loaded, module.c_str()) != LUA_TNIL) return 1;
    std::string name = module;
    if (name.find("..") == std::string::npos) std::replace(name.begin(), name.end(), '.', '/');
    const Result<std::filesystem::path> folder_module =
        file_within(sandbox_of(lua)->folder, name + "/init.lua");
    if (!push_chunk(lua, name + (folder_module && is_file(*folder_module) ? "/init.lua" : ".lua")))
        raise_error(lua, concat("module ", in_quotes(module), ": ", lua_tostring(lua, -1)));
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, loaded, module.c_str());
    return 1;
}

int open_clock(lua_State* lua) {
    luaopen_os(lua);
    lua_newtable(lua);
    for (const char* name : {"clock", "date", "difftime", "time"}) {
        lua_getfield(lua, -2, name);
        lua_setfield(lua, -2, name);
    }
    return 1;
}

int open_libraries(lua_State* lua) {
    constexpr luaL_Reg libraries[] = {{"_G", luaopen_base},     {"coroutine", luaopen_coroutine},
                                      {"table", luaopen_table}, {"string", luaopen_string},
                                      {"math", luaopen_math},   {"utf8", luaopen_utf8},
                                      {"os", open_clock}};
    for (const luaL_Reg& library : libraries) luaL_requiref(lua, library.name, library.func, 1);
    lua_getglobal(lua, "string");
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    lua_register(lua, "print", print_line);
    lua_register(lua, "loadfile", load_file);
    lua_register(lua, "dofile", do_file);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushcclosure(lua, require_module, 1);
    lua_setglobal(lua, "require");
    wrap_function(lua, "_G", "load", load_text);
    meter_libraries(lua);
    return 0;
}

Status run_in(lua_State* lua, const std::filesystem::path& path, const Sandbox& sandbox) {
    const Error no_memory{Error::Kind::memory, ""};
    if (lua == nullptr) return no_memory;
    sandbox_of(lua) = &sandbox;
    lua_pushcfunction(lua, open_libraries);
    if (lua_pcall(lua, 0, 0, 0) != LUA_OK) return no_memory;
    Result<Scripts> scripts = Scripts::add_to(lua, sandbox.options.game);
    ESKER_TRY(scripts);
    scripts->state().charge = charge_meter;
    if (sandbox.options.shared) {
        scripts->set_shared(*sandbox.options.shared, path_text(path));
    } else if (sandbox.options.save) {
        scripts->set_save(sandbox.options.save, path_text(path));
    } else if (sandbox.options.world) {
        scripts->set_world(*sandbox.options.world, path_text(path));
    }
    Status accepted;
    scripts->state().edits_lost = [&accepted](const Error& error) { accepted = error; };
    Status ran = scripts->load(path);
    scripts->state().leave_server();
    scripts->state().edits_lost = {};
    if (!ran && !accepted) log(sandbox.options.game.host, LogLevel::error, accepted.error().message);
    return ran ? accepted : ran;
}

}  // namespace
}  // namespace scripting

Status run_script(const std::filesystem::path& path, const RunScriptOptions& options) {
    scripting::Meter meter{options.memory_bytes, static_cast<double>(options.instructions)};
    const scripting::Sandbox sandbox{options, path.has_parent_path() ? path.parent_path() : "."};
    const std::unique_ptr<lua_State, void (*)(lua_State*)> lua{scripting::new_metered_state(meter),
                                                               lua_close};
    Status outcome = scripting::run_in(lua.get(), path, sandbox);
    if (meter.spent()) {
        return bad_input(path_text(path), ": the script has passed its limit of ", options.instructions,
                         " instructions");
    }
    // A memory error that has left a coroutine is only a message.
    if (!outcome && (outcome.error().kind == Error::Kind::memory ||
                     outcome.error().message.ends_with("not enough memory"))) {
        return Error{Error::Kind::memory,
                     concat(path_text(path), ": the script has passed its memory limit of ",
                            options.memory_bytes, " bytes")};
    }
    return outcome;
}

}  // namespace esker
