#include "bake/folder_files.hpp"

#include <set>

#include "bake/engines/engines.hpp"
#include "bake/pictures.hpp"
#include "esker/formats.hpp"
#include "formats/file.hpp"
#include "recipe/recipe_data.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

std::set<std::string> outputs_in(const std::filesystem::path& folder, Engine engine) {
    std::set<std::string> names;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry{folder / ".", failure}, end; !failure && entry != end;
         entry.increment(failure)) {
        std::string name = path_text(entry->path().filename());
        if (is_output_name(engine, name)) names.insert(std::move(name));
    }
    return names;
}

}  // namespace

bool is_named(std::string_view name, std::string_view start, std::string_view extension) {
    return name.starts_with(start) && name.ends_with(extension) &&
           name.find_first_not_of("_xy0123456789", start.size()) == name.size() - extension.size() &&
           (name[start.size()] == '_' || name[start.size()] == '.');
}

bool is_output_name(Engine engine, std::string_view name) {
    if (const std::optional<Exporter> exporter = exporter_for(engine))
        return exporter->writes_ground_to != nullptr && exporter->writes_ground_to(name);
    const auto is = std::bind_front(is_named, name);
    for (const PictureKind& kind : picture_kinds()) {
        if (is(kind.name, ".png")) return true;
    }
    return is("height", ".r32") || is("height", ".png") || (is("objects", ".csv") && name != "objects.csv");
}

std::vector<std::string> height_files_of(const World& world) {
    std::vector<std::string> paths;
    for (const LoadedGrid& grid : world.state().generator->grids)
        paths.push_back(world.recipe().data().resolve(grid.path));
    return paths;
}

Status check_inputs_survive(const World& world, std::vector<std::string> height_files,
                            const std::filesystem::path& folder, Engine engine) {
    std::set<std::string> outputs = outputs_in(folder, engine);
    // An earlier bake's heights are read with its manifest, which every export replaces.
    outputs.merge(outputs_in(folder, Engine::any));
    outputs.emplace(".");

    std::vector<std::string> inputs = std::move(height_files);
    for (const Layer& layer : world.info().layers)
        inputs.insert(inputs.end(), {layer.textures.albedo, layer.textures.normal, layer.textures.mask});
    for (const ScatterRule& rule : world.info().scatter) inputs.push_back(rule.model);
    std::erase(inputs, "");
    for (const std::string& input : inputs) {
        std::error_code absent;
        std::filesystem::path path{std::u8string{input.begin(), input.end()}};
        if (is_tile_set(path) && !std::filesystem::is_directory(path, absent))  // A pattern.
            path = path.parent_path() / ".";
        for (const std::string& name : outputs) {
            if (std::filesystem::equivalent(path, folder / name, absent))
                return bad_input("the bake could replace ", input, ", which it reads; choose another folder");
        }
    }
    return {};
}

void warn_of_earlier_files(const World& world, const std::filesystem::path& folder, Engine engine,
                           const std::vector<std::string>& written) {
    constexpr std::size_t most_named = 20;
    std::set<std::string> left = outputs_in(folder, engine);
    for (const std::string& name : written) left.erase(name);
    if (left.empty()) return;
    std::string names;
    for (std::size_t i = 0; i < most_named && !left.empty(); ++i)
        names += " " + left.extract(left.begin()).value();
    if (!left.empty()) names += concat(" and ", left.size(), " more");
    log(world.state().host, LogLevel::warning, path_text(folder),
        " still holds files that the new manifest does not describe:", names);
}

}  // namespace esker
