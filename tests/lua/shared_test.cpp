// The game's hook for servers. The commands' tests run scripts against a real one.
#include "lua/scripted.hpp"

namespace esker::test {
namespace {

TEST_F(Scripted, NoServerIsReachedUnlessTheGameAllowsIt) {
    run("refused('lets no script reach a server', terrain.open('ws://127.0.0.1:1'))");
}

TEST_F(Scripted, OthersEditsAndMigrationsArriveBetweenCalls) {
    const auto level = [](int height) {
        return must(World::create("[[height]]\nstep = 'constant'\nvalue = " + std::to_string(height)));
    };
    World current = level(10);
    Status answer;
    options.shared =
        SharedWorld{.world = [&] { return current; }, .wait = [&] { return std::exchange(answer, {}); }};
    options.output = [&](std::string_view line) {
        if (line == "dig\n") must(current.apply(Lower{.radius = 4, .metres = 2}));
        if (line != "migrate\n") return;
        current = level(50);
        answer = Error{Error::Kind::bad_input, "too late"};
    };
    run(R"(same(terrain.height(0, 0), 10) print('dig') same(terrain.height(0, 0), 8)
        print('migrate') same(terrain.height(0, 0), 50)
        refused('too late', terrain.save()) assert(terrain.save()))");
}

}  // namespace
}  // namespace esker::test
