#include "store/sqlite/database.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <climits>

#include "base/errors.hpp"
#include "formats/file.hpp"

namespace esker {
namespace {

constexpr int most_waits = 10'000;  // Of a millisecond each.

/// SQLite's own handler waits ever longer, and would miss the gaps between a busy writer's saves.
int wait_for_lock(void* /*context*/, int waits) {
    if (waits >= most_waits) return 0;
    sqlite3_sleep(1);
    return 1;
}

}  // namespace

int Parameter::bind(sqlite3_stmt* statement, int place) const {
    if (const auto* integer = std::get_if<std::int64_t>(&value_))
        return sqlite3_bind_int64(statement, place, *integer);
    if (const auto* real = std::get_if<double>(&value_)) return sqlite3_bind_double(statement, place, *real);
    if (const auto* text = std::get_if<std::string_view>(&value_))
        return sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    const ByteView bytes = std::get<ByteView>(value_);
    if (bytes.empty()) return sqlite3_bind_zeroblob(statement, place, 0);
    return sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), SQLITE_STATIC);
}

std::int64_t Columns::integer() {
    return sqlite3_column_int64(statement_, next_++);
}

int Columns::small_integer() {
    return static_cast<int>(std::clamp<std::int64_t>(integer(), INT_MIN, INT_MAX));
}

double Columns::real() {
    return sqlite3_column_double(statement_, next_++);
}

Bytes Columns::bytes() {
    const auto* first = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_, next_));
    const int size = sqlite3_column_bytes(statement_, next_++);
    return first == nullptr ? Bytes{} : Bytes(first, first + size);
}

std::string Columns::text() {
    const Bytes letters = bytes();
    return {letters.begin(), letters.end()};
}

Result<std::unique_ptr<Database>> Database::open(const std::filesystem::path& path, bool read_only) {
    auto database = std::make_unique<Database>(path);
    const int flags = (read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) | SQLITE_OPEN_NOMUTEX;
    const int code = sqlite3_open_v2(path_text(path).c_str(), &database->handle_, flags, nullptr);
    if (code != SQLITE_OK) return database->failure(code);
    sqlite3* handle = database->handle_;
    sqlite3_extended_result_codes(handle, 1);
    sqlite3_busy_handler(handle, wait_for_lock, nullptr);
    // Saves come from strangers, so nothing in one is run.
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_drop_modules(handle, nullptr);
    ESKER_TRY(database->run("PRAGMA ignore_check_constraints = ON"));
    ESKER_TRY(database->run("PRAGMA cell_size_check = ON"));
    return database;
}

Status Database::recover(const std::filesystem::path& path) {
    const Result<std::unique_ptr<Database>> database = open(path, false);
    ESKER_TRY(database);
    // The first read plays the journal back.
    const int code = (*database)->attempt("PRAGMA user_version", {}, {});
    if (code != SQLITE_DONE) return (*database)->failure(code);
    return {};
}

Database::~Database() {
    for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
    sqlite3_close(handle_);
}

int Database::attempt(const char* sql, std::initializer_list<Parameter> parameters,
                      const std::function<void(Columns)>& take_row) {
    sqlite3_stmt*& statement = statements_[sql];
    int code = statement != nullptr ? SQLITE_OK : sqlite3_prepare_v2(handle_, sql, -1, &statement, nullptr);
    int place = 0;
    for (const Parameter& parameter : parameters) {
        if (code == SQLITE_OK) code = parameter.bind(statement, ++place);
    }
    if (code != SQLITE_OK) return code;
    // Also if `take_row` throws: an unfinished statement keeps writers out, and cannot be bound again.
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running{statement, sqlite3_reset};
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
        if (take_row) take_row(Columns{statement});
    }
    return code;
}

Status Database::run(const char* sql, std::initializer_list<Parameter> parameters,
                     const std::function<void(Columns)>& take_row) {
    for (int waits = 0;; ++waits) {
        const int code = attempt(sql, parameters, take_row);
        if (code == SQLITE_DONE) return {};
        // A reader has met a journal. If its file was replaced, that belongs to the new file's writer and
        // will soon be gone. Readers are read-only so that they never play such a one back.
        const bool vanished = (code & 0xFF) == SQLITE_CANTOPEN && read_only() && moved();
        if ((code != SQLITE_READONLY_ROLLBACK && !vanished) || wait_for_lock(nullptr, waits) == 0)
            return failure(code);
        if (!moved()) ESKER_TRY(recover(path_));
    }
}

Status Database::transact(const char* begin, const std::function<Status()>& work) {
    const auto roll_back = [this] {
        if (sqlite3_get_autocommit(handle_) == 0) attempt("ROLLBACK", {}, {});
    };
    roll_back();  // In case an exception left the last one open.
    Status status = run(begin);
    if (status) status = work();
    if (status) status = run("COMMIT");
    roll_back();
    return status;
}

bool Database::read_only() const {
    return sqlite3_db_readonly(handle_, "main") != 0;
}

bool Database::moved() const {
    int moved = 0;
    sqlite3_file_control(handle_, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

Error Database::failure(int code) const {
    if (code == SQLITE_READONLY_ROLLBACK)
        return io_error("a save was interrupted, and undoing it takes permission to write the file");
    switch (code & 0xFF) {
        case SQLITE_NOTADB: return bad_input("it is not an Esker save");
        case SQLITE_CORRUPT: return bad_input("the file is damaged or cut short");
        case SQLITE_ERROR: return bad_input("the file's tables are damaged: ", sqlite3_errmsg(handle_));
        case SQLITE_FULL: return io_error("the disk is full");
        case SQLITE_READONLY: return io_error("the file or its folder is read-only");
        case SQLITE_BUSY: return io_error("another program keeps the file locked");
        default: break;
    }
    const int reason = handle_ != nullptr ? sqlite3_system_errno(handle_) : 0;
    return io_error(sqlite3_errstr(code), reason != 0 ? ": " + std::generic_category().message(reason) : "");
}

}  // namespace esker
