#include "generate/planner/tile_cache.hpp"

namespace esker {

// Made by `admit`, which holds the lock.
TileCache::Lease::Lease(TileCache& cache, const Demand& demand, int threads)
    : cache_(cache),
      threads_(threads),
      total_(demand.found + demand.fresh + demand.scratch * threads),
      promised_(total_ - demand.found) {
    cache.workers_.push_back(worker_);
    cache.leased_ += total_;
    cache.promised_ += promised_;
}

TileCache::Lease::~Lease() {
    const std::lock_guard lock{cache_.mutex_};
    stop_working();
    cache_.leased_ -= total_;
    cache_.kept_ -= total_;
    cache_.room_.notify_all();
}

void TileCache::Lease::finish_work() {
    const std::lock_guard lock{cache_.mutex_};
    stop_working();
    cache_.room_.notify_all();
}

void TileCache::Lease::stop_working() {
    if (threads_ == 0) return;
    threads_ = 0;
    cache_.workers_.erase(std::find(cache_.workers_.begin(), cache_.workers_.end(), worker_));
    cache_.promised_ -= promised_;
    cache_.leased_ -= promised_;
    total_ -= promised_;
    cache_.kept_ += total_;
}

Tile TileCache::Lease::insert(const TileKey& key, Tile tile) {
    const std::lock_guard lock{cache_.mutex_};
    promised_ -= key.bytes();
    cache_.promised_ -= key.bytes();
    if (const Tile* earlier = cache_.touch(key)) return *earlier;
    cache_.by_age_.push_front({key, tile, key.bytes()});
    cache_.by_key_.emplace(key, cache_.by_age_.begin());
    cache_.cached_ += key.bytes();
    return tile;
}

std::size_t TileCache::budget() const {
    const std::lock_guard lock{mutex_};
    return budget_;
}

void TileCache::set_budget(std::size_t bytes) {
    const std::lock_guard lock{mutex_};
    budget_ = bytes;
    evict();
    room_.notify_all();
}

std::size_t TileCache::bytes_in_use() const {
    const std::lock_guard lock{mutex_};
    return cached_ + promised_;
}

const Tile* TileCache::touch(const TileKey& key) {
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    by_age_.splice(by_age_.begin(), by_age_, found->second);
    return &found->second->tile;
}

void TileCache::pin(const Need& need, Tiles& tiles, Demand& demand, std::vector<TileKey>& missing) {
    const std::lock_guard lock{mutex_};
    for_each_tile(need, [&](const TileKey& key) {
        const auto [entry, added] = tiles.held.try_emplace(key);
        if (!added) return;
        if (const Tile* tile = touch(key)) {
            entry->second = *tile;
            demand.found += key.bytes();
        } else {
            missing.push_back(key);
            demand.fresh += key.bytes();
        }
    });
}

bool TileCache::peek(const Stage& stage, int level, std::span<Plane> planes) {
    const std::lock_guard lock{mutex_};
    bool whole = true;
    for_each_tile({&stage, level, planes.front().area()}, [&](const TileKey& key) {
        const Tile* tile = whole ? touch(key) : nullptr;
        whole = tile != nullptr;
        for (std::size_t i = 0; whole && i < planes.size(); ++i) {
            planes[i].paste(key.area(), tile->get() + i * tile_samples);
        }
    });
    return whole;
}

std::shared_ptr<const void> TileCache::find(const DigestKey& key) {
    const std::lock_guard lock{mutex_};
    const Tile* digest = touch({nullptr, key.kind, key.x, key.z});
    return digest != nullptr ? std::shared_ptr<const void>{*digest, digest->get()} : nullptr;
}

void TileCache::keep(const DigestKey& key, std::shared_ptr<const void> digest, std::size_t bytes) {
    const TileKey place{nullptr, key.kind, key.x, key.z};
    const std::lock_guard lock{mutex_};
    if (const auto earlier = by_key_.find(place); earlier != by_key_.end()) {
        cached_ -= earlier->second->bytes;
        by_age_.erase(earlier->second);
        by_key_.erase(earlier);
    }
    if (bytes > room_beside(leased_)) return;
    by_age_.push_front({place, Tile{digest, static_cast<const float*>(digest.get())}, bytes});
    by_key_.emplace(place, by_age_.begin());
    cached_ += bytes;
    evict();
}

std::unique_ptr<TileCache::Lease> TileCache::admit(const Demand& demand, int threads, std::size_t spare) {
    const std::lock_guard lock{mutex_};
    const std::size_t free = room_beside(leased_);
    if (demand.least() > free || demand.found + demand.fresh + spare > room_beside(kept_)) return nullptr;
    const std::size_t more_threads = (free - demand.least()) / std::max<std::size_t>(demand.scratch, 1);
    threads = 1 + static_cast<int>(std::min<std::size_t>(more_threads, std::max(threads, 1) - 1));
    auto lease = std::make_unique<Lease>(*this, demand, threads);
    evict();
    return lease;
}

void TileCache::evict() {
    for (std::size_t left = by_age_.size(); left > 0 && cached_ + promised_ > budget_; --left) {
        const auto oldest = std::prev(by_age_.end());
        // Pins are taken under the lock alone, so the count cannot rise meanwhile.
        if (oldest->tile.use_count() > 1) {
            by_age_.splice(by_age_.begin(), by_age_, oldest);
            continue;
        }
        cached_ -= oldest->bytes;
        by_key_.erase(oldest->key);
        by_age_.erase(oldest);
    }
}

bool TileCache::wait_for_room(std::size_t bytes) {
    std::unique_lock lock{mutex_};
    // A request made from another's progress callback would be waiting for itself.
    if (std::find(workers_.begin(), workers_.end(), std::this_thread::get_id()) != workers_.end())
        return false;
    room_.wait(lock, [&] { return bytes <= room_beside(leased_) || bytes > room_beside(kept_); });
    return bytes <= room_beside(leased_);
}

}  // namespace esker
