// Requests without an answer, and the pace at which they leave.
#pragma once

#include <deque>

#include "sync/messages.hpp"

namespace esker::sync {

/// Fails if a request's message is over the authority's limit.
Status check_message_size(std::size_t bytes, std::size_t limit);

class RequestOutbox {
public:
    /// The number of the newest request.
    std::uint64_t last() const { return last_; }
    std::size_t unanswered() const { return requests_.size(); }
    /// Roughly what they take here and as predictions.
    std::size_t bytes() const { return bytes_; }

    /// `request` is numbered `last() + 1`, and its prediction holds `page_bytes`.
    void add(const Request& request, std::size_t page_bytes);
    /// The answer as the game should hear it. Nothing if no such request was sent.
    std::optional<Answer> answer(Answer given);
    /// Whether there may be a stroke for it, if all requests are accepted.
    bool can_undo() const { return expected_strokes().done > 0; }
    bool can_redo() const { return expected_strokes().undone > 0; }

    /// For a new connection, on which all have to be sent again.
    void start_again();
    /// Before any is sent again: a message over the limit would end each new connection, so such a request
    /// loses its edits. The authority then repeats its answer if it has given one, and otherwise refuses it.
    void empty_oversized(std::size_t limit);
    /// Before any is sent again: drops those that have ever gone out, and gives their numbers.
    std::vector<std::uint64_t> change_user();
    /// Whether some that went out on an earlier connection have yet to go out on this one.
    bool has_repeats() const { return sent_ < requests_.size() && requests_[sent_].number <= ever_sent_; }
    /// The next message, if the limits let it go at this time, in seconds.
    std::optional<Bytes> next(const SyncLimits& limits, double now);

private:
    struct Waiting {
        enum class Kind { stroke, joins, undo, redo };
        std::uint64_t number = 0;
        Kind kind = Kind::stroke;
        double cost = 1;  ///< In edits.
        Bytes message;
        std::size_t bytes = 0;
        std::string emptied;  ///< Why it has lost its edits, if it has.
    };

    struct StrokeCount {
        std::uint64_t done = 0;
        std::uint64_t undone = 0;
        bool open = false;
        void count(Waiting::Kind kind, bool accepted);
    };

    StrokeCount expected_strokes() const;

    std::deque<Waiting> requests_;
    std::size_t bytes_ = 0;
    std::size_t sent_ = 0;  ///< How many of the first have gone out on this connection.
    std::uint64_t last_ = 0;
    std::uint64_t ever_sent_ = 0;
    StrokeCount strokes_;  ///< As of the last answer.
    double spent_ = 0;     ///< Edits, less what the rate has given back.
    double spent_at_ = 0;
    double answered_ = 0;  ///< The same, but counted from their answers: the most that the authority holds.
    double just_answered_ = 0;  ///< Not in `answered_` yet.
};

}  // namespace esker::sync
