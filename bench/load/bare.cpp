#include "bare.hpp"

#include <libpq-fe.h>
#include <sqlite3.h>

#include <memory>
#include <stdexcept>

namespace esker::load {
namespace {

constexpr const char* make_table = "CREATE TABLE IF NOT EXISTS bare (x REAL, z REAL, metres REAL)";
constexpr const char* add_row = "INSERT INTO bare VALUES (1.5, 2.5, 0.1)";

}  // namespace

BareCommit bare_sqlite(const std::filesystem::path& file) {
    sqlite3* opened = nullptr;
    sqlite3_open(file.c_str(), &opened);
    const std::shared_ptr<sqlite3> database{opened, sqlite3_close};
    const auto run = [database](const char* statement) {
        if (sqlite3_exec(database.get(), statement, nullptr, nullptr, nullptr) != SQLITE_OK)
            throw std::runtime_error{sqlite3_errmsg(database.get())};
    };
    run("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON");
    run(make_table);
    return [run] { run(add_row); };
}

BareCommit bare_postgres(const std::string& url) {
    const std::shared_ptr<PGconn> connection{PQconnectdb(url.c_str()), PQfinish};
    const auto check = [connection](PGresult* result) {
        const bool done = PQresultStatus(result) == PGRES_COMMAND_OK;
        PQclear(result);
        if (!done) throw std::runtime_error{PQerrorMessage(connection.get())};
    };
    check(PQexec(connection.get(), make_table));
    check(PQprepare(connection.get(), "add", add_row, 0, nullptr));
    return [connection, check] {
        check(PQexecPrepared(connection.get(), "add", 0, nullptr, nullptr, nullptr, 0));
    };
}

}  // namespace esker::load
