// What a client is sent, and how it keeps up.
#include "codec/page_codec.hpp"
#include "support/game.hpp"
#include "sync/lan.hpp"

namespace esker::test {
namespace {

TEST(ClientFollowing, ADabCostsUnder100BytesAndUntouchedGroundNone) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    LanPeer& bob = lan.join("bob");
    LanPeer& far = lan.join("far", {5000, 5000, 5200, 5200});
    LanPeer& all = lan.join("all", Client::everywhere);
    EXPECT_EQ(all.client.stats().bytes_received, far.client.stats().bytes_received);
    EXPECT_EQ(all.client.stats().pages_received, 0);

    const std::uint64_t far_before = far.client.stats().bytes_received;
    for (int i = 0; i < 20; ++i) {
        const std::array before{ann.client.stats(), bob.client.stats()};
        must(ann.world().apply(Raise{{-10.3 + i, 1.7}, 6.1, 0.23}));  // Across four pages.
        lan.step();
        EXPECT_LT(ann.client.stats().bytes_sent - before[0].bytes_sent, 100);
        EXPECT_LT(ann.client.stats().bytes_received - before[0].bytes_received, 100);
        EXPECT_LT(bob.client.stats().bytes_received - before[1].bytes_received, 100);
    }
    EXPECT_EQ(bob.world().edits_hash(), lan.world().edits_hash());
    EXPECT_EQ(bob.client.stats().edits_received, 20);
    EXPECT_EQ(far.client.stats().bytes_received, far_before);
}

TEST(ClientFollowing, ADistantQuarryShowsWithoutItsPages) {
    Lan lan{world_of(small_chunks)};
    LanPeer& ann = lan.join("ann", {-20, -20, 20, 20}, 900);
    Game game{ann.world(), small_profile()};
    game.settle(0, 0);
    const auto drawn = [&] { return drawn_height(*game.drawn_at(512, 0), 512, 0).value(); };
    const double before = drawn();
    const int level = game.drawn_at(512, 0)->tile.level;
    const Eavesdropper changes{ann.world()};

    must(lan.world().apply(Lower{{512, 0}, 60, 25}));
    lan.settle();
    game.settle(0, 0);
    EXPECT_NEAR(drawn() - before, -25, 0.01);
    const Area around = must(lan.world().area_of({400, -100, 600, 100}, level));
    EXPECT_EQ(must(ann.world().read(around, {.level = level})).heights,
              must(lan.world().read(around, {.level = level})).heights);
    EXPECT_EQ(ann.world().edits_hash(), 0);
    EXPECT_EQ(ann.world().revision(), 1);
    for (const EditedArea& area : changes.areas) {
        EXPECT_TRUE(area.rect.x0 >= 450 && area.rect.x1 <= 574 && area.rect.z0 >= -62 && area.rect.z1 <= 62);
    }
}

TEST(ClientFollowing, TellsListenersWhatKindOfChangeCameAndWhere) {
    Lan lan{
        world_of("height = [{ step = 'constant', value = 1 }]\nlayer = [{}, {}]\n"
                 "world = { paint_spacing = 0.5 }")};
    LanPeer& ann = lan.join("ann", {5000, 0, 5001, 1});
    must(lan.world().apply(std::array<Edit, 3>{Paint{{-30, 20}, 4, 1}, Hole{{200, 20}, 2},
                                               AddObject{"well", {400.5, 1, 20.5}}}));
    const Eavesdropper changes{ann.world()};
    ann.follow({-100, 0, 500, 50}, 100);
    lan.settle();
    ASSERT_EQ(changes.areas.size(), 3);
    for (int i = 0; i < 3; ++i) {
        const auto& [rect, heights, paint, holes, objects] = changes.areas[i];
        EXPECT_EQ(std::tie(heights, paint, holes, objects), std::tuple(false, i == 0, i == 1, i == 2));
        EXPECT_NEAR((rect.x0 + rect.x1) / 2, (std::array{-30.0, 200.0, 400.5}[i]), 0.5);
        EXPECT_LE(size_of(rect), 16 * 16);
    }
}

TEST(ClientFollowing, AReconnectionFetchesOnlyWhatChanged) {
    Lan lan;
    for (const double x : {-90, -30, 30, 90}) must(lan.world().apply(Raise{{x, 30}, 5, 1}));
    LanPeer& ann = lan.join("ann");
    EXPECT_EQ(ann.pages_sent.size(), 4);
    lan.cut(ann);
    must(lan.world().undo());
    must(lan.world().apply(Raise{{-30, 30}, 5, 1}));
    EXPECT_FALSE(ann.client.synced());
    ann.pages_sent.clear();
    lan.connect(ann);
    lan.settle();
    EXPECT_THAT(ann.pages_sent, testing::ElementsAre(PageKey{0, -1, 0}));
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
    EXPECT_EQ(ann.heard(Heard::joined).size(), 1);
}

TEST(ClientFollowing, AnEditWhoseAnswerWasLostNeverShowsTwiceOrVanishes) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    ann.delay = 2;
    must(ann.world().apply(Raise{{0, 0}, 5, 1}));
    lan.step(3);
    ASSERT_EQ(lan.world().revision(), 1);
    lan.cut(ann);
    must(ann.world().apply(Raise{{2, 0}, 5, 1}));
    const Eavesdropper changes{ann.world()};
    lan.connect(ann);
    lan.settle();
    EXPECT_TRUE(changes.areas.empty());
    EXPECT_EQ(lan.world().revision(), 2);
    EXPECT_EQ(ann.heard(Heard::accepted).size(), 2);
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
}

TEST(ClientFollowing, ShowsWhatItLastHeardOfGroundThatItLeft) {
    Lan lan;
    must(lan.world().apply(Raise{{30, 30}, 5, 1}));
    must(lan.world().apply(Raise{{-30, 30}, 5, 1}));
    LanPeer& ann = lan.join("ann");
    ann.follow({1000, 0, 1100, 100});
    lan.settle();
    must(lan.world().undo());
    lan.settle();
    EXPECT_NEAR(rise_at(ann.world(), -30, 30), 1, 1e-5);

    ann.pages_sent.clear();
    ann.follow(lan_home);
    lan.settle();
    EXPECT_TRUE(ann.pages_sent.empty());
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
    const std::uint64_t sent = ann.client.stats().bytes_sent;
    ann.follow(with_margin(lan_home, 1));
    EXPECT_TRUE(ann.client.synced());
    EXPECT_EQ(ann.client.stats().bytes_sent, sent) << "the same pages need no new subscription";
}

TEST(ClientFollowing, ForgetsTheGroundThatItLeftFirst) {
    Lan lan;
    // Each takes 8 to 12 bytes for each of about 2,800 samples, so two fit.
    for (int i = 0; i < 5; ++i) must(lan.world().apply(Raise{{32.0 + 640 * i, 32}, 30, 1}));
    LanPeer& ann = lan.add({.token = "ann", .remembered_bytes = 68'000});
    lan.connect(ann);
    for (int i = 4; i >= 0; --i) {
        ann.follow({640.0 * i, 0, 640.0 * i + 60, 60});
        lan.settle();
    }
    for (int i = 0; i < 5; ++i) EXPECT_NEAR(rise_at(ann.world(), 32 + 640 * i, 32), i < 3 ? 1 : 0, 1e-5) << i;
}

/// Makes the client hold other heights in the page at the origin, under the revision that it should have.
void corrupt_a_page(LanPeer& peer, std::uint64_t revision) {
    const Page page{.heights = std::make_shared<Sparse<float>>(Sparse<float>{{30 * 64 + 30}, {99}})};
    peer.client.receive(sync::encode(sync::ServerMessage{sync::Update{
        .revision = revision, .pages = {{page.key, revision, page.hash(), encode_page(page)}}}}));
    peer.client.update();
    ASSERT_EQ(peer.world().height(30, 30), 99);
}

TEST(ClientFollowing, TheNextEditMendsACorruptedPage) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    must(lan.world().apply(Raise{{30, 30}, 5, 1}));
    lan.step();
    corrupt_a_page(ann, 1);
    must(lan.world().apply(Raise{{20, 20}, 3, 1}));
    lan.step(3);
    EXPECT_EQ(ann.drifts, 1);
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
}

TEST(ClientFollowing, FetchesThePagesOfALaterVersionsEdit) {
    Lan lan;
    LanPeer& ann = lan.join("ann", lan_home, 1000);
    ann.tamper = [](sync::ServerMessage& message) {
        for (sync::Applied& applied : std::get<sync::Update>(message).applied)
            applied.edits = {Erode{.kind = static_cast<Erode::Kind>(99)}};
    };
    must(lan.world().apply(Raise{{30, 30}, 20, 9}));
    lan.settle();
    EXPECT_TRUE(ann.client.synced());
    EXPECT_EQ(ann.drifts, 1);
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
    EXPECT_EQ(must(ann.world().read({0, 0, 16, 16}, {.level = 2})).heights,
              must(lan.world().read({0, 0, 16, 16}, {.level = 2})).heights);
}

TEST(ClientFollowing, AnAuditMendsACorruptedPage) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    must(lan.world().apply(Raise{{30, 30}, 5, 1}));
    must(lan.world().apply(Raise{{-30, 30}, 5, 1}));
    lan.step();
    corrupt_a_page(ann, 1);
    lan.step(1300);
    EXPECT_EQ(ann.client.stats().repairs, 1);
    EXPECT_THAT(ann.pages_sent, testing::ElementsAre(PageKey{}));
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
}

TEST(ClientFollowing, CatchesUpAfterAMissedEditWhileTheSpotStaysBusy) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    ann.delay = 3;
    ann.tamper = [lost = false](sync::ServerMessage& message) mutable {
        auto& applied = std::get<sync::Update>(message).applied;
        if (!applied.empty() && !std::exchange(lost, true)) applied.clear();
    };
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < 40; ++i) {
        must(lan.world().apply(Raise{{i % 3 * 32.0, 30}, 4, 0.1}));
        hashes.push_back(lan.world().edits_hash());
        lan.step();
    }
    EXPECT_THAT(std::span{hashes}.last(5), testing::Contains(ann.world().edits_hash()));
    EXPECT_TRUE(ann.client.synced());
}

}  // namespace
}  // namespace esker::test
