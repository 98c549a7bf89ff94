// The landscape's entry in Level.hierarchy.
#pragma once

#include <map>

#include "formats/unturned/records.hpp"

namespace esker::unturned {

using TileList = std::map<Coord, Materials>;

/// Empty if the map has no landscape.
Result<TileList> parse_hierarchy(std::string_view text);

/// The same text, listing these tiles and no others. All else stays as it is. Empty text gives a new file.
Result<std::string> hierarchy_with(std::string_view text, const TileList& tiles);

}  // namespace esker::unturned
