#pragma once

#include <set>

#include "bake/tiles/tiling.hpp"
#include "bake/world_json.hpp"

namespace esker {

/// One file of a bake.
struct BakedFile {
    std::string map;
    std::string name;
    std::string_view decoding;
    Area area;  ///< Its samples; empty if it is no grid.
    double spacing = 1;
    std::vector<std::string> layers;  ///< One for each channel of a splat map.
    std::array<int, 2> tile{};        ///< Its column and row, in a tiled bake.
};

/// The keys that every manifest has. `assets` are the kinds of the added objects.
Json manifest_head(const World& world, const Area& area, const Range& heights,
                   const std::set<std::string>& assets);

/// The text of manifest.json for a bake of maps.
std::string manifest_of(const World& world, const BakeOptions& options, const BakeReport& report,
                        const std::vector<BakedFile>& files, const std::set<std::string>& assets,
                        const Tiling* tiling = nullptr);

}  // namespace esker
