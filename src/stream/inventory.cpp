#include "stream/inventory.hpp"

#include "base/errors.hpp"
#include "mesh/assembly.hpp"

namespace esker {
namespace {

/// A failure may pass: a pin is let go, or a disk comes back.
constexpr std::uint64_t updates_between_tries = 120;
/// How long an update mends the ground under a brush by itself, so that a stroke shows in the same frame.
constexpr std::chrono::microseconds mending_time{1500};
/// A list's node, a table's node, and a wish.
constexpr std::size_t bookkeeping_bytes = sizeof(Item) + 256;

bool is_mendable(const Item& item) {
    return item.mesh() != nullptr && item.fidelity == Fidelity::exact && item.damage && !item.damage.total;
}

double task_urgency(const Item& item, Fidelity fidelity) {
    if (item.wish == nullptr)
        return urgency_of(Grade::hot, item.key.kind == Kind::mesh ? item.key.variety : 0);
    if (fidelity == Fidelity::sketch) return urgency_of(Grade::sketch, item.wish->distance);
    if (!item.made()) return item.wish->urgency();
    if (item.fidelity == Fidelity::exact && item.shown) {
        const bool ground = item.key.kind == Kind::mesh || item.key.kind == Kind::collider;
        return urgency_of(ground ? Grade::underfoot : Grade::late, item.wish->distance);
    }
    if (item.fidelity == Fidelity::exact) return item.wish->urgency();
    return urgency_of(item.shown ? Grade::wanted : Grade::polish, item.wish->distance - 1e-3);
}

}  // namespace

Inventory::Inventory(const World& world, const Profile& profile, const Reaches& reaches)
    : profile_(profile),
      reaches_(reaches),
      workshop_{world, profile.mesh, profile.collider_step},
      scheduler_(world.state().host.jobs) {}

Item* Inventory::find(const Key& key) const {
    const auto found = by_key_.find(key);
    return found != by_key_.end() ? &*found->second : nullptr;
}

Item& Inventory::obtain(const Key& key) {
    const auto [entry, is_new] = by_key_.try_emplace(key);
    if (is_new) entry->second = active_.insert(active_.end(), Item{key});
    Item& item = *entry->second;
    if (std::exchange(item.warm, false)) {
        active_.splice(active_.end(), warm_, entry->second);
        stats_.warm_bytes -= item.bytes;
        stats_.used_bytes += item.bytes;
        ++stats_.returned;
    }
    return item;
}

void Inventory::begin_update() {
    ++update_number_;
    husks_.clear();
    mending_until_.reset();
    sketches_left_ = std::min(profile_.budgets.spawns, 2);
}

void Inventory::trim() {
    const std::size_t prewarmed = std::max(pools().bytes(), pool_room()) - pool_room();
    auto item = warm_.end();
    while (item != warm_.begin() &&
           (stats_.used_bytes + stats_.warm_bytes + prewarmed > room() || std::prev(item)->damage)) {
        // A long wait may upload a thing and drop it, before the game hears of either.
        if ((--item)->sent_in != update_number_) item = evict(item);
    }
}

Inventory::Items::iterator Inventory::evict(Items::iterator item) {
    if (item->dropped_in == update_number_ && item->content) {
        auto buffers = std::make_unique<Content>(std::move(*item->content));
        husks_.push_back(std::exchange(item->content, std::move(buffers)));
    }
    stats_.warm_bytes -= item->bytes;
    pools().give(std::move(item->content), pool_room());
    by_key_.erase(item->key);
    return warm_.erase(item);
}

void Inventory::outdate(const Key& key, const Damage& damage) {
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return;
    Item& item = *found->second;
    item.damage.add(damage);
    item.edited = true;
    if (item.warm) evict(found->second);
}

void Inventory::follow(Wishes& wishes) {
    for (Item& item : active_) item.wish = nullptr;
    for (auto& [key, wish] : wishes.all()) {
        if (wish.item == nullptr) wish.item = &obtain(key);
        wish.item->wish = &wish;
    }
    for (auto next = active_.begin(); next != active_.end();) {
        const auto item = next++;
        if (item->wish != nullptr || item->hot_regions > 0) {
            tend(*item);
            continue;
        }
        cancel(*item);
        if (!item->added() && item->role == Item::Role::none) retire(item);
    }
}

Fidelity Inventory::next_fidelity(const Item& item) const {
    if (item.key.kind != Kind::mesh || item.made() || item.wish == nullptr ||
        item.wish->grade >= Grade::wanted)
        return Fidelity::exact;
    const int level = item.key.variety;
    if (level == reaches_.root_level && level < max_level) return Fidelity::sketch;
    return level > 0 && level <= workshop_.mesh.decimated_levels ? Fidelity::coarse : Fidelity::exact;
}

void Inventory::tend(Item& item) {
    if (item.better && !item.added() && item.role != Item::Role::leaf) improve(item);
    if ((!item.needs_work() && !item.task) || item.better || item.retry_in > update_number_) return;
    const Fidelity fidelity = next_fidelity(item);
    const bool sketches = fidelity == Fidelity::sketch && item.wish->beneath && sketches_left_ > 0;
    if (item.task && (item.task->asked > fidelity || sketches)) cancel(item);
    const bool is_new = !item.task;
    const bool mends = is_new && item.shown && item.key.variety == 0 && is_mendable(item);
    if (is_new) item.task = start_task(item, fidelity);
    item.task->urgency.store(task_urgency(item, item.task->asked), std::memory_order_relaxed);
    if (!is_new) return;

    using Clock = std::chrono::steady_clock;
    sketches_left_ -= sketches ? 1 : 0;
    if (mends && !mending_until_) mending_until_ = Clock::now() + mending_time;
    const Clock::time_point deadline =
        mends ? mending_until_.value_or(Clock::time_point{}) : Clock::time_point::max();
    if ((sketches || mends) && make_at_once(*item.task, deadline)) return receive(item);
    scheduler_.add(item.task);
}

std::shared_ptr<Making> Inventory::start_task(Item& item, Fidelity fidelity) {
    std::shared_ptr<Making> task = is_mendable(item)
                                       ? Making::start_mending(workshop_, item.key, item.damage.vertices)
                                       : Making::start(workshop_, item.key, fidelity);
    task->repairs = std::exchange(item.damage, {});
    ++tasks_;
    const Item* region =
        item.key.kind == Kind::collider ? find({Kind::objects, 0, item.key.x, item.key.z}) : nullptr;
    if (region != nullptr && region->content && region->is_current())
        task->objects = std::get<RegionTracker>(*region->content).objects();
    return task;
}

bool Inventory::make_at_once(Making& task, std::chrono::steady_clock::time_point deadline) {
    while (std::chrono::steady_clock::now() < deadline) {
        const Result<Task::Step> step = task.step();
        if (!step) task.outcome = step.error();
        if (!step || *step == Task::Step::done) return true;
        if (*step == Task::Step::blocked) break;
    }
    return false;
}

void Inventory::cancel(Item& item) {
    if (!item.task) return;
    item.damage.add(item.task->repairs);
    std::exchange(item.task, nullptr)->cancel();
    --tasks_;
    ++stats_.cancelled;
}

void Inventory::collect() {
    scheduler_.collect(finished_);
    for (const std::shared_ptr<Task>& task : finished_) receive(*find(static_cast<Making&>(*task).key));
    finished_.clear();
}

void Inventory::receive(Item& item) {
    std::shared_ptr<Making> task = std::exchange(item.task, nullptr);
    --tasks_;
    if (!task->outcome) {
        if (failure_ || failure_.error().message != task->outcome.error().message)
            log(workshop_.world.state().host, LogLevel::error, "streaming: ", task->outcome.error().message);
        failure_ = task->outcome;
        item.damage.add(task->repairs);
        item.retry_in = update_number_ + updates_between_tries;
        return;
    }
    item.retry_in = 0;
    ++stats_.made;
    stats_.from_disk += task->from_disk ? 1 : 0;
    item.better = std::move(task);
    if (!item.added() && item.role != Item::Role::leaf) improve(item);
    recount(item);
}

void Inventory::improve(Item& item) {
    const std::shared_ptr<Making> better = std::exchange(item.better, nullptr);
    item.fidelity = better->fidelity;
    if (better->patch) {
        const auto& [source, ground] = *better->patch;
        if (!mend(workshop_.world.info(), source, ground, workshop_.mesh, *item.mesh()))
            item.damage.add({source.window, true});
        item.unsealed = true;
    } else if (is_empty(*better->content)) {
        if (item.content) husks_.push_back(std::move(item.content));
    } else if (item.content) {
        std::swap(*item.content, *better->content);
    } else {
        item.content = std::move(better->content);
    }
    pools().give(std::move(better->content), pool_room());
    recount(item);
}

void Inventory::recount(Item& item) {
    stats_.used_bytes -= item.bytes;
    item.bytes = bookkeeping_bytes + (item.content ? bytes_held(*item.content) : 0) +
                 (item.better && item.better->content ? bytes_held(*item.better->content) : 0);
    stats_.used_bytes += item.bytes;
}

void Inventory::retire(Items::iterator item) {
    if (item->better) improve(*item);
    stats_.used_bytes -= item->bytes;
    if (!item->made()) {
        by_key_.erase(item->key);
        active_.erase(item);
        return;
    }
    item->warm = true;
    stats_.warm_bytes += item->bytes;
    warm_.splice(item->damage ? warm_.end() : warm_.begin(), active_, item);
}

Status Inventory::status() const {
    const auto has_failed = [](const Item& item) { return item.retry_in != 0; };
    return std::any_of(active_.begin(), active_.end(), has_failed) ? failure_ : Status{};
}

StreamStats Inventory::stats() const {
    StreamStats stats = stats_;
    for (const Item& item : active_) {
        const bool needed = item.wish != nullptr || item.hot_regions > 0;
        const bool missing =
            item.needs_work() || item.task || item.better || (item.wish != nullptr && !item.delivered());
        stats.pending += needed && missing ? 1 : 0;
    }
    stats.pooled_bytes = workshop_.pools.bytes();
    stats.recycled = workshop_.pools.recycled();
    return stats;
}

}  // namespace esker
