#include "mesh/triangles.hpp"

#include <algorithm>

namespace esker {

std::vector<std::uint32_t> triangles_of(int side, std::span<const std::uint8_t> holes, bool skirts) {
    const int cells = side - 1;
    const auto has_ground = [&](std::uint32_t cell) { return holes.empty() || holes[cell] == 0; };
    std::vector<std::uint32_t> indices;
    const auto missing = static_cast<std::size_t>(std::count(holes.begin(), holes.end(), 1));
    indices.reserve(6 * (static_cast<std::size_t>(cells) * (cells + (skirts ? 4 : 0)) - missing));

    // In narrow strips, a row's vertices are still in the GPU's cache when the next row needs them.
    constexpr int strip = 14;
    for (int first = 0; first < cells; first += strip) {
        for (int z = 0; z < cells; ++z) {
            for (int x = first; x < std::min(first + strip, cells); ++x) {
                if (!has_ground(z * cells + x)) continue;
                const std::uint32_t here = z * side + x;
                const std::uint32_t below = here + side;
                indices.insert(indices.end(), {here, below, below + 1, here, below + 1, here + 1});
            }
        }
    }
    if (!skirts) return indices;
    for (const Edge edge : all_edges) {
        const int turn = edge == low_x || edge == high_z ? 0 : 1;  // So that every skirt faces outward.
        for (int i = 0; i < cells; ++i) {
            if (!has_ground(on_edge(cells, edge, i))) continue;
            const int left = i + turn;
            const int right = i + 1 - turn;
            indices.insert(indices.end(), {on_edge(side, edge, left), skirt_foot(side, edge, left),
                                           skirt_foot(side, edge, right), on_edge(side, edge, left),
                                           skirt_foot(side, edge, right), on_edge(side, edge, right)});
        }
    }
    return indices;
}

}  // namespace esker
