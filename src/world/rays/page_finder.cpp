#include "world/rays/page_finder.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

/// The index is kept and evicted like a page, at a place that is out of reach.
constexpr DigestKey index_key{DigestKey::rays, max_index, 0};
/// What the allocator and the cache spend to keep track of a digest.
constexpr std::size_t digest_overhead = 256;

template <class Digest>
std::shared_ptr<const Digest> cached(TileCache& cache, const DigestKey& key) {
    return std::static_pointer_cast<const Digest>(cache.find(key));
}

}  // namespace

void forget_for_rays(World::State& world, const Area& area) {
    const Area changed = overlap(area, samples_of_world(world.info));
    if (changed.empty()) return;
    TileCache& cache = world.generator->planner.cache();
    const std::lock_guard lock{world.ray_revision->mutex};
    const auto index = cached<PageIndex>(cache, index_key);
    // A page's first samples are also the last of the one before it.
    const Area pages = tiles_under(
        area_between(changed.x - 1, changed.z - 1, changed.end_x() - 1, changed.end_z() - 1), RayPage::cells);
    for (auto z = static_cast<std::int32_t>(pages.z); z < pages.end_z(); ++z) {
        for (auto x = static_cast<std::int32_t>(pages.x); x < pages.end_x(); ++x) {
            cache.keep({DigestKey::rays, x, z}, nullptr, SIZE_MAX);  // Too large to keep, so it only drops.
            if (!index) continue;
            PageIndex::Slot& slot = index->slot(x, z);
            const std::lock_guard slot_lock{slot};
            if (slot.x == x && slot.z == z) slot.x = INT32_MAX;
        }
    }
    // Last, so that whoever reads the new number finds no old page.
    ++world.ray_revision->number;
}

PageFinder::PageFinder(const World& world)
    : world_(world),
      cache_(world.state().generator->planner.cache()),
      index_(cached<PageIndex>(cache_, index_key)) {}

std::shared_ptr<const RayPage> PageFinder::fetch(std::int32_t x, std::int32_t z, Status& status) {
    const Area area = RayPage::area(x, z);
    const Area inside = overlap(area, samples_of_world(world_.info()));
    if (inside.columns < 2 || inside.rows < 2) return nullptr;

    RayRevision& revision = *world_.state().ray_revision;
    const std::uint64_t number = revision.number;
    const DigestKey key{DigestKey::rays, x, z};
    std::shared_ptr<const RayPage> page = cached<RayPage>(cache_, key);
    const bool fresh = !page;
    if (fresh) {
        index_.reset();  // Reading may need its room.
        const Result<Patch> patch = world_.read(inside);
        if (!patch) {
            status = patch.error();
            return nullptr;
        }
        // Allocated apart from its count of references, which the index keeps after the page is evicted.
        page = std::make_unique<const RayPage>(area, *patch);
    }
    const std::lock_guard lock{revision.mutex};
    if (revision.number != number) return page;
    if (fresh) cache_.keep(key, page, sizeof(RayPage) + digest_overhead);
    enter_in_index(x, z, page);
    return page;
}

void PageFinder::enter_in_index(std::int32_t x, std::int32_t z, const std::shared_ptr<const RayPage>& page) {
    if (!index_) index_ = cached<PageIndex>(cache_, index_key);
    if (!index_) {
        index_ = std::make_shared<const PageIndex>(cache_.budget());
        cache_.keep(index_key, index_, index_->bytes() + digest_overhead);
    }
    PageIndex::Slot& slot = index_->slot(x, z);
    if (const std::unique_lock lock{slot, std::try_to_lock}) {
        slot.page = page;
        slot.x = x;
        slot.z = z;
        slot.slab = page->whole;
    }
}

}  // namespace esker
