// The pages as the authority has told them.
#pragma once

#include "edit/revision.hpp"
#include "sync/client/followed.hpp"
#include "sync/messages.hpp"

namespace esker::sync {

/// 0 for a page that a snapshot lacks.
std::uint64_t page_hash_in(const Snapshot& snapshot, const PageKey& key);

class ConfirmedPages {
public:
    using Filter = std::function<bool(const PageKey&)>;

    explicit ConfirmedPages(World world) : world_(std::move(world)) {}

    /// The revisions within it are not the authority's.
    const Snapshot& snapshot() const { return snapshot_; }
    std::size_t bytes() const;
    /// Those whose contents have changed since the last call.
    PageKeySet take_changed();

    /// Fails if the page is damaged.
    Status take(const PageState& state);
    /// False if its pages have drifted, which are then in doubt. Fails if it names pages out of reach.
    Result<bool> replay(const Applied& applied, std::uint64_t revision, const std::string& author);
    /// Keeps a page that the client has worked out, until the authority says otherwise.
    void assume(Snapshot::Slot slot) { put(std::move(slot), 0); }
    /// As `revise`, on a mix of these pages and any others.
    Result<Revision> revise_aside(Snapshot from, std::span<const Edit> edits, const std::string& author);

    /// Whether some pages are left alone until they arrive again.
    bool has_doubts() const { return !doubted_.empty(); }
    /// The pages to ask for, since the last call.
    std::vector<PageKey> take_repairs();
    void drop_doubts(const Filter& which);
    /// Of those pages, the ones that a replay began, and that were neither listed nor sent since.
    void doubt_unlisted(const Filter& which);

    /// Forgets any beyond the `most` that can be listed.
    std::vector<PageHash> list(const Filter& which, std::size_t most);
    /// The sum of the hashes on level 0.
    std::uint64_t audit(const FollowedPages& followed) const;
    /// Forgets the pages that were followed longest ago, until those that are not followed fit.
    void trim(const Filter& followed, std::size_t most_bytes);

private:
    struct Entry {
        std::uint64_t hash = 0;
        std::uint64_t revision = 0;  ///< The authority's; 0 if it is not known.
        std::size_t bytes = 0;
        std::uint64_t last_followed = 0;  ///< Counts calls of `trim`.
        bool unlisted = false;
    };

    void put(Snapshot::Slot slot, std::uint64_t revision);
    void forget(const PageKey& key);
    void doubt(const PageKey& key);

    World world_;
    Snapshot snapshot_;
    ByPage<Entry> entries_;  ///< Of the pages that are not empty.
    PageKeySet changed_;
    PageKeySet doubted_;
    PageKeySet repairs_;
    std::size_t bytes_ = 0;
    std::uint64_t trims_ = 0;
    /// A draft knows its own pages by their revision, so each gets one that no other page has.
    std::uint64_t draft_revision_ = std::uint64_t{1} << 62;
};

}  // namespace esker::sync
