#pragma once

#include "world/rays/page_index.hpp"
#include "world/state.hpp"

namespace esker {

/// Forgets what rays know of these samples. Call it once `World::read` gives their new heights and voids.
/// Rays that start after it returns see the change. It takes time in proportion to the area's pages.
void forget_for_rays(World::State& world, const Area& area);

/// Gets pages for one thread's rays: from the index, else from the world's cache, else by reading the ground.
class PageFinder {
public:
    explicit PageFinder(const World& world);

    /// Null if the page is known and `wanted(its slab)` is false, if it lies outside the world, or if it
    /// cannot be read, which sets `status`. Let go of it before asking for another, to stay within the
    /// budget.
    template <class Wanted>
    std::shared_ptr<const RayPage> find(std::int32_t x, std::int32_t z, const Wanted& wanted,
                                        Status& status) {
        if (index_) {
            PageIndex::Slot& slot = index_->slot(x, z);
            const std::unique_lock lock{slot, std::try_to_lock};
            if (lock && slot.x == x && slot.z == z) {
                if (!wanted(slot.slab)) return nullptr;
                // Now and then the cache has to see a use, or it would take a busy page for an old one.
                if (++slot.uses % 128 != 0) {
                    if (std::shared_ptr<const RayPage> page = slot.page.lock()) return page;
                }
            }
        }
        return fetch(x, z, status);
    }

private:
    [[gnu::noinline]] std::shared_ptr<const RayPage> fetch(std::int32_t x, std::int32_t z, Status& status);
    void enter_in_index(std::int32_t x, std::int32_t z, const std::shared_ptr<const RayPage>& page);

    const World& world_;
    TileCache& cache_;
    std::shared_ptr<const PageIndex> index_;
};

}  // namespace esker
