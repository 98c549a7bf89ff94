#include <random>

#include "lua/pattern_cost.hpp"
#include "lua/scripted.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;
using LuaSandbox = Scripted;

TEST_F(LuaSandbox, PrintsAndNamesTheLineOfAnError) {
    std::string printed;
    options.output = [&](std::string_view text) { printed += text; };
    EXPECT_THAT(outcome("print(1, 'a', nil, Vec(1, 2, 3))\nterrain.raise()"),
                HasSubstr("main.lua:2: pos must be a Vec, not nil"));
    EXPECT_EQ(printed, "1\ta\tnil\tVec(1, 2, 3)\n");
    EXPECT_THAT(outcome("\n\nend"), HasSubstr("main.lua:3:"));
    EXPECT_THAT(error_of(run_script(folder / "gone.lua")), HasSubstr("gone.lua"));
    must(run_script(folder.write("marked.lua", "\xEF\xBB\xBF#!esker run\r\nreturn")));
}

TEST_F(LuaSandbox, HasNoSystemAndNoBytecode) {
    const std::filesystem::path compiled = folder.write("mod/compiled.lua", "\x1bLuaT");
    EXPECT_THAT(error_of(run_script(compiled)), HasSubstr("binary chunk"));
    run(R"(
        assert(not io and not debug and not package and not string.dump)
        for name in pairs(require 'os') do assert(('clock date difftime time'):find(name), name) end
        raises('module "io"', require, 'io') raises('module "debug"', require, 'debug')
        refused('binary chunk', load('\27LuaT', 'chunk', 'b')) refused('binary chunk', loadfile('compiled.lua', 'b'))
        raises('binary chunk', require, 'compiled') raises('binary chunk', dofile, 'compiled.lua')
        same(load('return origin')(), origin) same(load('return x', 'chunk', 't', {x = 4})(), 4))");
}

TEST_F(LuaSandbox, ReachesOnlyTheFilesBesideTheScript) {
    namespace fs = std::filesystem;
    for (const std::string place : {"mod/lib/", "mod2/"}) {
        folder.write(place + "a.lua", "count = (count or 0) + 1 return count");
        folder.write(place + "a.toml", "height = [{step = 'file', path = 'a.pgm'}]");
        write_picture(place + "a.pgm");
    }
    const std::string absolute = (folder / "mod2/").string();
    fs::create_directory_symlink(absolute, folder / "mod/link");
    fs::create_symlink(absolute + "new.esker", folder / "mod/dangling.esker");
    int number = 0;
    for (const std::string& out : {std::string{"../mod2/"}, std::string{"link/"}, absolute}) {
        folder.write("mod/" + std::to_string(++number) + ".toml",
                     "height = [{step = 'file', path = '" + out + "a.pgm'}]");
    }
    run("local absolute = '" + absolute + R"('
        same(require 'lib.a', 1) same(require 'lib.a', 1) same(dofile('lib/a.lua'), 2)
        assert(terrain.open('lib/a.toml')) assert(terrain.save('lib/a.esker'))
        for _, out in ipairs{'../mod2/', 'lib/../../mod2/', '..\\mod2\\', 'link/', absolute} do
            refused('outside', loadfile(out .. 'a.lua')) raises('outside', dofile, out .. 'a.lua')
            raises('outside', require, out .. 'a') refused('outside', models.load(out .. 'a.pgm'))
            refused('outside', terrain.open(out .. 'a.toml')) refused('outside', terrain.save(out .. 'new.esker'))
            refused('outside', terrain.create{image = out .. 'a.pgm'})
            refused('outside', terrain.stamp{image = out .. 'a.pgm', pos = origin, size = 2, height = 1})
        end
        for number = 1, 3 do refused('outside', terrain.open(number .. '.toml')) end
        refused('outside', terrain.save('dangling.esker')) refused('zero byte', terrain.save('main.lua\0.esker')))");
    EXPECT_FALSE(fs::exists(folder / "mod2/new.esker"));

    fs::rename(folder / "mod/lib/a.esker", folder / "mod2/game.esker");
    options.game.game_folder = absolute;
    run("assert(terrain.open('a.toml')) assert(terrain.open('game.esker')) refused('read-only', "
        "terrain.save())");
}

TEST_F(LuaSandbox, NothingOutlastsTheInstructionLimit) {
    options.instructions = 300'000;
    for (const std::string source :
         {"spin()", "while true do pcall(spin) end", "while true do xpcall(spin, spin) end",
          "xpcall(error, spin)", "while true do coroutine.resume(coroutine.create(spin)) end",
          "coroutine.wrap(function() local _ <close> = setmetatable({}, {__close = spin}) spin() end)()",
          "local function f(n) for _ = 1, n > 0 and 9 or 0 do coroutine.wrap(f)(n - 1) end end f(50)",
          "load(spin)", "(''):rep(math.maxinteger)", "table.move({}, 1, math.maxinteger - 1, 2)",
          "('a'):rep(999):find('.-.-.-.-.-.-b')", "('a'):rep(99):gsub(('a?'):rep(99) .. ('a'):rep(99), '')",
          "for _ in ('a'):rep(999):gmatch('(.*)(.*)(.*)%3b') do end",
          "small{flat = true} while true do terrain.smooth(origin, 16) end"}) {
        EXPECT_THAT(outcome("local function spin() while true do end end;" + source),
                    HasSubstr("limit of 300000 instructions"))
            << source;
    }
    run(R"(
        raises('__gc', setmetatable, {}, {__gc = true}) same(getmetatable(origin), 'Vec')
        raises('__len', table.insert, setmetatable({}, {__len = function() return 1 << 60 end}), 1, 1))");
}

TEST_F(LuaSandbox, MemoryIsLimited) {
    options.memory_bytes = 1 << 20;
    for (const char* source : {"local t = {} while true do t[#t + 1] = {} end",
                               "local s = ('x'):rep(1 << 21)", "coroutine.wrap(string.rep)('x', 1 << 21)"}) {
        EXPECT_THAT(outcome(source), HasSubstr("memory limit of 1048576 bytes")) << source;
    }
    run(R"(
        local kept = {}
        for i = 1, 50 do pcall(function() kept[i] = ('x'):rep(1 << 16) end) end
        assert(#kept > 8 and #kept < 16)
        kept = nil
        for i = 1, 100 do local _ = ('x'):rep(1 << 16) end)");
    options.memory_bytes = 100;
    EXPECT_THAT(outcome(""), HasSubstr("memory limit"));
}

TEST_F(LuaSandbox, TheGuardedLibrariesStillWork) {
    run(R"(
        local step = coroutine.wrap(function(a, b) return coroutine.yield(a + b) * 2, 'end' end)
        same(step(1, 2), 3) same(table.concat({step(5)}, ' '), '10 end')
        same(select(2, coroutine.resume(coroutine.create(error), 7)), 7)
        same(select(2, xpcall(error, function(e) return e + 1 end, 1)), 2)
        same(coroutine.wrap(function() xpcall(coroutine.yield, print, 4) end)(), 4)
        local list = {3, 1} table.insert(list, 1, 2) table.sort(list) same(table.remove(list, 1), 1)
        same(table.concat(list, ','), '2,3') same(('ab'):rep(2, '-'), 'ab-ab')
        same(('k = v'):gsub('(%w+) = (%w+)', '%2%1'), 'vk') same(('a.b'):find('.', 1, true), 2)
        raises('malformed', string.find, 'a', '[a') same(('f(a(b))'):match('%b()'), '(a(b))'))");
}

// If the rehearsal found a match where Lua finds none, Lua would search on uncounted.
TEST_F(LuaSandbox, ARehearsedSearchMatchesWhereLuaDoes) {
    const std::vector<std::string> pieces{"a",      "b",     ".",  "%a",   "%A",    "[ab]", "[^a]",
                                          "[]a-b]", "[%d-]", "*",  "+",    "-",     "?",    "(a*)",
                                          "(.)",    "()",    "%1", "%bab", "%f[b]", "$",    "%-"};
    std::mt19937 random{1};
    std::string checks;
    int matched = 0;
    for (int i = 0; i < 2000; ++i) {
        std::string text;
        std::string pattern;
        for (auto count = random() % 7; count > 0; --count) text += "aab1-"[random() % 5];
        for (auto count = random() % 4 + 1; count > 0; --count) pattern += pieces[random() % pieces.size()];
        const bool found = scripting::rehearse_search(text, pattern, false, 0, 1, [](std::size_t) {}) > 0;
        matched += found ? 1 : 0;
        checks.append("check('").append(text).append("', '").append(pattern).append(found ? "', true)\n"
                                                                                          : "', false)\n");
    }
    EXPECT_GT(matched, 200);
    run("function check(text, pattern, found) local fine, match = pcall(string.match, text, pattern) "
        "assert(not fine or (match ~= nil) == found, text .. ' ' .. pattern) end " +
        checks);
}

}  // namespace
}  // namespace esker::test
