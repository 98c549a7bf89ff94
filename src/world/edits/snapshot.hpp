#pragma once

#include <functional>
#include <mutex>

#include "esker/result.hpp"
#include "world/edits/page.hpp"

namespace esker {

class TileCache;

/// Where pages wait until they are visited. Any thread may call it.
class PageSource {
public:
    virtual ~PageSource() = default;
    /// The page as it was last stored, checked so far that it is safe to use.
    virtual Result<PagePointer> load(const PageKey& key) = 0;
};

/// What is known of a page without loading it.
struct PageSummary {
    PageKey key;
    std::uint64_t hash = 0;  ///< 0 once it is empty again.
    std::uint64_t revision = 0;
};

/// One revision of one page: in memory until it is saved, and from then on whenever the cache has room.
class PageSlot {
public:
    explicit PageSlot(PagePointer page);
    PageSlot(const PageSummary& stored, std::shared_ptr<PageSource> source)
        : summary(stored), source_(std::move(source)) {}

    Result<PagePointer> page(TileCache& cache) const;
    /// For older snapshots, since the source may soon hold a newer revision.
    void hold(PagePointer page) const;
    /// Once the source has it.
    void release(std::shared_ptr<PageSource> source, TileCache& cache) const;

    const PageSummary summary;

private:
    mutable std::mutex mutex_;
    mutable PagePointer held_;
    mutable std::weak_ptr<const Page> cached_;
    mutable std::shared_ptr<PageSource> source_;
    mutable unsigned uses_ = 0;
};

/// All edits at one revision. Copies are cheap, and share all that neither has changed.
class Snapshot {
public:
    using Slot = std::shared_ptr<const PageSlot>;

    /// Null if the page was never edited.
    Slot find(const PageKey& key) const;
    /// The pages that are not empty, within an area of one level's page indices.
    void for_each_in(int level, const Area& pages, const std::function<void(const PageSlot&)>& take) const;
    /// Of any level, and also those that have become empty. It takes time in proportion to their number.
    void for_each_since(std::uint64_t old_revision, const std::function<void(const Slot&)>& take) const;
    void set(Slot slot);

    bool empty() const { return !roots_; }
    /// The sum of the hashes of the pages of level 0.
    std::uint64_t hash() const { return hash_; }

    std::uint64_t revision = 0;

    struct Node;

private:
    std::shared_ptr<const std::array<std::shared_ptr<const Node>, max_level + 1>> roots_;
    std::uint64_t hash_ = 0;
};

}  // namespace esker
