#include "formats/world_source.hpp"

#include "base/errors.hpp"
#include "formats/height_formats.hpp"
#include "formats/unturned/map.hpp"
#include "recipe/recipe_data.hpp"

namespace esker {

bool is_save(const std::filesystem::path& path) {
    const std::string name = lower_case(path_text(path));
    return name.ends_with(".esker") && !names_a_server(name);
}

std::filesystem::path map_named_by(const std::filesystem::path& path) {
    std::filesystem::path folder = path;
    if (path.filename() == unturned::level_file) folder = path.has_parent_path() ? path.parent_path() : ".";
    return is_unturned_map(folder) ? folder : std::filesystem::path{};
}

Result<WorldKind> kind_of_world(const std::filesystem::path& path, bool has_seed,
                                const ImportSettings& import, bool has_tables) {
    const std::string name = path_text(path);
    const bool has_import = import != ImportSettings{};
    constexpr std::string_view neither =
        ", so neither --seed nor the options for reading a height file apply to it";
    if (!map_named_by(path).empty()) {
        if (has_seed || has_import) return bad_input(name, " is an Unturned map", neither);
        return WorldKind::unturned_map;
    }
    if (has_tables)
        return bad_input("--tables applies only to an Unturned map, and to an export for unturned");
    if (names_a_server(name)) {
        if (has_seed || has_import) return bad_input(name, " is a server", neither);
        return WorldKind::server;
    }
    if (is_save(path)) {
        if (has_seed || has_import)
            return bad_input(name, " is a save", neither, "; esker migrate changes its recipe");
        return WorldKind::save;
    }
    if (is_tile_set(path) || is_height_file(path) || starts_as_height_file(path)) return WorldKind::heights;
    if (has_import) {
        ESKER_TRY(load_recipe(path));  // If it is no recipe either, that is the thing to say.
        return bad_input(name,
                         " is a recipe, and the options for reading a height file do not apply to it; "
                         "set them in its file step");
    }
    return WorldKind::recipe;
}

Status check_outside_map(const std::filesystem::path& output, const std::filesystem::path& source) {
    if (output.empty() || !is_unturned_map(source) || !unturned::reaches_into(output, source)) return {};
    return bad_input(path_text(output),
                     " is in the source map, which is never written to; choose another place");
}

Status check_outside_map(const std::filesystem::path& output, const World& world) {
    const std::string origin = world.recipe().data().path;
    return check_outside_map(output, std::u8string{origin.begin(), origin.end()});
}

}  // namespace esker
