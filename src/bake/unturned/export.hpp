#pragma once

#include "esker/bake.hpp"

namespace esker {

/// Landscape tiles, Level.hierarchy and Trees.dat. With a source map, its bytes stay wherever the world is
/// the same.
Result<BakeReport> export_unturned(const World& world, const std::filesystem::path& folder,
                                   const BakeOptions& options, const Progress& progress);

}  // namespace esker
