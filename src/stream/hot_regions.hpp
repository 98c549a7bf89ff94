#pragma once

#include "stream/inventory.hpp"

namespace esker {

/// Keeps items active for as long as the game holds the handles of their regions.
class HotRegions {
public:
    HotRegions(const Profile& profile, const Reaches& reaches, Inventory& inventory)
        : profile_(profile), reaches_(reaches), inventory_(inventory) {}

    /// The handle, which holds the region's progress.
    Result<std::shared_ptr<const double>> add(const World& world, const Rect& rect);
    /// Lets go of the regions that have no handle any more.
    void release();
    void report_progress();

private:
    struct Region {
        std::weak_ptr<double> progress;
        std::vector<Item*> items;
    };

    std::size_t likely_bytes(const WorldInfo& info, const Key& key) const;

    const Profile& profile_;
    const Reaches& reaches_;
    Inventory& inventory_;
    std::vector<Region> regions_;
};

}  // namespace esker
