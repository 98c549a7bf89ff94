// The handshake, and servers that send what they should not.
#include "esker/migrate.hpp"
#include "support/dice.hpp"
#include "sync/lan.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

/// Why a client whose messages are tampered with is closed.
ClientEvent closing_of(Lan& lan, const std::function<void(sync::ServerMessage&)>& tamper,
                       ClientOptions options = {.token = "ann"}) {
    LanPeer& peer = lan.add(std::move(options));
    peer.tamper = tamper;
    peer.follow(lan_home);
    lan.connect(peer);
    lan.settle();
    EXPECT_FALSE(peer.connection);
    return peer.heard(Heard::closed).at(0);
}

template <class Message>
auto changing(const std::function<void(Message&)>& change) {
    return [change](sync::ServerMessage& message) {
        if (auto* one = std::get_if<Message>(&message)) change(*one);
    };
}

TEST(ClientJoining, FetchesAGridOnce) {
    // Two blocks.
    Lan lan{world_on(grid_of([](double x, double z) { return x / 8 + z / 16; }, 260))};
    std::map<std::string, Bytes> kept;
    Host host{.load_grid = [](const std::string&, const ImportSettings&) -> Result<Grid> {
        throw std::runtime_error{"a client reads no file"};
    }};
    host.cache = {
        [&](const std::string& name) { return kept[name]; },
        [&](const std::string& name, ByteView bytes) { kept[name].assign(bytes.begin(), bytes.end()); }};
    const auto blocks_fetched_by = [&](LanPeer& peer) {
        lan.connect(peer);
        lan.settle();
        EXPECT_EQ(peer.world().height(80, 16), 11);
        lan.cut(peer);
        return peer.client.stats().grid_blocks_received;
    };
    LanPeer& without_cache = lan.add({.token = "ann"});
    EXPECT_EQ(blocks_fetched_by(without_cache), 2);
    EXPECT_EQ(blocks_fetched_by(without_cache), 2);
    EXPECT_EQ(blocks_fetched_by(lan.add({"bob", host})), 2);
    EXPECT_EQ(blocks_fetched_by(lan.add({"bob", host})), 0);
    kept.begin()->second.at(9) ^= 1;
    EXPECT_EQ(blocks_fetched_by(lan.add({"bob", host})), 2);
    EXPECT_EQ(blocks_fetched_by(lan.add({"bob", host})), 0);
}

TEST(ClientJoining, TakesARecipeHoweverItWasSaved) {
    const std::string windows_1252 = "[[layer]]\r\nname = 'Ger\xF6ll'\r\n";
    std::string utf16 = "\xFF\xFE";
    for (const char letter : windows_1252) utf16 += {letter, '\0'};
    for (const std::string& saved : {windows_1252, utf16}) {
        Lan lan{world_of(saved)};
        const LanPeer& ann = lan.join("ann");
        ASSERT_TRUE(ann.client.world()) << ann.heard(Heard::closed).at(0).reason;
        EXPECT_EQ(ann.world().info().layers.at(0).name, "Geröll");
    }
}

TEST(ClientJoining, LeavesIfItsGroundWouldDiffer) {
    Lan lan;
    const ClientEvent closed =
        closing_of(lan, changing<sync::Welcome>([](sync::Welcome& welcome) { ++welcome.probe; }));
    EXPECT_EQ(closed.refusal, Refusal::different_ground);
    EXPECT_THAT(closed.reason, HasSubstr("probe"));
    EXPECT_FALSE(lan.peers.back().client.world());
    EXPECT_EQ(closing_of(lan, changing<sync::Welcome>([](sync::Welcome& welcome) { ++welcome.recipe.seed; }))
                  .refusal,
              Refusal::different_ground);
}

TEST(ClientJoining, HearsWhyItIsNotAdmittedAndTriesAnotherToken) {
    const auto by_password = [](std::string_view token) -> Result<Player> {
        if (token != "sesame") return Error{.message = "wrong word"};
        return Player{"ali"};
    };
    Lan lan{world_of(lan_recipe), {.admit = by_password}};
    const ClientEvent closed = closing_of(lan, {});
    EXPECT_EQ(closed.refusal, Refusal::unauthorised);
    EXPECT_THAT(closed.reason, HasSubstr("wrong word"));
    LanPeer& peer = lan.peers.back();
    peer.client.set_token("sesame");
    lan.connect(peer);
    lan.settle();
    EXPECT_EQ(peer.client.player().name, "ali");
}

TEST(ClientJoining, AUsersNextClientIsNotTakenForTheLast) {
    Lan lan;
    for (int run = 0; run < 2; ++run) {
        must(lan.join("ann").world().apply(Raise{{0, 0}, 5, 1}));
        lan.settle();
    }
    EXPECT_NEAR(rise_at(lan.world(), 0, 0), 2, 1e-5);
}

TEST(ClientJoining, GetsANewWorldAfterAMigration) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    World old = ann.world();
    must(old.apply(Raise{{0, 0}, 5, 2}));
    lan.settle();
    const World moved = must(migrate(lan.world(), old.recipe().with_seed(77)));
    lan.serve(moved);
    must(old.apply(Raise{{30, 30}, 5, 1}));
    lan.connect(ann);
    lan.settle();

    EXPECT_EQ(ann.heard(Heard::joined).size(), 2);
    EXPECT_EQ(ann.world().info().seed, 77);
    EXPECT_EQ(must(ann.world().hash({-40, -40, 81, 81})), must(moved.hash({-40, -40, 81, 81})));
    EXPECT_NEAR(rise_at(moved, 30, 30), 1, 1e-5) << "a request that waited is made on the new ground";
    EXPECT_THAT(error_of(old.apply(Raise{{0, 0}, 5, 2})), HasSubstr("another recipe"));
}

TEST(ClientJoining, LeavesAServerThatSendsDamagedOrOversizedThings) {
    Lan lan{world_on(ramp())};
    must(lan.world().apply(Raise{{30, 30}, 30, 1}));
    const auto huge = changing<sync::Welcome>([](sync::Welcome& welcome) {
        welcome.recipe.grids.at(0).shape.columns = welcome.recipe.grids.at(0).shape.rows = 40'000;
    });
    EXPECT_EQ(closing_of(lan, huge).refusal, Refusal::too_large);
    const auto no_grid =
        changing<sync::Welcome>([](sync::Welcome& welcome) { welcome.recipe.grids.clear(); });
    EXPECT_THAT(closing_of(lan, no_grid).reason, HasSubstr("ground"));
    const auto bad_block =
        changing<sync::GridBlock>([](sync::GridBlock& block) { block.contents.pop_back(); });
    EXPECT_THAT(closing_of(lan, bad_block).reason, HasSubstr("damaged"));
    const auto bad_page = changing<sync::Update>([](sync::Update& update) {
        for (sync::PageState& page : update.pages) ++page.key.x;
    });
    EXPECT_THAT(closing_of(lan, bad_page).reason, HasSubstr("damaged"));
    EXPECT_EQ(lan.peers.back().world().revision(), 0);
    EXPECT_THAT(closing_of(lan, [](sync::ServerMessage& message) { message = sync::Update{}; }).reason,
                HasSubstr("out of turn"));
}

TEST(ClientJoining, KeepsWithinItsMemory) {
    Lan lan;
    for (const double x : {-32, 32}) must(lan.world().apply(Raise{{x, 0}, 30, 1}));
    EXPECT_EQ(closing_of(lan, {}, {.token = "ann", .most_bytes = 30'000}).refusal, Refusal::too_large);
    EXPECT_EQ(closing_of(lan, {}, {.token = "bob", .most_bytes = 100}).refusal, Refusal::too_slow);
}

TEST(ClientJoining, OutlastsGarbledMessagesAndThenCatchesUp) {
    Lan lan;
    must(lan.world().apply(Raise{{30, 30}, 3, 1}));
    LanPeer& ann = lan.join("ann", lan_home, 100);
    Dice dice;
    for (int i = 0; i < 150; ++i) {
        must(lan.world().apply(Raise{{dice.between(-9, 9), 0}, 2, 0.1}));
        must(lan.authority->update());
        for (LanPeer::Parcel& parcel : std::exchange(ann.down, {})) {
            if (dice.below(2) == 0) parcel.bytes[dice.below(parcel.bytes.size())] ^= 1 << dice.below(8);
            ann.client.receive(parcel.bytes);
        }
        lan.step();
        if (!ann.connection) lan.connect(ann);
        lan.step(3);
    }
    EXPECT_GT(ann.heard(Heard::closed).size(), 0);
    EXPECT_GT(ann.client.stats().repairs, 0);
    lan.cut(ann);
    lan.connect(ann);
    lan.settle();
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
}

}  // namespace
}  // namespace esker::test
