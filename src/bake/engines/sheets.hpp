#pragma once

#include "esker/bake.hpp"

namespace esker {

/// For Unity, Unreal or Godot.
Result<BakeReport> export_sheets(const World& world, const std::filesystem::path& folder,
                                 const BakeOptions& options, const Progress& progress);

/// Whether such an export could write a grid of this name.
bool is_sheet_file_name(Engine engine, std::string_view name);

}  // namespace esker
