#include "edit/changed_areas.hpp"

#include <algorithm>

#include "edit/history.hpp"

namespace esker {

ChangedAreas::ChangedAreas(const World& world)
    : subscription_(world.listen([this](const EditedArea& area, std::uint64_t) { add(area); })) {}

void ChangedAreas::add(const EditedArea& area) {
    const std::lock_guard lock{mutex_};
    if (count_ < areas_.size()) {
        areas_[count_++] = area;
        return;
    }
    const auto growth = [&](const EditedArea& kept) {
        return size_of(merged(kept, area).rect) - size_of(kept.rect);
    };
    EditedArea& nearest = *std::min_element(
        areas_.begin(), areas_.end(), [&](const auto& a, const auto& b) { return growth(a) < growth(b); });
    nearest = merged(nearest, area);
}

std::size_t ChangedAreas::take(std::span<EditedArea> areas) {
    const std::lock_guard lock{mutex_};
    const std::size_t taken = std::min(areas.size(), count_);
    if (taken == 0) return 0;
    std::copy_n(areas_.begin(), taken, areas.begin());
    std::copy(areas_.begin() + taken, areas_.begin() + count_, areas_.begin());
    count_ -= taken;
    return taken;
}

}  // namespace esker
