#include "sync/client/outbox.hpp"

#include <algorithm>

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
    requests_.erase(found);
    --sent_;
    return true;
}

void RequestOutbox::start_again() {
    sent_ = 0;
}

std::optional<Bytes> RequestOutbox::next(const SyncLimits& limits, double now) {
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
    if (const double rate = limits.edits_per_second; rate > 0 && std::isfinite(rate)) {
        spent_ = std::max(spent_ - std::max(now - spent_at_, 0.0) * rate, 0.0);
        spent_at_ = now;
        if ((sent_ > 0 && cost > rate) || (spent_ > 0 && spent_ + request.cost > rate)) return std::nullopt;
        spent_ += request.cost;
    }
    ++sent_;
    ever_sent_ = std::max(ever_sent_, request.number);
    return request.message;
}

}  // namespace esker::sync
