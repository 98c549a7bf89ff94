// Requests without an answer, and the pace at which they leave.
#pragma once

#include <deque>

#include "sync/messages.hpp"

namespace esker::sync {

class RequestOutbox {
public:
    /// The number of the newest request.
    std::uint64_t last() const { return last_; }
    std::size_t unanswered() const { return requests_.size(); }

    /// `request` is numbered `last() + 1`, and `message` holds it.
    void add(const Request& request, Bytes message);
    /// False if no such request was sent.
    bool answer(std::uint64_t number, bool accepted);
    /// Whether there may be a stroke for it, if all requests are accepted.
    bool can_undo() const { return expected_strokes().done > 0; }
    bool can_redo() const { return expected_strokes().undone > 0; }

    /// For a new connection, on which all have to be sent again.
    void start_again();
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
    };

    struct StrokeCount {
        std::uint64_t done = 0;
        std::uint64_t undone = 0;
        bool open = false;
        void count(Waiting::Kind kind, bool accepted);
    };

    StrokeCount expected_strokes() const;

    std::deque<Waiting> requests_;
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
