// Worlds to save, a way into their files, and a disk that fails.
#pragma once

#include <sqlite3.h>

#include <map>

#include "esker/store.hpp"
#include "support/files.hpp"
#include "support/postgres.hpp"
#include "support/worlds.hpp"

namespace esker::test {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

inline const std::string hills =
    "[[height]]\nfrequency = 0.02\namplitude = 8\noctaves = 2\n"
    "[world]\nheight_range = [-8, 8]\nchunk_cells = 16\n";

/// In the middle of the page (page, 0).
inline Raise bump(int page, double metres = 1) {
    return {{page * 64.0 + 32, 32}, 5, metres};
}

inline std::optional<float> bump_height(const World& world, int page) {
    return world.height(page * 64.0 + 32, 32);
}

/// Runs statements on a file, and gives the first value of the last row.
inline std::string sql(const fs::path& path, const std::string& statements) {
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    std::string value;
    const auto take = [](void* out, int, char** values, char**) {
        *static_cast<std::string*>(out) = values[0] != nullptr ? values[0] : "";
        return 0;
    };
    EXPECT_EQ(sqlite3_exec(database, statements.c_str(), take, &value, nullptr), SQLITE_OK)
        << sqlite3_errmsg(database);
    sqlite3_close(database);
    return value;
}

class SaveTest : public testing::Test {
protected:
    /// From now on the test's save is in a database. Call it from `SetUp`.
    void use_postgres() {
#ifndef ESKER_WITH_POSTGRES
        GTEST_SKIP() << "built without libpq";
#endif
        if (Postgres::programs().empty()) GTEST_SKIP() << "PostgreSQL is not installed";
        stored = {database.emplace().url(), "world"};
    }

    Result<Save> create_from(const World& world, const CreateSaveOptions& options = {}) const {
        return database ? Save::create(stored, world, options) : Save::create(path, world, options);
    }
    Result<Save> open(const Host& host = {}, const OpenSaveOptions& options = {}) const {
        return database ? Save::open(stored, host, options) : Save::open(path, host, options);
    }
    SaveReport report() const {
        return must(database ? check_save(stored) : check_save(path));
    }
    /// Runs the one that is in the store's own terms.
    std::string either_sql(const std::string& for_file, const std::string& for_database) const {
        return database ? database->sql(for_database) : sql(path, for_file);
    }

    /// With a bump on each of the first pages.
    Save create(int bumps = 0) const {
        World world = world_of(hills);
        for (int page = 0; page < bumps; ++page) must(world.apply(bump(page)));
        return must(create_from(world));
    }
    Save reader(const Host& host = {}) const {
        return must(open(host, {.read_only = true}));
    }
    std::vector<std::string> problems() const {
        return report().problems;
    }
    std::ptrdiff_t files() const {
        return std::distance(fs::directory_iterator{folder.path()}, {});
    }

    TempFolder folder;
    fs::path path = folder / "world.esker";
    std::optional<Postgres> database;
    DatabaseWorld stored;
};

/// What every kind of store has to do.
class AnyStore : public SaveTest, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        if (GetParam() == "PostgreSQL") use_postgres();
    }
};

/// While it lives, all files that SQLite opens go through it. It does not sync, which takes time.
class FaultyDisk {
public:
    FaultyDisk() : real_(sqlite3_vfs_find(nullptr)), vfs_(*real_) {
        current() = this;
        vfs_.zName = "faulty";
        vfs_.xOpen = open;
        vfs_.xDelete = [](sqlite3_vfs*, const char* name, int) {
            if (const int code = current()->change()) return code;
            current()->real_->xDelete(current()->real_, name, 0);
            return current()->change();  // The sync of the folder.
        };
        sqlite3_vfs_register(&vfs_, 1);
    }
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    ~FaultyDisk() {
        sqlite3_vfs_unregister(&vfs_);
        sqlite3_vfs_register(real_, 1);
    }

    /// Called before each write, sync, truncation and deletion. It gives an error code, or 0.
    std::function<int()> before_change;
    bool read_only = false;
    std::int64_t bytes_read = 0;
    std::int64_t bytes_written = 0;

private:
    static FaultyDisk*& current() {
        static FaultyDisk* disk = nullptr;
        return disk;
    }

    int change() const { return before_change ? before_change() : 0; }

    static int open(sqlite3_vfs*, const char* name, sqlite3_file* file, int flags, int* out_flags) {
        FaultyDisk& disk = *current();
        if (disk.read_only)
            flags = (flags & ~(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)) | SQLITE_OPEN_READONLY;
        const int opened = disk.real_->xOpen(disk.real_, name, file, flags, out_flags);
        if (file->pMethods == nullptr) return opened;
        disk.plain_ = file->pMethods;  // The kinds of file differ only in their locks.
        sqlite3_io_methods& methods = disk.methods_[file->pMethods] = *file->pMethods;
        methods.xRead = [](sqlite3_file* from, void* bytes, int count, sqlite3_int64 offset) {
            current()->bytes_read += count;
            return current()->plain_->xRead(from, bytes, count, offset);
        };
        methods.xWrite = [](sqlite3_file* to, const void* bytes, int count, sqlite3_int64 offset) {
            current()->bytes_written += count;
            const int code = current()->change();
            const int written = current()->plain_->xWrite(to, bytes, code == 0 ? count : count / 2, offset);
            return code != 0 ? code : written;
        };
        methods.xSync = [](sqlite3_file*, int) { return current()->change(); };
        methods.xTruncate = [](sqlite3_file* to, sqlite3_int64 size) {
            const int code = current()->change();
            return code != 0 ? code : current()->plain_->xTruncate(to, size);
        };
        file->pMethods = &methods;
        return opened;
    }

    sqlite3_vfs* real_;
    sqlite3_vfs vfs_;
    const sqlite3_io_methods* plain_ = nullptr;
    std::map<const sqlite3_io_methods*, sqlite3_io_methods> methods_;
};

}  // namespace esker::test
