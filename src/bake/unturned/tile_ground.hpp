// A world's ground on the lattice of one of the game's tiles.
#pragma once

#include "esker/world.hpp"
#include "formats/unturned/records.hpp"

namespace esker::unturned {

/// The game's z over the world's, so that north stays north.
inline double z_sign(const WorldInfo& info) {
    return info.north == North::positive_z ? 1 : -1;
}

/// A rectangle of the world as one of the game, or the other way round.
inline Rect turned(const Rect& rect, const WorldInfo& info) {
    return z_sign(info) > 0 ? rect : Rect{rect.x0, -rect.z1, rect.x1, -rect.z0};
}

inline Rect rect_of(const Coord& coord) {
    return {coord.x * tile_metres, coord.z * tile_metres, (coord.x + 1) * tile_metres,
            (coord.z + 1) * tile_metres};
}

/// In the order of the game's files. Past the rim of a finite world, the rim goes on.
struct SampledTile {
    Coord coord;
    std::vector<float> heights;
    std::vector<std::uint8_t> holes;    ///< 1 for each cell that is one.
    std::vector<std::uint8_t> weights;  ///< Each cell's layers in turn. They sum to 255.
    std::size_t layers = 0;
    bool has_ground = false;  ///< Whether any cell is no hole.

    /// On the game's triangles, between the heights as they are stored.
    double stored_height_at(double x, double z) const;
};

Result<SampledTile> sample_tile(const World& world, const Coord& coord);

}  // namespace esker::unturned
