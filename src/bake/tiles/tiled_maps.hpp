#pragma once

#include "bake/request.hpp"
#include "bake/tiles/tiling.hpp"

namespace esker {

/// Every map as tiles, which hold the same samples as a bake in one piece.
Result<BakeReport> bake_tiled_maps(const World& world, const std::filesystem::path& folder,
                                   const BakeOptions& options, const BakeRequest& request,
                                   const Progress& progress);

}  // namespace esker
