#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>

#include "codec/bytes.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace esker {

/// A value for a `?`. It refers to its text or bytes.
class Parameter {
public:
    template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
    Parameter(Integer value) : value_(static_cast<std::int64_t>(value)) {}
    Parameter(double value) : value_(value) {}
    Parameter(const std::string& text) : value_(std::string_view{text}) {}
    Parameter(ByteView bytes) : value_(bytes) {}

    int bind(sqlite3_stmt* statement, int place) const;

private:
    std::variant<std::int64_t, double, std::string_view, ByteView> value_;
};

/// A row of a result. Each call takes the next column.
class Columns {
public:
    explicit Columns(sqlite3_stmt* statement) : statement_(statement) {}

    std::int64_t integer();
    std::uint64_t bits() { return static_cast<std::uint64_t>(integer()); }
    /// Clamped, so that a damaged one stays wrong.
    int small_integer();
    double real();
    std::string text();
    Bytes bytes();

private:
    sqlite3_stmt* statement_;
    int next_ = 0;
};

/// A connection, for one thread at a time. It waits a while for another's lock.
class Database {
public:
    /// The file has to exist.
    static Result<std::unique_ptr<Database>> open(const std::filesystem::path& path, bool read_only);
    /// Undoes the save that a killed writer left half done, if there is one.
    static Status recover(const std::filesystem::path& path);

    explicit Database(std::filesystem::path path) : path_(std::move(path)) {}
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    /// `sql` is one statement, and a literal.
    Status run(const char* sql, std::initializer_list<Parameter> parameters = {},
               const std::function<void(Columns)>& take_row = {});
    /// Commits unless `work` fails.
    Status transact(const char* begin, const std::function<Status()>& work);

    bool read_only() const;
    /// Whether the path now names another file, or none.
    bool moved() const;

private:
    int attempt(const char* sql, std::initializer_list<Parameter> parameters,
                const std::function<void(Columns)>& take_row);
    Error failure(int code) const;

    std::filesystem::path path_;
    sqlite3* handle_ = nullptr;
    std::map<const char*, sqlite3_stmt*> statements_;
};

}  // namespace esker
