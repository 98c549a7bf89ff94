#pragma once

#include <mutex>

#include "stream/inventory.hpp"

namespace esker {

/// Hears of edits on any thread, and tells the inventory, on the streamer's, which items they have outdated.
class EditFeed {
public:
    explicit EditFeed(const World& world);
    void pass_on(Inventory& inventory, int decimated_levels);

private:
    const WorldInfo& info_;
    std::mutex mutex_;
    std::vector<EditedArea> heard_;
    std::vector<EditedArea> passing_;
    Subscription subscription_;  ///< Last, so that it ends first.
};

}  // namespace esker
