// What whole meshes and mended parts of them are both made with.
#pragma once

#include "mesh/tile_ground.hpp"

namespace esker {

inline constexpr int floors_side = 16;
inline constexpr float normal_steps = 127;
inline constexpr float morph_steps = 32767;

inline int nearest_whole(float value) {
    return static_cast<int>(value + (value < 0 ? -0.5F : 0.5F));
}

/// The upper half of an octahedron, turned so that it fills the square.
inline std::array<std::int8_t, 2> pack_normal(const Direction& normal) {
    const float scale = normal_steps / (std::abs(normal.x) + normal.y + std::abs(normal.z));
    return {static_cast<std::int8_t>(nearest_whole((normal.x + normal.z) * scale)),
            static_cast<std::int8_t>(nearest_whole((normal.x - normal.z) * scale))};
}

/// From each vertex to the parent's triangles: to one of their corners, or to the middle of a side.
std::vector<float> morphs_of(const TileGround& ground, int columns);

/// The vertices of one of `Mesh::floors`' squares.
inline Area square_of_floor(int side, int square) {
    const auto first = [&](int index) { return index * (side - 1) / floors_side; };
    const auto last = [&](int index) { return ((index + 1) * (side - 1) + floors_side - 1) / floors_side; };
    return area_between(first(square % floors_side), first(square / floors_side), last(square % floors_side),
                        last(square / floors_side));
}

}  // namespace esker
