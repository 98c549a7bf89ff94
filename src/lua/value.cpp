#include "lua/value.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "lua/recipe_text.hpp"

namespace esker::scripting {

void raise_error(lua_State* lua, const std::string& message) {
    luaL_error(lua, "%s", message.c_str());
    std::abort();  // It does not return, but does not say so.
}

void Value::wrong_type(std::string_view wanted) const {
    raise_error(lua_,
                concat(name_, " must be ", wanted, ", not ", *this ? luaL_typename(lua_, index_) : "nil"));
}

double Value::number(double least, double most) const {
    if (!is(LUA_TNUMBER)) wrong_type("a number");
    const double value = lua_tonumber(lua_, index_);
    if (std::isnan(value)) refuse(name_, " is NaN, but must be a number");
    if (value < least || value > most)
        refuse(name_, " is ", value, ", but must be from ", least, " to ", most);
    return value;
}

std::int64_t Value::whole(std::int64_t least, std::int64_t most) const {
    if (!is(LUA_TNUMBER)) wrong_type("a number");
    int exact = 0;
    const std::int64_t value = lua_tointegerx(lua_, index_, &exact);
    if (exact == 0) refuse(name_, " is ", lua_tonumber(lua_, index_), ", but must be a whole number");
    if (value < least || value > most)
        refuse(name_, " is ", value, ", but must be from ", least, " to ", most);
    return value;
}

bool Value::flag(bool usual) const {
    if (!*this) return usual;
    if (!is(LUA_TBOOLEAN)) wrong_type("true or false");
    return lua_toboolean(lua_, index_) != 0;
}

double Value::share() const {
    if (is(LUA_TNUMBER)) return number(0, 1);
    return flag() ? 1 : 0;
}

std::string Value::text() const {
    if (!is(LUA_TSTRING)) wrong_type("a string");
    std::size_t length = 0;
    const char* letters = lua_tolstring(lua_, index_, &length);
    constexpr std::size_t longest = 4096;
    if (length > longest) refuse(name_, " is longer than ", longest, " bytes");
    std::string copy{letters, length};
    if (copy.find('\0') != std::string::npos) refuse(name_, " has a zero byte in it");
    return copy;
}

int Value::choice(std::initializer_list<std::string_view> words) const {
    if (!*this) return 0;
    const auto* found = std::find(words.begin(), words.end(), lower_case(text()));
    if (found == words.end()) refuse(name_, " is ", in_quotes(text()), ", but must be ", alternatives(words));
    return static_cast<int>(found - words.begin());
}

Position Value::position() const {
    if (!is(LUA_TTABLE)) wrong_type("a Vec");
    return {field("x", 1).number(-farthest, farthest), field("y", 2).number(-farthest, farthest),
            field("z", 3).number(-farthest, farthest)};
}

Point Value::point() const {
    if (!is(LUA_TTABLE)) wrong_type("a Vec");
    if (field("y") || item(3)) return position();
    return {field("x", 1).number(-farthest, farthest), field("z", 2).number(-farthest, farthest)};
}

Point Value::size() const {
    if (is(LUA_TTABLE)) return point();
    const double side = number(0, farthest);
    return {side, side};
}

Color Value::color() const {
    if (is(LUA_TSTRING)) {
        const std::string hex = text();
        std::uint32_t bits = 0;
        if (hex.size() != 7 || hex[0] != '#' || std::from_chars(&hex[1], &hex[7], bits, 16).ptr != &hex[7])
            refuse(name_, " is ", in_quotes(hex), ", but must be like \"#80a040\"");
        return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
                static_cast<std::uint8_t>(bits)};
    }
    if (!is(LUA_TTABLE)) wrong_type("\"#rrggbb\" or three numbers");
    const auto part = [this](const char* key, const char* axis, int place) {
        return field(field(axis) ? axis : key, place).number(0, 255);
    };
    const double parts[] = {part("r", "x", 1), part("g", "y", 2), part("b", "z", 3)};
    const double scale = std::max({parts[0], parts[1], parts[2]}) <= 1 ? 255 : 1;
    const auto byte = [scale](double value) { return static_cast<std::uint8_t>(std::round(value * scale)); };
    return {byte(parts[0]), byte(parts[1]), byte(parts[2])};
}

Value Value::with_keys(std::initializer_list<std::string_view> keys) const {
    if (!*this) return *this;
    if (!is(LUA_TTABLE)) wrong_type("a table");
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    for (lua_pushnil(lua_); lua_next(lua_, index_) != 0; lua_pop(lua_, 1)) {
        if (lua_type(lua_, -2) != LUA_TSTRING) continue;
        const std::string_view key = std::string_view{lua_tostring(lua_, -2)}.substr(0, 64);
        if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
        raise_error(lua_, concat(name_, " has no key ", in_quotes(key), "; the nearest is ",
                                 in_quotes(nearest_word(key, keys))));
    }
    return *this;
}

Value Value::field(const char* key, int place) const {
    std::string name = concat(name_, ".", key);
    if (!*this) return {lua_, 0, std::move(name)};
    if (!is(LUA_TTABLE)) wrong_type("a table");
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    lua_pushstring(lua_, key);
    if (lua_rawget(lua_, index_) == LUA_TNIL && place > 0) lua_rawgeti(lua_, index_, place);
    return {lua_, lua_gettop(lua_), std::move(name)};
}

Value Value::item(lua_Integer place) const {
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    lua_rawgeti(lua_, index_, place);
    return {lua_, lua_gettop(lua_), concat(name_, "[", place, "]")};
}

Rect rect_between(const Value& from, const Value& to) {
    const Point a = from.point();
    const Point b = to.point();
    return {std::min(a.x, b.x), std::min(a.z, b.z), std::max(a.x, b.x), std::max(a.z, b.z)};
}

void push(lua_State* lua, const Direction& vec) {
    push(lua, Position{vec.x, vec.y, vec.z});
}

void push(lua_State* lua, const Color& color) {
    push(lua, color_text(color));
}

void push(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

}  // namespace esker::scripting
