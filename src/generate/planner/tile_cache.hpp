#pragma once

#include <array>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "generate/planner/tiles.hpp"

namespace esker {

/// Names something that was worked out from tiles, and is kept among them.
struct DigestKey {
    enum Kind : int { rays, objects, pages };  ///< Pages of level L are of kind `pages` + L.
    int kind = rays;
    std::int64_t x = 0;
    std::int64_t z = 0;
};

/// Keeps the tiles that were used last, and costly ones for longer, under one budget with the pins and
/// scratch of the requests at work.
class TileCache {
public:
    /// The thread that stays with a request until it ends. An errand has none.
    using Worker = std::optional<std::thread::id>;

    /// What a request takes from the budget, in bytes.
    struct Demand {
        std::size_t peak = 0;     ///< Tiles and scratch, on one thread.
        std::size_t scratch = 0;  ///< For each further thread.
        std::size_t kept = 0;     ///< The tiles that are held at the end.
    };

    /// A request's share of the budget, until it is destroyed. Tiles are evicted only as the share is
    /// claimed.
    class Lease {
    public:
        Lease(TileCache& cache, const Demand& demand, int threads, Worker worker);
        ~Lease();
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;

        int threads() const { return threads_; }  ///< How many have room for their scratch.
        /// Makes room for `bytes` of scratch and fresh tiles, in place of any earlier claim. The share
        /// shrinks to what the rest of the work needs, if that has this `peak`.
        void claim(std::size_t bytes, std::size_t peak);
        /// Null unless the tile has been cached meanwhile.
        Tile find(const TileKey& key);
        /// Caches a fresh tile, and returns the one to hold: another thread's, if that came first.
        Tile insert(const TileKey& key, Tile tile);
        /// Gives back all but the kept tiles. Those stay counted, and nobody waits for them any more.
        void finish_work();

    private:
        friend class TileCache;
        void resize(std::size_t total, std::size_t promised);
        void stop_working();

        TileCache& cache_;
        Demand demand_;
        int threads_;
        Worker worker_;
        std::size_t total_ = 0;
        std::size_t promised_ = 0;  ///< The part of the total that is claimed, but not in the cache.
    };

    /// When a request could have its share.
    enum class Room { now, later, never };

    explicit TileCache(std::size_t budget) : budget_(budget) {}
    std::size_t budget() const;
    /// Evicts at once what it can. Requests at work keep their shares until they end.
    void set_budget(std::size_t bytes);
    /// Tiles, scratch and what is set aside for tiles to come.
    std::size_t bytes_in_use() const;
    /// What finished pins leave of the budget.
    std::size_t unpinned_bytes() const;

    /// Fills the entries of these keys with the tiles that are here, which pins them, and lists the others.
    void pin(std::span<const TileKey> keys, Tiles& tiles, std::vector<TileKey>& missing);
    /// Copies a stage's first planes over their common area, unless a tile is missing.
    bool peek(const Stage& stage, int level, std::span<Plane> planes);

    /// Null if it was never kept, or has been evicted. It is not evicted while someone holds it.
    std::shared_ptr<const void> find(const DigestKey& key);
    /// Replaces any earlier one. Does nothing if the requests at work leave no room.
    void keep(const DigestKey& key, std::shared_ptr<const void> digest, std::size_t bytes);

    /// Null if the demand does not fit beside the other leases, or its kept tiles would not leave `spare`
    /// bytes.
    std::unique_ptr<Lease> admit(const Demand& demand, int threads, std::size_t spare, Worker worker);
    Room room_for(std::size_t bytes) const;
    /// Waits for other threads' requests to make room. False if they cannot.
    bool wait_for_room(std::size_t bytes);

private:
    static constexpr int worth_classes = 11;

    struct Entry {
        TileKey key;
        Tile tile;  ///< Or a digest, whose key has no stage.
        std::size_t bytes = 0;
        std::uint64_t expiry = 0;  ///< On `clock_`.
    };
    using Queue = std::list<Entry>;  ///< The last used first.

    static int class_of(const TileKey& key);
    const Tile* touch(const TileKey& key);
    void add(const TileKey& key, Tile tile, std::size_t bytes);
    void remove(Queue::iterator entry);
    void renew(Queue::iterator entry);
    void evict();
    std::size_t room_beside(std::size_t taken) const { return budget_ - std::min(taken, budget_); }

    std::size_t budget_;
    mutable std::mutex mutex_;
    std::condition_variable room_;
    /// Young's GreedyDual: an entry expires its worth after its last use, the first to expire is evicted, and
    /// the clock moves on to that time. Entries of one worth expire in the order of their use.
    std::array<Queue, worth_classes> queues_;
    std::uint64_t clock_ = 0;
    std::unordered_map<TileKey, Queue::iterator, TileKey::Hash> by_key_;
    std::size_t cached_ = 0;
    std::size_t promised_ = 0;
    std::size_t leased_ = 0;  ///< A tile that two requests pin counts twice, which errs on the safe side.
    std::size_t kept_ = 0;    ///< The part of that which belongs to finished work.
    std::vector<Worker> workers_;
};

}  // namespace esker
