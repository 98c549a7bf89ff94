// Which requests were answered, and how, so that none is carried out twice.
#pragma once

#include <unordered_map>

#include "sync/messages.hpp"

namespace esker::sync::serving {

/// Printable ASCII, and different for each user and session.
std::string session_name(std::string_view user, std::uint64_t session);

/// One session's answers: how far they go, and the recent refusals.
class Ledger {
public:
    /// No bytes give an empty one.
    static Result<Ledger> from_bytes(ByteView bytes);
    Bytes to_bytes() const;

    std::uint64_t last() const { return last_; }
    /// For a number up to `last`.
    Answer answer_to(std::uint64_t number) const;
    /// For a number after `last`.
    void add(const Answer& answer);
    std::size_t bytes() const;

private:
    /// Requests in a row that were refused alike.
    struct Run {
        std::uint64_t first = 0;
        std::uint64_t last = 0;
        Refusal refusal = Refusal::none;
        std::string reason;
    };
    void add_run(Run run);

    std::uint64_t last_ = 0;
    std::uint64_t forgotten_ = 0;  ///< The answers up to it are no longer known.
    std::vector<Run> refusals_;
};

/// The ledgers that were written most recently.
class Ledgers {
public:
    const Ledger* find(const std::string& session) const;
    void put(const std::string& session, Ledger ledger);

private:
    std::unordered_map<std::string, Ledger> young_;
    std::unordered_map<std::string, Ledger> old_;
    std::size_t young_bytes_ = 0;
};

}  // namespace esker::sync::serving
