// The ground at a tile's vertices: what meshes and colliders are made from.
#pragma once

#include "esker/mesh.hpp"
#include "world/patch_reader.hpp"

namespace esker {

inline constexpr int most_decimated_levels = 3;
inline constexpr int most_tile_cells = 1024;

/// Which samples of the world stand for a tile.
struct TileSource {
    TileIndex tile;
    int cells = 0;
    /// The level that is read: picked from if it is finer than the tile's, and interpolated if coarser.
    int level = 0;
    bool normals = false;
    bool coarse_parent = false;  ///< Whether the parent's heights are read from the world's next level.
    bool cover = false;          ///< Whether the chances of landmarks are worked out.
    Area window;  ///< If not empty, only these vertices are read. It starts and ends on the parent's.

    /// Of the tile's own level.
    Area vertices() const {
        return window.empty() ? Area{tile.x * cells, tile.z * cells, cells + 1, cells + 1} : window;
    }
};

/// Each list runs along x, then along z.
struct TileGround {
    std::vector<float> heights;
    std::vector<Direction> normals;
    std::vector<std::uint8_t> weights;  ///< A layer after another.
    std::vector<std::uint8_t> cover;    ///< As `Mesh::cover`, if the source asks for it.
    std::vector<std::uint8_t> holes;    ///< 1 for each cell that has a void anywhere in it.
    std::vector<float> parent;          ///< The parent's heights at every second vertex, if they were read.
    /// Every height of level 0 along one edge after another, if the tile was picked from that level.
    std::vector<float> rims;
    std::uint32_t painted = 0;  ///< A bit for each layer that is painted by hand in the tile's pages.
};

/// The planes of `Mesh::cover`.
std::size_t landmark_count(const WorldInfo& info);

/// Whether each list has the length that a source gives it.
bool fits(const TileGround& ground, const TileSource& source, const WorldInfo& info);

/// Whether edits bear on it.
bool is_edited(const World::State& world, const TileSource& source);

/// Fills a `TileGround` through visits, which may be done at once or as errands.
class TileReader {
public:
    /// A visit covers at most `piece_side` samples a side of the level that is read.
    TileReader(const World::State& world, const TileSource& source, int piece_side);

    std::size_t visit_count() const { return pieces_.size() + (source_.coarse_parent ? 1 : 0); }
    /// It refers to this reader.
    Planner::Visit visit(std::size_t index);
    /// After all visits.
    TileGround finish();

private:
    /// The samples that some vertices are picked from, and those of the cells that start at them.
    Area samples_of(const Area& vertices) const;
    Status pick(const Area& vertices, const Tiles& tiles);
    void pick_holes(const Area& vertices, const Patch& patch);
    void pick_rims(const Area& vertices, const Patch& patch);
    /// Works out the cover at every `step`th sample of a filled patch, into planes laid out over `all`.
    Status plant(const Patch& patch, const Area& vertices, std::int64_t step, const Tiles& tiles,
                 const Area& all, std::span<std::uint8_t> cover) const;
    void interpolate();

    const World::State& world_;
    TileSource source_;
    Snapshot snapshot_;
    PatchReader reader_;
    std::int64_t step_;  ///< Samples from one vertex to the next.
    std::vector<Area> pieces_;
    Patch coarser_;  ///< What is interpolated.
    std::vector<std::uint8_t> coarser_cover_;
    Patch parent_;
    TileGround ground_;
};

/// Blocks, and uses the host's jobs.
Result<TileGround> read_tile(const World::State& world, const TileSource& source);

/// Refuses a world whose chunks cannot be halved down to the coarsest decimated step.
Status check_tileable(const WorldInfo& info);

}  // namespace esker
