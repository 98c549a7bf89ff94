#include "physics/debouncer.hpp"

#include <algorithm>
#include <limits>

#include "base/area.hpp"

namespace esker {
namespace {

/// Fifteen steps of 1/60 s add up to a little under a quarter of a second.
constexpr double rounding_seconds = 1e-6;

bool any_meets(const std::vector<Area>& areas, const Area& area) {
    return std::any_of(areas.begin(), areas.end(),
                       [&](const Area& other) { return !overlap(area, other).empty(); });
}

}  // namespace

void Debouncer::add_dab(const Area& chunks) {
    Site joined{{chunks}};
    const auto met = std::partition(sites_.begin(), sites_.end(),
                                    [&](const Site& site) { return !any_meets(site.chunks, chunks); });
    for (const Site& site : std::span{met, sites_.end()}) {
        joined.since_first = std::max(joined.since_first, site.since_first);
        std::remove_copy(site.chunks.begin(), site.chunks.end(), std::back_inserter(joined.chunks), chunks);
    }
    sites_.erase(met, sites_.end());
    sites_.push_back(std::move(joined));
}

bool Debouncer::is_waiting(const ChunkIndex& chunk) const {
    return std::any_of(sites_.begin(), sites_.end(), [&](const Site& site) {
        return any_meets(site.chunks, {chunk.x, chunk.z, 1, 1});
    });
}

std::vector<Area> Debouncer::advance(double seconds) {
    std::vector<Area> due;
    for (Site& site : sites_) {
        site.since_first += seconds;
        site.since_last += seconds;
        // If another step of this length would overrun the longest wait, this is the last in time.
        if (site.since_last < quiet_seconds_ - rounding_seconds &&
            site.since_first + seconds <= longest_seconds_ + rounding_seconds)
            continue;
        due.insert(due.end(), site.chunks.begin(), site.chunks.end());
        site.chunks.clear();
    }
    std::erase_if(sites_, [](const Site& site) { return site.chunks.empty(); });
    return due;
}

std::vector<Area> Debouncer::take_all() {
    return advance(std::numeric_limits<double>::max());
}

}  // namespace esker
