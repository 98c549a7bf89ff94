#pragma once

#include "bake/engines/target.hpp"

namespace esker {

Result<BakeReport> export_sheets(Target& target, const World& world, const std::filesystem::path& folder,
                                 const BakeOptions& options, const Progress& progress);

/// An `Exporter::write` for an engine that takes grids.
template <class EngineTarget>
Result<BakeReport> export_sheets_as(const World& world, const std::filesystem::path& folder,
                                    const BakeOptions& options, const Progress& progress) {
    EngineTarget target;
    return export_sheets(target, world, folder, options, progress);
}

}  // namespace esker
