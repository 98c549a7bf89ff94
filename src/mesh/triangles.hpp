// How vertices are numbered and joined.
#pragma once

#include "esker/mesh.hpp"

namespace esker {

/// The four edges of a tile, in the order of every list of them.
enum Edge { low_x, high_x, low_z, high_z };

inline constexpr std::array<Edge, 4> all_edges{low_x, high_x, low_z, high_z};

constexpr Edge opposite(Edge edge) {
    return static_cast<Edge>(edge ^ 1);
}

/// The place, in a square list with this side, of an edge's element. They count toward greater x or z.
constexpr std::uint32_t on_edge(int side, Edge edge, int along) {
    const int across = edge == high_x || edge == high_z ? side - 1 : 0;
    return edge == low_x || edge == high_x ? along * side + across : across * side + along;
}

/// The vertex that hangs below one of an edge.
constexpr std::uint32_t skirt_foot(int side, Edge edge, int along) {
    return side * side + edge * side + along;
}

/// Two for each cell that is no hole, and two for each skirt that hangs from one. `holes` may be empty.
std::vector<std::uint32_t> triangles_of(int side, std::span<const std::uint8_t> holes, bool skirts);

}  // namespace esker
