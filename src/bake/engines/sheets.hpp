#pragma once

#include "bake/engines/engines.hpp"
#include "bake/engines/target.hpp"

namespace esker {

Result<BakeReport> export_sheets(Target& target, const World& world, const std::filesystem::path& folder,
                                 const BakeOptions& options, const Progress& progress);

/// For an engine that takes grids.
template <class EngineTarget>
Exporter sheet_exporter(std::string_view title, bool (*writes_ground_to)(std::string_view name)) {
    const auto write = [](const World& world, const std::filesystem::path& folder, const BakeOptions& options,
                          const Progress& progress) {
        EngineTarget target;
        return export_sheets(target, world, folder, options, progress);
    };
    return {title, write, writes_ground_to, EngineTarget{}.scales_heights()};
}

}  // namespace esker
