#include "capi/changed_areas.hpp"

#include <algorithm>

namespace esker::capi {
namespace {

double square_metres(const EskerRect& rect) {
    return (rect.x1 - rect.x0) * (rect.z1 - rect.z0);
}

}  // namespace

std::uint32_t what_changed(const EditedArea& area) {
    return (area.heights ? ESKER_CHANGED_HEIGHTS : 0) | (area.paint ? ESKER_CHANGED_PAINT : 0) |
           (area.holes ? ESKER_CHANGED_HOLES : 0) | (area.objects ? ESKER_CHANGED_OBJECTS : 0);
}

ChangedAreas::ChangedAreas(const World& world)
    : subscription_(world.listen([this](const EditedArea& area, std::uint64_t) { add(area); })) {}

void ChangedAreas::add(const EditedArea& area) {
    const EskerChanged added{to_c(area.rect), what_changed(area)};
    const std::lock_guard lock{mutex_};
    if (count_ < areas_.size()) {
        areas_[count_++] = added;
        return;
    }
    const auto growth = [&](const EskerChanged& kept) {
        return square_metres(around_both(kept.rect, added.rect)) - square_metres(kept.rect);
    };
    EskerChanged& nearest = *std::min_element(
        areas_.begin(), areas_.end(), [&](const auto& a, const auto& b) { return growth(a) < growth(b); });
    nearest = {around_both(nearest.rect, added.rect), nearest.what | added.what};
}

std::size_t ChangedAreas::take(EskerChanged* areas, std::size_t room) {
    const std::lock_guard lock{mutex_};
    const std::size_t taken = std::min(room, count_);
    if (taken == 0) return 0;
    std::copy_n(areas_.begin(), taken, areas);
    std::copy(areas_.begin() + taken, areas_.begin() + count_, areas_.begin());
    count_ -= taken;
    return taken;
}

}  // namespace esker::capi
