#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>

#include "store/postgres/values.hpp"

struct pg_conn;

namespace esker::postgres {

using Milliseconds = std::chrono::milliseconds;

/// For messages: the database and its host, and never a password. It fails for what is no connection string.
Result<std::string> describe_database(const std::string& url);

struct Query {
    const char* sql;  ///< One statement, and a literal.
    std::vector<Datum> parameters;
    std::function<void(Fields)> take_row;
};

/// A connection that is made when it is needed, for one thread at a time. Any failure closes it, which rolls
/// its transaction back.
class Connection {
public:
    /// With `frozen`, it reads the database as it was when the connection was made.
    Connection(std::string url, Milliseconds patience, bool frozen = false)
        : url_(std::move(url)), patience_(patience), frozen_(frozen) {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { close(); }

    /// Queries that rest on no earlier ones, and may be repeated. It connects, or does so anew, if need be.
    Status start(const std::vector<Query>& queries);
    /// In one round trip. Rows are taken only if all succeed. `slowness` multiplies the patience.
    Status run(const std::vector<Query>& queries, int slowness = 1);
    /// Lets the database begin on a query without rows. The next `run` waits for it, and tells its failure.
    Status post(const Query& query);
    /// Ends the transaction, if there is one.
    void roll_back();
    /// Waits no longer than given for notices on the channels that it listens to.
    Status take_notices(Milliseconds most, const std::function<void(const char* payload)>& take);
    void close();

private:
    using Answer = std::unique_ptr<pg_result, void (*)(pg_result*)>;

    Status connect();
    bool send(const Query& query);
    Result<std::vector<Answer>> receive(Milliseconds most_silence);
    /// Whether the socket became ready.
    bool wait(bool to_write, Milliseconds most) const;
    Error broken();

    const std::string url_;
    const Milliseconds patience_;
    const bool frozen_;
    pg_conn* handle_ = nullptr;
    std::map<const char*, std::string> prepared_;  ///< Their names.
    std::vector<const Query*> awaited_;            ///< For each answer to come; null where it has no rows.
    bool broke_ = false;                           ///< Whether the last failure was the connection's.
};

}  // namespace esker::postgres
