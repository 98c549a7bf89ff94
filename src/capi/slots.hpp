// A streamer's things of one kind, by the numbers that C knows them by.
#pragma once

#include "esker/esker.h"
#include "esker/streamer.hpp"

namespace esker::capi {

struct StreamedThing {
    Change last;
    std::vector<EskerObject> solids;  ///< Of a collider.
    bool present = false;
};

/// The streamer may drop a thing and fill its slot again in one update. C has only the slot to ask by, so
/// here a slot stays its thing's until the next update.
class StreamedSlots {
public:
    /// Returns the slot that C is told.
    int note(const Change& change);
    /// Before an update.
    void free_dropped();
    const StreamedThing* find(int slot) const;

private:
    int vacant_slot();

    std::vector<StreamedThing> things_;
    std::vector<int> by_streamers_slot_;
    std::vector<int> dropped_;
    std::vector<int> vacant_;
};

}  // namespace esker::capi
