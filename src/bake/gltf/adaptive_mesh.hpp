// Few triangles that stay near a grid of heights, by greedy insertion into a Delaunay triangulation (Garland
// and Heckbert, "Fast Polygonal Approximation of Terrains and Height Fields", 1995).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace esker::gltf {

/// A block of samples, from 2 to 4097 a side, with a margin of one sample around it.
struct Relief {
    int columns = 0;  ///< Without the margin.
    int rows = 0;
    std::span<const float> heights;  ///< Row by row, with the margin.
    std::span<const std::uint8_t>
        holes;  ///< The same, for the cell that starts at each sample. May be empty.

    std::size_t index(int x, int z) const { return static_cast<std::size_t>(z + 1) * (columns + 2) + x + 1; }
    bool is_hole(int x, int z) const { return !holes.empty() && holes[index(x, z)] != 0; }
};

/// Three samples for each triangle, each as `z * columns + x`. With y up and right-handed axes they face up.
using Triangles = std::vector<std::uint32_t>;

/// Two for each cell that is no hole, split as the world splits them.
Triangles full_mesh(const Relief& relief);

/// A mesh for each of `errors`, which rise. It misses no sample by more than that many metres, and leaves out
/// exactly the holes. All have one border, which is within `border_error`, at most the least of `errors`; a
/// negative one keeps every sample. Each side of it follows from that side's samples and the cells next to
/// them, so blocks that share a side share its vertices.
std::vector<Triangles> adaptive_meshes(const Relief& relief, std::span<const double> errors,
                                       double border_error);

}  // namespace esker::gltf
