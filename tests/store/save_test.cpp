#include <numeric>
#include <random>

#include "esker/codec.hpp"
#include "store/saves.hpp"

namespace esker::test {
namespace {

using Saves = SaveTest;

constexpr Area around_origin{-40, -40, 81, 81};

TEST_P(AnyStore, AWorldComesBackWithItsSeedAndItsAuthors) {
    World world = must(World::create(must(Recipe::parse(hills)).with_seed(INT64_MIN)));
    must(world.apply(Raise{{0, 0}, 9, 3}, {.author = "Bo'); DROP TABLE pages; --"}));
    must(create_from(world));
    EXPECT_EQ(files(), database ? 0 : 1);

    const World opened = must(open()).world();
    EXPECT_EQ(opened.info().seed, INT64_MIN);
    EXPECT_EQ(opened.revision(), 1U);
    EXPECT_EQ(must(opened.hash(around_origin)), must(world.hash(around_origin)));
    EXPECT_EQ(
        either_sql(
            "SELECT DISTINCT author FROM pages WHERE time > 1e9",
            "SELECT DISTINCT modified_by FROM chunk_modifications WHERE age(now(), modified_at) < '1 hour'"),
        "Bo'); DROP TABLE pages; --");
    const SaveReport found = report();
    EXPECT_THAT(found.problems, IsEmpty());
    EXPECT_EQ(found.pages, 4U);
    EXPECT_EQ(found.edits_hash, world.edits_hash());
    const Progress refuse = [](double) { return false; };
    EXPECT_THAT(error_of(database ? check_save(stored, refuse) : check_save(path, refuse)),
                HasSubstr("cancelled"));
}

TEST_F(Saves, UndoKeepsTheEarlierAuthorAndANewerFormatIsNotReplaced) {
    World world = world_of(hills);
    must(world.apply(Raise{{9, 9}, 4, 3}, {.author = "Ada"}));
    must(world.apply(Raise{{9, 9}, 4, 3}, {.author = "Bo"}));
    must(world.undo());
    must(Save::create(path, world));
    EXPECT_EQ(sql(path, "SELECT DISTINCT author FROM pages"), "Ada");
    sql(path, "PRAGMA user_version = 9");
    EXPECT_THAT(error_of(Save::create(path, world, {.replace = true})), HasSubstr("format 9"));
}

TEST_F(Saves, AWorldDoesNotDependOnItsBackup) {
    World world = world_of(hills, {.memory_bytes = world_of(hills).info().least_memory, .undo_bytes = 0});
    must(world.apply(Flatten{{9, 9}, 4, 77}));
    must(Save::create(path, world, {.backup = true}));
    sql(path, "DELETE FROM pages");
    must(world.read({1000, 1000, 1500, 1500}));
    EXPECT_EQ(world.height(9, 9), 77);
}

TEST_P(AnyStore, GridsComeBackWithoutTheirFiles) {
    // Two blocks, and more than the budget below keeps in memory.
    const Grid holed = must(Grid::from_rows({600, 450, 1, true}, [](int z, auto heights, auto voids) {
        std::iota(heights.begin(), heights.end(), z * 0.37F);
        voids[300] = z % 7 == 0 ? 1 : 0;
        return Status{};
    }));
    const Grid mask = grid_of([](double x, double) { return x > 0 ? 1 : 0; }, 8);
    const Host files{
        .load_grid = [&](const std::string&, const ImportSettings& as) { return as.mask ? mask : holed; }};
    const Recipe recipe =
        must(Recipe::parse("[[height]]\nstep = 'file'\npath = 'a\\b.png'\nrange = [0, 0.1]\n"
                           "[[height]]\nmask = { image = { path = 'a/b.png' } }\n",
                           "maps/island.toml"));
    for (const World& world : {must(World::create(ramp())), must(World::create(recipe, files))}) {
        const std::uint64_t hash = must(world.hash(around_origin));
        must(create_from(world, {.replace = true}));
        const World opened =
            reader({.memory_bytes = std::max<std::size_t>(world.info().least_memory, 1 << 20)}).world();
        EXPECT_EQ(must(opened.hash(around_origin)), hash);
        must(Save::create(folder / "copy.esker", opened, {.replace = true}));
        EXPECT_THAT(must(check_save(folder / "copy.esker")).problems, IsEmpty());
    }
    EXPECT_EQ(report().grids, 2U);
    const std::string damage = "DELETE FROM grid_blocks WHERE number = 1";
    either_sql(damage, damage);
    EXPECT_THAT(error_of(open()), HasSubstr("the grid \"a/b.png\": block 1 is damaged"));
    EXPECT_THAT(problems(), Contains(HasSubstr("block 1 is damaged")));
}

TEST_F(Saves, ADabAddsUnderEightKilobytes) {
    for (const Point centre : {Point{0, 0}, Point{1000.3, -517.8}}) {
        Save save = must(Save::create(path, world_of(hills), {.replace = true}));
        must(save.world().apply(Raise{centre, 16, 2}, {.author = "somebody"}));
        must(save.save());
        // Whole rows, and their entries in both indices.
        const int bytes = std::stoi(sql(path, "SELECT sum(payload) FROM dbstat WHERE name LIKE '%page%'"));
        RecordProperty(centre.x == 0 ? "at_the_origin" : "elsewhere", bytes);
        EXPECT_GT(bytes, 1000);
        EXPECT_LT(bytes, 8000);
    }
}

TEST_F(Saves, OnlyChangedRowsAreWrittenAndOnlyVisitedOnesRead) {
    FaultyDisk disk;
    World world = world_of(hills);
    must(world.apply(Raise{{0, 0}, 0, 1, BrushBox{{500, 380}}}));
    must(Save::create(path, world));
    const auto size = static_cast<std::int64_t>(fs::file_size(path));
    const std::string rows = sql(path, "SELECT count(*) FROM pages");

    disk.bytes_read = disk.bytes_written = 0;
    Save save = must(Save::open(path));
    EXPECT_EQ(bump_height(save.world(), 1), bump_height(world, 1));
    EXPECT_LT(disk.bytes_read, size / 8);
    EXPECT_FALSE(save.has_unsaved_edits());
    must(save.save());
    EXPECT_EQ(disk.bytes_written, 0);

    // A row that is written again gets a new rowid.
    const std::string newest = sql(path, "SELECT max(rowid) FROM pages");
    must(save.world().apply(AddObject{"crate", {5, 20, 5}}));
    EXPECT_TRUE(save.has_unsaved_edits());
    must(save.save());
    EXPECT_FALSE(save.has_unsaved_edits());
    EXPECT_EQ(sql(path, "SELECT count(*) FROM pages WHERE rowid > " + newest), "1");
    EXPECT_LT(disk.bytes_written, size / 4);

    must(save.world().apply(bump(20)));
    must(save.save());
    EXPECT_NE(sql(path, "SELECT count(*) FROM pages"), rows);
    must(save.world().undo());
    must(save.save());
    EXPECT_EQ(sql(path, "SELECT count(*) FROM pages"), rows);
    EXPECT_THAT(problems(), IsEmpty());
}

Host cramped(const std::string& recipe, std::size_t undo_bytes) {
    Host host{.memory_bytes = world_of(recipe).info().least_memory};
    host.undo_bytes = undo_bytes;
    return host;
}

TEST_P(AnyStore, TravellingDropsNoEdit) {
    const Host host = cramped(hills, 0);
    Save save = must(create_from(world_of(hills, host)));
    const auto chunk = [](int i) { return Area{i % 8 * 64 + 24, i / 8 * 64 + 24, 17, 17}; };
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < 56; ++i) {
        must(save.world().apply(Raise{{chunk(i).x + 8.0, chunk(i).z + 8.0}, 7, 1.0 + i}));
        hashes.push_back(must(save.world().hash(chunk(i))));
    }
    const auto expect_all = [&](const World& world) {
        must(world.read({5000, 5000, 600, 600}));
        for (int i = 0; i < 56; ++i) EXPECT_EQ(must(world.hash(chunk(i))), hashes[i]) << i;
    };
    expect_all(save.world());
    must(save.save());
    expect_all(save.world());
    expect_all(reader(host).world());

    // So the saved pages really do leave memory.
    either_sql("UPDATE pages SET contents = x''", "UPDATE chunk_modifications SET data = ''");
    must(save.world().read({5000, 5000, 600, 600}));
    EXPECT_THAT(error_of(save.world().hash(chunk(0))), HasSubstr("is damaged"));
}

Edit random_edit(std::mt19937& random) {
    const Point at{random() % 700 / 10.0 - 35, random() % 700 / 10.0 - 35};
    const double radius = 2 + random() % 9;
    switch (random() % 10) {
        case 0: return Lower{at, radius, 2};
        case 1: return Flatten{at, radius, 1.5};
        case 2: return Paint{at, radius, int(random() % 4), 0.6};
        case 3: return ErasePaint{at, radius * 2};
        case 4: return Hole{at, 2};
        case 5: return Fill{at, radius * 2};
        case 6: return AddObject{"crate", {at.x, -20, at.z}};
        case 7: return RemoveObjects{at, radius, {}, "stump"};
        case 8: return Rebake{{at.x, at.z, at.x + 20, at.z + 20}};
        default: return Raise{at, radius, 3};
    }
}

TEST_P(AnyStore, RandomEditsAgreeWithAWorldThatNeverSaves) {
    const FaultyDisk quick;
    const std::string recipe =
        hills + "paint_spacing = 0.75\n[[scatter]]\nname = 'oak'\ndensity = 2\ntrunk = {}\n";
    const Host host = cramped(recipe, 1 << 24);
    World model = world_of(recipe);
    std::optional<Save> save = must(create_from(world_of(recipe, host)));
    std::mt19937 random{7};
    for (int step = 1; step <= 240; ++step) {
        World& world = save->world();
        const unsigned choice = random() % 12;
        if (choice < 2) {  // The history ends with the session, so the model's may be longer.
            if (must(world.undo())) must(model.undo());
        } else if (choice == 2) {
            if (must(world.redo())) must(model.redo());
        } else if (choice < 5) {
            must(save->save());
            must(world.read({5000, 5000, 500, 500}));
        } else {
            const Edit edit = random_edit(random);
            must(model.apply(edit));
            must(world.apply(must(decode_edit(encode(edit)))));
        }
        ASSERT_EQ(world.edits_hash(), model.edits_hash()) << step;
        if (step % 30 != 0) continue;
        must(save->save());
        save.reset();
        ASSERT_THAT(problems(), IsEmpty());
        save = must(open(host));
        ASSERT_EQ(must(save->world().hash(around_origin)), must(model.hash(around_origin))) << step;
        const Patch far = must(save->world().read({-8, -8, 17, 17}, {.level = 2, .weights = true}));
        const Patch expected = must(model.read({-8, -8, 17, 17}, {.level = 2, .weights = true}));
        ASSERT_TRUE(far.heights == expected.heights && far.weights == expected.weights &&
                    far.voids == expected.voids);
    }
}

TEST_F(Saves, ABackgroundSaveWaitsForAJobOrForTheEnd) {
    std::vector<std::function<void()>> jobs;
    create();
    std::optional<Save> save = must(Save::open(path, {.jobs = {1, [&](auto job) { jobs.push_back(job); }}}));
    must(save->world().apply(bump(0)));
    std::future<Status> first = save->save_in_background();
    std::future<Status> second = save->save_in_background();
    EXPECT_TRUE(save->has_unsaved_edits());
    ASSERT_EQ(jobs.size(), 1U);
    jobs[0]();
    EXPECT_TRUE(first.get().ok() && second.get().ok());
    EXPECT_EQ(reader().world().revision(), 1U);

    must(save->world().apply(bump(1)));
    std::future<Status> last = save->save_in_background();
    save.reset();
    EXPECT_TRUE(last.get().ok());
    jobs.at(1)();
    EXPECT_EQ(reader().world().revision(), 2U);
    EXPECT_THAT(error_of(reader().save_in_background().get()), HasSubstr("read-only"));
}

TEST_P(AnyStore, EditsLoadsChecksAndListenersGoOnWhileItSaves) {
    const World first = create(20).world();
    std::vector<std::optional<float>> heights(20);
    for (int page = 0; page < 20; ++page) heights[page] = bump_height(first, page);
    Save save = must(open({.jobs = thread_pool(3)}));
    const Subscription autosave = save.world().listen([&](const EditedArea&, std::uint64_t revision) {
        if (revision % 8 == 0) must(save.save());
    });
    std::vector<std::future<Status>> outcomes;
    for (int page = 0; page < 20; ++page) {
        must(save.world().apply(bump(-1 - page)));
        outcomes.push_back(save.save_in_background());
        EXPECT_EQ(bump_height(save.world(), page), heights[page]);
        if (page % 5 == 0) EXPECT_THAT(problems(), IsEmpty());
    }
    for (std::future<Status>& outcome : outcomes) must(outcome.get());
    EXPECT_EQ(reader().world().edits_hash(), save.world().edits_hash());
}

TEST_F(Saves, AReaderNeverSeesAMixOfTwoSaves) {
    Save writer = create(3);
    must(writer.world().apply(bump(3)));
    must(writer.save());
    Save beside = reader();
    const std::optional<float> old = bump_height(beside.world(), 0);
    must(writer.world().undo());
    for (const int page : {0, 1}) must(writer.world().apply(bump(page)));
    must(writer.save());

    EXPECT_EQ(bump_height(beside.world(), 0), old);
    EXPECT_THAT(error_of(beside.world().read({96, 32, 1, 1})), HasSubstr("changed by a later save"));
    EXPECT_EQ(bump_height(beside.world(), 2), bump_height(writer.world(), 2));
    EXPECT_THAT(error_of(beside.world().read({224, 32, 1, 1})), HasSubstr("a later save removed it"));
    EXPECT_THAT(error_of(beside.save()), HasSubstr("read-only"));
}

TEST_F(Saves, AFileIsReplacedUnderTheWorldThatCameFromIt) {
    const std::optional<float> expected = bump_height(create(2).world(), 1);
    const std::string before = read_file(path);
    EXPECT_THAT(error_of(Save::create(path, world_of(hills))),
                HasSubstr("world.esker: the file exists already"));
    EXPECT_EQ(read_file(path), before);

    Save old = must(Save::open(path));
    std::optional<Save> fresh = must(Save::create(path, world_of(hills + "seed = 2"), {.replace = true}));
    must(fresh->world().apply(bump(1, 9)));
    must(fresh->save());
    EXPECT_EQ(bump_height(old.world(), 1), expected);
    must(old.world().apply(bump(5)));
    EXPECT_THAT(error_of(old.save()), HasSubstr("another save has replaced it"));
    fresh.reset();
    EXPECT_EQ(must(Save::open(path)).world().info().seed, 2);

    // Its page 0 is still unread.
    must(Save::create(path, old.world(), {.replace = true}));
    EXPECT_EQ(reader().world().edits_hash(), old.world().edits_hash());
    EXPECT_THAT(problems(), IsEmpty());
    EXPECT_EQ(files(), 1);
}

}  // namespace
}  // namespace esker::test
