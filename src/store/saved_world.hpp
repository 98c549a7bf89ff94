#pragma once

#include <atomic>
#include <map>

#include "esker/store.hpp"
#include "store/rows.hpp"

namespace esker {

/// A store's pages as of the last save that this process opened or made. The world keeps it alive.
class SavedPages final : public PageSource {
public:
    SavedPages(std::shared_ptr<Store> store, const WorldInfo& info)
        : store_(std::move(store)), rules_(PageRules::of(info)), recipe_hash_(info.recipe_hash) {}

    Result<PagePointer> load(const PageKey& key) override;
    /// 0 for a page that has no row.
    std::uint64_t hash_of(const PageKey& key) const;
    void note(std::span<const PageSummary> pages, std::uint64_t revision);

private:
    Result<PagePointer> read(const PageKey& key) const;

    const std::shared_ptr<Store> store_;
    const PageRules rules_;
    const std::uint64_t recipe_hash_;
    mutable std::mutex mutex_;
    std::map<std::tuple<int, std::int64_t, std::int64_t>, std::uint64_t> hashes_;
    std::atomic<std::uint64_t> revision_ = 0;
};

/// A world and the store that keeps it, of whatever kind.
class SavedWorld {
public:
    /// The store is a new one.
    static Result<std::unique_ptr<SavedWorld>> create(const std::shared_ptr<Store>& store, const World& world,
                                                      bool backup = false);
    static Result<std::unique_ptr<SavedWorld>> open(const std::shared_ptr<Store>& store, const Host& host);

    SavedWorld(std::shared_ptr<Store> store, World world);
    SavedWorld(const SavedWorld&) = delete;
    SavedWorld& operator=(const SavedWorld&) = delete;
    ~SavedWorld() { store_->stop_writing(); }

    World& world() { return world_; }
    /// One call at a time.
    Status save();
    bool has_unsaved_edits() const { return world_.revision() != saved_revision_; }

private:
    Status write(bool first);
    Status read_listing();
    /// Lets the cache evict what has been saved.
    void release_pages();

    std::shared_ptr<Store> store_;
    World world_;
    std::shared_ptr<SavedPages> pages_;
    StateRow state_;                  ///< Of the last save that is known to have succeeded.
    std::uint64_t last_attempt_ = 0;  ///< The revision of the last one that may have.
    std::atomic<std::uint64_t> saved_revision_ = 0;
    bool backup_ = false;  ///< Whether the world must not come to depend on this store.
    std::optional<Snapshot> unreleased_;
    std::uint64_t released_revision_ = 0;
};

Result<SaveReport> check_store(Store& store, const Progress& progress);

}  // namespace esker
