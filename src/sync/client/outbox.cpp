#include "sync/client/outbox.hpp"

#include <algorithm>
#include <utility>

#include "sync/authority/limits.hpp"

namespace esker::sync {
namespace {

/// An authority remembers only so many answers for a client that has to ask again.
constexpr std::size_t most_under_way = 64;

}  // namespace

void RequestOutbox::StrokeCount::count(Waiting::Kind kind, bool accepted) {
    if (kind != Waiting::Kind::joins) open = false;
    if (!accepted) return;
    if (kind == Waiting::Kind::undo || kind == Waiting::Kind::redo) {
        std::uint64_t& from = kind == Waiting::Kind::undo ? done : undone;
        if (from == 0) return;
        --from;
        ++(kind == Waiting::Kind::undo ? undone : done);
        return;
    }
    if (!open) ++done;
    open = true;
    undone = 0;
}

RequestOutbox::StrokeCount RequestOutbox::expected_strokes() const {
    StrokeCount strokes = strokes_;
    for (const Waiting& request : requests_) strokes.count(request.kind, true);
    return strokes;
}

void RequestOutbox::add(const Request& request, Bytes message) {
    Waiting::Kind kind = request.joins_stroke ? Waiting::Kind::joins : Waiting::Kind::stroke;
    if (request.undo) kind = Waiting::Kind::undo;
    if (request.redo) kind = Waiting::Kind::redo;
    last_ = request.number;
    requests_.push_back(
        {last_, kind, std::max(static_cast<double>(request.edits.size()), 1.0), std::move(message)});
}

bool RequestOutbox::answer(std::uint64_t number, bool accepted) {
    const auto end = requests_.begin() + static_cast<std::ptrdiff_t>(sent_);
    const auto found = std::find_if(requests_.begin(), end,
                                    [&](const Waiting& request) { return request.number == number; });
    if (found == end) return false;
    strokes_.count(found->kind, accepted);
    just_answered_ += found->cost;
    requests_.erase(found);
    --sent_;
    return true;
}

void RequestOutbox::start_again() {
    sent_ = 0;
}

std::vector<std::uint64_t> RequestOutbox::change_user() {
    std::vector<std::uint64_t> dropped;
    for (; has_repeats(); requests_.pop_front()) dropped.push_back(requests_.front().number);
    strokes_ = {};
    return dropped;
}

std::optional<Bytes> RequestOutbox::next(const SyncLimits& limits, double now) {
    const double rate = limits.edits_per_second;
    const bool paced = rate > 0 && std::isfinite(rate);
    const double regained = paced ? std::max(now - std::exchange(spent_at_, now), 0.0) * rate : INFINITY;
    spent_ = std::max(spent_ - regained, 0.0);
    answered_ = std::max(answered_ - regained, 0.0) + std::exchange(just_answered_, 0);
    if (sent_ == requests_.size() || sent_ == most_under_way) return std::nullopt;
    const Waiting& request = requests_[sent_];
    double cost = request.cost;
    std::size_t bytes = request.message.size();
    for (std::size_t i = 0; i < sent_; ++i) {
        cost += requests_[i].cost;
        bytes += requests_[i].message.size();
    }
    if (sent_ > 0 && bytes > limits.message_bytes) return std::nullopt;

    // It uses one of the two seconds that may be saved up, and leaves the other for what a delay bunches.
    if (paced) {
        // A request of over a second's worth needs the other too, however late the ones before it arrived.
        if (answered_ > 0 && answered_ + cost > serving::most_saved_edits(limits)) return std::nullopt;
        if ((sent_ > 0 && cost > rate) || (spent_ > 0 && spent_ + request.cost > rate)) return std::nullopt;
        spent_ += request.cost;
    }
    ++sent_;
    ever_sent_ = std::max(ever_sent_, request.number);
    return request.message;
}

}  // namespace esker::sync
