#include "sync/client/confirmed.hpp"

#include <utility>

#include "base/errors.hpp"
#include "codec/page_codec.hpp"

namespace esker::sync {
namespace {

/// What the trees take for each page, roughly.
constexpr std::size_t page_overhead = 512;

/// The pages that an edit reads, with the revisions that they must have.
Result<ByPage<std::uint64_t>> revisions_read(const Applied& applied, std::uint64_t revision) {
    ByPage<std::uint64_t> pages;
    for (const Reads& block : applied.reads) {
        if (block.ages.empty()) continue;
        if (block.columns == 0 || !in_reach({0, block.x, block.z}))
            return bad_input("an edit reads pages outside any world");
        for (std::size_t i = 0; i < block.ages.size(); ++i) {
            const PageKey key{0, block.x + static_cast<std::int64_t>(i % block.columns),
                              block.z + static_cast<std::int64_t>(i / block.columns)};
            // An edit at the rim may name its neighbours, which are always empty.
            if (in_reach(key)) pages[key] = block.ages[i] == 0 ? 0 : revision - block.ages[i];
        }
    }
    return pages;
}

}  // namespace

std::uint64_t page_hash_in(const Snapshot& snapshot, const PageKey& key) {
    const Snapshot::Slot slot = snapshot.find(key);
    return slot ? slot->summary.hash : 0;
}

std::size_t ConfirmedPages::bytes() const {
    return bytes_ + doubted_.size() * page_overhead;
}

PageKeySet ConfirmedPages::take_changed() {
    return std::exchange(changed_, {});
}

void ConfirmedPages::put(Snapshot::Slot slot, std::uint64_t revision) {
    const PageSummary summary = slot->summary;
    Entry& entry = entries_[summary.key];
    if (entry.hash != summary.hash) {
        bytes_ -= entry.bytes;
        entry.bytes = summary.hash == 0
                          ? 0
                          : (*slot->page(world_.state().generator->planner.cache()))->bytes() + page_overhead;
        bytes_ += entry.bytes;
        if (!snapshot_.find(summary.key)) bytes_ += page_overhead;  // A snapshot never gives a place back.
        changed_.insert(summary.key);
        snapshot_.set(std::move(slot));
    }
    entry = {summary.hash, revision, entry.bytes, trims_, entry.hash == 0 || entry.unlisted};
    if (summary.hash == 0) entries_.erase(summary.key);
}

void ConfirmedPages::forget(const PageKey& key) {
    put(std::make_shared<const PageSlot>(std::make_shared<const Page>(Page{key})), 0);
}

void ConfirmedPages::doubt(const PageKey& key) {
    doubted_.insert(key);
    repairs_.insert(key);
}

Status ConfirmedPages::take(const PageState& state) {
    if (!in_reach(state.key)) return bad_input("it lies outside any world");
    if (state.hash == 0) {
        forget(state.key);
    } else if (!state.contents.empty()) {
        Result<Page> page = decode_page(state.contents, PageRules::of(world_.info()));
        ESKER_TRY(page);
        page->author = state.author.substr(0, page_overhead);
        page->time = state.time;
        auto slot = std::make_shared<const PageSlot>(std::make_shared<const Page>(*std::move(page)));
        if (slot->summary.key != state.key || slot->summary.hash != state.hash)
            return bad_input("its contents do not match its hash");
        put(std::move(slot), state.revision);
    } else if (page_hash_in(snapshot_, state.key) == state.hash) {
        entries_[state.key].revision = state.revision;
    } else {
        doubt(state.key);
        return {};
    }
    doubted_.erase(state.key);
    if (state.hash != 0) entries_[state.key].unlisted = false;
    return {};
}

Result<Revision> ConfirmedPages::revise_aside(Snapshot from, std::span<const Edit> edits,
                                              const std::string& author) {
    from.revision = draft_revision_++;
    return revise(world_.state(), from, edits, author);
}

Result<bool> ConfirmedPages::replay(const Applied& applied, std::uint64_t revision,
                                    const std::string& author) {
    const Result<ByPage<std::uint64_t>> reads = revisions_read(applied, revision);
    ESKER_TRY(reads);
    const auto is_held = [this](const auto& read) {
        const auto entry = entries_.find(read.first);
        return doubted_.count(read.first) == 0 &&
               (entry == entries_.end() ? read.second == 0
                                        : read.second != 0 && entry->second.revision == read.second);
    };
    const auto passes_check = [&](const Snapshot& after) {
        std::uint64_t sum = 0;
        for (const auto& read : *reads) sum += page_hash_in(after, read.first);
        return static_cast<std::uint32_t>(sum) == applied.check;
    };
    if (applied.unknown.empty() && std::all_of(reads->begin(), reads->end(), is_held)) {
        const Result<Revision> next = revise_aside(snapshot_, applied.edits, author.substr(0, page_overhead));
        if (next && passes_check(next->snapshot)) {
            for (const Stroke::Step& step : next->steps) put(next->snapshot.find(step.after->key), revision);
            return true;
        }
    }
    // All are asked for together, also those that are under way, or a busy spot would never be whole.
    for (const auto& read : *reads) doubt(read.first);
    return false;
}

std::vector<PageKey> ConfirmedPages::take_repairs() {
    const PageKeySet keys = std::exchange(repairs_, {});
    return {keys.begin(), keys.end()};
}

void ConfirmedPages::drop_doubts(const Filter& which) {
    std::erase_if(doubted_, which);
    std::erase_if(repairs_, which);
}

void ConfirmedPages::doubt_unlisted(const Filter& which) {
    for (const auto& [key, entry] : entries_) {
        if (entry.unlisted && which(key)) doubt(key);
    }
}

std::vector<PageHash> ConfirmedPages::list(const Filter& which, std::size_t most) {
    std::vector<PageHash> held;
    for (auto& [key, entry] : entries_) {
        if (!which(key)) continue;
        held.push_back({key, entry.hash, entry.revision});
        entry.unlisted = false;
    }
    for (; held.size() > most; held.pop_back()) forget(held.back().key);
    return held;
}

std::uint64_t ConfirmedPages::audit(const FollowedPages& followed) const {
    std::uint64_t sum = 0;
    for (const auto& [key, entry] : entries_) {
        if (key.level == 0 && followed.has(key)) sum += entry.hash;
    }
    return sum;
}

void ConfirmedPages::trim(const Filter& followed, std::size_t most_bytes) {
    ++trims_;
    std::multimap<std::uint64_t, PageKey> left;
    std::size_t left_bytes = 0;
    for (auto& [key, entry] : entries_) {
        if (followed(key)) {
            entry.last_followed = trims_;
        } else {
            left.emplace(entry.last_followed, key);
            left_bytes += entry.bytes;
        }
    }
    for (auto oldest = left.begin(); left_bytes > most_bytes; ++oldest) {
        left_bytes -= entries_[oldest->second].bytes;
        forget(oldest->second);
    }
}

}  // namespace esker::sync
