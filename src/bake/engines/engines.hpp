// Exports for other programs. To add one, write its function and list it in `exporters`.
#pragma once

#include "esker/bake.hpp"

namespace esker {

/// As `--for` takes it.
std::string_view engine_name(Engine engine);

/// Refuses the options that do not apply to `options.engine`, which may be `Engine::any`.
Status check_engine_options(const BakeOptions& options);

/// Makes the folder and calls the engine's export.
Result<BakeReport> export_for_engine(const World& world, const std::filesystem::path& folder,
                                     const BakeOptions& options, const Progress& progress);

}  // namespace esker
