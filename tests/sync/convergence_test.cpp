// Whatever happens on the way, all end with the authority's ground.
#include <atomic>
#include <thread>

#include "support/dice.hpp"
#include "sync/coverage.hpp"
#include "sync/lan.hpp"
#include "world/state.hpp"

namespace esker::test {
namespace {

Edit any_edit_at(const Point& at, const World& world, Dice& dice) {
    const double radius = dice.between(2, 9);
    const Rect around = with_margin({at.x, at.z, at.x, at.z}, radius);
    switch (dice.below(std::variant_size_v<Edit>)) {
        case 0: return Raise{at, radius, 2};
        case 1: return Lower{at, radius, 2, BrushBox{{radius, 5}, 30}};
        case 2: return Flatten{at, radius, 1};
        case 3: return Smooth{at, radius};
        case 4: return Paint{at, radius, dice.whole(0, 2), 0.7};
        case 5: return ErasePaint{at, radius};
        case 6: return Hole{at, radius / 3};
        case 7: return Fill{at, radius};
        case 8: return Stamp{at, {radius, radius}, 3, 2, {0, 20000, 65535, 900}, 20};
        case 9: return Erode{at, radius / 2 + 1, 1, Erode::Kind(dice.below(2))};
        case 10: return LayRoad{{at, {at.x + 14, at.z - radius}}, 2, 2, 8, 1};
        case 11: return AddObject{"crate", {at.x, -20, at.z}};
        case 12:
            for (const Object& object : must(world.objects_near(at, 12)))
                return RemoveObject{object.id, {object.position.x, object.position.z}, "stump"};
            [[fallthrough]];
        case 13: return RemoveObjects{at, radius};
        case 14: return Rebake{around};
        case 15: return Splat{around, 2, {1, 2}, {255, 0, 0, 255, 9, 9, 0, 0}};
        default: throw std::logic_error{"a new kind of edit needs its case here"};
    }
}

/// Of each level, the hashes of the pages that a subscription covers.
std::vector<std::vector<std::uint64_t>> hashes_under(const World& world, const Rect& area, double horizon) {
    std::vector<std::vector<std::uint64_t>> levels(max_level + 1);
    for (int level = 0; level <= max_level; ++level) {
        world.state().journal->snapshot().for_each_in(
            level, level == 0 ? sync::pages_of(area, 1) : sync::coarse_pages_of(area, horizon, level, 1),
            [&](const PageSlot& slot) { levels[level].push_back(slot.summary.hash); });
    }
    return levels;
}

TEST(Convergence, ALateJoinerEndsWithTheSameHashesThroughDropsAndRepeats) {
    std::vector<Edit> applied;
    const auto note = [&](const Player&, std::span<const Edit> edits, const EditReport&) {
        applied.insert(applied.end(), edits.begin(), edits.end());
    };
    Lan lan{world_of(lan_recipe), {.applied = note}};
    LanPeer& ann = lan.join("ann");
    ann.delay = 2;
    LanPeer& late = lan.add({.token = "late"});
    late.follow(Client::everywhere);
    World alone = world_of(lan_recipe);
    std::vector<Edit> made;
    Dice dice;
    for (int i = 0; i < 100; ++i) {
        made.emplace_back(Raise{{dice.between(10, 110), dice.between(10, 50)}, 6, 0.5});
        must(ann.world().apply(made.back()));
        must(alone.apply(made.back()));
        lan.step(2);
        if (i == 60) lan.connect(late);
        for (LanPeer* peer : {&ann, &late}) {
            if (!peer->connection || dice.below(8) != 0) continue;
            lan.cut(*peer);
            lan.connect(*peer);
        }
    }
    lan.settle();
    EXPECT_TRUE(applied == made) << "each edit is applied once, in order";
    for (const World& world : {lan.world(), ann.world(), late.world()}) {
        EXPECT_EQ(world.edits_hash(), alone.edits_hash());
        EXPECT_EQ(must(world.hash({-10, -10, 140, 80})), must(alone.hash({-10, -10, 140, 80})));
    }
    EXPECT_THAT(late.pages_sent, testing::Each(testing::AnyOf(PageKey{0, 0, 0}, PageKey{0, 1, 0})));
    EXPECT_FALSE(late.pages_sent.empty());
    EXPECT_EQ(ann.world().revision(), 100) << "its ground never flickered";
}

void play_at_random(std::uint64_t seed) {
    SCOPED_TRACE(seed);
    Dice dice{seed << 32};
    const auto moody = [](const Player&, Edit& edit) -> Status {
        if (auto* raise = std::get_if<Raise>(&edit)) raise->metres /= 2;
        const auto* flatten = std::get_if<Flatten>(&edit);
        return flatten != nullptr && flatten->radius > 6 ? Status{Error{.message = "too wide"}} : Status{};
    };
    Lan lan{world_of(lan_recipe), {.judge = moody}};
    // Near the corners of pages, where most can go wrong.
    const auto somewhere = [&] {
        return Point{64 * dice.whole(-1, 2) + dice.between(-14, 14), dice.between(-14, 14)};
    };
    std::map<LanPeer*, std::pair<Rect, double>> followed;
    const auto wander = [&](LanPeer& peer) {
        const Point at = somewhere();
        auto& [area, horizon] = followed[&peer] = {with_margin({at.x, at.z, at.x, at.z}, dice.between(1, 90)),
                                                   150.0 * dice.whole(0, 2)};
        peer.follow(area, horizon);
    };
    for (const char* name : {"ann", "bob", "cat", "ann"}) {
        wander(lan.join(name));
        lan.peers.back().delay = dice.whole(0, 4);
    }
    for (int turn = 0; turn < 250; ++turn) {
        LanPeer& peer = *std::next(lan.peers.begin(), dice.whole(0, 3));
        World world = dice.below(10) == 0 ? lan.world() : peer.world();
        const int roll = dice.whole(0, 19);
        if (roll < 11) (void)world.apply(any_edit_at(somewhere(), world, dice));
        if (roll == 11 || roll == 12) (void)world.undo();
        if (roll == 13) (void)world.redo();
        if (roll == 14) world.begin_stroke();
        if (roll == 15) world.end_stroke();
        if (roll == 16 || roll == 17) wander(peer);
        if (roll == 18) lan.cut(peer);
        if (!peer.connection && dice.below(2) == 0) lan.connect(peer);
        lan.step(dice.whole(0, 2));
    }
    for (LanPeer& peer : lan.peers) {
        if (!peer.connection) lan.connect(peer);
    }
    lan.settle();
    EXPECT_GT(lan.world().revision(), 60);
    for (LanPeer& peer : lan.peers) {
        const auto [area, horizon] = followed[&peer];
        EXPECT_EQ(hashes_under(peer.world(), area, horizon), hashes_under(lan.world(), area, horizon));
        EXPECT_EQ(peer.heard(Heard::accepted).size() + peer.heard(Heard::refused).size(),
                  peer.client.last_request());
        EXPECT_EQ(peer.drifts, 0) << "nothing drifts unless something is damaged";
        EXPECT_TRUE(peer.heard(Heard::closed).empty());
        peer.follow(Client::everywhere, 1);
    }
    lan.settle();
    for (LanPeer& peer : lan.peers)
        EXPECT_EQ(hashes_under(peer.world(), Client::everywhere, 1),
                  hashes_under(lan.world(), Client::everywhere, 1));
}

TEST(Convergence, ClientsThatEditWanderAndDropOutEndAlike) {
    const char* wanted = std::getenv("ESKER_TEST_SEEDS");
    const int seeds = wanted != nullptr ? std::stoi(wanted) : 3;
    for (int seed = 1; seed <= seeds && !HasFailure(); ++seed) play_at_random(seed);
}

TEST(Convergence, EachEndMayRunOnThreadsOfItsOwn) {
    Client client{{.token = "ann"}};
    Authority authority =
        must(Authority::create(world_of(lan_recipe), {.limits = {.edits_per_second = 1e6}}));
    const auto connection = authority.connect({[&](ByteView bytes) { client.receive(bytes); }});
    client.connect({[&](ByteView bytes) { authority.receive(connection, bytes); }});
    client.follow({&lan_home, 1});
    const auto wait_until = [](const auto& done) {
        for (int i = 0; i < 30'000 && !done(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds{1});
    };
    std::atomic<bool> over = false;
    std::thread serving{[&] { wait_until([&] { return !authority.update() || over; }); }};
    std::thread updating{[&] { wait_until([&] { return client.update(), over.load(); }); }};
    wait_until([&] { return client.synced(); });
    const auto dig = [world = client.world()](double z) mutable {
        for (int i = 0; world && i < 30; ++i) EXPECT_TRUE(world->apply(Lower{{double(i), z}, 4, 0.1}));
    };
    std::thread digging{dig, 0};
    std::thread{dig, 3}.join();
    digging.join();
    wait_until([&] { return client.unanswered() == 0; });
    over = true;
    serving.join();
    updating.join();
    client.disconnect();
    EXPECT_EQ(authority.world().revision(), 60);
    EXPECT_EQ(client.world().value().edits_hash(), authority.world().edits_hash());
}

}  // namespace
}  // namespace esker::test
