// A client's own edits: shown at once, and then borne out, amended or taken back.
#include <future>

#include "sync/desk.hpp"
#include "sync/lan.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

TEST(ClientEditing, ShowsAnEditAtOnceAndChangesNothingWhenItIsAccepted) {
    Lan lan;
    LanPeer& ann = lan.join("ann", lan_home, 2000);
    LanPeer& bob = lan.join("bob");
    ann.delay = 3;
    World alone = world_of(lan_recipe);
    const Lower dig{{62, 3}, 6, 2};
    EXPECT_EQ(must(ann.world().apply(dig)).dug, must(alone.apply(dig)).dug);
    EXPECT_EQ(ann.world().edits_hash(), alone.edits_hash());
    EXPECT_EQ(lan.world().edits_hash(), 0);
    EXPECT_EQ(ann.client.unanswered(), 1);

    const Eavesdropper changes{ann.world()};
    lan.settle();
    EXPECT_TRUE(changes.areas.empty());
    EXPECT_EQ(ann.world().revision(), 1);
    ASSERT_EQ(ann.heard(Heard::accepted).size(), 1);
    EXPECT_EQ(ann.heard(Heard::accepted)[0].request, ann.client.last_request());
    EXPECT_EQ(lan.world().edits_hash(), alone.edits_hash());
    EXPECT_EQ(bob.world().edits_hash(), alone.edits_hash());
}

TEST(ClientEditing, LaysItsOpenRequestsOverWhatOthersDidFirst) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    LanPeer& bob = lan.join("bob");
    const Raise mound{{0, 0}, 8, 3};
    const Flatten terrace{{2, 0}, 10, 20};
    must(ann.world().apply(mound));
    ann.up.back().due += 10;
    must(bob.world().apply(terrace));
    lan.step(4);

    World alone = world_of(lan_recipe);
    must(alone.apply(terrace));
    must(alone.apply(mound));
    EXPECT_EQ(ann.client.unanswered(), 1);
    EXPECT_EQ(ann.world().edits_hash(), alone.edits_hash());
    lan.settle();
    EXPECT_EQ(ann.world().revision(), 2);
    EXPECT_EQ(lan.world().edits_hash(), alone.edits_hash());
}

TEST(ClientEditing, RollsBackAVetoedEditAndKeepsThoseAfterIt) {
    const auto no_digging = [](const Player& player, Edit& edit) -> Status {
        if (!std::holds_alternative<Lower>(edit)) return {};
        return Error{.message = player.name + " has no shovel"};
    };
    Lan lan{world_of(lan_recipe), {.judge = no_digging}};
    LanPeer& ann = lan.join("ann");
    const Raise mound{{14, 10}, 5, 1};
    must(ann.world().apply(Lower{{10, 10}, 5, 2}));
    must(ann.world().apply(mound));
    EXPECT_NEAR(rise_at(ann.world(), 10, 10), -2, 0.2);
    const auto hit = [&] { return ann.world().raycast({10, 50, 10}, {10, -50, 10}).value().position.y; };
    const double pit = hit();

    const Eavesdropper changes{ann.world()};
    lan.settle();
    ASSERT_EQ(ann.heard(Heard::refused).size(), 1);
    const ClientEvent refusal = ann.heard(Heard::refused)[0];
    EXPECT_EQ(refusal.request, 1);
    EXPECT_EQ(refusal.refusal, Refusal::forbidden);
    EXPECT_THAT(refusal.reason, HasSubstr("ann has no shovel"));
    World alone = world_of(lan_recipe);
    must(alone.apply(mound));
    EXPECT_EQ(ann.world().edits_hash(), alone.edits_hash());
    EXPECT_NEAR(hit() - pit, 2, 1e-4);
    // The pit's samples run from 6 to 14, and their normals reach one further.
    ASSERT_EQ(changes.areas.size(), 1);
    const Rect told = changes.areas[0].rect;
    EXPECT_EQ(std::tie(told.x0, told.z0, told.x1, told.z1), std::tuple(5, 5, 15, 15));
    EXPECT_TRUE(changes.areas[0].heights && !changes.areas[0].paint && !changes.areas[0].holes);
}

TEST(ClientEditing, EndsWithTheAmendedEdit) {
    const auto small_shovel = [](const Player&, Edit& edit) -> Status {
        std::get<Lower>(edit).metres = 0.5;
        return {};
    };
    Lan lan{world_of(lan_recipe), {.judge = small_shovel}};
    LanPeer& ann = lan.join("ann");
    must(ann.world().apply(Lower{{8, 8}, 5, 4}));
    EXPECT_NEAR(rise_at(ann.world(), 8, 8), -4, 1e-5);
    lan.settle();
    EXPECT_NEAR(rise_at(ann.world(), 8, 8), -0.5, 1e-5);
    EXPECT_EQ(must(ann.world().read({0, 0, 8, 8}, {.level = 2})).heights,
              must(lan.world().read({0, 0, 8, 8}, {.level = 2})).heights);
}

TEST(ClientEditing, RefusesAtOnceWhatTheAuthorityWould) {
    const auto by_role = [](std::string_view token) -> Result<Player> {
        return Player{std::string{token}, token == "eve"    ? Role::viewer
                                          : token == "root" ? Role::admin
                                                            : Role::builder};
    };
    Lan lan{world_of(lan_recipe),
            {.admit = by_role,
             .protected_areas = {{40, 40, 60, 60}},
             .limits = {.brush_radius = 20, .message_bytes = 4096}}};
    LanPeer& ann = lan.join("ann");
    LanPeer& eve = lan.join("eve");
    EXPECT_EQ(eve.client.player().role, Role::viewer);
    EXPECT_THAT(error_of(eve.world().apply(Raise{{0, 0}, 4, 1})), HasSubstr("viewer"));
    EXPECT_EQ(ann.client.widest_brush(), 20);
    EXPECT_THAT(error_of(ann.world().apply(Raise{{0, 0}, 21, 1})), HasSubstr("20"));
    EXPECT_THAT(error_of(ann.world().apply(Raise{{38, 50}, 6, 1})), HasSubstr("protected"));
    EXPECT_THAT(error_of(ann.world().apply(Raise{{0, 0}, 4, NAN})), HasSubstr("metres"));
    EXPECT_THAT(
        error_of(ann.world().apply(Stamp{{0, 0}, {9, 9}, 1, 64, std::vector<std::uint16_t>(4096, 999)})),
        HasSubstr("4096"));
    EXPECT_EQ(ann.client.last_request() + eve.client.last_request(), 0);
    EXPECT_EQ(ann.world().revision() + eve.world().revision(), 0);

    must(lan.join("root").world().apply(Raise{{38, 50}, 6, 1}));
    lan.settle();
    EXPECT_NEAR(rise_at(eve.world(), 38, 50), 1, 1e-5);
}

TEST(ClientEditing, UndoesItsOwnStrokeBesideAnothers) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    LanPeer& bob = lan.join("bob");
    World world = ann.world();
    EXPECT_FALSE(must(world.undo()));
    const Raise first{{10, 50}, 4, 1};
    const Lower beside{{40, 10}, 4, 1};  // On the same page.
    must(world.apply(first));
    world.begin_stroke();
    for (const double x : {10, 12, 14}) must(world.apply(Raise{{x, 10}, 4, 1}));
    world.end_stroke();
    lan.settle();
    must(bob.world().apply(beside));
    lan.settle();
    const std::uint64_t with_all = lan.world().edits_hash();

    EXPECT_FALSE(must(world.redo()));
    EXPECT_TRUE(must(world.undo()));
    lan.settle();
    World alone = world_of(lan_recipe);
    must(alone.apply(std::array<Edit, 2>{first, beside}));
    EXPECT_EQ(world.edits_hash(), alone.edits_hash());
    EXPECT_EQ(bob.world().edits_hash(), alone.edits_hash());
    EXPECT_TRUE(must(world.redo()));
    lan.settle();
    EXPECT_EQ(world.edits_hash(), with_all);

    must(bob.world().apply(Raise{{12, 10}, 3, 1}));
    lan.settle();
    const std::uint64_t built_over = lan.world().edits_hash();
    EXPECT_TRUE(must(world.undo()));
    lan.settle();
    ASSERT_EQ(ann.heard(Heard::refused).size(), 1);
    EXPECT_EQ(ann.heard(Heard::refused)[0].refusal, Refusal::cannot_undo);
    EXPECT_EQ(world.edits_hash(), built_over);
}

TEST(ClientEditing, AStrokeWhoseFirstDabWasRefusedDoesNotJoinTheOneBefore) {
    const auto no_digging = [](const Player&, Edit& edit) {
        return std::holds_alternative<Lower>(edit) ? Status{Error{.message = "no"}} : Status{};
    };
    Lan lan{world_of(lan_recipe), {.judge = no_digging}};
    World world = lan.join("ann").world();
    must(world.apply(Raise{{0, 0}, 4, 1}));
    const std::uint64_t first = world.edits_hash();
    world.begin_stroke();
    must(world.apply(Lower{{20, 0}, 4, 1}));
    must(world.apply(Raise{{40, 0}, 4, 1}));
    world.end_stroke();
    EXPECT_TRUE(must(world.undo()));
    lan.settle();
    EXPECT_EQ(world.edits_hash(), first);
    EXPECT_TRUE(must(world.undo()));
    EXPECT_FALSE(must(world.undo()));
    lan.settle();
    EXPECT_EQ(world.edits_hash(), 0);
}

TEST(ClientEditing, PacesABurstToTheAuthoritysRate) {
    Lan lan{world_of(lan_recipe), {.limits = {.edits_per_second = 10}}};
    LanPeer& ann = lan.join("ann");
    ann.delay = 2;
    for (int i = 0; i < 60; ++i) must(ann.world().apply(Raise{{double(i), 0}, 2, 1}));
    const std::uint64_t shown = ann.world().edits_hash();
    lan.step(120);
    EXPECT_EQ(ann.heard(Heard::accepted).size(), 60);
    EXPECT_EQ(lan.world().edits_hash(), shown);
    EXPECT_EQ(ann.world().revision(), 60);
}

TEST(ClientEditing, KeepsItsAcceptedEditWhereItFollowsNothing) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    must(ann.world().apply(Raise{{128, 0}, 8, 2}));  // Half of it is followed.
    must(ann.world().apply(Raise{{900, 0}, 8, 2}));
    lan.settle();
    EXPECT_EQ(ann.world().revision(), 2);
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
}

TEST(ClientEditing, PacesTheLargestRequestsThoughDelaysVary) {
    Lan lan{world_of(lan_recipe), {.limits = {.edits_per_second = 10}}};
    LanPeer& ann = lan.join("ann");
    const std::vector<Edit> most(20, Raise{{0, 0}, 2, 0.1});
    ann.delay = 8;
    for (int i = 0; i < 3; ++i) must(ann.world().apply(most));
    ann.delay = 0;
    lan.settle();
    EXPECT_EQ(ann.heard(Heard::accepted).size(), 3);
}

TEST(ClientEditing, ShowsItsUndoWhereItFollowsNothing) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    World world = ann.world();
    for (const bool answered_first : {true, false}) {
        must(world.apply(Raise{{128, 0}, 8, 2}));  // Half of it is followed.
        if (answered_first) lan.settle();
        EXPECT_TRUE(must(world.undo()));
        lan.settle();
        EXPECT_EQ(world.edits_hash(), 0);
        EXPECT_TRUE(must(world.redo()));
        lan.settle();
        EXPECT_NEAR(rise_at(world, 128, 0), 2, 1e-5);
        EXPECT_TRUE(must(world.undo()));
        lan.settle();
    }
}

TEST(ClientEditing, AnUndoMayCrossASubscriptionToItsGround) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    must(ann.world().apply(Raise{{900, 30}, 8, 2}));
    lan.settle();
    EXPECT_TRUE(must(ann.world().undo()));
    ann.follow(Client::everywhere);  // It lists the mound as held.
    ann.up.back().due += 5;
    lan.step();
    must(lan.world().apply(Raise{{900, 30}, 8, 2}));
    lan.settle();
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
    EXPECT_EQ(ann.drifts, 0);
}

TEST(ClientEditing, DoesNotRepeatARequestUnderAnotherName) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    must(ann.world().apply(Raise{{0, 0}, 4, 1}));
    ann.delay = 5;  // The answer is lost.
    lan.step();
    lan.cut(ann);
    must(ann.world().apply(Raise{{20, 0}, 4, 1}));
    ann.client.set_token("anne");
    lan.connect(ann);
    lan.settle();
    EXPECT_NEAR(rise_at(lan.world(), 0, 0), 1, 1e-5);
    EXPECT_NEAR(rise_at(lan.world(), 20, 0), 1, 1e-5);
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
    ASSERT_EQ(ann.heard(Heard::refused).size(), 1);
    EXPECT_THAT(ann.heard(Heard::refused)[0].reason, HasSubstr("another name"));
}

TEST(ClientEditing, GetsTrueAnswersForRequestsOverALoweredLimit) {
    raw::Vault vault;
    const World served = world_of(lan_recipe);
    const auto keeper = std::make_shared<raw::VaultKeeper>(vault, served, false);
    Lan lan{served, {.keeper = keeper}};
    LanPeer& ann = lan.join("ann");
    const auto stamp = [](double x) {
        return Stamp{{x, 0}, {9, 9}, 1, 64, std::vector<std::uint16_t>(4096, 65535)};
    };
    must(ann.world().apply(stamp(0)));
    ann.delay = 5;  // It is carried out, but the answer is lost.
    lan.step();
    lan.cut(ann);
    must(ann.world().apply(stamp(30)));
    must(ann.world().apply(Raise{{60, 0}, 4, 1}));

    lan.serve(served, {.limits = {.message_bytes = 4096}, .keeper = keeper});
    lan.connect(ann);
    lan.settle();
    EXPECT_THAT(ann.heard(Heard::closed), testing::IsEmpty());
    EXPECT_EQ(ann.heard(Heard::accepted).size(), 2);
    ASSERT_EQ(ann.heard(Heard::refused).size(), 1);
    const ClientEvent refused = ann.heard(Heard::refused)[0];
    EXPECT_EQ(refused.request, 2);
    EXPECT_EQ(refused.refusal, Refusal::too_large);
    EXPECT_THAT(refused.reason, HasSubstr("at most 4096"));
    EXPECT_NEAR(rise_at(lan.world(), 0, 0), 1, 1e-3);
    EXPECT_EQ(rise_at(ann.world(), 30, 0), 0);
    EXPECT_EQ(ann.world().edits_hash(), lan.world().edits_hash());
}

TEST(ClientEditing, StopsEditingWhileItsWaitingRequestsFillItsMemory) {
    Lan lan;
    LanPeer& ann = lan.add({.token = "ann", .most_bytes = 100'000});
    ann.follow(lan_home);
    lan.connect(ann);
    lan.settle();
    lan.cut(ann);
    const Raise dab{{20, 20}, 4, 1};
    int waiting = 0;
    while (waiting < 100 && ann.world().apply(dab)) ++waiting;
    EXPECT_GT(waiting, 5);
    EXPECT_THAT(error_of(ann.world().apply(dab)), HasSubstr("most_bytes of 100000"));
    EXPECT_THAT(error_of(ann.world().undo()), HasSubstr("most_bytes"));

    lan.connect(ann);
    lan.settle();
    EXPECT_NEAR(rise_at(lan.world(), 20, 20), waiting, 1e-3);
    must(ann.world().apply(dab));
}

TEST(ClientEditing, AFrameNeedNotWaitForAnotherThreadsEdit) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    const auto look = [&client = ann.client] {
        return client.world() && client.player().name == "ann" && client.last_request() == 1 &&
               client.unanswered() == 1;
    };
    std::future<bool> frame;
    const Subscription slow = ann.world().listen([&](const EditedArea&, std::uint64_t) {
        frame = std::async(std::launch::async, look);
        EXPECT_EQ(frame.wait_for(std::chrono::seconds{20}), std::future_status::ready);
    });
    must(ann.world().apply(Raise{{0, 0}, 4, 1}));
    EXPECT_TRUE(frame.get());
}

TEST(ClientEditing, AListenerMayEdit) {
    Lan lan;
    LanPeer& ann = lan.join("ann");
    World world = ann.world();
    const Subscription sanding = world.listen([&](const EditedArea& area, std::uint64_t) {
        if (area.heights) must(world.apply(Paint{{area.rect.x0, area.rect.z0}, 3, 1}));
    });
    std::vector<std::uint64_t> heard;
    const Subscription later =
        world.listen([&](const EditedArea&, std::uint64_t revision) { heard.push_back(revision); });
    must(lan.world().apply(Raise{{20, 20}, 4, 1}));
    must(world.apply(Raise{{-20, -20}, 4, 1}));
    lan.settle();
    EXPECT_THAT(heard, testing::ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(ann.heard(Heard::accepted).size(), 3);
    EXPECT_EQ(world.edits_hash(), lan.world().edits_hash());
}

TEST(ClientEditing, AWorldThatOutlivesItsClientRefusesEdits) {
    std::optional<World> world;
    {
        Lan lan;
        world = lan.join("ann").world();
        must(world->apply(Raise{{0, 0}, 4, 1}));
    }
    EXPECT_NEAR(rise_at(*world, 0, 0), 1, 1e-5);
    EXPECT_THAT(error_of(world->apply(Raise{{0, 0}, 4, 1})), HasSubstr("client has ended"));
    EXPECT_THAT(error_of(world->undo()), HasSubstr("client has ended"));
}

}  // namespace
}  // namespace esker::test
