#include "sync/client/prediction.hpp"

#include <utility>

namespace esker::sync {
namespace {

/// Samples around a change that count as read. One that is missed only shows until the answer.
constexpr int guessed_reach = 16;

}  // namespace

void Predictions::Guess::note(const Snapshot& from, const Revision& result, double spacing) {
    for (const Stroke::Step& step : result.steps) {
        const PageKey& key = step.after->key;
        outputs.push_back(result.snapshot.find(key));
        inputs[key] = page_hash_in(from, key);
    }
    for (const EditedArea& area : result.report.areas) {
        const Area around = pages_of(with_margin(area.rect, guessed_reach * spacing), spacing);
        for (std::int64_t i = 0; i < around.count(); ++i) {
            const PageKey key{0, around.x + i % around.columns, around.z + i / around.columns};
            inputs[key] = page_hash_in(from, key);
        }
    }
}

/// The authority tells nothing of pages that are not followed, and may tell of coarse ones late. An accepted
/// edit should not vanish from those. `expected` has the hashes that the accepted guesses give together.
void Predictions::Guess::keep_untold(ConfirmedPages& confirmed, const FollowedPages& followed,
                                     const ByPage<std::uint64_t>& expected) const {
    bool all_followed = true;
    bool borne_out = true;
    for (const Snapshot::Slot& slot : outputs) {
        const PageKey& key = slot->summary.key;
        if (key.level > 0) continue;
        all_followed = all_followed && followed.has(key);
        if (followed.has(key) ? page_hash_in(confirmed.snapshot(), key) != expected.at(key)
                              : overtaken.contains(key))
            borne_out = false;
    }
    for (const Snapshot::Slot& slot : outputs) {
        const PageKey& key = slot->summary.key;
        const bool keep = key.level == 0 ? !followed.has(key) && !overtaken.contains(key)
                                         : borne_out && (all_followed || !followed.has(key));
        if (keep && page_hash_in(confirmed.snapshot(), key) == inputs.at(key)) confirmed.assume(slot);
    }
}

void Predictions::add(std::uint64_t request, std::span<const Edit> edits, const Snapshot& from,
                      const Revision& result, double spacing) {
    guesses_.push_back({.request = request, .edits = {edits.begin(), edits.end()}, .worked_out = true});
    guesses_.back().note(from, result, spacing);
    for (const Stroke::Step& step : result.steps) shown_.insert(step.after->key);
}

void Predictions::answer(std::uint64_t request, bool accepted) {
    const auto found =
        std::lower_bound(guesses_.begin(), guesses_.end(), request,
                         [](const Guess& guess, std::uint64_t number) { return guess.request < number; });
    if (found == guesses_.end() || found->request != request) return;
    found->fate = accepted ? Guess::Fate::accepted : Guess::Fate::refused;
    outdated_ = true;
}

void Predictions::overtake(const PageKey& key) {
    for (Guess& guess : guesses_) {
        if (guess.fate == Guess::Fate::open) break;  // Answers come in order.
        if (guess.inputs.contains(key)) guess.overtaken.insert(key);
    }
}

bool Predictions::has_accepted() const {
    return outdated_ && std::any_of(guesses_.begin(), guesses_.end(),
                                    [](const Guess& guess) { return guess.fate == Guess::Fate::accepted; });
}

void Predictions::start_again() {
    for (Guess& guess : guesses_) guess = {guess.request, std::move(guess.edits), guess.fate};
    shown_.clear();
    outdated_ = true;
}

void Predictions::drop_answered(ConfirmedPages& confirmed, const FollowedPages& followed) {
    ByPage<std::uint64_t> expected;
    for (const Guess& guess : guesses_) {
        if (guess.fate != Guess::Fate::accepted) continue;
        for (const Snapshot::Slot& slot : guess.outputs) expected[slot->summary.key] = slot->summary.hash;
    }
    for (const Guess& guess : guesses_) {
        if (guess.fate == Guess::Fate::accepted) guess.keep_untold(confirmed, followed, expected);
    }
    std::erase_if(guesses_, [](const Guess& guess) { return guess.fate != Guess::Fate::open; });
}

ByPage<Snapshot::Slot> Predictions::rebase(ConfirmedPages& confirmed, const FollowedPages& followed,
                                           const std::string& author, double spacing) {
    const bool outdated = std::exchange(outdated_, false);
    if (outdated) drop_answered(confirmed, followed);
    PageKeySet suspects = confirmed.take_changed();
    if (!outdated && suspects.empty()) return {};

    ByPage<Snapshot::Slot> pages;
    // A snapshot is dear to change, so it catches up only when a guess has to be made again.
    Snapshot scratch = confirmed.snapshot();
    PageKeySet behind;
    const auto is_unchanged = [&](const auto& input) {
        const auto guessed = pages.find(input.first);
        return input.second == (guessed != pages.end() ? guessed->second->summary.hash
                                                       : page_hash_in(confirmed.snapshot(), input.first));
    };
    for (Guess& guess : guesses_) {
        if (!guess.worked_out || !std::all_of(guess.inputs.begin(), guess.inputs.end(), is_unchanged)) {
            for (const PageKey& key : std::exchange(behind, {})) scratch.set(pages[key]);
            guess.worked_out = true;
            guess.outputs.clear();
            for (auto& [key, hash] : guess.inputs) hash = page_hash_in(scratch, key);
            // One that no longer works shows nothing, and its answer will say why.
            if (const Result<Revision> result = confirmed.revise_aside(scratch, guess.edits, author))
                guess.note(scratch, *result, spacing);
        }
        for (const Snapshot::Slot& slot : guess.outputs) {
            pages[slot->summary.key] = slot;
            behind.insert(slot->summary.key);
        }
    }

    suspects.merge(shown_);
    shown_.clear();
    for (const auto& [key, slot] : pages) shown_.insert(shown_.end(), key);
    for (const PageKey& key : suspects) pages.try_emplace(key, confirmed.snapshot().find(key));
    return pages;
}

}  // namespace esker::sync
