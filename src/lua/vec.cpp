// `Vec`: a table of x, y and z, with arithmetic.
#include <cmath>

#include "lua/value.hpp"

namespace esker::scripting {
namespace {

constexpr char vec_type[] = "esker.Vec";

/// Unlike an argument of the terrain's, it may hold any number.
Position vec_at(lua_State* lua, int index) {
    luaL_argexpected(lua, lua_istable(lua, index), index, "Vec");
    const auto part = [&](const char* key) {
        lua_pushstring(lua, key);
        luaL_argexpected(lua, lua_rawget(lua, index) == LUA_TNUMBER, index, "Vec");
        const double value = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
        return value;
    };
    return {part("x"), part("y"), part("z")};
}

Position factor_at(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER) return vec_at(lua, index);
    const double value = lua_tonumber(lua, index);
    return {value, value, value};
}

template <class T>
int one_result(lua_State* lua, const T& value) {
    push(lua, value);
    return 1;
}

template <class Operation>
Position each_axis(const Position& a, const Position& b, Operation operation) {
    return {operation(a.x, b.x), operation(a.y, b.y), operation(a.z, b.z)};
}

template <class Operation, Position (*operand)(lua_State*, int)>
int arithmetic(lua_State* lua) {
    const Position left = operand(lua, 1);
    return one_result(lua, each_axis(left, operand(lua, 2), Operation{}));
}

double dot_product(const Position& a, const Position& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double length_of(const Position& vec) {
    return std::sqrt(dot_product(vec, vec));
}

int vec_equals(lua_State* lua) {
    for (const int index : {1, 2}) {
        if (lua_getmetatable(lua, index) == 0) return one_result(lua, false);
    }
    return one_result(lua, lua_rawequal(lua, -1, -2) != 0 && vec_at(lua, 1) == vec_at(lua, 2));
}

int vec_text(lua_State* lua) {
    const Position v = vec_at(lua, 1);
    return one_result(lua, concat("Vec(", v.x, ", ", v.y, ", ", v.z, ")"));
}

int vec_cross(lua_State* lua) {
    const Position a = vec_at(lua, 1);
    const Position b = vec_at(lua, 2);
    return one_result(lua, Position{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
}

int vec_normalized(lua_State* lua) {
    const Position v = vec_at(lua, 1);
    const double length = length_of(v);
    return one_result(lua, length == 0 ? v : Position{v.x / length, v.y / length, v.z / length});
}

constexpr luaL_Reg vec_operators[] = {
    {"__add", arithmetic<std::plus<>, vec_at>},
    {"__sub", arithmetic<std::minus<>, vec_at>},
    {"__mul", arithmetic<std::multiplies<>, factor_at>},
    {"__div", arithmetic<std::divides<>, factor_at>},
    {"__unm", [](lua_State* lua) { return one_result(lua, each_axis({}, vec_at(lua, 1), std::minus{})); }},
    {"__eq", vec_equals},
    {"__tostring", vec_text},
    {nullptr, nullptr}};

constexpr luaL_Reg vec_methods[] = {
    {"length", [](lua_State* lua) { return one_result(lua, length_of(vec_at(lua, 1))); }},
    {"distance",
     [](lua_State* lua) {
         return one_result(lua, length_of(each_axis(vec_at(lua, 1), vec_at(lua, 2), std::minus{})));
     }},
    {"dot", [](lua_State* lua) { return one_result(lua, dot_product(vec_at(lua, 1), vec_at(lua, 2))); }},
    {"cross", vec_cross},
    {"normalized", vec_normalized},
    {nullptr, nullptr}};

}  // namespace

void push(lua_State* lua, const Position& vec) {
    lua_createtable(lua, 0, 3);
    set_field(lua, "x", vec.x);
    set_field(lua, "y", vec.y);
    set_field(lua, "z", vec.z);
    luaL_setmetatable(lua, vec_type);
}

void push_vec_type(lua_State* lua) {
    luaL_newmetatable(lua, vec_type);
    luaL_setfuncs(lua, vec_operators, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, vec_methods, 0);
    lua_setfield(lua, -2, "__index");
    // Hidden, or a script could give every Vec a finaliser, which no instruction limit reaches.
    set_field(lua, "__metatable", std::string_view{"Vec"});
    lua_pop(lua, 1);
    lua_pushcfunction(lua, [](lua_State* caller) {
        return one_result(caller, Position{luaL_optnumber(caller, 1, 0), luaL_optnumber(caller, 2, 0),
                                           luaL_optnumber(caller, 3, 0)});
    });
}

}  // namespace esker::scripting
