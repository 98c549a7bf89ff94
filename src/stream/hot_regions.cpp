#include "stream/hot_regions.hpp"

#include "base/errors.hpp"
#include "base/maths.hpp"
#include "generate/planner/planner.hpp"

namespace esker {
namespace {

/// In chunks of generating, so that a progress bar moves evenly.
double effort_of(const Key& key, int decimated_levels) {
    return key.kind == Kind::mesh && key.variety <= decimated_levels ? 1 << (2 * key.variety) : 1;
}

}  // namespace

std::size_t HotRegions::likely_bytes(const WorldInfo& info, const Key& key) const {
    const std::size_t side = info.chunk_cells + 1;
    constexpr std::size_t least = sizeof(Item) + sizeof(Content);
    if (key.kind == Kind::mesh)
        return least +
               side * side *
                   (profile_.mesh.layout == MeshLayout::plain ? sizeof(Vertex) : sizeof(CompactSample));
    if (key.kind == Kind::collider)
        return least + 5 * side * side / profile_.collider_step / profile_.collider_step;
    return least;  // Objects and ground detail may not grow there at all.
}

Result<std::shared_ptr<const double>> HotRegions::add(const World& world, const Rect& rect) {
    const Result<Area> area = world.area_of(rect);
    ESKER_TRY(area);
    const auto too_large = [this](double bytes) {
        const auto whole = static_cast<std::size_t>(lesser(bytes, static_cast<double>(SIZE_MAX / 2)));
        return at_place("the profile's memory_bytes",
                        over_budget("beside any others, this hot region", whole, profile_.memory_bytes));
    };
    // Listing takes time in proportion to the area, so what is hopeless is refused before that.
    const Area inside = overlap(*area, reaches_.cells);
    const Key cheapest{profile_.meshes ? Kind::mesh : (profile_.colliders ? Kind::collider : Kind::objects)};
    const double chunks =
        static_cast<double>(inside.empty() ? 0 : tiles_under(inside, reaches_.chunk_cells).count());
    double bytes = chunks * static_cast<double>(likely_bytes(world.info(), cheapest));
    if (bytes > static_cast<double>(profile_.memory_bytes)) return too_large(bytes);

    Wishes wishes{reaches_, {}};
    wishes.begin(0);
    wishes.add({rect});
    release();
    bytes = 0;
    for (const Item& item : inventory_.active()) {
        if (item.hot_regions > 0 && wishes.find(item.key) == nullptr)
            bytes += static_cast<double>(item.made() ? item.bytes : likely_bytes(world.info(), item.key));
    }
    for (const auto& [key, wish] : wishes.all())
        bytes += static_cast<double>(likely_bytes(world.info(), key));
    if (bytes > static_cast<double>(profile_.memory_bytes)) return too_large(bytes);

    const auto progress = std::make_shared<double>(0);
    Region& region = regions_.emplace_back(Region{progress});
    for (const auto& [key, wish] : wishes.all())
        ++region.items.emplace_back(&inventory_.obtain(key))->hot_regions;
    report_progress();
    return std::shared_ptr<const double>{progress};
}

void HotRegions::release() {
    std::erase_if(regions_, [](const Region& region) {
        if (!region.progress.expired()) return false;
        for (Item* item : region.items) --item->hot_regions;
        return true;
    });
}

void HotRegions::report_progress() {
    for (const Region& region : regions_) {
        const std::shared_ptr<double> progress = region.progress.lock();
        if (!progress || *progress == 1) continue;
        double all = 0;
        double done = 0;
        for (const Item* item : region.items) {
            const double effort = effort_of(item->key, profile_.mesh.decimated_levels);
            all += effort;
            done += item->fidelity == Fidelity::exact ? effort : 0;
        }
        *progress = all > 0 ? done / all : 1;
    }
}

}  // namespace esker
