#include "stream/objects/viewer_memory.hpp"

#include <cstring>

#include "base/hash.hpp"
#include "base/maths.hpp"

namespace esker {

double squared_distance(const Rect& rect, const Point& point) {
    const double x = point.x - clamped(point.x, rect.x0, rect.x1);
    const double z = point.z - clamped(point.z, rect.z0, rect.z1);
    return x * x + z * z;
}

std::uint64_t ViewerMemory::fingerprint_of(std::span<const Point> viewers) const {
    std::uint64_t sum = 0;
    for (const Point& viewer : viewers) {
        if (!counts(viewer)) continue;
        std::uint64_t bits[2];
        std::memcpy(bits, &viewer, sizeof bits);
        sum += mix_bits(mix_bits(bits[0] + 1) + bits[1]);
    }
    return sum;
}

void ViewerMemory::remember(std::span<const Point> viewers, const Rect& rect, double reach,
                            const Slack& slack) {
    rect_ = rect;
    reach_ = reach;
    slack_ = slack;
    count_ = 0;
    for (const Point& viewer : viewers) {
        if (!counts(viewer)) continue;
        if (count_ < places_.size()) places_[count_] = viewer;
        ++count_;
    }
    if (count_ > places_.size()) fingerprint_ = fingerprint_of(viewers);
}

bool ViewerMemory::have_moved(std::span<const Point> viewers) const {
    if (count_ > places_.size()) return fingerprint_of(viewers) != fingerprint_;
    // Nothing has come nearer if each viewer is by an old place, nor gone farther if each place has a viewer
    // by it.
    unsigned attended = 0;
    for (const Point& viewer : viewers) {
        if (!counts(viewer)) continue;
        bool known = false;
        for (std::size_t i = 0; i < count_; ++i) {
            const Point moved{viewer.x - places_[i].x, viewer.z - places_[i].z};
            const double squared = moved.x * moved.x + moved.z * moved.z;
            known |= squared <= slack_.nearer * slack_.nearer;
            if (squared <= slack_.farther * slack_.farther) attended |= 1U << i;
        }
        if (!known) return true;
    }
    return attended != (1U << count_) - 1;
}

}  // namespace esker
