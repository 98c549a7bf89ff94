#include "sync/client/outbox.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "sync/authority/limits.hpp"

namespace esker::sync {
namespace {

/// An authority remembers only so many answers for a client that has to ask again.
constexpr std::size_t most_under_way = 64;
constexpr std::size_t request_overhead = 1024;  ///< Bytes.

}  // namespace

Status check_message_size(std::size_t bytes, std::size_t limit) {
    if (bytes <= limit) return {};
    return bad_input("the edit takes ", bytes, " bytes, but the server allows at most ", limit);
}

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

void RequestOutbox::add(const Request& request, std::size_t page_bytes) {
    Waiting::Kind kind = request.joins_stroke ? Waiting::Kind::joins : Waiting::Kind::stroke;
    if (request.undo) kind = Waiting::Kind::undo;
    if (request.redo) kind = Waiting::Kind::redo;
    last_ = request.number;
    Bytes message = encode(ClientMessage{request});
    const std::size_t bytes = request_overhead + 2 * message.size() + page_bytes;
    requests_.push_back(
        {last_, kind, std::max(static_cast<double>(request.edits.size()), 1.0), std::move(message), bytes});
    bytes_ += bytes;
}

std::optional<Answer> RequestOutbox::answer(Answer given) {
    const auto end = requests_.begin() + static_cast<std::ptrdiff_t>(sent_);
    const auto found = std::find_if(requests_.begin(), end,
                                    [&](const Waiting& request) { return request.number == given.request; });
    if (found == end) return std::nullopt;
    if (given.refusal == Refusal::malformed && !found->emptied.empty())
        given = {given.request, Refusal::too_large, std::move(found->emptied)};
    strokes_.count(found->kind, given.refusal == Refusal::none);
    bytes_ -= found->bytes;
    just_answered_ += found->cost;
    requests_.erase(found);
    --sent_;
    return given;
}

void RequestOutbox::start_again() {
    sent_ = 0;
}

void RequestOutbox::empty_oversized(std::size_t limit) {
    for (Waiting& request : requests_) {
        const Status fits = check_message_size(request.message.size(), limit);
        if (fits) continue;
        request.emptied = fits.error().message;
        request.cost = 1;
        request.message = encode(ClientMessage{
            Request{.number = request.number, .joins_stroke = request.kind == Waiting::Kind::joins}});
    }
}

std::vector<std::uint64_t> RequestOutbox::change_user() {
    std::vector<std::uint64_t> dropped;
    for (; has_repeats(); requests_.pop_front()) {
        dropped.push_back(requests_.front().number);
        bytes_ -= requests_.front().bytes;
    }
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
