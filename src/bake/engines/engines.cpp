#include "bake/engines/engines.hpp"

#include "bake/engines/sheets.hpp"
#include "bake/gltf/export.hpp"
#include "bake/output_folder.hpp"
#include "bake/unturned/export.hpp"

namespace esker {
namespace {

struct Exporter {
    Engine engine;
    /// The folder exists, and `check_engine_options` has passed.
    Result<BakeReport> (*write)(const World& world, const std::filesystem::path& folder,
                                const BakeOptions& options, const Progress& progress);
};

const std::initializer_list<Exporter> exporters = {
    {Engine::unity, export_sheets},     {Engine::unreal, export_sheets},     {Engine::godot, export_sheets},
    {Engine::gltf, gltf::export_world}, {Engine::unturned, export_unturned},
};

}  // namespace

std::string_view engine_name(Engine engine) {
    switch (engine) {
        case Engine::unity: return "unity";
        case Engine::unreal: return "unreal";
        case Engine::godot: return "godot";
        case Engine::gltf: return "gltf";
        case Engine::unturned: return "unturned";
        case Engine::any: break;
    }
    return "any";
}

Status check_engine_options(const BakeOptions& options) {
    const Engine engine = options.engine;
    if (options.max_error && engine != Engine::gltf) return bad_input("a maximum error applies only to gltf");
    if ((!options.source_map.empty() || !options.tables.empty()) && engine != Engine::unturned)
        return bad_input("a source map and tables apply only to an export for unturned");
    if (engine == Engine::any) return {};
    const auto refuse = [&](std::string_view what) {
        return bad_input(what, " does not apply to an export for ", engine_name(engine));
    };
    if (!options.maps.empty()) return refuse("a list of maps");
    if (options.normal_strength != 1) return refuse("a normal strength");
    if (options.height_range && engine != Engine::unity && engine != Engine::unreal)
        return refuse("a height range");
    return {};
}

Result<BakeReport> export_for_engine(const World& world, const std::filesystem::path& folder,
                                     const BakeOptions& options, const Progress& progress) {
    for (const Exporter& exporter : exporters) {
        if (exporter.engine != options.engine) continue;
        OutputFolder made;
        ESKER_TRY(made.make(folder));
        return exporter.write(world, folder, options, progress);
    }
    return bad_input("there is no export for ", engine_name(options.engine));
}

}  // namespace esker
