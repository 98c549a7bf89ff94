// Plain references for what a mesh draws. They use its triangles and nothing else.
#pragma once

#include <algorithm>
#include <cmath>

#include "mesh/triangles.hpp"

namespace esker::test {

using Corner = std::array<float, 3>;

inline std::optional<double> height_on(const std::vector<Corner>& corners,
                                       const std::vector<std::uint32_t>& indices, double x, double z) {
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Corner& a = corners[indices[i]];
        const Corner& b = corners[indices[i + 1]];
        const Corner& c = corners[indices[i + 2]];
        const double size = double{b[0] - a[0]} * (c[2] - a[2]) - double{c[0] - a[0]} * (b[2] - a[2]);
        if (size == 0) continue;  // A skirt.
        const double u = ((x - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (z - a[2])) / size;
        const double v = ((b[0] - a[0]) * (z - a[2]) - (x - a[0]) * (b[2] - a[2])) / size;
        if (u >= 0 && v >= 0 && u + v <= 1) return a[1] + u * (b[1] - a[1]) + v * (c[1] - a[1]);
    }
    return std::nullopt;
}

/// At a point of the world.
inline std::optional<double> drawn_height(const Mesh& mesh, double x, double z) {
    std::vector<Corner> corners;
    for (int i = 0; i < mesh.side * (mesh.side + 4); ++i) {
        const Vertex vertex = mesh.vertex(i);
        corners.push_back({vertex.x, vertex.y, vertex.z});
    }
    return height_on(corners, *mesh.indices, x - mesh.origin.x, z - mesh.origin.z);
}

/// From the foot of the skirt to its top, at a point of an edge.
inline Range skirt_at(const Mesh& mesh, Edge edge, double along, double morph) {
    const double cells = (along - (edge <= high_x ? mesh.origin.z : mesh.origin.x)) / mesh.spacing;
    const int first = std::min(static_cast<int>(cells), mesh.side - 2);
    const auto height = [&](bool foot) {
        double sum = 0;
        for (const int i : {first, first + 1}) {
            const int across = edge == high_x || edge == high_z ? mesh.side - 1 : 0;
            const int top = edge <= high_x ? i * mesh.side + across : across * mesh.side + i;
            const Vertex vertex = mesh.vertex(foot ? mesh.side * (mesh.side + edge) + i : top);
            sum += (vertex.y + vertex.morph * morph) * (1 - std::abs(cells - i));
        }
        return sum;
    };
    return {height(true), height(false)};
}

inline Rect extent_of(const Mesh& mesh) {
    const double width = mesh.spacing * (mesh.side - 1);
    return {mesh.origin.x, mesh.origin.z, mesh.origin.x + width, mesh.origin.z + width};
}

/// Where two meshes share more than a corner.
inline std::optional<Rect> shared_edge(const Mesh& a, const Mesh& b) {
    const Rect p = extent_of(a);
    const Rect q = extent_of(b);
    const Rect both{std::max(p.x0, q.x0), std::max(p.z0, q.z0), std::min(p.x1, q.x1), std::min(p.z1, q.z1)};
    const bool line = (both.x0 == both.x1 && both.z0 < both.z1) || (both.z0 == both.z1 && both.x0 < both.x1);
    return line ? std::optional{both} : std::nullopt;
}

/// The most metres of sky between two neighbours without holes, at either end of either's morph.
inline double widest_gap(const Mesh& a, const Mesh& b) {
    const Rect line = shared_edge(a, b).value();  // NOLINT(*-optional-access)
    const bool along_z = line.x0 == line.x1;
    const auto edge_of = [&](const Mesh& mesh) {
        if (along_z) return line.x0 == mesh.origin.x ? low_x : high_x;
        return line.z0 == mesh.origin.z ? low_z : high_z;
    };
    double widest = 0;
    for (int i = 0; i < a.side; ++i) {
        const double at = (along_z ? line.z0 : line.x0) + i * std::min(a.spacing, b.spacing);
        for (int morphs = 0; morphs < 4; ++morphs) {
            const Range p = skirt_at(a, edge_of(a), at, morphs & 1);
            const Range q = skirt_at(b, edge_of(b), at, morphs >> 1);
            widest = std::max({widest, p.low - q.high, q.low - p.high});
        }
    }
    return widest;
}

}  // namespace esker::test
