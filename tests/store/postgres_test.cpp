// What only a database does: many worlds, many writers, and restarts.
#include "store/keepers.hpp"

namespace esker::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Not;

class Databases : public SaveTest {
protected:
    void SetUp() override { use_postgres(); }

    static void at_once(int count, const std::function<void(int)>& work) {
        std::vector<std::future<void>> all(count);
        for (int i = 0; i < count; ++i) all[i] = std::async(std::launch::async, work, i);
        for (std::future<void>& one : all) one.get();
    }
};

TEST(DatabaseUrls, NoMessageHoldsThePassword) {
    const TempFolder nobody;
    const std::string host = "?host=" + nobody.path().string();
    for (const std::string& url :
         {"postgresql://me:s3cret@/game" + host, "postgresql://me:s3cret%zz@/game" + host,
          "postgresql://me:s3cret/x@/game" + host, "postgresql://me:1/s3cret@/game" + host,
          "postgresql://me:s3cret@[/game" + host, "postgress://me:s3cret@/game" + host,
          "password=a s3cret host=" + nobody.path().string()}) {
        EXPECT_THAT(error_of(Save::open(DatabaseWorld{url, "world"})),
                    AllOf(Not(HasSubstr("s3cret")), Not("(no error)")));
        EXPECT_THAT(error_of(database_worlds(url)), Not(HasSubstr("s3cret")));
    }
}

TEST_F(Databases, WorldsShareTablesAndGrids) {
    EXPECT_THAT(must(database_worlds(stored.url)), IsEmpty());
    EXPECT_THAT(error_of(open()), HasSubstr("no such world"));
    EXPECT_EQ(database->sql("SELECT to_regclass('world_config')"), "");

    const std::vector<std::string> names{"'; DROP TABLE world_config; --", "\\x41", "b", "île"};
    at_once(4, [&](int i) {
        World world = must(World::create(ramp()));
        must(world.apply(bump(0, i + 1)));
        must(Save::create({stored.url, names[i]}, world));
    });
    EXPECT_EQ(must(database_worlds(stored.url)), names);
    for (int i = 0; i < 4; ++i)
        EXPECT_EQ(bump_height(must(Save::open({stored.url, names[i]})).world(), 0), 33 + i);
    EXPECT_THAT(error_of(open()), HasSubstr("île"));
    EXPECT_THAT(error_of(Save::open({stored.url, "\xff"})), HasSubstr("UTF-8"));
    EXPECT_EQ(database->sql("SELECT count(*) FROM grid_blocks"), "1");
    EXPECT_EQ(database->sql(
                  "SELECT bounds_x, bounds_columns, chunk_size, revision FROM world_config WHERE name = 'b'"),
              "-64|129|128|1");

    database->sql("DELETE FROM world_config");
    create();
    EXPECT_EQ(
        database->sql("SELECT (SELECT count(*) FROM grid_blocks), bounds_x, chunk_size FROM world_config"),
        "0||16");
    database->sql("INSERT INTO esker_migrations VALUES (99)");
    EXPECT_THAT(error_of(open()), HasSubstr("version 99"));
    EXPECT_THAT(error_of(create_from(world_of(hills), {.replace = true})), HasSubstr("version 99"));
}

TEST_F(Databases, OneThatCannotHoldEveryNameGetsNoWorld) {
    database->sql("UPDATE pg_database SET encoding = pg_char_to_encoding('LATIN1')");
    EXPECT_THAT(error_of(create_from(world_of(hills))), AllOf(HasSubstr("LATIN1"), HasSubstr("UTF8")));
    EXPECT_EQ(database->sql("SELECT to_regclass('world_config')"), "");

    database->sql("UPDATE pg_database SET encoding = pg_char_to_encoding('SQL_ASCII')");
    Save save = create();
    must(save.world().apply(bump(0), {.author = "李"}));
    must(save.save());
    EXPECT_THAT(report().problems, IsEmpty());
}

TEST_F(Databases, KeepersTakeTurnsAndHearOfEachOther) {
    Steward first{create(3)};
    Steward second{must(open())};
    Save plain = must(open());
    must(plain.world().apply(bump(7)));
    const Save frozen = reader();
    const std::optional<float> old = bump_height(first.world, 1);

    must(first.edit(Hole{{300, 300}, 2}));
    ASSERT_TRUE(second.awaits_news());
    EXPECT_EQ(second.catch_up().log.at(0).contents, Bytes{4});
    must(first.edit(Fill{{300, 300}, 9}));
    {
        // A round that only reads keeps nobody out, and still finds every page as of its news.
        const std::unique_ptr<Round> round = must(second.begin(false));
        ASSERT_FALSE(round->news().pages.empty());
        for (const PagePointer& page : round->news().pages) EXPECT_TRUE(page->key.level > 0 || page->empty());
        must(first.edit(bump(1)));
        EXPECT_EQ(bump_height(second.world, 1), old);
    }
    EXPECT_EQ(bump_height(frozen.world(), 1), old);

    // Across four pages. A lost or repeated one would show in the height.
    const float before = first.world.height(0, 0).value();
    at_once(2, [&](int i) {
        for (int count = 0; count < 20; ++count) must((i == 0 ? first : second).edit(Raise{{0, 0}, 5, 1}));
    });
    EXPECT_THAT(error_of(plain.save()), HasSubstr("another writer"));
    first.catch_up();
    EXPECT_EQ(second.catch_up().revision, 46U);
    EXPECT_NEAR(first.world.height(0, 0).value(), before + 40, 0.001);
    EXPECT_EQ(first.world.edits_hash(), second.world.edits_hash());
    EXPECT_EQ(report().edits_hash, first.world.edits_hash());

    // The other way round, a plain save is news.
    plain = must(open());
    must(plain.world().apply(bump(7)));
    must(plain.save());
    ASSERT_TRUE(first.awaits_news());
    EXPECT_THAT(first.catch_up().log, IsEmpty());
    EXPECT_EQ(first.world.edits_hash(), plain.world().edits_hash());
    EXPECT_THAT(problems(), IsEmpty());

    must(migrate_save(stored, must(Recipe::parse(hills)).with_seed(5)));
    ASSERT_TRUE(first.awaits_news());
    EXPECT_TRUE(first.catch_up().migrated);
    EXPECT_THAT(error_of(second.edit(bump(0))), HasSubstr("migrated"));
    Steward third{must(open())};
    EXPECT_EQ(third.world.info().seed, 5);
    EXPECT_THAT(third.receipts({"one"}), ElementsAre(Bytes{46}));
    EXPECT_NEAR(third.world.height(0, 0).value(), world_of(hills + "seed = 5").height(0, 0).value() + 40,
                0.001);
}

TEST_F(Databases, ACrashLosesNoCommit) {
    database->sql("ALTER DATABASE postgres SET synchronous_commit = off");
    Steward first{create()};
    Steward second{must(open())};
    database->sql(
        "CREATE FUNCTION insist() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN ASSERT current_setting('synchronous_commit') = 'on'; RETURN NEW; END $$; "
        "CREATE TRIGGER insist BEFORE UPDATE ON world_config FOR EACH ROW EXECUTE FUNCTION insist()");
    must(first.edit(bump(0)));
    {
        const std::unique_ptr<Round> round = must(first.begin(true));
        database->kill();
        EXPECT_FALSE(first.commit(*round, bump(1), "lost"));
    }
    EXPECT_THAT(error_of(first.begin(true)), HasSubstr("cannot connect"));
    database->start();
    EXPECT_THAT(first.receipts({"one", "lost"}), ElementsAre(Bytes{1}, Bytes{}));
    EXPECT_EQ(second.catch_up().revision, 1U);
    must(first.edit(bump(2)));
    while (second.world.revision() < 2) {
        ASSERT_TRUE(second.awaits_news());
        second.catch_up();
    }
    EXPECT_EQ(second.world.edits_hash(), first.world.edits_hash());
    EXPECT_THAT(problems(), IsEmpty());

    // As when a backup is restored.
    must(create_from(world_of(hills), {.replace = true}));
    database->sql("SET synchronous_commit = on; UPDATE world_config SET generation = 1");
    EXPECT_TRUE(first.catch_up().migrated);
}

TEST_F(Databases, AStuckWriterHoldsNobodyUpForLong) {
    Steward patient{create()};
    stored.patience = std::chrono::milliseconds{500};
    Steward hasty{must(open())};
    {
        const std::unique_ptr<Round> round = must(patient.begin(true));
        EXPECT_THAT(error_of(hasty.edit(bump(0))), HasSubstr("locked for too long"));
    }
    const std::unique_ptr<Round> stuck = must(hasty.begin(true));
    must(patient.edit(bump(1)));
    EXPECT_FALSE(hasty.commit(*stuck, bump(2)));
    EXPECT_EQ(report().edits_hash, patient.world.edits_hash());

    // A commit that goes through after its writer has given up.
    database->sql(
        "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(2.5); RETURN "
        "NEW; END $$; "
        "CREATE CONSTRAINT TRIGGER stall AFTER UPDATE ON world_config INITIALLY DEFERRED FOR EACH ROW "
        "EXECUTE FUNCTION stall()");
    EXPECT_THAT(error_of(hasty.edit(bump(3), "late")), HasSubstr("has not answered"));
    EXPECT_THAT(patient.receipts({"late"}), ElementsAre(Bytes{2}));
    EXPECT_TRUE(hasty.keeper->has_news());
    EXPECT_EQ(hasty.catch_up().revision, 2U);
    EXPECT_EQ(hasty.world.edits_hash(), patient.world.edits_hash());
}

}  // namespace
}  // namespace esker::test
