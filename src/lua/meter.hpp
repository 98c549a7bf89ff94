// A sandbox's limits on memory and instructions.
#pragma once

#include <cstddef>
#include <lua.hpp>

namespace esker::scripting {

struct Meter {
    std::size_t memory_left = 0;
    double instructions_left = 0;

    bool spent() const { return instructions_left < 0; }
};

/// A state that draws on a meter, which must outlive it. Null if the memory is too little.
lua_State* new_metered_state(Meter& meter);
/// Closes the ways in which the standard libraries, once they are open, work without being counted.
void meter_libraries(lua_State* lua);
/// Raises an error once the instructions are spent, and so does every instruction from then on.
void charge_meter(lua_State* lua, double instructions);

/// Replaces a function of a global table, or a global one, by another that has it as its upvalue.
void wrap_function(lua_State* lua, const char* table, const char* name, lua_CFunction wrapper);
/// Ends such a wrapper: calls the original with the arguments as they now stand.
int call_original(lua_State* lua);

}  // namespace esker::scripting
