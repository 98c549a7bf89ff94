// Skirts hang from a tile's edges, and close the gaps to neighbours with other heights.
#pragma once

#include "mesh/tile_ground.hpp"
#include "mesh/triangles.hpp"

namespace esker {

/// Hangs the skirts of a mesh whose surface is finished. `rims` are those of its `TileGround`.
void hang_skirts(Mesh& mesh, std::span<const float> rims);

/// After the edge has changed.
void rehang_skirt(Mesh& mesh, Edge edge);

/// From the lowest to the highest that a vertex of the surface stands during its morph.
inline Range travel_at(const Mesh& mesh, std::uint32_t i) {
    const bool plain = !mesh.vertices.empty();
    const float height = plain ? mesh.vertices[i].y : mesh.samples[i].height;
    const float morph =
        plain ? mesh.vertices[i].morph : static_cast<float>(mesh.samples[i].morph) * mesh.morph_scale;
    return {height + lesser(morph, 0.0F), height + greater(morph, 0.0F)};
}

/// The most metres that an edge can stand above a neighbour's.
struct Gap {
    Edge edge = low_x;
    double depth = 0;
};

/// Of the first mesh, and of the second. They are 0 unless the two share an edge.
std::array<Gap, 2> gaps_between(const Mesh& first, const Mesh& second);

inline bool is_covered(const Mesh& mesh, const Gap& gap) {
    return gap.depth <= mesh.skirts[gap.edge];
}

void cover(Mesh& mesh, const Gap& gap);

}  // namespace esker
