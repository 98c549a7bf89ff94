#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "generate/planner/tiles.hpp"

namespace esker {

/// Names something that was worked out from tiles, and is kept among them.
struct DigestKey {
    enum Kind { rays, objects };
    Kind kind = rays;
    std::int64_t x = 0;
    std::int64_t z = 0;
};

/// Keeps the tiles that were used last, under one budget with the pins and scratch of the requests at work.
class TileCache {
public:
    /// What a request takes from the budget, in bytes.
    struct Demand {
        std::size_t found = 0;    ///< Tiles that are here already.
        std::size_t fresh = 0;    ///< Tiles to compute.
        std::size_t scratch = 0;  ///< For each thread.

        std::size_t least() const { return found + fresh + scratch; }
    };

    /// A request's share of the budget, until it is destroyed.
    class Lease {
    public:
        Lease(TileCache& cache, const Demand& demand, int threads);
        ~Lease();
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;

        int threads() const { return threads_; }  ///< How many have room for their scratch.
        /// Caches a fresh tile, and returns the one to hold: another thread's, if that came first.
        Tile insert(const TileKey& key, Tile tile);
        /// Gives back the scratch. The tiles stay counted, and nobody waits for them any more.
        void finish_work();

    private:
        friend class TileCache;
        void stop_working();

        TileCache& cache_;
        int threads_;
        std::size_t total_;
        std::size_t promised_;  ///< The part of the total that is not in the cache.
        std::thread::id worker_ = std::this_thread::get_id();
    };

    explicit TileCache(std::size_t budget) : budget_(budget) {}
    std::size_t budget() const;
    /// Evicts at once what it can. Requests at work keep their shares until they end.
    void set_budget(std::size_t bytes);
    /// Tiles, scratch and what is set aside for tiles to come.
    std::size_t bytes_in_use() const;

    /// Adds a need's tiles to a request: pinned if they are here, else as empty entries listed in `missing`.
    void pin(const Need& need, Tiles& tiles, Demand& demand, std::vector<TileKey>& missing);
    /// Copies a stage's first planes over their common area, unless a tile is missing.
    bool peek(const Stage& stage, int level, std::span<Plane> planes);

    /// Null if it was never kept, or has been evicted. It is not evicted while someone holds it.
    std::shared_ptr<const void> find(const DigestKey& key);
    /// Replaces any earlier one. Does nothing if the requests at work leave no room.
    void keep(const DigestKey& key, std::shared_ptr<const void> digest, std::size_t bytes);

    /// Null if the demand would not leave `spare` bytes beside the other leases.
    std::unique_ptr<Lease> admit(const Demand& demand, int threads, std::size_t spare);
    /// Waits for other threads' requests to make room. False if they cannot.
    bool wait_for_room(std::size_t bytes);

private:
    struct Entry {
        TileKey key;
        Tile tile;  ///< Or a digest, whose key has no stage.
        std::size_t bytes = 0;
    };

    const Tile* touch(const TileKey& key);
    void evict();
    std::size_t room_beside(std::size_t taken) const { return budget_ - std::min(taken, budget_); }

    std::size_t budget_;
    mutable std::mutex mutex_;
    std::condition_variable room_;
    std::list<Entry> by_age_;  ///< The last used first.
    std::unordered_map<TileKey, std::list<Entry>::iterator, TileKey::Hash> by_key_;
    std::size_t cached_ = 0;
    std::size_t promised_ = 0;
    std::size_t leased_ = 0;  ///< A tile that two requests pin counts twice, which errs on the safe side.
    std::size_t kept_ = 0;    ///< The part of that which belongs to finished work.
    std::vector<std::thread::id> workers_;
};

}  // namespace esker
