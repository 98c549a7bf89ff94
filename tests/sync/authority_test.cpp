// The authority's guards, commits and updates, as raw messages show them.
#include "sync/desk.hpp"

namespace esker::test::raw {
namespace {

using testing::HasSubstr;

constexpr Rect home{-100, -100, 100, 100};
const Raise dab{{10, 10}, 4, 1};
const Raise other_dab{{40, 40}, 4, 2};

TEST(Authority, EndsFaultyConnectionsAndDisturbsNobodyElse) {
    Desk desk{{.limits = {.message_bytes = 1000, .areas = 1, .connections = 3}}};
    Ear& good = desk.join("ann", {home});
    const auto goodbye_after = [&](const std::vector<ClientMessage>& messages, const Bytes& last = {}) {
        Ear& ear = desk.connect();
        for (const ClientMessage& message : messages) desk.say(ear, message);
        if (!last.empty()) desk.authority.receive(ear.id, last);
        desk.settle();
        EXPECT_TRUE(ear.closed);
        return ear.goodbye;
    };
    const Hello hello{.token = "bob"};
    EXPECT_EQ(goodbye_after({Hello{.version = 2}}), Refusal::version);
    EXPECT_EQ(goodbye_after({Hello{.token = "forged"}, Ready{}, Request{1, {dab}}}), Refusal::unauthorised);
    EXPECT_EQ(goodbye_after({Request{1, {dab}}}), Refusal::malformed);
    EXPECT_EQ(goodbye_after({hello, hello}), Refusal::malformed);
    EXPECT_EQ(goodbye_after({hello, Request{1, {dab}}}), Refusal::malformed);
    EXPECT_EQ(goodbye_after({hello, Ready{good.welcome->probe + 1}}), Refusal::different_ground);
    EXPECT_EQ(goodbye_after({hello, FetchGrid{1, 0}}), Refusal::malformed);
    EXPECT_EQ(goodbye_after({hello, Ready{}}, {0x2A, 0x7F, 1}), Refusal::malformed);
    EXPECT_EQ(goodbye_after({hello, Ready{}}, Bytes(1001)), Refusal::too_large);
    EXPECT_EQ(goodbye_after({hello, Ready{}, Subscribe{1, {home, home}}}), Refusal::too_large);
    EXPECT_EQ(goodbye_after({hello, Ready{}, Subscribe{1, {home}, NAN}}), Refusal::invalid);

    Ear& silent = desk.connect();
    Ear& brief = desk.join("brief");
    EXPECT_EQ(goodbye_after({hello}), Refusal::busy);
    desk.now += 11;
    desk.settle();
    EXPECT_EQ(silent.goodbye, Refusal::unauthorised);
    EXPECT_FALSE(brief.closed);
    desk.now += 50;
    desk.settle();
    EXPECT_EQ(brief.goodbye, Refusal::unauthorised);

    EXPECT_EQ(desk.world.revision(), 0);
    EXPECT_EQ(good.updates.size(), 1);
    EXPECT_EQ(desk.edit(good, dab), Refusal::none);
    EXPECT_EQ(desk.authority.stats().connections, 1);
}

TEST(Authority, RefusesEditsBeyondItsLimits) {
    Desk desk{
        {.protected_areas = {{100, 100, 120, 120}}, .limits = {.brush_radius = 16, .edits_per_second = 10}}};
    Ear& ann = desk.join("ann");
    EXPECT_EQ(desk.edit(desk.join("viewer"), dab), Refusal::forbidden);
    for (const Edit& edit :
         std::vector<Edit>{Raise{{NAN, 0}, 4, 1}, Raise{{0, 0}, 4, NAN}, Rebake{{0, 0, NAN, 1}},
                           LayRoad{{{0, 0}, {INFINITY, 0}}}, Paint{{0, 0}, 4, 99}})
        EXPECT_EQ(desk.edit(ann, edit), Refusal::invalid);
    for (const Edit& edit : std::vector<Edit>{Raise{{0, 0}, 16.1, 1}, Hole{{0, 0}, 1, BrushBox{{30, 30}, 45}},
                                              Stamp{{0, 0}, {40, 4}, 1, 1, {9}}, LayRoad{{{0, 0}, {30, 0}}},
                                              Rebake{{0, 0, 40, 1}}, Splat{{0, 0, 1, 40}, 1, {0}, {255}},
                                              RemoveObjects{{0, 0}, 1e6, 1}})
        EXPECT_EQ(desk.edit(ann, edit), Refusal::too_large);
    EXPECT_EQ(desk.ask(ann, {.edits = std::vector<Edit>(21, dab)}).refusal, Refusal::too_large);
    EXPECT_EQ(desk.ask(ann, {.edits = {dab}, .undo = true}).refusal, Refusal::malformed);
    const Raise on_the_rim{{97, 110}, 5, 1};
    EXPECT_EQ(desk.ask(ann, {.edits = {dab, on_the_rim}}).refusal, Refusal::forbidden);
    EXPECT_EQ(desk.edit(ann, AddObject{"hut", {110, 50, 110}}), Refusal::forbidden);
    EXPECT_EQ(desk.world.revision(), 0);
    EXPECT_EQ(desk.edit(desk.join("admin"), on_the_rim), Refusal::none);

    // The rate is the user's, whatever the connection.
    desk.now += 100;
    Ear& again = desk.connect();
    desk.say(again, Hello{.token = "ann", .session = 8});
    desk.say(again, Ready{});
    EXPECT_EQ(desk.ask(ann, {.edits = std::vector<Edit>(20, dab)}).refusal, Refusal::none);
    EXPECT_EQ(desk.ask(again, {.edits = std::vector<Edit>(15, dab)}).refusal, Refusal::too_fast);
    desk.now += 2;
    EXPECT_EQ(desk.ask(again, {.edits = std::vector<Edit>(15, dab)}).refusal, Refusal::none);
}

TEST(Authority, SurvivesHooksThatThrowOrEdit) {
    std::optional<Desk> desk;
    std::string from_hook;
    AuthorityOptions options;
    options.judge = [](const Player& player, Edit& edit) -> Status {
        if (player.name == "bob") throw std::runtime_error{"no shovel table"};
        if (player.name == "cy") return Error{Error::Kind::bad_input, "no shovel \xFF"};
        std::get<Raise>(edit).metres = 2;
        return {};
    };
    options.applied = [&](const Player&, std::span<const Edit>, const EditReport&) {
        from_hook = error_of(desk->world.apply(dab));
        desk->authority.issue(other_dab);
        throw 1;
    };
    desk.emplace(options);
    const Subscription listening = desk->world.listen([](const EditedArea&, std::uint64_t) { throw 2; });
    EXPECT_EQ(desk->edit(desk->join("bob"), dab), Refusal::forbidden);
    EXPECT_THAT(desk->ask(desk->join("cy"), {.edits = {dab}}).reason, HasSubstr("no shovel"));
    Ear& ann = desk->join("ann", {home});
    EXPECT_EQ(desk->edit(ann, dab), Refusal::none);
    EXPECT_THAT(from_hook, HasSubstr("issue"));
    EXPECT_EQ(desk->world.edits_hash(), hash_after({Raise{dab.centre, dab.radius, 2}, other_dab}));
    EXPECT_EQ(ann.applied.at(1).author, "server");
}

TEST(Authority, CarriesOutARequestOnceWhateverBecameOfItsCommit) {
    for (const Vault::Fault fault : {Vault::Fault::before, Vault::Fault::after, Vault::Fault::unreachable}) {
        Vault vault;
        int heard = 0;
        Desk desk{{.applied = [&](const Player&, std::span<const Edit>, const EditReport&) { ++heard; }},
                  &vault};
        Ear& ann = desk.join("ann", {home});
        vault.fault = fault;
        desk.post(ann, {.edits = {dab}});
        desk.authority.issue(other_dab);
        EXPECT_FALSE(desk.authority.update());
        EXPECT_EQ(desk.world.revision(), 0);
        EXPECT_EQ(ann.updates.size(), 1);
        vault.fault = Vault::Fault::none;
        desk.settle();
        ASSERT_EQ(ann.answers.size(), 1);
        EXPECT_EQ(ann.answers[0].refusal, Refusal::none);
        EXPECT_EQ(heard, 1);
        EXPECT_EQ(vault.snapshot.hash(), hash_after({dab, other_dab}));
        EXPECT_EQ(desk.world.edits_hash(), vault.snapshot.hash());
        EXPECT_EQ(desk.ask(ann, {.undo = true}).refusal, Refusal::none);

        vault.fault = fault;
        EXPECT_EQ(desk.world.apply(dab).ok(), fault != Vault::Fault::unreachable);
        EXPECT_EQ(vault.snapshot.hash(), fault == Vault::Fault::unreachable ? hash_after({other_dab})
                                                                            : hash_after({dab, other_dab}));
        EXPECT_EQ(desk.authority.stats().waiting, 0);
        EXPECT_TRUE(vault.log.empty());
    }
}

TEST(Authority, SharesAStoreWithAnother) {
    Vault vault;
    Desk first{{}, &vault, true};
    Desk second{{}, &vault, true};
    Ear& ann = first.join("ann", {home});
    Ear& bob = second.join("bob", {home});
    EXPECT_EQ(first.edit(ann, dab), Refusal::none);
    const Answer refused = first.ask(ann, {.edits = {Raise{{0, 0}, 500, 1}}});
    EXPECT_EQ(second.edit(bob, dab), Refusal::none);
    ASSERT_EQ(bob.applied.size(), 2);
    EXPECT_EQ(bob.applied[0].author, "ann");
    EXPECT_TRUE(bob.pages.empty());

    // Her repeats get the same answers from the other, even where they now ask for something else.
    Ear& moved = second.join("ann");
    EXPECT_EQ(second.edit(moved, dab), Refusal::none);
    EXPECT_EQ(second.ask(moved, {.edits = {dab}}).reason, refused.reason);
    EXPECT_EQ(second.ask(moved, {9, {other_dab}}).refusal, Refusal::none);
    EXPECT_EQ(second.ask(moved, {5, {other_dab}}).refusal, Refusal::malformed);
    EXPECT_EQ(vault.snapshot.hash(), hash_after({dab, dab, other_dab}));

    vault.log.erase(vault.log.begin(), vault.log.end() - 1);
    first.settle();
    EXPECT_EQ(ann.pages.size(), 1);
    EXPECT_EQ(first.world.edits_hash(), vault.snapshot.hash());
    EXPECT_THAT(first.ask(ann, {.number = 10, .undo = true}).reason, HasSubstr("history is gone"));

    second.settle();
    const int rounds = vault.rounds;
    second.settle();
    EXPECT_EQ(vault.rounds, rounds);
    vault.migrated = true;
    second.settle();
    EXPECT_TRUE(second.authority.outdated());
    EXPECT_EQ(bob.goodbye, Refusal::migrated);
    EXPECT_EQ(second.join("cy").goodbye, Refusal::migrated);
    EXPECT_THAT(error_of(second.world.apply(dab)), HasSubstr("another recipe"));
}

TEST(Authority, SendsEditsPagesSummariesOrNothingByDistance) {
    Desk desk;
    Ear& near = desk.join("near", {home}, 1000);
    Ear& beside = desk.join("beside", {{70, 0, 100, 30}});
    Ear& far = desk.join("far", {{600, 0, 610, 10}}, 1000);
    Ear& away = desk.join("away", {{9000, 0, 9100, 100}});
    const std::size_t before = near.bytes;
    desk.edit(near, dab);
    EXPECT_LT(near.bytes - before, 100);
    const int summaries = far.pages.size();
    EXPECT_GT(summaries, 0);
    desk.edit(near, Raise{{64, 10}, 4, 1});
    EXPECT_EQ(far.pages.size(), summaries);
    desk.now += 1.1;
    desk.settle();
    EXPECT_GT(far.pages.size(), summaries);
    EXPECT_EQ(far.pages_above_level_0(), far.pages.size());
    EXPECT_EQ(near.applied.size(), 2);
    EXPECT_TRUE(near.pages.empty());
    EXPECT_TRUE(beside.applied.empty());
    EXPECT_EQ(beside.pages.at(0).key, (PageKey{0, 1, 0}));
    desk.now += 11;
    desk.settle();
    EXPECT_EQ(near.updates.back().audit, desk.world.edits_hash());
    EXPECT_EQ(away.updates.size(), 1);

    // What a client holds is not sent again, and what it holds in vain is emptied.
    const PageState& held = beside.pages[0];
    desk.say(away, Subscribe{2, {home}, 0, {{held.key, held.hash, held.revision}, {{0, -1, -1}, 5, 1}}});
    desk.settle();
    ASSERT_EQ(away.pages.size(), 2);
    EXPECT_EQ(away.pages[0].hash, 0);
    EXPECT_EQ(away.pages[1].key, (PageKey{0, 0, 0}));
    EXPECT_EQ(away.updates.back().synced, 2);
    desk.say(away, Repair{{held.key}});
    desk.settle();
    EXPECT_EQ(away.pages.at(2).contents, held.contents);
}

TEST(Authority, FeedsALargeSubscriptionAsTheLinkAllows) {
    Desk desk{{.limits = {.pages = 20, .backlog_bytes = 8000}}};
    must(desk.world.apply(Raise{{0, 0}, 90, 5}));
    Ear& slow = desk.join("slow");
    slow.backlog = 4000;
    desk.say(slow, Subscribe{1, {Client::everywhere}});
    desk.settle();
    ASSERT_EQ(slow.updates.size(), 1);
    EXPECT_TRUE(slow.updates[0].more);
    slow.backlog = 0;
    desk.settle();
    EXPECT_FALSE(slow.updates.back().more);
    EXPECT_EQ(slow.updates.back().synced, 1);
    std::uint64_t sum = 0;
    for (const PageState& page : slow.pages) sum += page.hash;
    EXPECT_EQ(sum, desk.world.edits_hash());

    slow.backlog = 8001;
    must(desk.world.apply(Raise{{1000, 0}, 120, 5}));
    EXPECT_EQ(slow.goodbye, Refusal::too_slow);
    EXPECT_EQ(desk.join("greedy", {Client::everywhere}).goodbye, Refusal::too_large);
}

TEST(Authority, LetsOthersEditWhileGroundIsGenerated) {
    std::vector<std::function<void()>> jobs;
    int wakes = 0;
    Desk desk{{.wake = [&] { ++wakes; }}, nullptr, false, {.jobs = {1, [&](const std::function<void()>& job) {
                                                                        jobs.push_back(job);
                                                                    }}}};
    const Pin hot = must(desk.world.pin({-256, -256, 512, 512}));
    Ear& pioneer = desk.join("pioneer");
    Ear& ann = desk.join("ann");
    desk.post(pioneer, {.edits = {Raise{{50'000, 0}, 4, 1}}});
    desk.post(pioneer, {.edits = {other_dab}});
    desk.say(pioneer, Subscribe{1, {home}});
    EXPECT_EQ(desk.edit(ann, dab), Refusal::none);
    EXPECT_TRUE(pioneer.updates.empty());
    ASSERT_EQ(jobs.size(), 1);
    wakes = 0;
    jobs[0]();
    EXPECT_EQ(wakes, 1);
    desk.settle();
    EXPECT_EQ(pioneer.answers.size(), 2);
    EXPECT_EQ(pioneer.updates.back().synced, 1);
}

TEST(Authority, HandsItsWorldBackWhenItEnds) {
    Desk desk;
    EXPECT_THAT(error_of(Authority::create(desk.world)), HasSubstr("already"));
    Ear& ann = desk.join("ann");
    desk.world.begin_stroke();
    must(desk.world.apply(dab));
    { const Authority ending = std::move(desk.authority); }
    EXPECT_EQ(ann.goodbye, Refusal::stopping);
    must(desk.world.apply(other_dab));
    EXPECT_TRUE(must(desk.world.undo()));
    EXPECT_EQ(desk.world.edits_hash(), hash_after({dab}));
    EXPECT_THAT(error_of(Authority::create(desk.world, {.limits = {.brush_radius = NAN}})),
                HasSubstr("above 0"));
}

}  // namespace
}  // namespace esker::test::raw
