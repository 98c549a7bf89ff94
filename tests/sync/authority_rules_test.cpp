// What a game's rules can rely on, and mistakes in setting an authority up.
#include "sync/desk.hpp"

namespace esker::test::raw {
namespace {

TEST(AuthorityRules, APlayerCannotSpendTheLastBombTwice) {
    for (const Vault::Fault fault : {Vault::Fault::none, Vault::Fault::after}) {
        std::map<std::string, int> bombs{{"ann", 1}, {"bob", 2}};
        const auto has_one = [&](const Player& player, Edit&) {
            return bombs[player.name] > 0 ? Status{} : Error{.message = "no bomb is left"};
        };
        const auto spend = [&](const Player& player, std::span<const Edit>, const EditReport&) {
            --bombs[player.name];
        };
        Vault vault;
        Desk desk{{.judge = has_one, .applied = spend}, &vault};
        const std::array ears{&desk.join("ann"), &desk.join("bob")};
        for (Ear* ear : ears) {
            for (int i = 0; i < 5; ++i) desk.post(*ear, {.edits = {Lower{{0, 0}, 4, 1}}});
        }
        vault.fault = fault;
        EXPECT_EQ(bool{desk.authority.update()}, fault == Vault::Fault::none);
        desk.settle();
        EXPECT_THAT(bombs, testing::Each(testing::Pair(testing::_, 0)));
        EXPECT_EQ(desk.world.revision(), 3);
        for (const Ear* ear : ears) EXPECT_EQ(ear->answers.size(), 5);
    }
}

TEST(AuthorityRules, RefusesALaterVersionsEditAndKeepsTheConnection) {
    Desk desk;
    Ear& ann = desk.join("ann");
    const Erode later{{0, 0}, 4, 1, static_cast<Erode::Kind>(99)};
    const Answer answer = desk.ask(ann, {.edits = {Lower{{0, 0}, 4, 1}, later}});
    EXPECT_EQ(answer.refusal, Refusal::version);
    EXPECT_THAT(answer.reason, testing::HasSubstr("newer Esker"));
    EXPECT_EQ(desk.world.revision(), 0);
    EXPECT_EQ(desk.edit(ann, Lower{{0, 0}, 4, 1}), Refusal::none);
}

TEST(AuthorityRules, WithoutUndoBytesNobodyCanUndo) {
    Desk desk{{}, nullptr, false, {.undo_bytes = 0}};
    Ear& ann = desk.join("ann");
    EXPECT_EQ(desk.edit(ann, Lower{{0, 0}, 4, 1}), Refusal::none);
    EXPECT_EQ(desk.ask(ann, {.undo = true}).refusal, Refusal::cannot_undo);
}

TEST(AuthorityRules, SaysSoIfItEndsWithIssuedEdits) {
    std::string logged;
    const Host host{.log = [&](LogLevel, std::string_view text) { logged += text; }};
    Desk{{}, nullptr, false, host}.authority.issue(Lower{{0, 0}, 4, 1});
    EXPECT_THAT(logged, testing::HasSubstr("1 of the issued edits"));
}

TEST(AuthorityRules, RefusesTheKeeperOfAnotherWorld) {
    Vault vault;
    const auto keeper = std::make_shared<VaultKeeper>(vault, world_of(rolling), false);
    EXPECT_THAT(error_of(Authority::create(world_of(rolling), {.keeper = keeper})),
                testing::HasSubstr("another world"));
}

}  // namespace
}  // namespace esker::test::raw
