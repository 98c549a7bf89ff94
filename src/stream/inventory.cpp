#include "stream/inventory.hpp"

#include "base/errors.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

/// A failure may pass: a pin is let go, or a disk comes back.
constexpr std::uint64_t updates_between_tries = 120;
/// A list's node, a table's node, and a wish.
constexpr std::size_t bookkeeping_bytes = sizeof(Item) + 256;

double task_urgency(const Item& item, Fidelity fidelity) {
    if (item.wish == nullptr)
        return urgency_of(Grade::hot, item.key.kind == Kind::mesh ? item.key.variety : 0);
    if (fidelity == Fidelity::sketch) return urgency_of(Grade::sketch, item.wish->distance);
    if (!item.made()) return item.wish->urgency();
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
    sketches_left_ = std::min(profile_.budgets.spawns, 2);
}

void Inventory::trim() {
    const std::size_t prewarmed = std::max(pools().bytes(), pool_room()) - pool_room();
    auto item = warm_.end();
    while (item != warm_.begin() && stats_.used_bytes + stats_.warm_bytes + prewarmed > room()) {
        // A long wait may upload a thing and drop it, before the game hears of either.
        if ((--item)->sent_in == update_number_) continue;
        if (item->dropped_in == update_number_) {
            auto buffers = std::make_unique<Content>(std::move(*item->content));
            husks_.push_back(std::exchange(item->content, std::move(buffers)));
        }
        stats_.warm_bytes -= item->bytes;
        pools().give(std::move(item->content), pool_room());
        by_key_.erase(item->key);
        item = warm_.erase(item);
    }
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
    if (item.fidelity == Fidelity::exact || item.better || item.retry_in > update_number_) return;
    const Fidelity fidelity = next_fidelity(item);
    const bool at_once = fidelity == Fidelity::sketch && item.wish->beneath && sketches_left_ > 0;
    if (item.task && (item.task->asked > fidelity || at_once)) cancel(item);
    const bool is_new = !item.task;
    if (is_new) {
        item.task = Making::start(workshop_, item.key, fidelity);
        ++tasks_;
        const Item* region =
            item.key.kind == Kind::collider ? find({Kind::objects, 0, item.key.x, item.key.z}) : nullptr;
        if (region != nullptr && region->content)
            item.task->objects = std::get<RegionTracker>(*region->content).objects();
    }
    item.task->urgency.store(task_urgency(item, item.task->asked), std::memory_order_relaxed);
    if (!is_new) return;
    if (at_once && make_at_once(*item.task)) return receive(item);
    scheduler_.add(item.task);
}

bool Inventory::make_at_once(Making& task) {
    --sketches_left_;
    Result<Task::Step> step = Task::Step::working;
    while (step && *step != Task::Step::done && *step != Task::Step::blocked) step = task.step();
    if (!step) task.outcome = step.error();
    return !step || *step == Task::Step::done;
}

void Inventory::cancel(Item& item) {
    if (!item.task) return;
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
    if (item.content) {
        std::swap(*item.content, *better->content);
    } else if (!is_empty(*better->content)) {
        item.content = std::move(better->content);
    }
    pools().give(std::move(better->content), pool_room());
    recount(item);
}

void Inventory::recount(Item& item) {
    stats_.used_bytes -= item.bytes;
    item.bytes = bookkeeping_bytes + (item.content ? bytes_held(*item.content) : 0) +
                 (item.better ? bytes_held(*item.better->content) : 0);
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
    warm_.splice(warm_.begin(), active_, item);
}

Status Inventory::status() const {
    const auto has_failed = [](const Item& item) { return item.retry_in != 0; };
    return std::any_of(active_.begin(), active_.end(), has_failed) ? failure_ : Status{};
}

StreamStats Inventory::stats() const {
    StreamStats stats = stats_;
    for (const Item& item : active_) {
        const bool needed = item.wish != nullptr || item.hot_regions > 0;
        const bool missing = item.fidelity != Fidelity::exact || (item.wish != nullptr && !item.delivered());
        stats.pending += needed && missing ? 1 : 0;
    }
    stats.pooled_bytes = workshop_.pools.bytes();
    stats.recycled = workshop_.pools.recycled();
    return stats;
}

}  // namespace esker
