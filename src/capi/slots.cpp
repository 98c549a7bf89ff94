#include "capi/slots.hpp"

#include "capi/meshes.hpp"

namespace esker::capi {

int StreamedSlots::vacant_slot() {
    if (vacant_.empty()) {
        things_.emplace_back();
        return static_cast<int>(things_.size()) - 1;
    }
    const int slot = vacant_.back();
    vacant_.pop_back();
    return slot;
}

int StreamedSlots::note(const Change& change) {
    if (change.slot >= std::ssize(by_streamers_slot_)) by_streamers_slot_.resize(change.slot + 1);
    int& slot = by_streamers_slot_[change.slot];
    if (change.action == Change::add) slot = vacant_slot();
    if (change.action == Change::drop) dropped_.push_back(slot);
    StreamedThing& thing = things_[slot];
    thing.last = change;
    thing.present = true;
    if (change.collider != nullptr && (change.action == Change::add || change.action == Change::replace))
        copy_solids(*change.collider, thing.solids);
    return slot;
}

void StreamedSlots::free_dropped() {
    for (const int slot : dropped_) {
        things_[slot].present = false;
        vacant_.push_back(slot);
    }
    dropped_.clear();
}

const StreamedThing* StreamedSlots::find(int slot) const {
    return slot >= 0 && slot < std::ssize(things_) && things_[slot].present ? &things_[slot] : nullptr;
}

}  // namespace esker::capi
