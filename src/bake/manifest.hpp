#pragma once

#include <set>

#include "esker/bake.hpp"

namespace esker {

/// One file of a bake.
struct BakedFile {
    std::string map;
    std::string name;
    std::string_view decoding;
    Area area;  ///< Its samples; empty if it is no grid.
    double spacing = 1;
    std::vector<std::string> layers;  ///< One for each channel of a splat map.
};

/// The text of manifest.json. `assets` are the kinds of the added objects.
std::string manifest_of(const World& world, const BakeOptions& options, const BakeReport& report,
                        const std::vector<BakedFile>& files, const std::set<std::string>& assets);

}  // namespace esker
