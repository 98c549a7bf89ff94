// A Delaunay triangulation of lattice points in a rectangle. Its predicates are exact.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace esker::gltf {

struct Knot {
    std::int16_t x = 0;
    std::int16_t z = 0;

    static Knot at(int x, int z) { return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(z)}; }
};

/// Twice the area, and positive in the order of a facet's corners.
inline int turn_of(Knot a, Knot b, Knot c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

class Triangulation {
public:
    static constexpr int outside = -1;

    struct Facet {
        std::array<Knot, 3> corners;
        std::array<int, 3> neighbours{};  ///< Across the side from each corner to the next.
    };

    /// Two facets, from (0, 0) to `far`.
    explicit Triangulation(Knot far);

    const std::vector<Facet>& facets() const { return facets_; }
    /// A facet that holds the point, found by walking from the last change.
    int find(Knot point) const;
    /// Adds a point that lies in or on a facet, and is no corner of it.
    void insert(Knot point, int facet);
    /// The facets that the last insertion made or changed, each once.
    const std::vector<int>& changed() const { return changed_; }

private:
    /// A side of the polygon that an insertion clears.
    struct Side {
        Knot from;
        Knot to;
        int beyond;
    };

    void open(int facet, int side);

    std::vector<Facet> facets_;
    std::vector<int> changed_{0, 1};
    std::vector<Side> waiting_;
    std::vector<Side> outline_;
};

}  // namespace esker::gltf
