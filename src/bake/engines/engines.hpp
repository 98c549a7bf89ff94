// Exports for other programs. Each has its own file or folder, a value of `Engine`, and a line in this table.
#pragma once

#include "esker/bake.hpp"

#define ESKER_EXPORTS(EXPORT) \
    EXPORT(unity)             \
    EXPORT(unreal)            \
    EXPORT(godot)             \
    EXPORT(gltf)              \
    EXPORT(unturned)

namespace esker {

struct Exporter {
    std::string_view title;  ///< For a menu.
    /// The folder exists, and `check_engine_options` has passed.
    Result<BakeReport> (*write)(const World& world, const std::filesystem::path& folder,
                                const BakeOptions& options, const Progress& progress);
    /// As `is_output_name`. None if it checks its folder by itself.
    bool (*writes_ground_to)(std::string_view name) = nullptr;
    bool takes_height_range = false;
};

#define ESKER_DECLARE_EXPORT(name) Exporter name##_exporter();
ESKER_EXPORTS(ESKER_DECLARE_EXPORT)

/// Nothing for `Engine::any`.
std::optional<Exporter> exporter_for(Engine engine);

/// As `--for` takes them, in the order of `Engine`.
std::vector<std::string_view> engine_names();
std::string_view engine_name(Engine engine);

/// Refuses the options that do not apply to `options.engine`, which may be `Engine::any`.
Status check_engine_options(const BakeOptions& options);

/// Makes the folder and calls the engine's export.
Result<BakeReport> export_for_engine(const World& world, const std::filesystem::path& folder,
                                     const BakeOptions& options, const Progress& progress);

}  // namespace esker
