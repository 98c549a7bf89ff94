#pragma once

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

/// The text of manifest.json.
std::string manifest_of(const WorldInfo& info, const BakeOptions& options, const BakeReport& report,
                        const std::vector<BakedFile>& files);

}  // namespace esker
