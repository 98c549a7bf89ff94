#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <thread>

#include "store/saves.hpp"
#include "store/sqlite/database.hpp"

namespace esker::test {
namespace {

using SaveFaults = SaveTest;

/// Runs `work(tell)` in a child process, which ends with this object at the latest.
class Child {
public:
    explicit Child(const std::function<void(const std::function<void(std::uint64_t)>&)>& work) {
        int ends[2];
        if (pipe(ends) != 0 || (id_ = fork()) < 0) throw std::runtime_error{"cannot start a child"};
        close(ends[id_ == 0 ? 0 : 1]);
        pipe_ = ends[id_ == 0 ? 1 : 0];
        if (id_ != 0) return;
        try {
            work([&](std::uint64_t number) {
                if (write(pipe_, &number, sizeof number) != sizeof number) _exit(1);
            });
        } catch (const std::exception& failure) {
            std::cerr << failure.what() << '\n';
        }
        _exit(1);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        end();
        close(pipe_);
    }

    /// Whether it was still running.
    bool end() {
        int status = 0;
        if (id_ > 0 && kill(id_, SIGKILL) == 0) waitpid(std::exchange(id_, 0), &status, 0);
        return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    }
    std::optional<std::uint64_t> hear() const {
        std::uint64_t number = 0;
        return read(pipe_, &number, sizeof number) == sizeof number ? std::optional{number} : std::nullopt;
    }

private:
    pid_t id_ = 0;
    int pipe_ = -1;
};

TEST_F(SaveFaults, TwoHundredKillsLoseNoAcknowledgedEdit) {
    FaultyDisk quick;  // A kill, unlike a power cut, cannot tell whether files were synced.
    create();
    const auto edit = [](std::uint64_t revision) { return bump(static_cast<int>(revision % 3), 0.01); };
    World model = world_of(hills);
    std::mt19937 random{3};
    int interrupted = 0;
    for (int round = 0; round < 200; ++round) {
        const auto delay = std::chrono::microseconds{random() % 500};
        const auto changes = random() % 40;
        Child child{[&](const auto& tell) {
            Save save = must(Save::open(path));
            // However busy the machine is, the parent starts its wait in the middle of a save.
            quick.before_change = [&, left = changes]() mutable {
                if (left-- == 0) tell(0);
                std::this_thread::yield();
                return 0;
            };
            while (true) {
                must(save.world().apply(edit(save.world().revision())));
                must(save.save());
                tell(save.world().revision());
            }
        }};
        std::uint64_t acknowledged = model.revision();
        while (const std::uint64_t revision = child.hear().value_or(0)) acknowledged = revision;
        std::this_thread::sleep_for(delay);
        ASSERT_TRUE(child.end());
        while (const std::optional<std::uint64_t> revision = child.hear()) acknowledged = *revision;
        interrupted += fs::exists(folder / "world.esker-journal") ? 1 : 0;

        const SaveReport report = must(check_save(path));
        ASSERT_THAT(report.problems, IsEmpty()) << round;
        ASSERT_THAT(report.revision, testing::AnyOf(acknowledged, acknowledged + 1)) << round;
        while (model.revision() < report.revision) must(model.apply(edit(model.revision())));
        ASSERT_EQ(report.edits_hash, model.edits_hash()) << round;
    }
    RecordProperty("interrupted", interrupted);
    EXPECT_GT(interrupted, 0);
}

TEST_F(SaveFaults, AFailureOrACrashAtEachWriteLeavesTheOldStateOrTheNew) {
    FaultyDisk disk;
    Save save = create(2);
    const TempFolder crashed;
    for (const bool lasting : {false, true}) {
        int failing = 0;
        for (bool reached = true; reached; ++failing) {
            const std::uint64_t old_hash = save.world().edits_hash();
            must(save.world().apply(bump(failing % 3)));
            int count = 0;
            disk.before_change = [&] {
                if (count == failing) {
                    fs::remove(crashed / "world.esker-journal");
                    fs::copy(folder.path(), crashed.path(),
                             fs::copy_options::overwrite_existing | fs::copy_options::recursive);
                }
                return count++ == failing || (lasting && count > failing) ? SQLITE_FULL : 0;
            };
            const Status saved = save.save();
            disk.before_change = nullptr;
            reached = count > failing;
            ASSERT_EQ(saved.ok(), !reached) << failing;
            if (!reached) break;
            EXPECT_THAT(error_of(saved), HasSubstr("not saved: the disk is full"));
            EXPECT_TRUE(save.has_unsaved_edits());
            for (const fs::path& file : {crashed / "world.esker", path}) {
                const SaveReport report = must(check_save(file));
                ASSERT_THAT(report.problems, IsEmpty()) << failing;
                ASSERT_THAT(report.edits_hash, testing::AnyOf(old_hash, save.world().edits_hash()))
                    << failing;
            }
            must(save.save());
            ASSERT_EQ(must(check_save(path)).edits_hash, save.world().edits_hash());
        }
        EXPECT_GT(failing, 15);
    }
}

TEST_F(SaveFaults, ANewFileAppearsWholeOrNotAtAll) {
    FaultyDisk disk;
    const World world = create(1).world();
    const std::string before = read_file(path);
    int failing = 0;
    for (int count = 0;; ++failing, count = 0) {
        disk.before_change = [&] { return count++ == failing ? SQLITE_FULL : 0; };
        if (Save::create(path, world, {.replace = true})) break;
        ASSERT_EQ(read_file(path), before);
        ASSERT_EQ(files(), 1);
    }
    disk.before_change = nullptr;
    EXPECT_GT(failing, 5);
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(SaveFaults, AnOldJournalNeverReachesANewFile) {
    FaultyDisk disk;
    {
        Save save = create(2);
        must(save.world().apply(bump(0)));
        disk.before_change = [&] {
            std::error_code absent;
            fs::copy_file(folder / "world.esker-journal", folder / "kept",
                          fs::copy_options::overwrite_existing, absent);
            return 0;
        };
        must(save.save());
        disk.before_change = nullptr;
    }
    fs::remove(path);
    fs::rename(folder / "kept", folder / "world.esker-journal");
    create(1);
    EXPECT_EQ(must(check_save(path)).revision, 1U);
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(SaveFaults, AFileThatAnotherProgramLeftInWalModeIsWritten) {
    create(1);
    sql(path, "PRAGMA journal_mode = WAL");
    Save save = must(open());
    must(save.world().apply(bump(1)));
    must(save.save());
    EXPECT_EQ(reader().world().edits_hash(), save.world().edits_hash());
    EXPECT_EQ(sql(path, "PRAGMA journal_mode"), "delete");
}

TEST_F(SaveFaults, AnOldWriteAheadLogNeverReachesANewFile) {
    create(3);
    {
        const auto other = must(Database::open(path, false));
        must(other->run("PRAGMA journal_mode = WAL"));
        must(other->run("DELETE FROM pages"));
        fs::copy_file(folder / "world.esker-wal", folder / "log");
    }
    fs::remove(path);
    fs::rename(folder / "log", folder / "world.esker-wal");
    create(1);
    EXPECT_THAT(problems(), IsEmpty());
    EXPECT_EQ(files(), 1);
}

TEST_F(SaveFaults, NoExpressionInAFileIsRun) {
    create(1);
    sql(path,
        "CREATE TABLE more (x CHECK (x > 0)); PRAGMA ignore_check_constraints = ON; INSERT INTO more VALUES "
        "(0)");
    EXPECT_THAT(problems(), IsEmpty());
    sql(path, "CREATE TABLE grid_centres (grid, x AS (zeroblob(900000000)), z)");
    EXPECT_THAT(error_of(open()), HasSubstr("a column is generated"));
    EXPECT_THAT(error_of(check_save(path)), HasSubstr("a column is generated"));
}

TEST_F(SaveFaults, AReadThatRunsOutOfMemoryLeavesTheFileUnlocked) {
    create(1);
    const auto connection = must(Database::open(path, true));
    const char* query = "SELECT x FROM pages WHERE level = ?";
    EXPECT_THROW(must(connection->run(query, {0}, [](Columns) { throw std::bad_alloc{}; })), std::bad_alloc);
    sql(path, "BEGIN EXCLUSIVE; COMMIT");
    must(connection->run(query, {0}));
}

TEST_F(SaveFaults, ASecondWriterIsRefused) {
    create(1);
    fs::create_symlink(path, folder / "link.esker");
    Child other{[&](const auto& tell) {
        const Save save = must(Save::open(path));
        tell(1);
        pause();
    }};
    ASSERT_TRUE(other.hear());
    EXPECT_THAT(error_of(Save::open(path)), HasSubstr("world.esker: another writer has it open"));
    EXPECT_THAT(error_of(Save::create(path, world_of(hills), {.replace = true})),
                HasSubstr("another writer"));
    EXPECT_EQ(reader().world().revision(), 1U);
    other.end();

    Save save = must(Save::open(path));
    EXPECT_THAT(error_of(Save::open(folder / "link.esker")), HasSubstr("another writer"));
    // A hard link gets past the lock, but not past the revision.
    fs::create_hard_link(path, folder / "hard.esker");
    Save late = must(Save::open(folder / "hard.esker"));
    for (Save* one : {&save, &late}) must(one->world().apply(bump(1)));
    must(save.save());
    EXPECT_THAT(error_of(late.save()), HasSubstr("another writer has changed it"));
}

TEST_F(SaveFaults, EditsOutliveADeletedFile) {
    create(2);
    Save save = must(Save::open(path));
    must(save.world().apply(bump(0)));
    fs::remove(path);
    EXPECT_THAT(error_of(save.save()), HasSubstr("moved, replaced or deleted"));
    must(Save::create(folder / "other.esker", save.world()));
    EXPECT_EQ(must(check_save(folder / "other.esker")).edits_hash, save.world().edits_hash());
}

TEST_F(SaveFaults, AReadOnlyFileIsOnlyRead) {
    FaultyDisk disk;
    create(1);
    disk.read_only = true;
    EXPECT_THAT(error_of(Save::open(path)), HasSubstr("the file is read-only"));
    EXPECT_THAT(error_of(Save::create(path, world_of(hills), {.replace = true})),
                HasSubstr("the file is read-only"));
    EXPECT_TRUE(bump_height(reader().world(), 0));
    EXPECT_EQ(files(), 1);
}

TEST_F(SaveFaults, WhatIsNoSaveIsRefusedAndLeftAlone) {
    const auto expect_refusal = [](const fs::path& file, const std::string& cause) {
        const std::string before = fs::is_regular_file(file) ? read_file(file) : "";
        EXPECT_THAT(error_of(Save::open(file)), HasSubstr(file.string() + ": " + cause));
        EXPECT_THAT(error_of(check_save(file)), HasSubstr(cause));
        EXPECT_EQ(fs::is_regular_file(file) ? read_file(file) : "", before);
    };
    expect_refusal(path, "there is no such file");
    expect_refusal(folder.path(), "is a folder");
    expect_refusal(folder.write("empty", ""), "it is not an Esker save");
    expect_refusal(folder.write("text", std::string(5000, 'x')), "it is not an Esker save");
    sql(folder / "other", "CREATE TABLE pages (x)");
    expect_refusal(folder / "other", "it is not an Esker save");
    create(1);
    expect_refusal(folder.write("short", read_file(path).substr(0, 9000)),
                   "the file is damaged or cut short");
    sql(path, "PRAGMA user_version = 2");
    expect_refusal(path, "it has format 2, but this Esker reads up to format 1");
    EXPECT_THAT(error_of(Save::create(folder / "no/folder.esker", world_of(hills))),
                HasSubstr("No such file"));
}

TEST_F(SaveFaults, AChangedRecipeIsReported) {
    create(1);
    sql(path, "UPDATE recipe SET text = replace(text, 'amplitude = 8', 'amplitude = 9')");
    EXPECT_THAT(error_of(Save::open(path)), HasSubstr("but its edits were made on"));
    EXPECT_THAT(problems(), Contains(HasSubstr("but its edits were made on")));
}

TEST_F(SaveFaults, ALaterSettingAsksForANewerEsker) {
    create(1);
    sql(path, "UPDATE recipe SET text = text || 'later = 1'");
    EXPECT_THAT(error_of(Save::open(path)), testing::AllOf(HasSubstr("newer Esker"), HasSubstr("\"later\"")));
}

TEST_F(SaveFaults, ADamagedPageIsReportedAndKeptWhileTheRestGoesOn) {
    const FaultyDisk quick;
    const std::string where = " WHERE level = 0 AND x = 1";
    const std::string show = "SELECT hex(contents) || hash || ',' || revision || author FROM pages" + where;
    for (const char* damage :
         {"contents = substr(contents, 2)",
          "contents = (SELECT contents FROM pages WHERE level = 0 AND x = 0)", "hash = 0", "hash = 5",
          "revision = 99", "author = 'x'", "time = 0", "recipe = 1", "checksum = 'text'"}) {
        SCOPED_TRACE(damage);
        fs::remove(path);
        const std::optional<float> sound = bump_height(create(2).world(), 0);
        sql(path, std::string{"UPDATE pages SET "} + damage + where);
        const std::string row = sql(path, show);

        Save save = must(Save::open(path));
        const auto names_it = HasSubstr("the page (1, 0) of level 0 is damaged");
        EXPECT_EQ(bump_height(save.world(), 0), sound);
        EXPECT_EQ(bump_height(save.world(), 1), std::nullopt);
        EXPECT_THAT(error_of(save.world().apply(bump(1))), names_it);
        must(save.world().apply(bump(0)));
        must(save.save());
        EXPECT_THAT(error_of(Save::create(path, save.world(), {.replace = true})), names_it);
        EXPECT_EQ(sql(path, show), row);
        EXPECT_THAT(problems(), Contains(names_it));
    }
}

TEST_F(SaveFaults, ALostRowIsReportedAndTheRestCanBeRescued) {
    create(2);
    sql(path, "DELETE FROM pages WHERE level = 0 AND x = 1");
    EXPECT_THAT(problems(), Contains(HasSubstr("a page is missing")));
    EXPECT_THAT(error_of(Save::open(path)), HasSubstr("a page is missing"));
    std::string heard;
    const Save rest = reader({.log = [&](LogLevel, std::string_view message) { heard += message; }});
    EXPECT_THAT(heard, HasSubstr("a page is missing"));
    must(Save::create(path, rest.world(), {.replace = true}));
    EXPECT_THAT(problems(), IsEmpty());
    EXPECT_EQ(must(check_save(path)).pages, 1U);
}

TEST_F(SaveFaults, NoDamagedByteChangesTheGroundUnnoticed) {
    const Area area{20, 20, 90, 24};
    const std::vector<float> sound = must(create(2).world().read(area)).heights;
    const std::string whole = read_file(path);
    int tried = 0;
    for (std::size_t place = 0; place < whole.size(); ++place) {
        if (whole[place] == 0 || ++tried % 17 != 0) continue;
        std::string damaged = whole;
        damaged[place] ^= 1 << tried % 8;
        folder.write("world.esker", damaged);
        const Result<Save> save = Save::open(path);
        const Result<Patch> patch = save ? save->world().read(area) : save.error();
        if (patch) ASSERT_EQ(patch->heights, sound) << place;
    }
    EXPECT_GT(tried, 1000);
}

}  // namespace
}  // namespace esker::test
