#include "world/edits/overlay.hpp"

#include <tuple>

namespace esker {
namespace {

/// Calls `take(x, z, value)` for those of a page's values that lie in an area. `own` is the page's area.
template <class T, class Take>
void for_each_value(const Sparse<T>* sparse, const Area& own, const Area& area, const Take& take) {
    const Area part = overlap(own, area);
    if (sparse == nullptr || part.empty()) return;
    auto place = sparse->places.begin();
    for (std::int64_t z = part.z; z < part.end_z(); ++z) {
        const std::int64_t row = (z - own.z) * own.columns - own.x;
        place = std::lower_bound(place, sparse->places.end(), row + part.x);
        for (; place != sparse->places.end() && *place < row + part.end_x(); ++place)
            take(*place - row, z, sparse->values[static_cast<std::size_t>(place - sparse->places.begin())]);
    }
}

bool comes_before(const PagePointer& page, const PageKey& key) {
    return std::tie(page->key.z, page->key.x) < std::tie(key.z, key.x);
}

}  // namespace

bool is_edited(const Snapshot& snapshot, int level, const Area& area) {
    bool found = false;
    snapshot.for_each_in(level, tiles_under(area, page_side),
                         [&](const PageSlot& /*slot*/) { found = true; });
    return found;
}

int edit_reach(const WorldInfo& info) {
    return info.paint_spacing == info.spacing
               ? 1
               : 2 + static_cast<int>(std::ceil(info.paint_spacing / info.spacing));
}

Result<Planes> edited_weights(const World::State& world, const Snapshot& snapshot, int level,
                              const Area& area, const Tiles& tiles) {
    const Area samples = snap_outward(extent_of(area, world.info.paint_spacing), world.info.spacing);
    const Result<Overlay> edits = Overlay::load(world, snapshot, level, samples);
    ESKER_TRY(edits);
    return world.generator->painter->compute_edited(level, area, tiles, edits->if_any());
}

Result<Overlay> Overlay::load(const World::State& world, const Snapshot& snapshot, int level,
                              const Area& area) {
    Overlay overlay;
    overlay.info_ = &world.info;
    if (snapshot.empty()) return overlay;
    Status status;
    snapshot.for_each_in(level, tiles_under(grown(area, edit_reach(world.info)), page_side),
                         [&](const PageSlot& slot) {
                             if (!status) return;
                             Result<PagePointer> page = slot.page(world.generator->planner.cache());
                             if (page) overlay.pages_.push_back(std::move(*page));
                             if (!page) status = page.error();
                         });
    ESKER_TRY(status);
    std::sort(overlay.pages_.begin(), overlay.pages_.end(),
              [](const PagePointer& a, const PagePointer& b) { return comes_before(a, b->key); });
    return overlay;
}

const Page* Overlay::find(const PageKey& key) const {
    const auto found = std::lower_bound(pages_.begin(), pages_.end(), key, comes_before);
    return found != pages_.end() && (*found)->key == key ? found->get() : nullptr;
}

bool Overlay::reshapes(const Area& area) const {
    bool found = false;
    const auto note = [&](std::int64_t /*x*/, std::int64_t /*z*/, auto /*value*/) { found = true; };
    const Area keys = tiles_under(area, page_side);
    for (std::int64_t i = 0; i < keys.count() && !found; ++i) {
        const Page* page = find({0, keys.x + i % keys.columns, keys.z + i / keys.columns});
        if (page == nullptr) continue;
        for_each_value(page->heights.get(), page->key.area(), area, note);
        for_each_value(page->holes.get(), page->key.area(), area, note);
    }
    return found;
}

std::uint32_t Overlay::painted_layers() const {
    std::uint32_t layers = 0;
    for (const PagePointer& page : pages_) {
        if (!page->paint) continue;
        for (const HandPaint& paint : *page->paint) layers |= 1U << paint.layer;
    }
    return layers;
}

Plane Overlay::amend_heights(Plane& heights) const {
    Plane dug;
    for (const PagePointer& page : pages_) {
        const bool differences = page->key.level > 0;
        for_each_value(page->heights.get(), page->key.area(), heights.area(),
                       [&](std::int64_t x, std::int64_t z, float value) {
                           if (!dug) dug = Plane{heights.area(), 0};
                           float& height = *heights.at(x, z);
                           const float edited =
                               differences ? clamped(height + value, -max_height, max_height) + 0.0F : value;
                           *dug.at(x, z) = std::exchange(height, edited) - edited;
                       });
    }
    return dug;
}

void Overlay::amend_voids(Plane& voids, const Area& area) const {
    for (const PagePointer& page : pages_) {
        const Area inside =
            info_->bounds ? overlap(area, coarser_within(*info_->bounds, page->key.level)) : area;
        for_each_value(page->holes.get(), page->key.area(), inside,
                       [&](std::int64_t x, std::int64_t z, Opening opening) {
                           if (!voids) voids = Plane{area, 0};
                           *voids.at(x, z) = opening == Opening::hole ? 1 : 0;
                       });
    }
}

Planes Overlay::hand_paint(const Area& area) const {
    Planes layers;
    for (const PagePointer& page : pages_) {
        if (!page->paint) continue;
        const Area own = paint_area_of(page->key, info_->spacing / info_->paint_spacing);
        for (const HandPaint& paint : *page->paint) {
            for_each_value(&paint.shares, own, area,
                           [&](std::int64_t x, std::int64_t z, std::uint16_t share) {
                               if (layers.empty()) layers.resize(info_->layers.size());
                               Plane& plane = layers[paint.layer];
                               if (!plane) plane = Plane{area, 0};
                               *plane.at(x, z) = share;
                           });
        }
    }
    return layers;
}

}  // namespace esker
