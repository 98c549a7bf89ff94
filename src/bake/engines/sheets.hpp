#pragma once

#include "esker/bake.hpp"

namespace esker {

/// For Unity, Unreal or Godot.
Result<BakeReport> export_sheets(const World& world, const std::filesystem::path& folder,
                                 const BakeOptions& options, const Progress& progress);

}  // namespace esker
