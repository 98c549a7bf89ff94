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
    /// Changes the sums as if a page took the place of the one that is stored.
    void count_in(StateRow& state, const PageSummary& page) const;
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
                                                      bool backup = false,
                                                      std::span<const ReceiptRow> receipts = {});
    static Result<std::unique_ptr<SavedWorld>> open(const std::shared_ptr<Store>& store, const Host& host);

    SavedWorld(std::shared_ptr<Store> store, World world);
    SavedWorld(const SavedWorld&) = delete;
    SavedWorld& operator=(const SavedWorld&) = delete;
    ~SavedWorld() { store_->stop_writing(); }

    World& world() { return world_; }
    Store& store() { return *store_; }
    Status save();
    /// A keeper's world is behind for a moment after each commit.
    bool has_unsaved_edits() const { return world_.revision() > saved_revision_; }

    /// The steps of a keeper's round. One that has begun has to be ended, also after its commit.
    Result<News> begin_round(bool write);
    Status commit_round(const Snapshot& next, std::span<const LogEntry> log,
                        std::span<const Receipt> receipts);
    void end_round();

private:
    using Extras = std::function<Status(Transaction&)>;
    /// A commit that was reported as failed, but may have gone through.
    struct Attempt {
        StateRow state;
        Snapshot snapshot;
    };

    /// `extras` go into the same transaction. Only the first write finds the store empty.
    Status write(const Snapshot& snapshot, const Extras& extras = {}, bool first = false);
    /// Takes a snapshot for what the store holds.
    void note_written(const Snapshot& snapshot, const StateRow& state);
    Status save_edits();
    Result<News> news_of_others(Sharing& sharing, bool write);
    Result<News> news_of_attempts();
    Status read_listing();
    /// Lets the cache evict what has been saved.
    void release_pages();

    std::shared_ptr<Store> store_;
    World world_;
    std::shared_ptr<SavedPages> pages_;
    StateRow state_;                        ///< Of the last save that is known to have succeeded.
    std::vector<std::uint64_t> attempted_;  ///< The checksums of the states that it has tried to write since.
    std::optional<Attempt> doubtful_;       ///< A round's, until the next round has looked.
    std::mutex mutex_;                      ///< Held by a save, and by each step of a round.
    bool in_round_ = false;
    bool migrated_ = false;
    unsigned commits_ = 0;
    std::atomic<std::uint64_t> saved_revision_ = 0;
    bool backup_ = false;  ///< Whether the world must not come to depend on this store.
    std::optional<Snapshot> unreleased_;
    std::uint64_t released_revision_ = 0;
};

std::shared_ptr<Keeper> keeper_of(std::shared_ptr<SavedWorld> saved);

Result<SaveReport> check_store(Store& store, const Progress& progress);

}  // namespace esker
