#pragma once

#include "base/lattice.hpp"
#include "base/plane.hpp"
#include "esker/world.hpp"

namespace esker {

/// The most samples that one edit may cover.
inline constexpr std::int64_t most_edit_samples = std::int64_t{2049} * 2049;

/// Refuses a number outside a range, or no number, and names it as in "the brush's radius".
Status check_number(std::string_view name, double value, double least, double most);
/// Refuses a point that is out of the world's reach.
Status check_point(std::string_view name, const Point& point, const WorldInfo& info);
Status check_layer(int layer, const WorldInfo& info);
/// The samples of a lattice within a rectangle and within the world, which may be none. Refuses too many.
Result<Area> samples_to_edit(const Rect& rect, double spacing, const WorldInfo& info);

/// Where a brush works: a circle with a soft edge, or a box with a hard one.
class Footprint {
public:
    /// The share of the radius within which most brushes have their full strength.
    static constexpr double usual_core = 0.6;

    static Result<Footprint> of(const WorldInfo& info, const Point& centre, double radius,
                                const std::optional<BrushBox>& box);
    template <class Brush>
    static Result<Footprint> of(const WorldInfo& info, const Brush& brush) {
        return of(info, brush.centre, brush.radius, brush.box);
    }

    Rect bounds() const;
    bool covers(const Point& point) const;
    /// `strength` within `core` of the radius, falling smoothly to 0 at the radius.
    Plane shares(const Lattice& lattice, double core, double strength = 1) const;

private:
    Point centre_;
    double radius_ = 0;
    std::optional<Point> half_size_;
    Point along_{1, 0};  ///< The box's own x.
};

}  // namespace esker
