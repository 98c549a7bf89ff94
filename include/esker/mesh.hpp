// Tiles of ground as triangles, for any renderer or physics engine.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "esker/world.hpp"

namespace esker {

/// A square of `chunk_cells` cells a side, each 2^level cells of the world wide. A chunk is a tile of level
/// 0.
struct TileIndex {
    std::int64_t x = 0;
    std::int64_t z = 0;
    int level = 0;
    bool operator==(const TileIndex&) const = default;
};

enum class MeshLayout {
    plain,    ///< `Mesh::vertices`: ready to draw.
    compact,  ///< `Mesh::samples`: a texture for a vertex shader, which displaces one shared grid.
};

/// What the four bytes of a vertex's `paint` hold.
enum class MeshPaint {
    layers,  ///< The shares of `Mesh::layers`. They sum to 255.
    colors,  ///< The blend of all layers' colours as sRGB, and 255.
    all,     ///< As `layers`, and the mesh also has `weights` and `cover`.
};

struct MeshOptions {
    MeshLayout layout = MeshLayout::plain;
    MeshPaint paint = MeshPaint::layers;
    /// From 0 to 3. Tiles up to this level take every 2nd, 4th or 8th sample of level 0, with its own height,
    /// normal and weights. Larger ones come from the world's coarse levels, which cost far less.
    int decimated_levels = 3;
    double uv_metres = 1;  ///< What one unit of texture space covers.
    bool operator==(const MeshOptions&) const = default;
};

struct Vertex {
    float x = 0;  ///< Metres from `Mesh::origin`.
    float y = 0;
    float z = 0;
    Direction normal;
    /// The world's x and z over `uv_metres`, less a multiple of 4096 that keeps them precise far out.
    float u = 0;
    float v = 0;
    float morph = 0;  ///< Added to y, it puts the vertex on the parent tile's triangles.
    std::array<std::uint8_t, 4> paint{};
};

struct CompactSample {
    float height = 0;
    std::int16_t morph = 0;  ///< Times `Mesh::morph_scale`.
    std::array<std::int8_t, 2> normal{};
    std::array<std::uint8_t, 4> paint{};
};

/// What a compact sample's two bytes stand for, to within a degree.
Direction unpack_normal(const std::array<std::int8_t, 2>& normal);

/// The vertices are `side` rows of `side` along x; then each edge again, as the foot of its skirt. Edges are
/// in the order -x, +x, -z, +z.
struct Mesh {
    TileIndex tile;
    int source_level = 0;  ///< The level of the world that its heights come from. 0 is the true ground.
    int side = 0;
    double spacing = 1;             ///< Metres between vertices.
    Position origin;                ///< The corner with the least x and z, at y = 0.
    Box bounds;                     ///< In the world. They hold the skirts and every stage of the morph.
    float error = 0;                ///< The most that the morph moves a vertex, in metres.
    std::array<float, 4> skirts{};  ///< How far each edge's skirt hangs down, in metres.
    std::array<int, 4> layers{};    ///< The tile's four strongest, or -1 where it has fewer.
    /// The least height, at any stage of the morph, of each of 16 x 16 equal squares: along x, then along z.
    /// Minus infinity for a square with a hole. What lies behind these is surely hidden.
    std::array<float, 256> floors{};
    /// 1 for each cell without ground, along x, then along z. Empty if there is none.
    std::vector<std::uint8_t> holes;
    /// With `MeshPaint::all`: the first layer's share of each of the side x side vertices, then the second's,
    /// and so on. A vertex's bytes sum to 255.
    std::vector<std::uint8_t> weights;
    /// Likewise for each scatter rule that makes landmarks: from 0, none, to 255, the rule's `density`.
    std::vector<std::uint8_t> cover;

    std::vector<Vertex> vertices;        ///< Empty in the compact layout.
    std::vector<CompactSample> samples;  ///< Empty in the plain layout. It leaves out the feet of the skirts.
    float morph_scale = 0;
    /// Triangles, the skirts' last. A world's meshes without holes share one list. (b - a) x (c - a) points
    /// out of the ground: from above that is counter-clockwise where north is -z, and clockwise where it is
    /// +z.
    std::shared_ptr<const std::vector<std::uint32_t>> indices;

    /// Any vertex that `indices` can name, in either layout. The compact one has no u and v.
    Vertex vertex(std::uint32_t index) const;
    /// Of its own memory, which does not include shared indices.
    std::size_t bytes() const;
};

/// Blocks until the ground is generated. The skirts cover the real difference to the parent's level and, if
/// the tile is decimated, to every other decimated step. `chunk_cells` must be a multiple of 8, up to 1024.
Result<Mesh> build_mesh(const World& world, const TileIndex& tile, const MeshOptions& options = {});

/// Deepens a mesh's skirt until no gap shows down to a neighbour of any level, at any stage of either's
/// morph. Returns whether that changed it. A `Streamer` does this by itself.
bool fit_skirt(Mesh& mesh, const Mesh& neighbour);

/// A chunk for a physics engine, as a heightfield and as triangles.
struct Collider {
    ChunkIndex chunk;
    int side = 0;        ///< Samples along x and along z.
    double spacing = 1;  ///< Metres between them.
    Position origin;     ///< The first sample, at y = 0.
    Box bounds;
    std::vector<float> heights;        ///< Along x, then along z.
    std::vector<std::uint8_t> layers;  ///< The strongest at each sample, for friction and bounce.
    std::vector<std::uint8_t> holes;   ///< 1 for each cell without ground. Empty if there is none.
    std::vector<Object> solids;        ///< The chunk's objects that have a trunk.

    std::vector<std::array<float, 3>> positions() const;  ///< Metres from `origin`.
    std::vector<std::uint32_t> indices() const;           ///< Wound as a mesh's are.
    std::size_t bytes() const;
};

/// `step` is 1, 2, 4 or 8: the cells of the world in one of the collider's. 1 gives the true ground.
Result<Collider> build_collider(const World& world, const ChunkIndex& chunk, int step = 1);

}  // namespace esker
