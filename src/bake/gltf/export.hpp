#pragma once

#include "esker/bake.hpp"

namespace esker::gltf {

/// Writes terrain.glb, or a file for each tile, and a manifest into a folder that exists.
Result<BakeReport> export_world(const World& world, const std::filesystem::path& folder,
                                const BakeOptions& options, const Progress& progress);

}  // namespace esker::gltf
