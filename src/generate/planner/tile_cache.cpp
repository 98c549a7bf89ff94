#include "generate/planner/tile_cache.hpp"

namespace esker {

// Made by `admit`, which holds the lock.
TileCache::Lease::Lease(TileCache& cache, const Demand& demand, int threads, Worker worker)
    : cache_(cache), demand_(demand), threads_(threads), worker_(worker) {
    cache.workers_.push_back(worker_);
    resize(demand.peak + demand.scratch * (threads - 1), 0);
}

TileCache::Lease::~Lease() {
    const std::lock_guard lock{cache_.mutex_};
    stop_working();
    cache_.kept_ -= total_;
    resize(0, 0);
}

void TileCache::Lease::resize(std::size_t total, std::size_t promised) {
    if (total < total_) cache_.room_.notify_all();
    cache_.leased_ += total - std::exchange(total_, total);
    cache_.promised_ += promised - std::exchange(promised_, promised);
}

void TileCache::Lease::claim(std::size_t bytes, std::size_t peak) {
    const std::lock_guard lock{cache_.mutex_};
    resize(peak + demand_.scratch * (threads_ - 1), bytes);
    cache_.evict();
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
    resize(demand_.kept, 0);
    cache_.kept_ += total_;
}

Tile TileCache::Lease::find(const TileKey& key) {
    const std::lock_guard lock{cache_.mutex_};
    const Tile* tile = cache_.touch(key);
    return tile != nullptr ? *tile : nullptr;
}

Tile TileCache::Lease::insert(const TileKey& key, Tile tile) {
    const std::lock_guard lock{cache_.mutex_};
    resize(total_, promised_ - key.bytes());
    if (const Tile* earlier = cache_.touch(key)) return *earlier;
    cache_.add(key, tile, key.bytes());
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

std::size_t TileCache::unpinned_bytes() const {
    const std::lock_guard lock{mutex_};
    return room_beside(kept_);
}

/// Class C is worth 2 to the power C. A coarser tile serves more ground, and is wanted again after a longer
/// way.
int TileCache::class_of(const TileKey& key) {
    const bool costly = key.stage != nullptr && key.stage->sliced() != nullptr;
    return costly ? std::min(key.level + 3, worth_classes - 1) : 0;
}

const Tile* TileCache::touch(const TileKey& key) {
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    renew(found->second);
    return &found->second->tile;
}

void TileCache::add(const TileKey& key, Tile tile, std::size_t bytes) {
    Queue added{{key, std::move(tile), bytes}};
    by_key_.emplace(key, added.begin());
    Queue& queue = queues_[class_of(key)];
    queue.splice(queue.begin(), added);
    renew(queue.begin());
    cached_ += bytes;
}

void TileCache::remove(Queue::iterator entry) {
    cached_ -= entry->bytes;
    by_key_.erase(entry->key);
    queues_[class_of(entry->key)].erase(entry);
}

void TileCache::renew(Queue::iterator entry) {
    const int worth = class_of(entry->key);
    entry->expiry = clock_ + (std::uint64_t{1} << worth);
    queues_[worth].splice(queues_[worth].begin(), queues_[worth], entry);
}

void TileCache::pin(std::span<const TileKey> keys, Tiles& tiles, std::vector<TileKey>& missing) {
    const std::lock_guard lock{mutex_};
    for (const TileKey& key : keys) {
        if (const Tile* tile = touch(key)) {
            tiles.held.at(key) = *tile;
        } else {
            missing.push_back(key);
        }
    }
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
    if (const auto earlier = by_key_.find(place); earlier != by_key_.end()) remove(earlier->second);
    if (bytes > room_beside(leased_)) return;
    const auto* address = static_cast<const float*>(digest.get());
    add(place, Tile{std::move(digest), address}, bytes);
    evict();
}

std::unique_ptr<TileCache::Lease> TileCache::admit(const Demand& demand, int threads, std::size_t spare,
                                                   Worker worker) {
    const std::lock_guard lock{mutex_};
    const std::size_t free = room_beside(leased_);
    if (demand.peak > free || demand.kept + spare > room_beside(kept_)) return nullptr;
    const std::size_t more_threads = (free - demand.peak) / std::max<std::size_t>(demand.scratch, 1);
    threads = 1 + static_cast<int>(std::min<std::size_t>(more_threads, std::max(threads, 1) - 1));
    return std::make_unique<Lease>(*this, demand, threads, worker);
}

TileCache::Room TileCache::room_for(std::size_t bytes) const {
    const std::lock_guard lock{mutex_};
    return bytes <= room_beside(leased_) ? Room::now
           : bytes <= room_beside(kept_) ? Room::later
                                         : Room::never;
}

void TileCache::evict() {
    std::array<std::size_t, worth_classes> unseen{};
    for (int i = 0; i < worth_classes; ++i) unseen[i] = queues_[i].size();
    while (cached_ + promised_ > budget_) {
        int first = -1;
        for (int i = 0; i < worth_classes; ++i) {
            if (unseen[i] > 0 && (first < 0 || queues_[i].back().expiry < queues_[first].back().expiry))
                first = i;
        }
        if (first < 0) return;
        --unseen[first];
        const auto oldest = std::prev(queues_[first].end());
        // Pins are taken under the lock alone, so the count cannot rise meanwhile.
        if (oldest->tile.use_count() > 1) {
            renew(oldest);
        } else {
            clock_ = std::max(clock_, oldest->expiry);
            remove(oldest);
        }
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
