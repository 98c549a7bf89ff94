#include "store/postgres/connection.hpp"

#include <libpq-fe.h>
#ifdef _WIN32
#include <winsock2.h>
#else
#include <poll.h>
#endif

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/errors.hpp"

namespace esker::postgres {
namespace {

std::string first_line(const char* message) {
    const std::string_view all = message != nullptr ? message : "";
    return std::string{all.substr(0, all.find('\n'))};
}

Error refusal(const PGresult* answer) {
    const std::string code = first_line(PQresultErrorField(answer, PG_DIAG_SQLSTATE));
    if (code == "55P03") return io_error("another writer has kept it locked for too long");
    const char* message = PQresultErrorField(answer, PG_DIAG_MESSAGE_PRIMARY);
    return io_error("the database says: ",
                    first_line(message != nullptr ? message : PQresultErrorMessage(answer)));
}

}  // namespace

Result<std::string> describe_database(const std::string& url) {
    // What libpq says of a malformed one would quote it, password and all.
    const Error malformed = bad_input(
        "the database's URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME; "
        "in a password write @ as %40, / as %2F and % as %25");
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options{
        PQconninfoParse(url.c_str(), nullptr), PQconninfoFree};
    if (!options) return malformed;
    std::map<std::string, std::string> given;
    for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
        if (option->val != nullptr) given[option->keyword] = option->val;
    }
    if (given.empty() && url.find("://") == std::string::npos) return malformed;
    const std::string& name = given["dbname"];
    const std::string& host = given["host"];
    // These are where the rest of a password with such letters would end up.
    if (name.find('@') != std::string::npos ||
        (!host.starts_with('/') && host.find('@') != std::string::npos) ||
        given["port"].find_first_not_of("0123456789,") != std::string::npos)
        return malformed;
    return concat("the database", name.empty() ? "" : " " + in_quotes(name),
                  host.empty() ? "" : " at " + host);
}

Status Connection::connect() {
    const std::string seconds = std::to_string(std::max<std::int64_t>(2, patience_.count() / 1000));
    // The URL overrides what comes before it.
    const char* keywords[] = {"connect_timeout", "fallback_application_name", "dbname", "client_encoding",
                              nullptr};
    const char* values[] = {seconds.c_str(), "esker", url_.c_str(), "UTF8", nullptr};
    handle_ = PQconnectdbParams(keywords, values, 1);
    if (PQstatus(handle_) != CONNECTION_OK || PQsetnonblocking(handle_, 1) != 0 ||
        PQenterPipelineMode(handle_) == 0) {
        const std::string reason = first_line(PQerrorMessage(handle_));
        close();
        return io_error("cannot connect: ", reason);
    }
    PQsetNoticeProcessor(
        handle_, [](void*, const char*) {}, nullptr);
    // Plans are made once, often while the tables are still small; every query here has its index.
    std::vector<Query> settings{
        {"SELECT set_config('lock_timeout', $1::text, false), "
         "set_config('idle_in_transaction_session_timeout', $2::text, false), "
         "set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), "
         "false), "
         "set_config('tcp_keepalives_idle', '10', false), set_config('tcp_keepalives_interval', '5', false), "
         "set_config('tcp_keepalives_count', '3', false), set_config('enable_seqscan', 'off', false), "
         "set_config('jit', 'off', false), set_config('plan_cache_mode', 'force_generic_plan', false)",
         {patience_.count(), frozen_ ? 0 : 4 * patience_.count()}}};
    ESKER_TRY(run(settings));
    return frozen_ ? run({{"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}}) : Status{};
}

void Connection::close() {
    PQfinish(handle_);
    handle_ = nullptr;
    prepared_.clear();
    awaited_.clear();
}

Error Connection::broken() {
    const std::string reason = first_line(PQerrorMessage(handle_));
    broke_ = true;
    close();
    return io_error("the connection broke: ", reason);
}

Status Connection::start(const std::vector<Query>& queries) {
    if (handle_ != nullptr) {
        Status status = run(queries);
        if (status || !broke_)
            return status;  // Otherwise the database may have restarted since the last use.
    }
    ESKER_TRY(connect());
    return run(queries);
}

bool Connection::send(const Query& query) {
    std::vector<Oid> types;
    std::vector<const char*> values;
    std::vector<int> sizes;
    for (const Datum& parameter : query.parameters) {
        types.push_back(static_cast<Oid>(parameter.type));
        values.push_back(parameter.bytes.data());
        sizes.push_back(static_cast<int>(parameter.bytes.size()));
    }
    const int count = static_cast<int>(types.size());
    const std::vector<int> binary(types.size(), 1);
    const auto [entry, is_new] = prepared_.try_emplace(query.sql, std::to_string(prepared_.size()));
    const char* name = entry->second.c_str();
    if (is_new) {
        awaited_.push_back(nullptr);
        if (PQsendPrepare(handle_, name, query.sql, count, types.data()) == 0) return false;
    }
    awaited_.push_back(&query);
    return PQsendQueryPrepared(handle_, name, count, values.data(), sizes.data(), binary.data(), 1) != 0;
}

bool Connection::wait(bool to_write, Milliseconds most) const {
    pollfd socket{};
    socket.fd = PQsocket(handle_);
    socket.events = static_cast<short>(to_write ? POLLIN | POLLOUT : POLLIN);
    const int milliseconds = static_cast<int>(std::min<std::int64_t>(most.count(), INT32_MAX));
#ifdef _WIN32
    return WSAPoll(&socket, 1, milliseconds) != 0;
#else
    return poll(&socket, 1, milliseconds) != 0;  // After a signal the caller looks, and waits again.
#endif
}

Result<std::vector<Connection::Answer>> Connection::receive(Milliseconds most_silence) {
    std::vector<Answer> answers;
    while (true) {
        const int unsent = PQflush(handle_);
        if (unsent < 0 || PQstatus(handle_) != CONNECTION_OK) return broken();
        while (PQisBusy(handle_) == 0 && PQstatus(handle_) == CONNECTION_OK) {
            Answer answer{PQgetResult(handle_), PQclear};
            if (!answer) continue;  // The end of one query's.
            const ExecStatusType kind = PQresultStatus(answer.get());
            if (kind == PGRES_PIPELINE_SYNC) return answers;
            if (kind != PGRES_COMMAND_OK && kind != PGRES_TUPLES_OK) {
                broke_ =
                    first_line(PQresultErrorField(answer.get(), PG_DIAG_SEVERITY_NONLOCALIZED)) != "ERROR";
                return refusal(answer.get());
            }
            answers.push_back(std::move(answer));
        }
        if (!wait(unsent != 0, most_silence))
            return io_error("the database has not answered for ",
                            static_cast<double>(most_silence.count()) / 1000, " seconds");
        if (PQconsumeInput(handle_) == 0) return broken();
    }
}

Status Connection::post(const Query& query) {
    if (handle_ == nullptr) return io_error("the connection broke");
    if (!send(query) || PQflush(handle_) < 0) return broken();
    awaited_.back() = nullptr;
    return {};
}

Status Connection::run(const std::vector<Query>& queries, int slowness) {
    if (handle_ == nullptr) return io_error("the connection broke");
    broke_ = false;
    for (const Query& query : queries) {
        if (!send(query)) return broken();
    }
    if (PQpipelineSync(handle_) == 0) return broken();
    const Result<std::vector<Answer>> answers = receive(3 * slowness * patience_);
    if (!answers) {
        close();
        return answers.error();
    }
    if (answers->size() != awaited_.size()) return broken();
    const std::vector<const Query*> asked = std::exchange(awaited_, {});
    for (std::size_t i = 0; i < asked.size(); ++i) {
        if (asked[i] == nullptr || !asked[i]->take_row) continue;
        const PGresult* answer = (*answers)[i].get();
        for (int row = 0; row < PQntuples(answer); ++row) asked[i]->take_row(Fields{answer, row});
    }
    return {};
}

void Connection::roll_back() {
    if (handle_ != nullptr && PQtransactionStatus(handle_) != PQTRANS_IDLE && !run({{"ROLLBACK"}})) close();
}

Status Connection::take_notices(Milliseconds most, const std::function<void(const char* payload)>& take) {
    const auto take_all = [&] {
        bool any = false;
        while (PGnotify* notice = PQnotifies(handle_)) {
            const std::unique_ptr<PGnotify, void (*)(void*)> owned{notice, PQfreemem};
            take(notice->extra);
            any = true;
        }
        return any;
    };
    if (take_all() || !wait(false, most)) return {};
    if (PQconsumeInput(handle_) == 0) return broken();
    take_all();
    return {};
}

}  // namespace esker::postgres
