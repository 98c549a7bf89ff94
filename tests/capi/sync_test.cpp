#include <thread>

#include "capi/every_edit.hpp"
#include "capi/table.hpp"
#include "esker/store.hpp"
#include "support/files.hpp"
#include "support/loopback_server.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

EskerClientInfo info_of_client(const EskerClient* client) {
    return filled<EskerClientInfo>(esker_client_info, client);
}

TEST(CSync, EveryKindOfEditPassesAJudgeAndReachesAnotherPlayer) {
    // A change to a field that the kind does not use still takes the edit to its C form and back.
    const auto touch = [](void*, const char*, std::int32_t, EskerEdit* edit) -> const char* {
        ++(edit->kind == ESKER_ERODE ? edit->width : edit->talus);
        return nullptr;
    };
    Table table{{.judge = touch}};
    const Seat &ann = table.join("ann"), &bob = table.join("bob");
    World twin = world_of(meadow);
    for (const TwinEdits& edit : every_edit(far_tree())) {
        SCOPED_TRACE(edit.c.kind);
        apply_one(ann.world, edit.c);
        must(twin.apply(edit.cpp));
        EXPECT_EQ(info_of_client(ann.client).unanswered, 1);
        table.settle();
        EXPECT_EQ(ann.heard.back().kind, ESKER_ACCEPTED);
        EXPECT_EQ(ann.heard.back().request, info_of_client(ann.client).last_request);
        ASSERT_EQ(info_of(table.world).edits_hash, twin.edits_hash());
        EXPECT_EQ(info_of(bob.world).edits_hash, twin.edits_hash());
    }
    const EskerClientInfo info = info_of_client(bob.client);
    EXPECT_EQ(std::tuple(info.role, info.synced, info.revision),
              std::tuple(ESKER_BUILDER, 1, twin.revision()));
    EXPECT_GT(info.bytes_received, info.bytes_sent);
    EskerChanged area{};
    std::size_t count = 0;
    ok(esker_take_changed(bob.world, &area, 1, &count));
    EXPECT_EQ(std::tuple(count, area.what & ESKER_CHANGED_HEIGHTS), std::tuple(1, ESKER_CHANGED_HEIGHTS));
}

TEST(CSync, AJudgeRefusesOrAmends) {
    const auto judge = [](void*, const char* player, std::int32_t, EskerEdit* edit) -> const char* {
        if (edit->kind == ESKER_HOLE) return player;
        edit->metres = 1;
        edit->mode = 99;
        edit->kind = ESKER_HOLE;  // Not its to change.
        return nullptr;
    };
    Table table{{.judge = judge}};
    const Seat& ann = table.join("ann");
    const float before = height_at(ann.world, 4, 6);
    apply_one(ann.world, brush(ESKER_HOLE));
    table.settle();
    EXPECT_EQ(std::tie(ann.heard.back().kind, ann.heard.back().reason), std::tuple(ESKER_REFUSED, "ann"));
    apply_one(ann.world, brush(ESKER_ERODE));
    table.settle();
    EXPECT_THAT(ann.heard.back().reason, HasSubstr("amended the edit wrongly: mode is 99"));
    apply_one(ann.world, brush(ESKER_RAISE));
    table.settle();
    EXPECT_NEAR(height_at(ann.world, 4, 6), before + 1, 0.01);
}

TEST(CSync, TheGameAdmitsAndLimitsHold) {
    const auto admit = [](void*, const char* token, char* name, std::size_t room, std::int32_t* role) {
        if (token == std::string{"long"}) std::memset(name, 'x', room);
        if (token != std::string{"long"}) std::snprintf(name, room, "player %s", token);
        if (token[0] <= '9') *role = token[0] - '0';
        return token == std::string{"thief"} ? "begone" : nullptr;
    };
    Table table{{.brush_radius = 5, .admit = admit}};
    EXPECT_EQ(info_of_client(table.join("0").client).role, ESKER_VIEWER);
    EXPECT_THAT(table.join("7").heard.back().reason, HasSubstr("unknown role 7"));
    EXPECT_FALSE(table.join("long").heard.empty());
    Seat& thief = table.join("thief");
    const HeardEvent last = thief.heard.back();
    EXPECT_EQ(std::tie(last.kind, last.retry, last.refusal, last.reason),
              std::tuple(ESKER_CLOSED, false, "unauthorised", "begone"));
    EXPECT_TRUE(thief.closed);
    EXPECT_EQ(esker_client_world(thief.client, thief.world.out()), ESKER_NOTHING);

    ok(esker_client_set_token(thief.client, "1"));
    table.connect(thief);
    const EskerEdit wide = brush(ESKER_RAISE);
    esker_apply(thief.world, &wide, 1, 0, nullptr);
    apply_one(thief.world, brush(ESKER_RAISE, {}, 4));
    table.settle();
    EXPECT_EQ(info_of(table.world).revision, 1);
}

TEST(CSync, EditsWaitThroughALostConnection) {
    Table table;
    Seat& ann = table.join("ann");
    ok(esker_client_disconnect(ann.client));
    ok(esker_authority_disconnect(table.authority, ann.connection));
    apply_one(ann.world, brush(ESKER_RAISE));
    table.settle();
    EXPECT_EQ(info_of(table.world).edits_hash, 0);
    table.connect(ann);
    EXPECT_EQ(info_of(table.world).revision, 1);
    EXPECT_EQ(info_of(table.world).edits_hash, info_of(ann.world).edits_hash);

    table.authority.reset();
    ann.poll();
    EXPECT_EQ(std::tie(ann.heard.back().retry, ann.heard.back().refusal), std::tuple(true, "stopping"));
}

TEST(CSync, AnAnsweredEditIsInTheSaveAndAnotherPathIsACopy) {
    const TempFolder folder;
    const std::filesystem::path own = folder / "own.esker", copy = folder / "copy.esker";
    OwnedWorld world = c_world();
    ok(esker_world_save(world, own.c_str(), 0));
    Table table{{}, std::move(world)};
    OwnedAuthority second;
    EXPECT_THAT(refusal(esker_authority_create(table.world, nullptr, second.out())), HasSubstr("already"));
    const Seat& ann = table.join("ann");
    apply_one(ann.world, brush(ESKER_RAISE));
    table.settle();
    const std::uint64_t raised = info_of(ann.world).edits_hash;
    EXPECT_EQ(must(check_save(own)).edits_hash, raised);
    ok(esker_world_save(table.world, nullptr, 0));
    ok(esker_world_save(table.world, copy.c_str(), 0));

    table.world.reset();
    apply_one(ann.world, brush(ESKER_HOLE));
    table.settle();
    EXPECT_EQ(must(check_save(own)).edits_hash, info_of(ann.world).edits_hash);
    EXPECT_EQ(must(check_save(copy)).edits_hash, raised);
    const auto follow = [&](double reach, double horizon) {
        const EskerRect area{-reach, -reach, reach, reach};
        ok(esker_client_follow(ann.client, &area, 1, horizon));
        table.settle();
    };
    for (const auto& [reach, horizon] : {std::pair{1e15, 0}, {1, 4000}}) {
        follow(reach, horizon);
        EXPECT_THAT(refusal(esker_world_save(ann.world, copy.c_str(), 1)), HasSubstr("follow everywhere"));
        EXPECT_EQ(must(check_save(copy)).edits_hash, raised);
    }
    follow(1e15, 1);
    ok(esker_world_save(ann.world, copy.c_str(), 1));
    EXPECT_EQ(must(check_save(copy)).edits_hash, info_of(ann.world).edits_hash);
}

TEST(CSync, HandlesEndInAnyOrder) {
    std::array order{0, 1, 2, 3, 4};
    do {
        Table table;
        Seat& ann = table.join("ann");
        OwnedStreamer streamer;
        const EskerStreamOptions options{
            .size = sizeof options, .profile = ESKER_SERVER, .without = ESKER_NO_OBJECTS};
        ok(esker_streamer_create(ann.world, &options, streamer.out()));
        const std::array<std::function<void()>, 5> ends{
            [&] { table.world.reset(); }, [&] { table.authority.reset(); }, [&] { ann.client.reset(); },
            [&] { ann.world.reset(); }, [&] { streamer.reset(); }};
        const EskerEdit edit = brush(ESKER_RAISE);
        for (const int next : order) {
            ends[next]();
            EXPECT_EQ(esker_apply(table.world, &edit, 1, 0, nullptr) == ESKER_OK, table.world != nullptr);
            EXPECT_EQ(esker_apply(ann.world, &edit, 1, 0, nullptr) == ESKER_OK, ann.world && ann.client);
            EXPECT_EQ(esker_authority_update(table.authority) == ESKER_OK, table.authority != nullptr);
            ann.poll();
            if (streamer != nullptr) update(streamer, {});
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(CSync, ADialledClientEditsACppServer) {
    LoopbackServer server{meadow};
    OwnedClient client;
    EXPECT_LT(esker_client_dial(server.address().c_str(), nullptr, nullptr, client.out()), 0);
    EXPECT_THAT(esker_message(), HasSubstr("the token is missing"));
    ok(esker_client_dial(server.address().c_str(), "ann", nullptr, client.out()));
    EXPECT_THAT(refusal(esker_client_disconnect(client)), HasSubstr("dialled"));
    OwnedWorld world;
    ok(esker_client_world(client, world.out()));
    apply_one(world, brush(ESKER_RAISE));
    for (auto event = sized<EskerEvent>(); event.kind != ESKER_ACCEPTED; std::this_thread::yield()) {
        ASSERT_GE(esker_client_poll(client, &event), 0);
        ASSERT_LT(event.kind, ESKER_REFUSED) << event.reason;
    }
    World twin = world_of(meadow);
    must(twin.apply(Raise{{4, 6}, 10, 3}));
    EXPECT_EQ(server.world.value().edits_hash(), twin.edits_hash());
}

}  // namespace
}  // namespace esker::test
