#include "net/address.hpp"
#include "net/served.hpp"
#include "net/tls_proxy.hpp"

namespace esker::test {
namespace {

TEST(Addresses, AreReadAsInABrowser) {
    const auto read = [](const char* text) {
        const Result<net::Address> address = net::parse_address(text);
        return address ? concat(address->secure ? "tls " : "", address->host_and_port(), " ", address->path)
                       : address.error().message;
    };
    EXPECT_EQ(read("ws://game.example"), "game.example:80 /");
    EXPECT_EQ(read("WSS://game.example/a/b?c=d@e#f"), "tls game.example:443 /a/b?c=d@e");
    for (const char* stray : {"WSS://[[d]/", "ws://a]:1", "ws://a[b"})
        EXPECT_THAT(read(stray), testing::HasSubstr("a bracket within its host"));
    EXPECT_EQ(read("ws://[::1]:7447?x"), "[::1]:7447 /?x");
    EXPECT_EQ(read("wss://[::1]"), "tls [::1]:443 /");
    EXPECT_THAT(read("ws://::1"), HasSubstr("brackets"));
    EXPECT_THAT(read("ws://[::1"), HasSubstr("bracket"));
    EXPECT_THAT(read("ws://"), HasSubstr("no host"));
    EXPECT_THAT(read("http://game.example"), HasSubstr("ws://"));
    EXPECT_THAT(read("ws://a/b\r\nCookie: c"), HasSubstr("escape"));
    EXPECT_THAT(read("ws://ada:hunter2@a"), Not(HasSubstr("hunter2")));
    for (const char* text : {"ws://a:", "ws://a:65536", "ws://a:-1", "ws://a:80x", "ws://[::1]80"})
        EXPECT_THAT(read(text), HasSubstr("port")) << text;
}

TEST(Remotes, SayWhyTheyCannotConnect) {
    std::optional<PlainSocket> listener{std::in_place, 0};
    const std::string address = concat("ws://127.0.0.1:", listener->port());
    for (const auto& [reply, words] :
         {std::pair{"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n", "HTTP 404"},
          std::pair{"220 mail is ready\r\n\r\n", "not a WebSocket server"}}) {
        const std::jthread other{[&listener, text = reply] {
            const PlainSocket client{PlainSocket::Taken{accept(listener->descriptor(), nullptr, nullptr)}};
            client.write(text);
            client.read(1 << 16);
        }};
        EXPECT_THAT(error_of(Remote::connect(address)), HasSubstr(words));
    }
    EXPECT_EQ(error_of(Remote::connect(address, {.timeout = 0.1})), address + ": no answer within 0.1 s");
    EXPECT_EQ(error_of(Remote::connect(address, {}, [](double) { return false; })), "cancelled");
    listener.reset();
    EXPECT_EQ(error_of(Remote::connect(address)), address + ": cannot connect: Connection refused");
}

TEST_F(Served, ARemoteOutlastsARestartWithTheEditsThatItMadeMeanwhile) {
    start();
    Remote ada = join("ada");
    const float before = *world.height(20, 20);
    server.reset();
    ASSERT_TRUE(eventually([&] { return !ada.connected(); }));
    must(ada.world().apply(mound));
    start();
    must(ada.wait());
    EXPECT_NEAR(*world.height(20, 20), before + 2, 0.01);
    EXPECT_EQ(ada.world().edits_hash(), world.edits_hash());
}

TEST_F(Served, ARefusalFailsOneWaitAndIsStillAnEvent) {
    options.authority.judge = [](const Player&, Edit&) -> Status { return Error{.message = "no shovel"}; };
    start();
    Remote ada = join("ada");
    must(ada.world().apply(mound));
    EXPECT_THAT(error_of(ada.wait()), HasSubstr("no shovel"));
    must(ada.wait());
    EXPECT_THAT(ada.update(), testing::Contains(testing::Field(&ClientEvent::refusal, Refusal::forbidden)));
    EXPECT_EQ(ada.world().edits_hash(), 0u);
}

TEST_F(Served, ARemoteWhoseTokenRanOutRestsUntilItHasAnother) {
    std::atomic<bool> expired = false;
    std::atomic<int> hellos = 0;
    options.authority.clock = [&] { return std::time(nullptr) + (expired ? 1000.0 : 0.0); };
    options.authority.admit = [&](std::string_view token) -> Result<Player> {
        ++hellos;
        if (token == "old" && expired) return Error{.message = "the token has expired"};
        return Player{"ada", Role::builder, std::time(nullptr) + (token == "old" ? 500 : 5000)};
    };
    start();
    Remote ada = must(Remote::connect(address(), as("old")));
    expired = true;
    EXPECT_TRUE(eventually([&] { return !ada.connected(); }));
    must(ada.world().apply(mound));
    EXPECT_THAT(error_of(ada.wait()), HasSubstr("expired"));
    EXPECT_EQ(hellos, 2);
    ada.set_token("new");
    must(ada.wait());
    EXPECT_EQ(world.revision(), 1u);
    server.reset();
}

TEST_F(Served, ManyRemotesShareAProcess) {
    start();
    std::vector<Remote> players;
    for (int i = 0; i < 20; ++i) {
        players.push_back(join(concat("player ", i)));
        must(players.back().world().apply(mound));
    }
    for (Remote& player : players) must(player.wait());
    EXPECT_EQ(world.revision(), 20u);
    for (Remote& player : players) EXPECT_TRUE(catches_up(player));
}

TEST_F(Served, TlsNeedsATrustedCertificateWithTheRightName) {
    start();
    for (const std::string name : {"IP:127.0.0.1", "DNS:localhost"}) {
        const TlsProxy proxy{options.port, name.c_str()};
        const bool numbered = name.starts_with("IP");
        const std::string right =
            concat("wss://", numbered ? "127.0.0.1:" : "localhost:", proxy.port(), "/isle");
        const std::string wrong = concat("wss://", numbered ? "localhost:" : "127.0.0.1:", proxy.port());
        ConnectOptions trusting = as(token_for("ada"));
        EXPECT_THAT(error_of(Remote::connect(right, trusting)), HasSubstr("certificate is not trusted"));
        trusting.trusted_certificates = proxy.certificate();
        EXPECT_THAT(error_of(Remote::connect(wrong, trusting)), HasSubstr("mismatch"));

        Remote ada = must(Remote::connect(right, trusting));
        Stamp stamp{.centre = {0, 0}, .size = {60, 60}, .metres = 1};
        stamp.columns = 200;  // So that it takes several records.
        stamp.pixels.assign(200 * 200, 40000);
        must(ada.world().apply(stamp));
        must(ada.wait());
        EXPECT_EQ(ada.world().edits_hash(), world.edits_hash());
    }
    EXPECT_EQ(world.revision(), 2u);
    const std::string plain = concat("wss://127.0.0.1:", options.port);
    EXPECT_THAT(error_of(Remote::connect(plain)), HasSubstr("TLS failed"));
    EXPECT_THAT(error_of(Remote::connect(plain, {.trusted_certificates = "absent.pem"})),
                HasSubstr("absent.pem"));
}

}  // namespace
}  // namespace esker::test
