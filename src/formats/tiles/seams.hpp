// Tools number their tiles from the north or from the south, and repeat edges or not. The ground tells.
#pragma once

#include <array>
#include <map>

#include "formats/tiles/tile_set.hpp"

namespace esker {

using TileIndex = std::array<int, 2>;

struct Seams {
    bool transposed = false;  ///< The first number is the row.
    bool northward = false;   ///< Rows count up from the last row of the files.
    bool shared = false;      ///< Neighbours repeat a line of samples.
};

/// Decodes a few pairs of neighbours, and picks the arrangement in which their edges clearly meet best.
Result<Seams> study_seams(const std::map<TileIndex, const SourceTile*>& tiles, bool may_transpose,
                          const TileSetReader& reader);

}  // namespace esker
