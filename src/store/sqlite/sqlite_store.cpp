#include "store/sqlite/sqlite_store.hpp"

#include "base/errors.hpp"
#include "formats/file.hpp"
#include "store/sqlite/tables.hpp"
#include "store/sqlite/writer_lock.hpp"

namespace esker {
namespace {

namespace fs = std::filesystem;

using Changes = std::function<Status(Transaction&)>;

/// Reads and writes have a connection each, so a page load waits only while a save commits.
class SqliteStore final : public Store {
public:
    explicit SqliteStore(const fs::path& path) : name_(path_text(path)), path_(path) {}

    Status open(bool read_only) {
        ESKER_TRY(find_file());
        if (!present_) return io_error("there is no such file");
        if (!read_only) ESKER_TRY(take_lock(false));
        // The writer comes first, since only a file's sole connection can take it out of WAL mode.
        if (!read_only) ESKER_TRY(connect_writer());
        return connect_reader();
    }

    Status prepare(bool replace) {
        replace_ = replace;
        ESKER_TRY(find_file());
        ESKER_TRY(check_room());
        return take_lock(replace);
    }

    const std::string& name() const override { return name_; }

    Result<RecipeRow> recipe() override { return read(&Tables::recipe); }
    Result<std::optional<Bytes>> grid_block(std::uint64_t grid, int number) override {
        return read(&Tables::grid_block, grid, number);
    }
    Result<Listing> listing() override { return read(&Tables::listing); }
    Result<std::optional<PageRow>> page(const PageKey& key) override { return read(&Tables::page, key); }
    Result<std::vector<std::string>> faults() override { return read(&Tables::faults); }
    Result<std::vector<ReceiptRow>> receipts(std::span<const std::string> sessions) override {
        return read(&Tables::receipts, sessions);
    }
    Result<std::vector<ReceiptRow>> all_receipts() override { return read(&Tables::all_receipts); }

    bool writable() const override { return lock_ != nullptr; }

    Status write(const Changes& changes) override {
        if (!lock_) return io_error("it is not open for writing");
        if (!reader_) return write_new_file(changes);
        return lock_->write([&]() -> Status {
            if (writer_->moved()) return io_error("it was moved, replaced or deleted; save to another file");
            Tables tables{*writer_};
            return writer_->transact("BEGIN IMMEDIATE", [&] { return changes(tables); });
        });
    }

    void stop_writing() override {
        writer_.reset();
        lock_.reset();
    }

private:
    template <class Read, class... Arguments>
    std::invoke_result_t<Read, Tables&, const Arguments&...> read(Read what, const Arguments&... arguments) {
        const std::lock_guard lock{reading_};
        if (!reader_) return io_error("nothing has been written to it yet");
        Tables tables{*reader_};
        return std::invoke(what, tables, arguments...);
    }

    /// Follows links, so that all names of a file share one lock. An absolute path is never taken for a URI.
    Status find_file() {
        std::error_code failure;
        if (path_.empty()) return bad_input("the path is empty");
        path_ = fs::absolute(path_, failure);
        if (!failure) path_ = fs::weakly_canonical(path_, failure);
        if (failure) return io_error("cannot reach it: ", failure.message());
        const fs::file_status status = fs::status(path_, failure);
        if (is_directory(status) || !path_.has_filename()) return bad_input("is a folder, not a file");
        if (is_other(status)) return bad_input("is a pipe or a device, not a file");
        present_ = exists(status);
        return {};
    }

    Status check_room() const {
        if (present_ && !replace_) return io_error("the file exists already");
        if (!present_) return {};
        const Result<std::unique_ptr<Database>> old = Database::open(path_, false);
        ESKER_TRY(old);
        if ((*old)->read_only()) return io_error("the file is read-only");
        Tables tables{**old};
        return tables.has_newer_format() ? tables.check_format() : Status{};
    }

    Status take_lock(bool to_replace) {
        Result<std::unique_ptr<WriterLock>> lock = WriterLock::take(path_, to_replace);
        ESKER_TRY(lock);
        lock_ = *std::move(lock);
        return {};
    }

    Status connect_reader() {
        Result<std::unique_ptr<Database>> database = Database::open(path_, true);
        ESKER_TRY(database);
        ESKER_TRY(Tables{**database}.check_format());
        const std::lock_guard lock{reading_};
        reader_ = *std::move(database);
        return {};
    }

    Status connect_writer() {
        Result<std::unique_ptr<Database>> database = Database::open(path_, false);
        ESKER_TRY(database);
        ESKER_TRY(Tables{**database}.check_format());
        if ((*database)->read_only()) return io_error("the file is read-only; open it as such");
        // A rollback journal, since WAL with several connections is unsafe before SQLite 3.51.3. Spilling the
        // cache would lock readers out before the commit.
        for (const char* setting : {"PRAGMA journal_mode = DELETE", "PRAGMA synchronous = EXTRA",
                                    "PRAGMA fullfsync = ON", "PRAGMA cache_spill = OFF"}) {
            ESKER_TRY((*database)->run(setting));
        }
        writer_ = *std::move(database);
        return {};
    }

    /// Nobody sees the file before it is whole, so it needs no journal on disk.
    static Status fill(const fs::path& path, const Changes& changes) {
        const Result<std::unique_ptr<Database>> database = Database::open(path, false);
        ESKER_TRY(database);
        for (const char* setting :
             {"PRAGMA journal_mode = MEMORY", "PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON"})
            ESKER_TRY((*database)->run(setting));
        Tables tables{**database};
        return (*database)->transact("BEGIN IMMEDIATE", [&]() -> Status {
            ESKER_TRY(tables.create());
            return changes(tables);
        });
    }

    /// Worlds that still read the old file keep it open, and so keep their pages.
    Status move_into_place(const fs::path& part) {
        ESKER_TRY(find_file());
        ESKER_TRY(check_room());
        std::error_code failure;
        for (const char* ending : {"-journal", "-wal", "-shm"}) {
            const fs::path journal = fs::path{path_} += ending;
            if (!fs::exists(journal, failure)) continue;
            // It would be played back into the new file. The old one gets it first, unless that is no
            // database.
            Status recovered = present_ ? Database::recover(path_) : Status{};
            if (!recovered && recovered.error().kind == Error::Kind::io) return recovered;
            fs::remove(journal, failure);
            if (failure) return io_error("cannot remove its old journal: ", failure.message());
            ESKER_TRY(sync_folder(path_.parent_path()));
        }
        if (present_) fs::permissions(part, fs::status(path_, failure).permissions(), failure);
        fs::rename(part, path_, failure);
        if (failure) return io_error("cannot write: ", failure.message());
        return {};
    }

    Status write_new_file(const Changes& changes) {
        Result<File> part = File::create_unique(path_.parent_path() / ".esker-part-");
        ESKER_TRY(part);
        Status status = part->close();
        if (status) status = fill(part->path(), changes);
        if (status) status = lock_->replace([&] { return move_into_place(part->path()); });
        if (!status) {
            std::error_code ignored;
            fs::remove(part->path(), ignored);
            return status;
        }
        ESKER_TRY(sync_folder(path_.parent_path()));
        ESKER_TRY(connect_writer());
        return connect_reader();
    }

    const std::string name_;
    fs::path path_;
    bool present_ = false;
    bool replace_ = false;
    std::unique_ptr<WriterLock> lock_;
    std::unique_ptr<Database> writer_;
    std::mutex reading_;
    std::unique_ptr<Database> reader_;
};

Result<std::shared_ptr<Store>> named(const std::shared_ptr<Store>& store, const Status& status) {
    if (!status) return at_place(store->name(), status.error());
    return store;
}

}  // namespace

Result<std::shared_ptr<Store>> create_sqlite_store(const fs::path& path, bool replace) {
    const auto store = std::make_shared<SqliteStore>(path);
    return named(store, store->prepare(replace));
}

Result<std::shared_ptr<Store>> open_sqlite_store(const fs::path& path, bool read_only) {
    const auto store = std::make_shared<SqliteStore>(path);
    return named(store, store->open(read_only));
}

}  // namespace esker
