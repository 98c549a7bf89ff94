// A server as the WORLD of the commands.
#include "cli/commands.hpp"
#ifdef ESKER_WITH_NET
#include "esker/store.hpp"
#include "support/loopback_server.hpp"

namespace esker::test {
namespace {

class ServerAsWorld : public Commands {
protected:
    ServerAsWorld() {
        must(served.world->apply(Lower{.centre = {10, 10}, .radius = 6, .metres = 3}));
        must(served.world->apply(Raise{.centre = {9000, 0}, .radius = 6, .metres = 2}));
    }

    /// WORLD in the arguments stands for the server.
    int as(const std::string& token, std::string arguments, const std::string& input = "") {
        arguments.replace(arguments.find("WORLD"), 5, served.address());
        return run(arguments, input, "ESKER_TOKEN=" + token);
    }

    int script(const std::string& source, const std::string& options = "--world WORLD") {
        folder.write("s.lua", "address = '" + served.address() + "' " + source);
        return as("ada", "run s.lua " + options);
    }

    LoopbackServer served{"[[height]]\nstep = 'constant'\nvalue = 10"};
};

TEST_F(ServerAsWorld, CommandsAnswerAsForASaveOfIt) {
    must(Save::create(folder / "same.esker", *served.world, {.backup = true}));
    for (const std::string command : {"info --json @", "recipe @", "query @ 10,10", "query @ 10,10 9000,0",
                                      "query @", "hash @ --area 0,0,20,20"}) {
        const auto with = [&](const char* name) {
            return std::string{command}.replace(command.find('@'), 1, name);
        };
        const std::string expected = output_of(with("same.esker"), "9000,0\n10,10\n");
        EXPECT_EQ(as("guest", with("WORLD"), "9000,0\n10,10\n"), 0) << err;
        EXPECT_EQ(out, expected) << command;
    }
    output_of("bake same.esker -o a --area 0,0,20,20");
    ASSERT_EQ(as("guest", "bake WORLD -o b --area 0,0,20,20"), 0) << err;
    for (const char* name : {"height.r32", "normal.png", "preview.png"})
        EXPECT_EQ(read_file(folder / "a" / name), read_file(folder / "b" / name)) << name;
}

TEST_F(ServerAsWorld, ACopyHasAllEditsOnAllLevels) {
    ASSERT_EQ(as("guest", "convert WORLD -o copy.esker"), 0) << err;
    must(Save::create(folder / "same.esker", *served.world, {.backup = true}));
    const SaveReport copy = must(check_save(folder / "copy.esker"));
    EXPECT_THAT(copy.problems, testing::IsEmpty());
    EXPECT_EQ(copy.edits_hash, served.world->edits_hash());
    EXPECT_EQ(copy.coarse_pages, must(check_save(folder / "same.esker")).coarse_pages);
    EXPECT_GT(copy.coarse_pages, 0U);
}

TEST_F(ServerAsWorld, WhatCannotWorkSaysWhy) {
    for (const auto& [token, arguments, words] : {std::array{"", "info WORLD", "token"},
                                                  {"ada", "info WORLD --seed 2", "is a server"},
                                                  {"ada", "migrate WORLD --recipe w.toml", "is a server"},
                                                  {"ada", "convert WORLD -o h.png", "converts to a save"},
                                                  {"ada", "convert w.toml -o WORLD", "has to be a file"}}) {
        EXPECT_EQ(as(token, arguments), 1) << arguments;
        EXPECT_THAT(err, HasSubstr(words));
    }
}

TEST_F(ServerAsWorld, AnAddressInTheWrongFormOrPlaceIsExplained) {
    const std::string host_and_port = served.address().substr(5);
    for (const std::string& address : {host_and_port, "http://" + host_and_port}) {
        EXPECT_EQ(run("info " + address), 2);
        EXPECT_THAT(err, HasSubstr("starts with ws://"));
    }
    for (const std::string command : {"info", "info isle", "convert w.toml -o"}) {
        EXPECT_EQ(run(command + " postgresql://ada:hunter2@/game"), 2);
        EXPECT_THAT(err, testing::AllOf(HasSubstr("--database"), testing::Not(HasSubstr("hunter2"))));
    }
}

#ifdef ESKER_WITH_LUA
TEST_F(ServerAsWorld, AScriptsEditsArriveThoughItNeverSaves) {
    EXPECT_EQ(script(R"(assert(terrain.height(10, 10) == 7)
        terrain.lower({0, 0}, 2, 1) terrain.lower({0, 0}, 2, 4)
        assert(terrain.height(0, 0) == 5 and terrain.undo() and terrain.height(0, 0) == 9)
        assert(terrain.redo() and terrain.height(0, 0) == 5)
        terrain.raise({40, 0}, 2, 1) terrain.remove())"),
              0)
        << err;
    EXPECT_EQ(served.world->height(0, 0), 5);
    EXPECT_EQ(served.world->height(40, 0), 11);
}

TEST_F(ServerAsWorld, ARefusalReachesTheScriptOrElseTheUser) {
    EXPECT_EQ(script("terrain.lower({13, 40}, 2, 1) print(terrain.save()) print(terrain.height(13, 40))"), 0)
        << err;
    EXPECT_THAT(out, testing::MatchesRegex("nil\t.*sacred ground.*\n10.0\n"));
    EXPECT_EQ(script("terrain.lower({13, 40}, 2, 1)"), 1);
    EXPECT_THAT(err, HasSubstr("sacred ground"));
}

TEST_F(ServerAsWorld, AScriptReachesOnlyServersThatTheUserNames) {
    const std::string source =
        "assert(terrain.open(address)) terrain.lower({0, 0}, 2, 1) assert(terrain.save('c.esker'))";
    EXPECT_EQ(script(source, "--allow-server WORLD/other"), 1);
    EXPECT_THAT(err, HasSubstr("--allow-server"));
    EXPECT_EQ(script(source, "--allow-server WORLD"), 0) << err;
    EXPECT_EQ(must(check_save(folder / "c.esker")).edits_hash, served.world->edits_hash());
    EXPECT_EQ(served.world->height(0, 0), 9);
}
#endif

}  // namespace
}  // namespace esker::test
#endif
