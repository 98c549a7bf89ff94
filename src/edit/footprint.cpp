#include "edit/footprint.hpp"

#include "base/errors.hpp"
#include "base/maths.hpp"
#include "world/places.hpp"

namespace esker {
namespace {

/// In metres. A box's edge that is meant to lie on a sample takes it in, however the two were rounded.
constexpr double box_tolerance = 1e-6;

}  // namespace

Status check_number(std::string_view name, double value, double least, double most) {
    if (value >= least && value <= most) return {};
    return bad_input(name, " is ", value, ", but must be from ", least, " to ", most);
}

Status check_point(std::string_view name, const Point& point, const WorldInfo& info) {
    const double reach = static_cast<double>(max_index) * info.spacing;
    if (std::abs(point.x) <= reach && std::abs(point.z) <= reach) return {};
    return bad_input(name, " is at (", point.x, ", ", point.z, "), but must be within ", reach, " m of 0");
}

Status check_layer(int layer, const WorldInfo& info) {
    if (layer >= 0 && layer < static_cast<int>(info.layers.size())) return {};
    return bad_input("there is no layer ", layer, "; this world's are 0 to ", info.layers.size() - 1);
}

Result<Area> samples_to_edit(const Rect& rect, double spacing, const WorldInfo& info) {
    const Rect world = extent_of(samples_of_world(info), info.spacing);
    // Coarser paint has samples beyond the last heights, which the rim is interpolated from.
    const Area possible = snap_outward(world, spacing);
    const Rect inside = common_part(rect, extent_of(possible, spacing));
    if (inside.x0 > inside.x1 || inside.z0 > inside.z1) return Area{};
    const Area area =
        area_between(locate(inside.x0 / spacing).ceiling(), locate(inside.z0 / spacing).ceiling(),
                     locate(inside.x1 / spacing).cell, locate(inside.z1 / spacing).cell);
    if (area.empty()) return Area{};
    if (static_cast<double>(area.columns) * static_cast<double>(area.rows) <= most_edit_samples) return area;
    return bad_input("the edit covers ", area.columns, " x ", area.rows,
                     " samples, but one may cover at most ", most_edit_samples,
                     "; use a smaller radius or size");
}

Result<Footprint> Footprint::of(const WorldInfo& info, const Point& centre, double radius,
                                const std::optional<BrushBox>& box) {
    const double widest = 4 * static_cast<double>(max_index) * info.spacing;
    ESKER_TRY(check_point("the brush's centre", centre, info));
    ESKER_TRY(check_number("the brush's radius", radius, 0, widest));
    Footprint footprint;
    footprint.centre_ = centre;
    footprint.radius_ = radius;
    if (!box) return footprint;
    for (const double side : {box->size.x, box->size.z})
        ESKER_TRY(check_number("the box's size", side, 0, widest));
    ESKER_TRY(check_number("the box's angle", box->angle, -1e6, 1e6));
    footprint.half_size_ = {box->size.x / 2 + box_tolerance, box->size.z / 2 + box_tolerance};
    footprint.along_ = {cosine_of_degrees(box->angle), sine_of_degrees(box->angle)};
    return footprint;
}

Rect Footprint::bounds() const {
    Point reach{radius_, radius_};
    if (half_size_) {
        const Point turned{std::abs(along_.x), std::abs(along_.z)};
        reach = {half_size_->x * turned.x + half_size_->z * turned.z,
                 half_size_->x * turned.z + half_size_->z * turned.x};
    }
    return {centre_.x - reach.x, centre_.z - reach.z, centre_.x + reach.x, centre_.z + reach.z};
}

bool Footprint::covers(const Point& point) const {
    const Point away{point.x - centre_.x, point.z - centre_.z};
    if (!half_size_) return away.x * away.x + away.z * away.z <= radius_ * radius_;
    return std::abs(away.x * along_.x + away.z * along_.z) <= half_size_->x &&
           std::abs(away.z * along_.x - away.x * along_.z) <= half_size_->z;
}

Plane Footprint::shares(const Lattice& lattice, double core, double strength) const {
    Plane plane{lattice.area, 0};
    if (!half_size_ && radius_ == 0) return plane;
    const auto full = static_cast<float>(strength);
    const double inner = core * radius_;
    float* out = plane.data();
    for (std::int64_t row = lattice.area.z; row < lattice.area.end_z(); ++row) {
        for (std::int64_t column = lattice.area.x; column < lattice.area.end_x(); ++column, ++out) {
            const Point at{lattice.x(column), lattice.z(row)};
            if (!covers(at)) continue;
            const Point away{at.x - centre_.x, at.z - centre_.z};
            const double distance = half_size_ ? 0 : length_of(away);
            *out = distance <= inner
                       ? full
                       : full * smooth_step(static_cast<float>((radius_ - distance) / (radius_ - inner)));
        }
    }
    return plane;
}

}  // namespace esker
