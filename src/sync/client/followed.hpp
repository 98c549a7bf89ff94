// Which pages a subscription covers.
#pragma once

#include <set>

#include "sync/coverage.hpp"

namespace esker::sync {

using PageKeySet = std::set<PageKey>;

class FollowedPages {
public:
    FollowedPages() = default;
    FollowedPages(std::span<const Rect> areas, double horizon, double spacing) {
        for (int level = 0; level <= max_level; ++level) {
            for (const Rect& area : areas) {
                const Area pages =
                    level == 0 ? pages_of(area, spacing) : coarse_pages_of(area, horizon, level, spacing);
                if (!pages.empty()) levels_[level].push_back(pages);
            }
        }
    }

    bool has(const PageKey& key) const {
        const std::vector<Area>& areas = levels_[key.level];
        return std::any_of(areas.begin(), areas.end(),
                           [&](const Area& pages) { return pages.contains(key.x, key.z); });
    }

    /// At every level.
    bool has_all_over(const Area& samples) const {
        for (int level = 0; level <= max_level; ++level) {
            const Area all = tiles_under(samples, std::int64_t{page_side} << level);
            const auto has_all = [&](const Area& pages) { return covers(pages, all); };
            if (std::none_of(levels_[level].begin(), levels_[level].end(), has_all)) return false;
        }
        return true;
    }

    bool operator==(const FollowedPages&) const = default;

private:
    std::array<std::vector<Area>, max_level + 1> levels_;
};

}  // namespace esker::sync
