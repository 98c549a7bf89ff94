// What every kind of store has to do.
#include "base/errors.hpp"
#include "store/saved_world.hpp"
#include "store/saves.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace esker::test {
namespace {

/// Makes and opens stores at a place that is the test's own.
struct StoreKind {
    const char* name;
    Result<std::shared_ptr<Store>> (*create)(const fs::path& place, bool replace);
    Result<std::shared_ptr<Store>> (*open)(const fs::path& place, bool read_only);

    friend std::ostream& operator<<(std::ostream& out, const StoreKind& kind) { return out << kind.name; }
};

class AnyStore : public SaveTest, public testing::WithParamInterface<StoreKind> {};

TEST_P(AnyStore, AWriteIsUnseenUntilItIsWhole) {
    const PageRow row{{{20, -1, 2}, UINT64_MAX, 7}, 8, std::string{"a\0'\xff", 4}, -9, 10, {0, 1, 255}};
    const std::shared_ptr<Store> store = must(GetParam().create(path, false));
    EXPECT_FALSE(GetParam().open(path, true));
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

    const std::shared_ptr<Store> other = must(GetParam().open(path, true));
    const Listing listing = must(other->listing());
    EXPECT_EQ(listing.state.revision, 7U);
    ASSERT_EQ(listing.pages.size(), 1U);
    EXPECT_EQ(listing.pages[0].hash, UINT64_MAX);
    const PageRow back = must(other->page(listing.pages[0].key)).value();
    EXPECT_TRUE(back.author == row.author && back.time == row.time && back.contents == row.contents);
    EXPECT_FALSE(must(other->page({20, 2, -1})));
    EXPECT_FALSE(other->write([](Transaction&) { return Status{}; }));
}

TEST_P(AnyStore, KeepsAWorldForOneWriterAtATime) {
    World world = must(World::create(ramp()));
    std::unique_ptr<SavedWorld> saved = must(SavedWorld::create(must(GetParam().create(path, false)), world));
    must(world.apply(bump(0)));
    must(saved->save());
    EXPECT_THAT(error_of(GetParam().open(path, false)), HasSubstr("another writer"));
    saved.reset();

    const std::shared_ptr<Store> store = must(GetParam().open(path, false));
    EXPECT_EQ(bump_height(must(SavedWorld::open(store, {}))->world(), 0), 33);
    EXPECT_THAT(must(check_store(*store, {})).problems, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Kinds, AnyStore,
                         testing::Values(StoreKind{"SQLite", create_sqlite_store, open_sqlite_store}));

}  // namespace
}  // namespace esker::test
