#include <atomic>
#include <cmath>
#include <random>

#include "codec/keeper.hpp"
#include "net/served.hpp"

namespace esker::test {
namespace {

/// A shared store with nothing in it, which can be switched off.
class FitfulKeeper : public Keeper, public Round {
public:
    Result<std::unique_ptr<Round>> begin(bool /*write*/) override {
        if (down) return Error{Error::Kind::io, "no route to the store"};
        return std::unique_ptr<Round>{std::make_unique<FitfulKeeper>()};
    }
    bool has_news() override { return false; }
    void watch(std::function<void()> /*wake*/) override {}
    bool shared() const override { return true; }
    bool keeps(const World& /*world*/) const override { return true; }

    const News& news() const override { return news_; }
    Result<std::vector<Bytes>> receipts(std::span<const std::string> sessions) override {
        return std::vector<Bytes>(sessions.size());
    }
    Status commit(const Snapshot&, std::span<const LogEntry>, std::span<const Receipt>) override {
        return {};
    }

    std::atomic<bool> down = false;

private:
    News news_;
};

TEST_F(Served, CarriesAnEditToAnotherPlayer) {
    start();
    Remote ada = join("ada");
    Remote bo = join("bo");
    const float before = *world.height(20, 20);
    must(ada.world().apply(mound));
    must(ada.wait());
    ASSERT_TRUE(catches_up(bo));
    EXPECT_NEAR(*bo.world().height(20, 20), before + 2, 0.01);
}

TEST_F(Served, RefusesBadEditsAndMessagesAndDisturbsNobody) {
    options.authority.limits.message_bytes = 100'000;
    start();
    Remote bystander = join("bo");
    bystander.update();

    const PlainSocket viewer{options.port};
    viewer.join(token_for("vi", Role::viewer));
    EXPECT_EQ(viewer.refusal_of(mound), Refusal::forbidden);

    const PlainSocket careless{options.port};
    careless.join(token_for("ada"));
    EXPECT_EQ(careless.refusal_of(Raise{{20, 20}, 6, std::nan("")}, 1), Refusal::invalid);
    EXPECT_EQ(careless.refusal_of(Raise{{std::nan(""), 20}, 6, 1}, 2), Refusal::invalid);

    const auto farewell = [&](const std::function<void(const PlainSocket&)>& misbehave) {
        const PlainSocket socket{options.port};
        socket.join(token_for("ada"));
        misbehave(socket);
        return socket.hear<sync::Goodbye>().refusal;
    };
    EXPECT_EQ(farewell([](auto& socket) { socket.write_frame("\x2a\x7f\x01"); }), Refusal::malformed);
    EXPECT_EQ(farewell([](auto& socket) { socket.write_frame("hello", 0x81); }), Refusal::malformed);
    EXPECT_EQ(farewell([](auto& socket) { socket.write_frame(std::string(100'000, '\xff')); }),
              Refusal::malformed);
    EXPECT_EQ(farewell([](auto& socket) { socket.write_frame(std::string(100'001, '\xff')); }),
              Refusal::too_large);
    EXPECT_EQ(farewell([](auto& socket) { socket.write_frame(std::string(8'000'000, 'x')); }),
              Refusal::too_large);
    const auto in_fragments = [](auto& socket) {
        for (int i = 0; i < 3; ++i) socket.write_frame(std::string(40'000, 'x'), i == 0 ? 0x02 : 0x00);
    };
    EXPECT_EQ(farewell(in_fragments), Refusal::too_large);

    const PlainSocket unmasked{options.port};
    unmasked.join(token_for("ada"));
    unmasked.write("\x82\x01x");
    EXPECT_THROW(unmasked.hear<sync::Goodbye>(), std::runtime_error);

    EXPECT_EQ(world.revision(), 0u);
    EXPECT_TRUE(bystander.update().empty());
    must(bystander.world().apply(mound));
    must(bystander.wait());
    EXPECT_EQ(world.revision(), 1u);
}

TEST_F(Served, TakesLittleFromAStranger) {
    start();
    const PlainSocket stranger{options.port};
    stranger.upgrade();
    stranger.say(sync::Hello{.token = std::string(20'000, 'x')});
    EXPECT_EQ(stranger.hear<sync::Goodbye>().refusal, Refusal::too_large);
}

TEST_F(Served, AnswersAllOfABurstThatItHadToHoldBack) {
    start();
    const PlainSocket viewer{options.port};
    viewer.join(token_for("vi", Role::viewer));
    // An unknown kind of message, which is skipped.
    for (int i = 0; i < 40; ++i) viewer.write_frame("\x7a\x80\x80\x04" + std::string(65536, 'x'));
    EXPECT_EQ(viewer.refusal_of(mound), Refusal::forbidden);
}

TEST_F(Served, DropsAClientThatReadsNothing) {
    options.authority.limits.backlog_bytes = 300'000;
    const auto ahead = std::make_shared<std::atomic<int>>();
    options.authority.clock = [ahead] { return double(std::time(nullptr) + *ahead); };
    start();
    Remote bystander = join("bo");
    const PlainSocket idle{options.port};
    idle.join(token_for("vi", Role::viewer));
    idle.say(sync::Subscribe{.number = 1, .areas = {Client::everywhere}});
    // Under 64 KiB, or its few samples would be sent in its place.
    Stamp stamp{.centre = {0, 0}, .size = {8, 8}, .metres = 0.01, .columns = 170};
    std::minstd_rand dice;
    for (int i = 0; i < 170 * 170; ++i) stamp.pixels.push_back(dice());
    // The system's own buffers take some megabytes first.
    while (++*ahead < 400 && server->authority().stats().dropped == 0) {
        must(bystander.world().apply(stamp));
        must(bystander.wait());
    }
    ASSERT_EQ(server->authority().stats().dropped, 1u);
    EXPECT_EQ(idle.hear<sync::Goodbye>().refusal, Refusal::too_slow);
    EXPECT_EQ(bystander.world().edits_hash(), world.edits_hash());
}

TEST_F(Served, TurnsAwayOneTooManyAndStillAnswersItsMonitor) {
    options.authority.limits.connections = 1;
    start();
    std::optional<Remote> ada = join("ada");
    const PlainSocket late{options.port};
    late.upgrade();
    late.say(sync::Hello{.token = token_for("bo"), .session = 1});
    EXPECT_EQ(late.hear<sync::Goodbye>().refusal, Refusal::busy);
    EXPECT_THAT(http(options.port, "GET /healthz"), StartsWith("HTTP/1.1 200"));
    ada.reset();
    EXPECT_TRUE(eventually([&] { return Remote::connect(address(), as(token_for("bo"))).ok(); }));
}

TEST_F(Served, ServesHealthAndMetricsAndNothingElse) {
    start();
    Remote ada = join("ada");
    must(ada.world().apply(mound));
    must(ada.wait());
    EXPECT_THAT(http(options.port, "GET /healthz?probe=1"), testing::EndsWith("\r\n\r\nok\n"));
    EXPECT_THAT(http(options.port, "HEAD /healthz"),
                testing::AllOf(StartsWith("HTTP/1.1 200"), testing::EndsWith("\r\n\r\n")));
    const std::string metrics = http(options.port, "GET /metrics");
    for (const char* line :
         {"\nesker_connections 1\n", "\nesker_revision 1\n", "\nesker_healthy 1\n",
          "\n# TYPE esker_requests_applied_total counter\nesker_requests_applied_total 1\n"})
        EXPECT_THAT(metrics, HasSubstr(line));
    EXPECT_THAT(http(options.port, "GET /"), StartsWith("HTTP/1.1 404"));
    EXPECT_THAT(http(options.port, "POST /healthz"), StartsWith("HTTP/1.1 405"));
    EXPECT_THAT(http(options.port, "\x01\x02"), StartsWith("HTTP/1.1 400"));
    // The key and its answer are those of RFC 6455.
    EXPECT_THAT(PlainSocket{options.port}.upgrade(), HasSubstr("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
}

TEST_F(Served, IsUnhealthyWhileItsStoreIsOutOfReachEvenIfNobodyEdits) {
    const auto keeper = std::make_shared<FitfulKeeper>();
    options.authority.keeper = keeper;
    start();
    for (const bool down : {true, false}) {
        keeper->down = down;
        EXPECT_TRUE(eventually([&] {
            return http(options.port, "GET /healthz").starts_with(down ? "HTTP/1.1 503" : "HTTP/1.1 200");
        }));
    }
}

TEST_F(Served, LetsNoForeignPageIntoAnOpenWorld) {
    const auto admits = [&](const std::string& origin) {
        return PlainSocket{options.port}.upgrade("Origin: " + origin + "\r\n").starts_with("HTTP/1.1 101");
    };
    start();
    EXPECT_TRUE(admits("https://game.example")) << "a page has no token unless it was given one";

    server.reset();
    options.authority.admit = {};
    start();
    for (const char* origin :
         {"https://game.example", "null", "", "http://localhost.example", "http://127.0.0.1.example"})
        EXPECT_FALSE(admits(origin)) << origin;
    for (const char* origin : {"http://localhost:8000", "http://127.0.0.1", "http://[::1]:8000"})
        EXPECT_TRUE(admits(origin)) << origin;

    server.reset();
    options.origins = {"https://Game.example/"};
    start();
    EXPECT_TRUE(admits("https://game.example"));
    EXPECT_FALSE(admits("https://game.example.org"));
}

TEST_F(Served, AnOpenOneTakesNoSignedTokenForAName) {
    options.authority.admit = {};
    start();
    EXPECT_THAT(error_of(Remote::connect(address(), as(token_for("ada")))), HasSubstr("takes a name"));
    EXPECT_EQ(must(Remote::connect(address(), as("j.r.r"))).client().player().name, "j.r.r");
    EXPECT_EQ(must(Remote::connect(address(), as(""))).client().player().name, "guest");
}

TEST_F(Served, LogsAForeignPageAndAnOversizedMessage) {
    std::string said;
    options.log = [&said](LogLevel, std::string_view message) { said += message; };
    options.origins = {"https://game.example"};
    start();
    PlainSocket{options.port}.upgrade("Origin: https://www.game.example\r\n");
    server.reset();
    start();
    const PlainSocket stranger{options.port};
    stranger.upgrade();
    stranger.write_frame(std::string(20'000, 'x'));
    stranger.hear<sync::Goodbye>();
    server.reset();
    EXPECT_THAT(said, testing::AllOf(HasSubstr("https://www.game.example"), HasSubstr("over the limit")));
}

TEST_F(Served, SaysGoodbyeAndNamesAPortThatIsTaken) {
    start();
    EXPECT_THAT(error_of(Server::start(must(World::create(small_recipe)), options)),
                HasSubstr(concat("cannot listen on 127.0.0.1:", options.port)));
    const PlainSocket player{options.port};
    player.join(token_for("ada"));
    server.reset();
    EXPECT_EQ(player.hear<sync::Goodbye>().refusal, Refusal::stopping);
}

}  // namespace
}  // namespace esker::test
