// Whole `esker serve` processes, with real clients, while things go wrong.
#include "esker/net.hpp"
#include "esker/store.hpp"
#include "support/dice.hpp"
#include "support/postgres.hpp"
#include "support/served.hpp"
#include "support/worlds.hpp"

namespace esker::test::server {
namespace {

constexpr const char* level_ground = R"(
world = { size = 512, spacing = 1 }
height = [{ step = "constant", value = 0 }]
layer = [{ name = "grass" }, { name = "mud" }])";

class Servers : public testing::Test {
protected:
    Servers() { must(Save::create(file, world_of(level_ground))); }

    void start(int count) {
        std::vector<std::string> arguments{file, "--max-rate", "100000"};
        if (postgres) arguments.insert(arguments.end(), {"--database", postgres->url()});
        while (std::ssize(servers) < count) servers.push_back(std::make_unique<Served>(arguments));
    }

    /// They go to the servers in turn.
    void join(int count) {
        for (int i = 0; i < count; ++i) {
            const ConnectOptions options{.client = {.token = "player " + std::to_string(i)},
                                         .areas = {{-100, -100, 100, 100}},
                                         .timeout = 120};
            players.push_back(must(Remote::connect(servers[i % servers.size()]->address(), options)));
        }
    }

    /// Calls `each_round`, and takes in what has arrived, until that says that all is done.
    void play_until(const std::function<bool()>& each_round) {
        const auto end = std::chrono::steady_clock::now() + std::chrono::minutes{2};
        while (!each_round()) {
            if (std::chrono::steady_clock::now() > end)
                throw std::runtime_error{"stuck\n" + servers[0]->log()};
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
            for (Remote& player : players) {
                for (const ClientEvent& event : player.update()) {
                    if (event.kind == ClientEvent::Kind::accepted) ++accepted;
                    if (event.kind == ClientEvent::Kind::refused) throw std::runtime_error{event.reason};
                }
            }
        }
    }

    Save stored() const {
        const OpenSaveOptions reading{.read_only = true};
        return must(postgres ? Save::open(DatabaseWorld{postgres->url(), "world"}, {}, reading)
                             : Save::open(file, {}, reading));
    }

    /// Every request is answered, the servers stop cleanly, and all players have what is stored.
    World settle() {
        play_until([&] { return accepted >= requests; });
        const std::uint64_t last = stored().world().revision();
        play_until([&] {
            return std::all_of(players.begin(), players.end(), [&](Remote& player) {
                return player.client().synced() && player.client().stats().revision == last;
            });
        });
        for (const auto& server : servers) EXPECT_EQ(server->end(SIGTERM), 0) << server->log();
        World world = stored().world();
        EXPECT_EQ(accepted, requests);
        const Area edited{-70, -70, 140, 140};
        const std::uint64_t hash = must(world.hash(edited));
        for (Remote& player : players) {
            EXPECT_EQ(player.world().edits_hash(), world.edits_hash());
            EXPECT_EQ(player.client().stats().repairs, 0);
        }
        EXPECT_EQ(must(players.back().world().hash(edited)), hash);
        return world;
    }

    /// Each request raises the player's own sample by a metre, and also one that four pages share. So the
    /// heights count the requests, and show any that was lost, doubled or cut in half.
    void count_through(int mishaps, const std::function<void(int number)>& mishap) {
        join(6);
        const auto own_place = [](std::size_t i) { return Point{-65 + 10.0 * i, 64}; };
        std::vector<int> made(players.size());
        const auto keep_busy = [&] {
            for (std::size_t i = 0; i < players.size(); ++i) {
                if (players[i].client().unanswered() >= 8) continue;
                must(players[i].world().apply(
                    std::vector<Edit>{Raise{own_place(i), 2, 1}, Raise{{0, 0}, 2, 1}}));
                ++made[i];
                ++requests;
            }
        };
        for (int number = 0; number <= mishaps; ++number) {
            // Beyond all that was on its way, so that the last mishap has been got over.
            play_until([&, enough = requests + 30] {
                keep_busy();
                return accepted >= enough;
            });
            if (number < mishaps) mishap(number);
        }
        const World world = settle();
        EXPECT_EQ(world.revision(), requests);
        EXPECT_EQ(world.height(0, 0), requests);
        for (std::size_t i = 0; i < made.size(); ++i)
            EXPECT_EQ(world.height(own_place(i).x, own_place(i).z), made[i]);
    }

    void kill_and_start(int number) {
        Served& server = *servers[number % servers.size()];
        server.end(SIGKILL);
        server.start();
    }

    TempFolder folder;
    std::filesystem::path file = folder / "world.esker";
    std::optional<Postgres> postgres;
    std::vector<std::unique_ptr<Served>> servers;
    std::vector<Remote> players;
    int requests = 0;
    int accepted = 0;
};

class TwoServers : public Servers {
protected:
    void SetUp() override {
        if (Postgres::programs().empty()) GTEST_SKIP() << "PostgreSQL is not installed";
        postgres.emplace();
        start(2);
    }
};

/// Their order matters to most of these.
Edit any_dab(Dice& dice) {
    const Point at{dice.between(-10, 10), dice.between(-10, 10)};
    const double radius = dice.between(2, 4);
    const std::vector<Edit> kinds{
        Raise{at, radius, dice.between(0.5, 2)}, Flatten{at, radius, dice.between(1, 3), 0.7},
        Smooth{at, radius}, Paint{at, radius, dice.whole(0, 1), 0.6}, AddObject{"crate", {at.x, 50, at.z}}};
    return kinds[dice.below(kinds.size())];
}

TEST_F(TwoServers, TwoHundredClientsOnTheSameGroundEndWithEqualHashes) {
    join(200);
    Dice dice;
    for (Remote& player : players) {
        must(player.world().apply(any_dab(dice)));
        requests += static_cast<int>(player.client().last_request());
    }
    EXPECT_GT(requests, 150);
    EXPECT_GT(settle().revision(), 150);
}

TEST_F(TwoServers, KillingEitherLosesNoEditAndDoublesNone) {
    count_through(4, [&](int number) { kill_and_start(number); });
}

TEST_F(TwoServers, RestartingPostgresLosesNoEditAndDoublesNone) {
    count_through(3, [&](int number) {
        number == 1 ? postgres->stop() : postgres->kill();
        postgres->start();
    });
}

TEST_F(Servers, KillingOneOnAFileLosesNoEditAndDoublesNone) {
    start(1);
    count_through(5, [&](int number) { kill_and_start(number); });
    EXPECT_THAT(must(check_save(file)).problems, testing::IsEmpty());
}

TEST_F(Servers, AClientMadeFromTheProtoAloneEdits) {
    const auto modules = std::filesystem::absolute("build/node/node_modules");
    if (!exists(modules / "protobufjs")) GTEST_SKIP() << "npm's protobufjs and ws are not in " << modules;
    start(1);
    const auto run = [&](const std::string& place) {
        const std::string command =
            "NODE_PATH='" + modules.string() + "' ESKER_TOKEN=ada timeout 60 node examples/node/client.js " +
            servers[0]->address() + " " + place + " >'" + (folder / "out").string() + "' 2>&1";
        const int status = std::system(command.c_str());
        return read_file(folder / "out") + "exit " + std::to_string(WEXITSTATUS(status));
    };
    EXPECT_EQ(run("10 -20"), "joined as ada (BUILDER)\nrevision 1: raise\nthe edit is durable\nexit 0");
    EXPECT_THAT(run("10 -20"), testing::ContainsRegex("page \\(0, -1\\).*revision 2: raise.*exit 0"));
    EXPECT_EQ(stored().world().height(10, -20), 4);
    EXPECT_THAT(run("20 20"), testing::EndsWith("exit 0"));
    EXPECT_THAT(run("20 20"), testing::ContainsRegex("page \\(0, 0\\).*revision 4: raise.*exit 0"));
    EXPECT_THAT(run("20,20"), testing::MatchesRegex("usage.*exit 2"));
}

TEST_F(Servers, ARecipeThatMovesIntoADatabaseTakesItsSaveAlong) {
    if (Postgres::programs().empty()) GTEST_SKIP() << "PostgreSQL is not installed";
    postgres.emplace();
    {
        Save save = must(Save::open(file));
        must(save.world().apply(Raise{{0, 0}, 2, 3}));
        must(save.save());
    }
    file = folder.write("world.toml", level_ground);
    start(2);
    EXPECT_EQ(stored().world().height(0, 0), 3);
    EXPECT_THAT(servers[1]->log(), testing::HasSubstr("world.toml is not read"));
}

}  // namespace
}  // namespace esker::test::server
