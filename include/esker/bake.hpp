// esker::bake: a world as files that any engine can import.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "esker/world.hpp"

namespace esker {

struct BakeOptions {
    std::optional<Rect> area;       ///< As for `area_to_bake`.
    std::vector<std::string> maps;  ///< Names such as "raw" and "preview". None means the usual set.
    double normal_strength = 1;     ///< Multiplies the gradient in the normal map.
};

struct BakeReport {
    Area area;
    Range heights;                   ///< The lowest and highest sample, voids left out.
    std::vector<std::string> files;  ///< Their names within the folder.
};

/// The samples that enclose a rectangle, cut to a finite world's bounds. Without a rectangle: all of a finite
/// world, or 2048 x 2048 samples around (0, 0) of an endless one.
Result<Area> area_to_bake(const World& world, const std::optional<Rect>& area = {});

/// Writes maps and a manifest into a folder, which is made if need be. They appear once all are written; a
/// failure before that leaves the folder as it was. Memory does not grow with the number of rows.
Result<BakeReport> bake(const World& world, const std::filesystem::path& folder,
                        const BakeOptions& options = {}, const Progress& progress = {});

}  // namespace esker
