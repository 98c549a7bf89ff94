#include "formats/meshes/ray_bundle.hpp"

#include <cmath>
#include <limits>

namespace esker {
namespace {

constexpr double no_hit = -std::numeric_limits<double>::infinity();
/// In tolerances. A near miss beats a true hit only if it is this much higher, as a ledge is and a slope is
/// not.
constexpr double near_miss_handicap = 64;

/// Twice the area between a ray and an edge; negative outside a triangle that faces up. Two triangles get
/// exactly opposite values for the edge that they share, so no ray slips between them.
double side_of(const Position& from, const Position& to, const Point& ray) {
    return (from.z - ray.z) * (to.x - ray.x) - (from.x - ray.x) * (to.z - ray.z);
}

}  // namespace

RayBundle::RayBundle(int supersample, double spacing)
    : tolerance_(ray_tolerance(spacing)), hits_(static_cast<std::size_t>(supersample) * supersample) {
    for (int i = 0; i < supersample; ++i)
        offsets_.push_back(spacing * (2 * i + 1 - supersample) / (2 * supersample));
}

void RayBundle::aim(const Point& middle) {
    middle_ = middle;
    middle_hit_ = {no_hit, no_hit};
    std::fill(hits_.begin(), hits_.end(), middle_hit_);
}

void RayBundle::cast(const Triangle& triangle, const Point& ray, double margin, Hit& top) const {
    const auto& [a, b, c] = triangle;
    const double u = side_of(b, c, ray);
    const double v = side_of(c, a, ray);
    const double w = side_of(a, b, ray);
    const double least = std::min({u, v, w});
    if (least < -margin) return;
    if (least >= 0 && u + v + w > 0) {
        const double height = (u * a.y + v * b.y + w * c.y) / (u + v + w);
        if (height > top.rank) top = {height, height};
        return;
    }
    for (int i = 0; i < 3; ++i) {
        const Position& from = triangle[i];
        const Position& to = triangle[(i + 1) % 3];
        const Point edge{to.x - from.x, to.z - from.z};
        const Point away{ray.x - from.x, ray.z - from.z};
        const double along =
            std::clamp((away.x * edge.x + away.z * edge.z) / (edge.x * edge.x + edge.z * edge.z), 0.0, 1.0);
        const Point gap{away.x - along * edge.x, away.z - along * edge.z};
        if (!(gap.x * gap.x + gap.z * gap.z <= tolerance_ * tolerance_)) continue;
        const double height = (1 - along) * from.y + along * to.y;
        const double rank = height - near_miss_handicap * tolerance_;
        if (rank > top.rank) top = {height, rank};
    }
}

void RayBundle::meet(const Triangle& triangle) {
    Triangle local = triangle;
    for (Position& corner : local) corner = {corner.x - middle_.x, corner.y, corner.z - middle_.z};
    const auto [west, east] = std::minmax({local[0].x, local[1].x, local[2].x});
    const auto [north, south] = std::minmax({local[0].z, local[1].z, local[2].z});
    if (std::max(west, north) > reach() || std::min(east, south) < -reach()) return;
    if (twice_footprint(local) < 0) std::swap(local[1], local[2]);
    for (int i = 0; i < 3; ++i) {
        const Position& from = local[i];
        const Position& to = local[(i + 1) % 3];
        if (side_of(from, to, {}) < -reach() * (std::abs(to.x - from.x) + std::abs(to.z - from.z))) return;
    }

    // No edge is longer than the box's two sides together.
    const double margin = tolerance_ * (east - west + south - north);
    cast(local, {}, margin, middle_hit_);
    const std::size_t side = offsets_.size();
    if (side == 1) return;
    const auto first_from = [&](double offset) {
        return static_cast<std::size_t>(std::lower_bound(offsets_.begin(), offsets_.end(), offset) -
                                        offsets_.begin());
    };
    const std::size_t first_column = first_from(west - tolerance_);
    const std::size_t end_column = first_from(east + tolerance_);
    const std::size_t end_row = first_from(south + tolerance_);
    for (std::size_t row = first_from(north - tolerance_); row < end_row; ++row) {
        for (std::size_t column = first_column; column < end_column; ++column) {
            cast(local, {offsets_[column], offsets_[row]}, margin, hits_[row * side + column]);
        }
    }
}

float RayBundle::height() const {
    double sum = 0;
    int count = 0;
    for (std::size_t i = 0; i < hits_.size(); ++i) {
        if (hits_[i].rank == no_hit || hits_[hits_.size() - 1 - i].rank == no_hit) continue;
        sum += hits_[i].height;
        ++count;
    }
    if (count == 0 && middle_hit_.rank == no_hit) return std::numeric_limits<float>::quiet_NaN();
    // An absurd height stays one, so that it is refused and not taken for a void.
    return static_cast<float>(std::clamp(count > 0 ? sum / count : middle_hit_.height, -1e20, 1e20));
}

}  // namespace esker
