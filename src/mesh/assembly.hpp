// From a tile's ground to its mesh or its collider. Both reuse the buffers of what they fill.
#pragma once

#include "mesh/tile_ground.hpp"

namespace esker {

Status check_options(const MeshOptions& options);
TileSource mesh_source(const WorldInfo& info, const TileIndex& tile, const MeshOptions& options);
void assemble(const World::State& world, const TileSource& source, const TileGround& ground,
              const MeshOptions& options, Mesh& mesh);

/// The vertices of a level that a change to some samples of level 0 bears on, and a rim that it does not. It
/// starts and ends on the parent's.
Area changed_vertices(const WorldInfo& info, const Area& samples, int level, int decimated_levels);
/// Writes a source's window into its mesh, whose holes are as they were. The bounds, the error and the skirts
/// only grow. False if hand paint calls for other layers, and so for a new mesh.
bool mend(const WorldInfo& info, const TileSource& source, const TileGround& ground,
          const MeshOptions& options, Mesh& mesh);

Status check_collider_step(int step);
TileSource collider_source(const WorldInfo& info, const ChunkIndex& chunk, int step);
void assemble(const WorldInfo& info, const TileSource& source, const TileGround& ground,
              std::span<const Object> objects, Collider& collider);

/// The box around the corners of a tile's cells that are no holes. Flat, at y = 0, if there are none.
Box bounds_of(const Position& origin, int side, double spacing, std::span<const std::uint8_t> holes,
              std::span<const float> lows, std::span<const float> highs);

/// Whether some cell has ground.
inline bool has_ground(std::span<const std::uint8_t> holes) {
    return holes.empty() || std::find(holes.begin(), holes.end(), 0) != holes.end();
}

/// Like `resize`, but a list that grows takes no spare room.
template <class T>
void resize_exactly(std::vector<T>& list, std::size_t size) {
    list.reserve(size);
    list.resize(size);
}

template <class... Lists>
std::size_t bytes_of(const Lists&... lists) {
    return (... + (lists.capacity() * sizeof(typename Lists::value_type)));
}

}  // namespace esker
