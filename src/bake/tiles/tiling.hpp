// The driver of every export that is written as tiles: shares, resuming and the common height range.
#pragma once

#include <functional>
#include <set>

#include "esker/bake.hpp"

namespace esker {

/// Of a shared bake that names no size.
inline constexpr int default_tile_cells = 1024;
inline constexpr std::int64_t most_tiles = 65536;

inline bool wants_tiles(const BakeOptions& options) {
    return options.tile_cells > 0 || options.shard.count > 1;
}

inline int tile_cells_of(const BakeOptions& options) {
    return options.tile_cells > 0 ? options.tile_cells : default_tile_cells;
}

struct BakeTile {
    int column = 0;  ///< From the west.
    int row = 0;     ///< From the north.
    Area area;

    /// "x3_y0".
    std::string name() const;
};

/// An area cut into tiles, from its north-western corner. The last column and row may be narrower.
struct Tiling {
    /// With `shared_edges` a tile has `cells + 1` samples a side, and otherwise `cells`.
    static Result<Tiling> of(const Area& area, North north, int cells, bool shared_edges = true);

    Area area;
    int cells = 0;
    int columns = 0;
    int rows = 0;
    std::vector<BakeTile> tiles;  ///< West to east, northern row first.
};

/// What was written for one tile.
struct TileOutput {
    std::vector<std::string> files;  ///< Relative to the folder; they may lie in sub-folders.
    std::string notes;               ///< Anything that `write_last` needs, which may run in another process.
};

/// The kinds of a tile's added objects as its `notes`, and those of all tiles back from there.
std::string assets_as_notes(const std::set<std::string>& assets);
std::set<std::string> assets_in_notes(std::span<const TileOutput> outputs);

/// Both functions write into `folder`, a private one from which the driver moves the files that they name.
/// Their bytes must not depend on the shard. `range` is the metres that 16-bit heights span.
struct TiledExport {
    /// Whatever shapes the files besides the world, the tiling and the `BakeOptions`.
    std::string identity;
    /// False spares a pass over the heights, and `write_tile` gets no meaningful `range`.
    bool needs_range = true;
    /// Called on the caller's thread, for each unfinished tile of this shard.
    std::function<Result<TileOutput>(const BakeTile& tile, const std::filesystem::path& folder,
                                     const Range& range, const Progress& progress)>
        write_tile;
    /// Called once all tiles of all shards are there; `outputs` follow `Tiling::tiles`. It writes the files
    /// that describe them and returns their names, with manifest.json last.
    std::function<Result<std::vector<std::string>>(std::span<const TileOutput> outputs,
                                                   const std::filesystem::path& folder, const Range& range)>
        write_last;
};

/// Writes this shard's unfinished tiles into `folder`, which is made if need be. The report's `advice` is
/// left to the caller; its `heights` cover the finished tiles.
Result<BakeReport> bake_tiles(const World& world, const std::filesystem::path& folder,
                              const BakeOptions& options, const Tiling& tiling, const TiledExport& job,
                              const Progress& progress);

/// Refuses a tile size, shard or height range that makes no sense.
Status check_tile_options(const BakeOptions& options);

/// Warns if the ground passes `BakeOptions::height_range`. `bake_tiles` does so itself.
void warn_of_clipping(const World& world, const BakeOptions& options, const Range& ground);

}  // namespace esker
