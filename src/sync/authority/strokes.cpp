#include "sync/authority/strokes.hpp"

#include "base/errors.hpp"

namespace esker::sync::serving {
namespace {

constexpr std::size_t history_bytes = 384;

}  // namespace

Result<std::span<const Delta>> Strokes::next(const std::string& session, const Deed& deed) const {
    const bool back = deed.action == Action::undo;
    const auto found = histories_.find(session);
    bool forgot = deed.previous > 0;
    if (found != histories_.end() && found->second.last == deed.previous) {
        const History& history = found->second;
        const std::list<Kept>& strokes = back ? history.done : history.undone;
        if (!strokes.empty()) return std::span<const Delta>{strokes.back().deltas};
        forgot = back ? history.forgot_done : history.forgot_undone;
    }
    if (!forgot) return std::span<const Delta>{};
    return bad_input("there is nothing to ", back ? "undo" : "redo",
                     " that this server still remembers; the history is gone");
}

void Strokes::renew(std::uint64_t& age, Histories::iterator owner) {
    by_age_.erase(age);
    age = ++clock_;
    by_age_.emplace_hint(by_age_.end(), age, owner);
}

void Strokes::drop_oldest(std::list<Kept>& strokes) {
    bytes_ -= strokes.front().bytes;
    by_age_.erase(strokes.front().age);
    strokes.pop_front();
}

void Strokes::add(Histories::iterator owner, Delta delta) {
    History& history = owner->second;
    while (!history.undone.empty()) drop_oldest(history.undone);
    history.forgot_undone = false;
    if (!std::exchange(history.open, true)) history.done.emplace_back();
    if (history.done.empty()) return;  // Half a stroke is not worth undoing.
    Kept& stroke = history.done.back();
    stroke.bytes += delta.bytes;
    bytes_ += delta.bytes;
    stroke.deltas.push_back(std::move(delta));
    renew(stroke.age, owner);
}

void Strokes::record(const std::string& session, Deed deed) {
    const auto [owner, is_new] = histories_.try_emplace(session);
    History& history = owner->second;
    if (is_new) bytes_ += history_bytes + session.size();
    if (history.last != deed.previous) {
        // Strokes were made elsewhere since, so those that are known are not the next to undo.
        while (!history.done.empty()) drop_oldest(history.done);
        while (!history.undone.empty()) drop_oldest(history.undone);
        history.open = history.forgot_done = history.forgot_undone = true;
    }
    history.last = deed.number;
    if (deed.action != Action::edit || !deed.joins_stroke) history.open = false;
    if (!deed.delta.pages.empty()) add(owner, std::move(deed.delta));
    if (deed.action != Action::edit && !deed.refused) {
        std::list<Kept>& from = deed.action == Action::undo ? history.done : history.undone;
        std::list<Kept>& to = deed.action == Action::undo ? history.undone : history.done;
        if (!from.empty()) {
            to.splice(to.end(), from, std::prev(from.end()));
            renew(to.back().age, owner);
        } else {  // It was forgotten while the commit was under way.
            while (!to.empty()) drop_oldest(to);
            history.forgot_done = history.forgot_undone = true;
        }
    }
    renew(history.age, owner);
    trim();
}

void Strokes::trim() {
    while (bytes_ > most_bytes_) {
        const auto [age, owner] = *by_age_.begin();
        History& history = owner->second;
        if (age == history.age) {
            bytes_ -= history_bytes + owner->first.size();
            by_age_.erase(age);
            histories_.erase(owner);
        } else if (!history.done.empty() && history.done.front().age == age) {
            drop_oldest(history.done);
            history.forgot_done = true;
        } else {
            drop_oldest(history.undone);
            history.forgot_undone = true;
        }
    }
}

}  // namespace esker::sync::serving
