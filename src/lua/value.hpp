// Values between Lua and C++. An argument of the wrong type raises a Lua error, and one of the right type
// with a wrong value is a refusal.
#pragma once

#include <initializer_list>
#include <lua.hpp>

#include "base/errors.hpp"
#include "esker/object.hpp"

namespace esker::scripting {

/// Ends a call with `nil, reason`. It is an exception as Lua's own errors are, and never leaves the call.
struct Refusal {
    std::string reason;
};

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
    throw Refusal{concat(parts...)};
}

template <class T>
T granted(Result<T> result) {
    if (!result) refuse(result.error().message);
    return *std::move(result);
}

inline void granted(const Status& status) {
    if (!status) refuse(status.error().message);
}

inline constexpr double farthest = 1e15;  ///< Metres. A world has its own, nearer, limit.
inline constexpr double highest = 1e6;

/// An argument or a part of one, on Lua's stack. Tables are read raw, so no script runs meanwhile.
class Value {
public:
    Value(lua_State* lua, int index, std::string name) : lua_(lua), index_(index), name_(std::move(name)) {}

    explicit operator bool() const { return index_ != 0 && !lua_isnil(lua_, index_); }
    bool is(int type) const { return index_ != 0 && lua_type(lua_, index_) == type; }
    const std::string& name() const { return name_; }
    [[noreturn]] void wrong_type(std::string_view wanted) const;

    double number(double least, double most) const;
    double number(double least, double most, double usual) const {
        return *this ? number(least, most) : usual;
    }
    std::int64_t whole(std::int64_t least, std::int64_t most) const;
    std::int64_t whole(std::int64_t least, std::int64_t most, std::int64_t usual) const {
        return *this ? whole(least, most) : usual;
    }
    bool flag(bool usual = false) const;
    /// A number from 0 to 1, or a boolean. 0 if absent.
    double share() const;
    std::string text() const;
    /// Its place among the words. The first if absent.
    int choice(std::initializer_list<std::string_view> words) const;
    /// A `Vec`, or `{x, y, z}`.
    Position position() const;
    /// A position, or `{x, z}`.
    Point point() const;
    /// One number for both, or `{x, z}`.
    Point size() const;
    /// "#rrggbb", or three numbers from 0 to 255, or all from 0 to 1.
    Color color() const;

    /// The same value, once it is known to be absent or a table with no other named keys than these.
    Value with_keys(std::initializer_list<std::string_view> keys) const;
    /// By its key, or else by its place in a list. Absent if the table is.
    Value field(const char* key, int place = 0) const;
    Value operator[](const char* key) const { return field(key); }

    /// Calls `take(value)` for each item of a list.
    template <class Take>
    void each(std::size_t most, const Take& take) const {
        if (!is(LUA_TTABLE)) wrong_type("a list");
        const auto count = static_cast<std::size_t>(lua_rawlen(lua_, index_));
        if (count > most) refuse(name_, " has ", count, " items, but may have at most ", most);
        for (std::size_t i = 1; i <= count; ++i) {
            const int top = lua_gettop(lua_);
            take(item(static_cast<lua_Integer>(i)));
            lua_settop(lua_, top);
        }
    }

private:
    Value item(lua_Integer place) const;

    lua_State* lua_;
    int index_;  ///< From the bottom of the stack, or 0 for none.
    std::string name_;
};

/// The rectangle between two corners.
Rect rect_between(const Value& from, const Value& to);

/// Raises a Lua error, with the script's line in front.
[[noreturn]] void raise_error(lua_State* lua, const std::string& message);

/// Leaves the function `Vec` on the stack.
void push_vec_type(lua_State* lua);

void push(lua_State* lua, const Position& vec);
void push(lua_State* lua, const Direction& vec);
void push(lua_State* lua, const Color& color);
void push(lua_State* lua, std::string_view text);

template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
void push(lua_State* lua, Number number) {
    if constexpr (std::is_same_v<Number, bool>) {
        lua_pushboolean(lua, number ? 1 : 0);
    } else if constexpr (std::is_integral_v<Number>) {
        lua_pushinteger(lua, static_cast<lua_Integer>(number));
    } else {
        lua_pushnumber(lua, number);
    }
}

template <class T>
void push(lua_State* lua, const std::optional<T>& value) {
    if (value) return push(lua, *value);
    lua_pushnil(lua);
}

template <class T>
void push(lua_State* lua, const std::vector<T>& items);

/// Sets a field of the table on top of the stack.
template <class T>
void set_field(lua_State* lua, const char* key, const T& value) {
    push(lua, value);
    lua_setfield(lua, -2, key);
}

template <class Items, class PushItem>
void push_list(lua_State* lua, const Items& items, const PushItem& push_item) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    lua_newtable(lua);
    lua_Integer place = 0;
    for (const auto& item : items) {
        push_item(item);
        lua_rawseti(lua, -2, ++place);
    }
}

template <class T>
void push(lua_State* lua, const std::vector<T>& items) {
    push_list(lua, items, [lua](const T& item) { push(lua, item); });
}

}  // namespace esker::scripting
