#include "bake/engines/engines.hpp"

#include "bake/output_folder.hpp"

namespace esker {

std::optional<Exporter> exporter_for(Engine engine) {
#define ESKER_FIND_EXPORT(name) \
    if (engine == Engine::name) return name##_exporter();
    ESKER_EXPORTS(ESKER_FIND_EXPORT)
    return std::nullopt;
}

std::vector<std::string_view> engine_names() {
#define ESKER_NAME_EXPORT(name) #name,
    return {"any", ESKER_EXPORTS(ESKER_NAME_EXPORT)};
}

std::string_view engine_name(Engine engine) {
    return engine_names()[static_cast<std::size_t>(engine)];
}

Status check_engine_options(const BakeOptions& options) {
    const Engine engine = options.engine;
    if (options.max_error && engine != Engine::gltf) return bad_input("a maximum error applies only to gltf");
    if ((!options.source_map.empty() || !options.tables.empty()) && engine != Engine::unturned)
        return bad_input("a source map and tables apply only to an export for unturned");
    if (engine == Engine::any) return {};
    const std::optional<Exporter> exporter = exporter_for(engine);
    if (!exporter) return bad_input("there is no export for engine ", static_cast<int>(engine));
    const auto refuse = [&](std::string_view what) {
        return bad_input(what, " does not apply to an export for ", engine_name(engine));
    };
    if (!options.maps.empty()) return refuse("a list of maps");
    if (options.normal_strength != 1) return refuse("a normal strength");
    if (options.height_range && !exporter->takes_height_range) return refuse("a height range");
    return {};
}

Result<BakeReport> export_for_engine(const World& world, const std::filesystem::path& folder,
                                     const BakeOptions& options, const Progress& progress) {
    OutputFolder made;
    ESKER_TRY(made.make(folder));
    return exporter_for(options.engine).value().write(world, folder, options, progress);
}

}  // namespace esker
