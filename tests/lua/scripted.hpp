// Runs scripts in a scratch folder.
#pragma once

#include "esker/lua.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace esker::test {

/// On one line, so that errors keep their line numbers.
inline constexpr char lua_checks[] =
    "function near(a, b, by) if math.abs(a - b) > (by or 1e-4) then error(a .. ' is not ' .. b, 2) end end "
    "function same(a, b) if a ~= b then error(tostring(a) .. ' is not ' .. tostring(b), 2) end end "
    "function refused(words, done, why) "
    "if done ~= nil or not tostring(why):find(words, 1, true) then error('got: ' .. tostring(why), 2) end "
    "end "
    "function raises(words, ...) local fine, why = pcall(...) "
    "if fine or not why:find(words, 1, true) then error('got: ' .. tostring(why), 2) end end "
    "function small(options) options = options or {} options.size, options.resolution = 32, 33 "
    "assert(terrain.create(options)) end "
    "origin = Vec(0, 0, 0) ";

inline const std::string no_error = "(no error)";

class Scripted : public testing::Test {
protected:
    /// The script's error.
    std::string outcome(const std::string& source) {
        return error_of(run_script(folder.write("mod/main.lua", lua_checks + source), options));
    }
    void run(const std::string& source) { EXPECT_EQ(outcome(source), no_error); }

    /// 3 x 3. Its north-western corner is white, its middle a fifth of that, and the rest black.
    void write_picture(const std::string& name) {
        folder.write(name, std::string{"P5\n3 3\n255\n\xFF\0\0\0\x33\0\0\0\0", 20});
    }

    TempFolder folder;
    RunScriptOptions options;
};

}  // namespace esker::test
