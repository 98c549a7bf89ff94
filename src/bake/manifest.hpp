#pragma once

#include <set>

#include "bake/tiles/tiling.hpp"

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

/// The text of manifest.json. `assets` are the kinds of the added objects.
std::string manifest_of(const World& world, const BakeOptions& options, const BakeReport& report,
                        const std::vector<BakedFile>& files, const std::set<std::string>& assets,
                        const Tiling* tiling = nullptr);

}  // namespace esker
