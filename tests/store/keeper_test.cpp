// What every keeper has to do.
#include "store/keepers.hpp"

namespace esker::test {
namespace {

using testing::ElementsAre;

TEST_P(AnyStore, AKeeperCommitsPagesWithReceiptsAndACopyHasBoth) {
    Save save = create(1);
    must(save.world().apply(bump(1)));  // Not saved yet.
    std::optional<Steward> steward{std::move(save)};
    EXPECT_EQ(steward->keeper->shared(), database.has_value());
    EXPECT_TRUE(steward->keeper->keeps(steward->world));
    EXPECT_FALSE(steward->keeper->keeps(must(World::create(steward->world.recipe()))));
    EXPECT_THAT(steward->receipts({"ada"}), ElementsAre(Bytes{}));
    must(steward->edit(bump(2), "ada"));
    EXPECT_FALSE(steward->keeper->has_news());
    must(steward->edit(bump(2), "'bo\\"));
    {
        const std::unique_ptr<Round> round = must(steward->begin(true));
        EXPECT_EQ(round->news().revision, 4U);
        EXPECT_THAT(round->news().pages, IsEmpty());
        EXPECT_THAT(error_of(steward->begin(false)), HasSubstr("open already"));
        const Receipt refusals[] = {{"cy", {7}}, {"cy", {8}}};
        must(round->commit(steward->snapshot(), {}, refusals));
    }
    EXPECT_THAT(error_of(steward->commit(*must(steward->begin(false)), bump(9))), HasSubstr("may not write"));
    EXPECT_THAT(error_of(Steward{reader()}.edit(bump(9))), HasSubstr("read-only"));
    const std::uint64_t hash = steward->world.edits_hash();
    steward.reset();

    // To a file, and back over the first.
    const Save origin = reader();
    const Save copy = must(Save::create(folder / "copy.esker", origin.world(), {.origin = &origin}));
    must(create_from(copy.world(), {.replace = true, .origin = &copy}));
    steward.emplace(must(open()));
    EXPECT_EQ(steward->world.revision(), 4U);
    EXPECT_EQ(steward->world.edits_hash(), hash);
    EXPECT_THAT(steward->receipts({"cy", "nobody", "'bo\\", "ada", "cy"}),
                ElementsAre(Bytes{8}, Bytes{}, Bytes{4}, Bytes{3}, Bytes{8}));
    EXPECT_EQ(
        either_sql("SELECT revision || author FROM pages WHERE level = 0 AND x = 2",
                   "SELECT revision || modified_by FROM chunk_modifications WHERE level = 0 AND page_x = 2"),
        "4'bo\\");

    either_sql("UPDATE receipts SET time = time - 8 * 86400 WHERE session = 'ada'",
               "UPDATE session_receipts SET modified_at = now() - interval '8 days' WHERE session = 'ada'");
    must(steward->edit(bump(3)));
    EXPECT_THAT(steward->receipts({"ada", "cy"}), ElementsAre(Bytes{}, Bytes{8}));
    EXPECT_THAT(problems(), IsEmpty());
}

using FileKeepers = SaveTest;

TEST_F(FileKeepers, AFailedCommitIsWholeOrAbsentAndTheNextRoundSaysWhich) {
    FaultyDisk disk;
    Steward steward{create()};
    int went_through = 0;
    for (int fails_at = 0;; ++fails_at) {
        int changes = 0;
        disk.before_change = [&] { return changes++ == fails_at ? SQLITE_IOERR : 0; };
        const std::uint64_t before = steward.world.revision();
        const Status status = steward.edit(bump(0), std::to_string(fails_at));
        disk.before_change = {};
        if (status) break;
        EXPECT_TRUE(steward.keeper->has_news());
        const bool kept = steward.catch_up().revision > before;
        went_through += kept ? 1 : 0;
        EXPECT_FALSE(steward.keeper->has_news());
        EXPECT_EQ(steward.receipts({std::to_string(fails_at)})[0].empty(), !kept);
        ASSERT_EQ(reader().world().edits_hash(), steward.world.edits_hash()) << fails_at;
    }
    EXPECT_GT(went_through, 0);
    EXPECT_THAT(problems(), IsEmpty());
}

}  // namespace
}  // namespace esker::test
