#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "esker/geometry.hpp"

namespace esker {

/// The square of the distance from a point to a rectangle: 0 inside it, and NaN if the point has one.
double squared_distance(const Rect& rect, const Point& point);

/// Where the viewers near a rectangle were, for telling later whether they have moved far enough to matter.
class ViewerMemory {
public:
    /// Metres by which the distance from a point of the rectangle to its nearest viewer may change unnoticed.
    struct Slack {
        double nearer = 0;
        double farther = 0;
    };

    /// Viewers more than `reach` metres from the rectangle do not count.
    void remember(std::span<const Point> viewers, const Rect& rect, double reach, const Slack& slack);
    /// False only if no such distance has changed by more than the slack. The viewers' order does not matter.
    bool have_moved(std::span<const Point> viewers) const;

private:
    bool counts(const Point& viewer) const { return squared_distance(rect_, viewer) <= reach_ * reach_; }
    std::uint64_t fingerprint_of(std::span<const Point> viewers) const;

    Rect rect_;
    double reach_ = 0;
    Slack slack_;
    std::array<Point, 8> places_;
    std::size_t count_ =
        0;  ///< If the places cannot hold that many, any move at all shows in the fingerprint.
    std::uint64_t fingerprint_ = 0;
};

}  // namespace esker
