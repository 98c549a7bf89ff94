#include "stream/ledger.hpp"

namespace esker {

void Ledger::begin(std::uint64_t update_number, const Budgets& budgets) {
    update_number_ = update_number;
    left_ = budgets;
    changes_.clear();
}

void Ledger::add(Item& item) {
    Slots& slots = slots_[static_cast<int>(item.key.kind)];
    if (slots.free.empty()) slots.free.push_back(slots.count++);
    item.slot = slots.free.back();
    slots.free.pop_back();
    item.sent_in = update_number_;
    --left_.spawns;
    write(Change::add, item);
}

void Ledger::set_shown(Item& item, bool shown) {
    if (std::exchange(item.shown, shown) != shown) write(shown ? Change::show : Change::hide, item);
}

void Ledger::replace(Item& item) {
    if (std::exchange(item.sent_in, update_number_) == update_number_) return;
    --left_.rebuilds;
    write(Change::replace, item);
}

void Ledger::drop(Item& item) {
    set_shown(item, false);
    item.dropped_in = update_number_;
    --left_.despawns;
    write(Change::drop, item);
    slots_[static_cast<int>(item.key.kind)].free.push_back(std::exchange(item.slot, -1));
}

void Ledger::write(Change::Action action, const Item& item) {
    const Content* content = item.content.get();
    const auto* tracker = std::get_if<RegionTracker>(content);
    changes_.push_back({action, item.slot, std::get_if<Mesh>(content), std::get_if<Collider>(content),
                        tracker != nullptr ? &tracker->region() : nullptr, std::get_if<Detail>(content)});
}

}  // namespace esker
