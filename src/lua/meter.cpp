#include "lua/meter.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "lua/pattern_cost.hpp"

namespace esker::scripting {
namespace {

constexpr int hook_interval = 1000;  ///< Instructions.
constexpr double bytes_an_instruction = 64;

Meter& meter_of(lua_State* lua) {
    void* meter = nullptr;
    lua_getallocf(lua, &meter);
    return *static_cast<Meter*>(meter);
}

void* allocate(void* user, void* block, std::size_t old_size, std::size_t size) {
    Meter& meter = *static_cast<Meter*>(user);
    if (block == nullptr) {
        // Each coroutine counts by itself, and may end before its first report. Here `old_size` is a type.
        if (old_size == LUA_TTHREAD) meter.instructions_left -= hook_interval;
        old_size = 0;
    }
    if (size == 0) {
        std::free(block);
        meter.memory_left += old_size;
        return nullptr;
    }
    const bool fits = size <= old_size || size - old_size <= meter.memory_left;
    void* moved = fits ? std::realloc(block, size) : nullptr;
    if (moved != nullptr) meter.memory_left += old_size - size;
    // Lua answers a refusal with a full collection.
    meter.instructions_left -= moved != nullptr ? static_cast<double>(size) / bytes_an_instruction : 1e6;
    return moved;
}

void count_instructions(lua_State* lua, lua_Debug* /*event*/) {
    charge_meter(lua, hook_interval);
}

// An error from the hook leaves it switched off until a protected call catches that error. A message handler
// runs before then, and so would the `__close` methods of a coroutine that has no such call.

int handle_unless_spent(lua_State* lua) {
    if (meter_of(lua).spent()) return 1;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return 1;
}

int finish_body(lua_State* lua, int outcome, lua_KContext /*context*/) {
    return outcome == LUA_OK || outcome == LUA_YIELD ? lua_gettop(lua) : lua_error(lua);
}

int run_body(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    return finish_body(lua, lua_pcallk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, 0, finish_body), 0);
}

/// Calls the original with a guard around the function among its arguments.
template <int place, lua_CFunction guard>
int with_guard(lua_State* lua) {
    luaL_checktype(lua, place, LUA_TFUNCTION);
    charge_meter(lua, 1);  // A tree of short coroutines would never reach the hook.
    lua_pushvalue(lua, place);
    lua_pushcclosure(lua, guard, 1);
    lua_replace(lua, place);
    return call_original(lua);
}

/// Lua runs finalisers with the hook switched off.
int set_metatable(lua_State* lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "__gc is not allowed in the sandbox");
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

int collect_garbage(lua_State* lua) {
    const std::string_view option = luaL_optstring(lua, 1, "collect");
    luaL_argcheck(lua, option == "collect" || option == "count" || option == "step", 1,
                  "the sandbox has only collect, count and step");
    if (option != "count") charge_meter(lua, lua_gc(lua, LUA_GCCOUNT) * 1024 / bytes_an_instruction);
    return call_original(lua);
}

int repeat_string(lua_State* lua) {
    // Any other costs memory.
    if (luaL_checklstring(lua, 1, nullptr) != nullptr && lua_rawlen(lua, 1) + lua_rawlen(lua, 3) == 0)
        charge_meter(lua, std::max(luaL_checknumber(lua, 2), 0.0));
    return call_original(lua);
}

int move_items(lua_State* lua) {
    charge_meter(lua, std::max(luaL_checknumber(lua, 3) - luaL_checknumber(lua, 2), 0.0));
    return call_original(lua);
}

/// A length may be huge in a small table, and one from `__len` may change between here and the original.
double plain_length(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, luaL_getmetafield(lua, 1, "__len") == LUA_TNIL, 1,
                  "__len is not allowed here in the sandbox");
    return static_cast<double>(lua_rawlen(lua, 1));
}

/// `table.insert` and `table.remove` shift items if they have this many arguments.
template <int arguments>
int shift_items(lua_State* lua) {
    if (lua_gettop(lua) >= arguments)
        charge_meter(lua, std::max(plain_length(lua) - luaL_optnumber(lua, 2, 0), 0.0));
    return call_original(lua);
}

int sort_items(lua_State* lua) {
    charge_meter(lua, 16 * plain_length(lua));
    return call_original(lua);
}

int join_items(lua_State* lua) {
    const double last = lua_isnoneornil(lua, 4) ? plain_length(lua) : luaL_checknumber(lua, 4);
    charge_meter(lua, std::max(last - luaL_optnumber(lua, 3, 1), 0.0));
    return call_original(lua);
}

enum class Search { find, match, gmatch, gsub };

template <Search search>
int search_string(lua_State* lua) {
    const auto text_at = [lua](int place) {
        std::size_t length = 0;
        const char* letters = luaL_checklstring(lua, place, &length);
        return std::string_view{letters, length};
    };
    const std::string_view text = text_at(1);
    std::string_view pattern = text_at(2);
    const auto length = static_cast<lua_Integer>(text.size());
    const lua_Integer from = search == Search::gsub ? 1 : luaL_optinteger(lua, 3, 1);
    const lua_Integer start = std::max<lua_Integer>(from < 0 ? length + from : from - 1, 0);
    lua_Integer matches = search == Search::gmatch ? length + 1 : 1;
    if (search == Search::gsub)
        matches = std::clamp<lua_Integer>(luaL_optinteger(lua, 4, length + 1), 0, length + 1);
    if (start > length) return call_original(lua);

    if (search == Search::find &&
        (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos)) {
        const std::size_t blocks = pattern.size() / 256;
        charge_meter(lua, static_cast<double>(length - start) * static_cast<double>(blocks));
    } else {
        const bool anchored = search != Search::gmatch && pattern.starts_with('^');
        pattern.remove_prefix(anchored ? 1 : 0);
        rehearse_search(text, pattern, anchored, static_cast<std::size_t>(start),
                        static_cast<std::size_t>(matches),
                        [lua](std::size_t steps) { charge_meter(lua, static_cast<double>(steps)); });
    }
    return call_original(lua);
}

}  // namespace

lua_State* new_metered_state(Meter& meter) {
    lua_State* lua = lua_newstate(allocate, &meter);
    if (lua != nullptr) lua_sethook(lua, count_instructions, LUA_MASKCOUNT, hook_interval);
    return lua;
}

void charge_meter(lua_State* lua, double instructions) {
    Meter& meter = meter_of(lua);
    if (instructions > 0) meter.instructions_left -= instructions;
    if (!meter.spent()) return;
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    luaL_error(lua, "the script has passed its instruction limit");
}

void wrap_function(lua_State* lua, const char* table, const char* name, lua_CFunction wrapper) {
    lua_getglobal(lua, table);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

int call_original(lua_State* lua) {
    // In the wrapper's own frame, so that its errors name the function and the script's line. None of the
    // originals has upvalues.
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void meter_libraries(lua_State* lua) {
    wrap_function(lua, "_G", "xpcall", with_guard<2, handle_unless_spent>);
    wrap_function(lua, "coroutine", "create", with_guard<1, run_body>);
    wrap_function(lua, "coroutine", "wrap", with_guard<1, run_body>);
    wrap_function(lua, "_G", "setmetatable", set_metatable);
    wrap_function(lua, "_G", "collectgarbage", collect_garbage);
    wrap_function(lua, "string", "rep", repeat_string);
    wrap_function(lua, "string", "find", search_string<Search::find>);
    wrap_function(lua, "string", "match", search_string<Search::match>);
    wrap_function(lua, "string", "gmatch", search_string<Search::gmatch>);
    wrap_function(lua, "string", "gsub", search_string<Search::gsub>);
    wrap_function(lua, "table", "move", move_items);
    wrap_function(lua, "table", "insert", shift_items<3>);
    wrap_function(lua, "table", "remove", shift_items<2>);
    wrap_function(lua, "table", "sort", sort_items);
    wrap_function(lua, "table", "concat", join_items);
}

}  // namespace esker::scripting
