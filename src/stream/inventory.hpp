#pragma once

#include <chrono>
#include <list>

#include "esker/streamer.hpp"
#include "stream/item.hpp"

namespace esker {

/// Has things made when they are wanted, and keeps them afterwards for as long as the memory allows.
class Inventory {
public:
    using Items = std::list<Item, NodeAllocator<Item>>;

    Inventory(const World& world, const Profile& profile, const Reaches& reaches);

    Item* find(const Key& key) const;
    /// Makes it active, and creates it if need be.
    Item& obtain(const Key& key);
    /// Those that are wanted, hot or in the game's hands.
    Items& active() { return active_; }

    void begin_update();
    /// Evicts from the warm cache what does not fit.
    void trim();
    std::uint64_t update_number() const { return update_number_; }
    /// Starts and cancels tasks to suit the wishes, and moves what is no longer needed to the warm cache.
    void follow(Wishes& wishes);
    /// Takes in what the tasks have finished.
    void collect();
    /// Does nothing if there is no such item.
    void outdate(const Key& key, const Damage& damage);
    /// Puts `item.better` in place. The content keeps its address, unless it is left empty.
    void improve(Item& item);

    Scheduler& scheduler() { return scheduler_; }
    Pools& pools() { return workshop_.pools; }
    bool is_working() const { return tasks_ > 0; }
    /// Whether what is active nearly fills the budget.
    bool is_crowded() const { return stats_.used_bytes > room(); }
    Status status() const;
    StreamStats stats() const;

private:
    std::size_t pool_room() const { return profile_.memory_bytes / 16; }
    std::size_t room() const { return profile_.memory_bytes - pool_room(); }
    Fidelity next_fidelity(const Item& item) const;
    void tend(Item& item);
    std::shared_ptr<Making> start_task(Item& item, Fidelity fidelity);
    /// Whether it has ended by the deadline.
    static bool make_at_once(Making& task, std::chrono::steady_clock::time_point deadline);
    Items::iterator evict(Items::iterator item);
    void cancel(Item& item);
    void receive(Item& item);
    void recount(Item& item);
    void retire(Items::iterator item);

    const Profile& profile_;
    const Reaches& reaches_;
    Workshop workshop_;
    NodeStore nodes_;
    Items active_{Items::allocator_type{nodes_}};
    Items warm_{active_.get_allocator()};  ///< The last used first.
    KeyMap<Items::iterator> by_key_{KeyMap<Items::iterator>::allocator_type{nodes_}};
    std::vector<std::shared_ptr<Task>> finished_;
    std::vector<std::unique_ptr<Content>> husks_;  ///< Evicted, but named by a drop of this update.
    std::uint64_t update_number_ = 0;
    int tasks_ = 0;
    int sketches_left_ = 0;  ///< That this update may still make on its own thread.
    std::optional<std::chrono::steady_clock::time_point> mending_until_;  ///< On this update's own thread.
    Status failure_;
    StreamStats stats_;
    Scheduler scheduler_;  ///< Last, so that its workers stop before anything else ends.
};

}  // namespace esker
