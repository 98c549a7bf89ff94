// A folder of height files as one raster.
#pragma once

#include <vector>

#include "formats/height_formats.hpp"

namespace esker {

/// The input's file stands for the folder, and is not open. Errors name the tile, but not the folder.
Result<Raster> open_tile_set(const Input& input);

struct SourceTile {
    std::filesystem::path path;
    std::string name;  ///< Within the folder.
    Raster header;     ///< Without `read_row`.
    Area area;         ///< Its samples within the whole, once it is placed.
};

/// Tiles that have their places.
struct Mosaic {
    std::vector<SourceTile> tiles;
    std::optional<Placement> placement;  ///< Of the whole.
    std::optional<Point> centre;
};

/// The files of a set that may hold heights, in order of name, without their headers.
Result<std::vector<SourceTile>> list_tiles(const std::filesystem::path& set);

/// Reads tiles, with one file open at a time.
class TileSetReader {
public:
    explicit TileSetReader(const Input& input) : input_(input), settings_(input.settings) {}

    const Input& input() const { return input_; }
    Status read_header(SourceTile& tile);
    /// Settles what the values of these tiles, which have their headers, have in common.
    Status agree_on(std::vector<SourceTile>& tiles);
    /// What `read` gives: the stored values if all tiles mean the same by them, and otherwise metres.
    const Raster& common() const { return common_; }

    using TakeRow = std::function<Status(int row, std::span<const float> values)>;
    /// Rows count from the north, but come in the file's order. Voids are NaN.
    Status read(const SourceTile& tile, const TakeRow& take) const;

private:
    Input input_;
    ImportSettings settings_;
    Raster common_;
    bool to_metres_ = false;
    std::vector<std::string> told_;  ///< What the readers have logged, which is passed on only once.
};

// The three ways to place tiles. Each gives no tiles if it does not apply to the folder.

/// By the manifest of one of Esker's bakes.
Result<Mosaic> place_by_manifest(const std::vector<SourceTile>& files, TileSetReader& reader);
/// By their georeferencing.
Result<Mosaic> place_on_map(const std::vector<SourceTile>& files, TileSetReader& reader);
/// By the numbers in their names, and by how their edges meet.
Result<Mosaic> place_by_names(const std::vector<SourceTile>& files, TileSetReader& reader);

}  // namespace esker
