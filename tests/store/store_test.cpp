// What every kind of store has to do.
#include "base/errors.hpp"
#include "store/postgres/postgres_store.hpp"
#include "store/saves.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace esker::test {
namespace {

TEST_P(AnyStore, AWriteIsUnseenUntilItIsWhole) {
    const PageRow row{{{20, -1, 2}, UINT64_MAX, 7}, 8, std::string{"a\0'\xff", 4}, -9, 10, {0, 1, 255}};
    const auto open_store = [&] {
        return database ? open_postgres_store(stored, true) : open_sqlite_store(path, true);
    };
    const std::shared_ptr<Store> store =
        must(database ? create_postgres_store(stored, false) : create_sqlite_store(path, false));
    EXPECT_FALSE(open_store());
    must(store->write([&](Transaction& changes) {
        EXPECT_FALSE(must(changes.state()));
        must(changes.put_state({.revision = 7}));
        return changes.put_page(row);
    }));
    const Status failed = store->write([&](Transaction& changes) -> Status {
        must(changes.erase_page(row.summary.key, 8));
        must(changes.put_state({.revision = 8}));
        EXPECT_TRUE(must(store->page(row.summary.key)));
        return bad_input("given up");
    });
    EXPECT_EQ(error_of(failed), "given up");

    const std::shared_ptr<Store> other = must(open_store());
    const Listing listing = must(other->listing());
    EXPECT_EQ(listing.state.revision, 7U);
    ASSERT_EQ(listing.pages.size(), 1U);
    EXPECT_EQ(listing.pages[0].hash, UINT64_MAX);
    const PageRow back = must(other->page(listing.pages[0].key)).value();
    EXPECT_TRUE(back.author == row.author && back.time == row.time && back.contents == row.contents);
    EXPECT_FALSE(must(other->page({20, 2, -1})));
    EXPECT_FALSE(other->write([](Transaction&) { return Status{}; }));
}

TEST_P(AnyStore, NoWriterUndoesAnothersSave) {
    World world = must(World::create(ramp()));
    std::optional<Save> first = must(create_from(world));
    EXPECT_THAT(error_of(create_from(world)), HasSubstr("exists already"));
    Result<Save> second = open();
    must(world.apply(bump(0)));
    must(first->save());
    if (database) {
        must(second->world().apply(bump(0, 5)));  // The same revision.
        EXPECT_THAT(error_of(second->save()), HasSubstr("another writer"));
    } else {
        EXPECT_THAT(error_of(second), HasSubstr("another writer"));
    }
    first.reset();
    EXPECT_EQ(bump_height(must(open()).world(), 0), 33);
    EXPECT_THAT(problems(), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Kinds, AnyStore, testing::Values("SQLite", "PostgreSQL"),
                         [](const auto& kind) { return kind.param; });

}  // namespace
}  // namespace esker::test
