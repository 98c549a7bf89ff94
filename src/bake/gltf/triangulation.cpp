#include "bake/gltf/triangulation.hpp"

namespace esker::gltf {
namespace {

constexpr int next_corner[] = {1, 2, 0};

/// Strictly, in the circle through a facet's corners.
bool in_circle(const std::array<Knot, 3>& corners, Knot point) {
    const std::int64_t ax = corners[0].x - point.x, az = corners[0].z - point.z;
    const std::int64_t bx = corners[1].x - point.x, bz = corners[1].z - point.z;
    const std::int64_t cx = corners[2].x - point.x, cz = corners[2].z - point.z;
    return (ax * ax + az * az) * (bz * cx - bx * cz) + (bx * bx + bz * bz) * (cz * ax - cx * az) +
               (cx * cx + cz * cz) * (az * bx - ax * bz) >
           0;
}

bool same_knot(Knot a, Knot b) {
    return a.x == b.x && a.z == b.z;
}

int corner_at(const Triangulation::Facet& facet, Knot knot) {
    return same_knot(facet.corners[0], knot) ? 0 : same_knot(facet.corners[1], knot) ? 1 : 2;
}

}  // namespace

Triangulation::Triangulation(Knot far)
    : facets_{{{Knot{}, Knot{0, far.z}, far}, {outside, outside, 1}},
              {{Knot{}, far, Knot{far.x, 0}}, {0, outside, outside}}} {}

int Triangulation::find(Knot point) const {
    // In a Delaunay triangulation such a walk never goes round in a circle.
    for (int at = changed_.back();;) {
        const Facet& facet = facets_[at];
        int side = 0;
        while (side < 3 && turn_of(facet.corners[side], facet.corners[next_corner[side]], point) >= 0) ++side;
        if (side == 3) return at;
        at = facet.neighbours[side];
    }
}

void Triangulation::open(int facet, int side) {
    const Facet& opened = facets_[facet];
    waiting_.push_back({opened.corners[side], opened.corners[next_corner[side]], opened.neighbours[side]});
}

// Bowyer and Watson's method: the facets whose circles hold the point make way for a fan around it.
void Triangulation::insert(Knot point, int facet) {
    changed_.assign(1, facet);
    outline_.clear();
    for (int side = 2; side >= 0; --side) open(facet, side);
    while (!waiting_.empty()) {
        const Side side = waiting_.back();
        waiting_.pop_back();
        if (side.beyond != outside && in_circle(facets_[side.beyond].corners, point)) {
            changed_.push_back(side.beyond);
            const int first = corner_at(facets_[side.beyond], side.from);
            open(side.beyond, next_corner[first]);
            open(side.beyond, first);
        } else if (turn_of(side.from, side.to, point) != 0) {
            outline_.push_back(side);  // Otherwise the point splits a side of the rectangle.
        }
    }
    while (changed_.size() < outline_.size()) {
        changed_.push_back(static_cast<int>(facets_.size()));
        facets_.emplace_back();
    }
    const std::size_t count = outline_.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Side& side = outline_[i];
        const std::size_t after = i + 1 == count ? 0 : i + 1;
        const std::size_t before = i == 0 ? count - 1 : i - 1;
        facets_[changed_[i]] = {
            {side.from, side.to, point},
            {side.beyond, same_knot(outline_[after].from, side.to) ? changed_[after] : outside,
             same_knot(outline_[before].to, side.from) ? changed_[before] : outside}};
        if (side.beyond == outside) continue;
        Facet& beyond = facets_[side.beyond];
        beyond.neighbours[corner_at(beyond, side.to)] = changed_[i];
    }
}

}  // namespace esker::gltf
