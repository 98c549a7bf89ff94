// Opening, saving, describing and removing the terrain.
#include "base/area.hpp"
#include "esker/formats.hpp"
#include "esker/store.hpp"
#include "formats/file.hpp"
#include "formats/world_source.hpp"
#include "lua/call.hpp"
#include "lua/folders.hpp"
#include "lua/relabel.hpp"
#include "recipe/recipe_data.hpp"

namespace esker::scripting {
namespace {

namespace fs = std::filesystem;

bool names_a_save(const std::string& name) {
    return lower_case(name).ends_with(".esker");
}

/// The recipe of an opened save has the save's path.
bool was_opened_from(const World& world, const fs::path& path) {
    const std::string& opened = world.recipe().data().path;
    std::error_code ignored;
    return fs::equivalent(std::u8string{opened.begin(), opened.end()}, path, ignored);
}

/// The game's host, reading only what the script may reach.
Host confined_host(const Call& call) {
    Host host = call.state.game.host;
    host.load_grid = [load = host.load_grid,
                      folders = std::array{call.script.folder, call.state.game.game_folder}](
                         const std::string& path, const ImportSettings& settings) -> Result<Grid> {
        for (const fs::path& folder : folders) {
            std::error_code ignored;
            const std::string root = path_text(fs::canonical(folder, ignored) / "");
            if (root.empty() || !path.starts_with(root)) continue;
            const Result<fs::path> file = file_within(folder, path.substr(root.size()));
            ESKER_TRY(file);
            return load(path_text(*file), settings);
        }
        return bad_input(in_quotes(path), " is outside the script's folder");
    };
    return host;
}

std::shared_ptr<Terrain> open_save(const Call& call, const std::string& name, const fs::path& path) {
    const Result<fs::path> beside = file_within(call.script.folder, name);
    const OpenSaveOptions options{.read_only =
                                      !beside || *beside != path};  // The game's folder is not to write in.
    // A file has one writer, so the terrain lets go of its own. If this fails, its next save writes it anew.
    if (call.state.terrain && call.state.terrain->save_path == path) call.state.terrain->save.reset();
    auto save = std::make_shared<Save>(granted(Save::open(path, call.state.game.host, options)));
    auto terrain = std::make_shared<Terrain>(save->world(), call.script.name);
    terrain->save = std::move(save);
    if (!options.read_only) terrain->save_path = path;
    return terrain;
}

int open_server(Call& call, const std::string& address) {
    if (!call.state.game.connect) refuse("this game lets no script reach a server");
    call.charge(1 << 22);
    // It may be the same server, which then has to show the edits made so far.
    if (call.state.terrain && call.terrain().server) call.terrain().server->catch_up();
    call.state.join_server(granted(call.state.game.connect(address)), call.script.name);
    return call.results(true);
}

int open_terrain(Call& call) {
    const std::string name = call.argument(1, "path").text();
    call.check_may_replace();
    if (names_a_server(name)) return open_server(call, name);
    const fs::path path = call.existing_file(name);
    call.charge(1 << 18);
    if (names_a_save(name)) {
        call.state.replace_terrain(open_save(call, name, path));
    } else {
        const World world = granted(World::create(granted(load_recipe(path)), confined_host(call)));
        call.state.replace_terrain(std::make_shared<Terrain>(world, call.script.name));
    }
    return call.results(true);
}

int save_terrain(Call& call) {
    const Value given = call.argument(1, "path");
    Terrain& terrain = call.own_terrain();
    fs::path path = terrain.save_path;
    if (given) {
        path = granted(file_within(call.script.folder, given.text()));
        if (!names_a_save(path_text(path)))
            refuse("a save's name must end in .esker, unlike ", in_quotes(given.text()));
    }
    if (const std::shared_ptr<Membership> server = terrain.server) {
        call.charge(1 << 16);
        granted(server->settle());
        if (given) granted(Save::create(path, terrain.world, {.replace = true, .backup = true}));
        return call.results(true);
    }
    if (terrain.save_path.empty() && terrain.save && was_opened_from(terrain.world, path)) path.clear();
    if (path.empty() && !terrain.save) refuse("this terrain has no file yet; give terrain.save a path");
    call.charge(1 << 16);

    const bool relabel = !path.empty() && can_relabel(terrain.world) &&
                         !has_labels(terrain.save ? terrain.save->world() : terrain.world, terrain.layers);
    World stored = relabel        ? granted(relabelled(terrain.world, terrain.layers))
                   : terrain.save ? terrain.save->world()
                                  : terrain.world;
    mirror_edits(terrain.world, stored);
    if (terrain.save && path == terrain.save_path && !relabel) {
        granted(terrain.save->save());
    } else {
        if (path == terrain.save_path) terrain.save.reset();
        terrain.save = std::make_shared<Save>(granted(Save::create(path, stored, {.replace = true})));
        terrain.save_path = path;
    }
    return call.results(true);
}

int remove_terrain(Call& call) {
    call.own_terrain();
    call.state.replace_terrain(nullptr);
    return call.results(true);
}

void push_layer(lua_State* lua, const Layer& layer) {
    lua_newtable(lua);
    set_field(lua, "name", layer.name);
    set_field(lua, "color", layer.color);
}

int label_layer(Call& call) {
    const int place = call.layer(call.argument(1, "layer"));
    const Value label = call.argument(2, "options").with_keys({"name", "color"});
    if (!label) {
        push_layer(call.lua, call.terrain().layers[place]);
        return 1;
    }
    std::vector<Layer> layers = call.own_terrain().layers;
    if (const Value name = label.field("name", 1)) layers[place].name = name.text();
    if (const Value color = label.field("color", 2)) layers[place].color = color.color();
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const Layer& layer : layers) names.push_back(layer.name);
    check_layer_names(names);
    call.terrain().layers = std::move(layers);
    return call.results(true);
}

int describe_terrain(Call& call) {
    const Terrain& terrain = call.terrain();
    const WorldInfo& info = terrain.world.info();
    lua_State* lua = call.lua;
    lua_newtable(lua);
    if (info.bounds) {
        const Rect rect = extent_of(*info.bounds, info.spacing);
        const std::int64_t side = std::max(info.bounds->columns, info.bounds->rows);
        const double low = info.height_range.low;
        set_field(lua, "size", static_cast<double>(side - 1) * info.spacing);
        set_field(lua, "resolution", side);
        set_field(lua, "columns", info.bounds->columns);
        set_field(lua, "rows", info.bounds->rows);
        set_field(lua, "corner", Position{rect.x0, low, rect.z0});
        set_field(lua, "centre", Position{(rect.x0 + rect.x1) / 2, low, (rect.z0 + rect.z1) / 2});
    }
    set_field(lua, "spacing", info.spacing);
    set_field(lua, "owner", terrain.owner);
    set_field(lua, "seed", info.seed);
    set_field(lua, "seaLevel", info.sea_level);
    set_field(lua, "bedrockDepth", info.bedrock_depth);
    set_field(lua, "biomes", info.biomes);
    push_list(lua, terrain.layers, [lua](const Layer& layer) { push_layer(lua, layer); });
    lua_setfield(lua, -2, "layers");
    return 1;
}

}  // namespace

Functions keeping_functions() {
    static constexpr Function all[] = {{"open", open_terrain},
                                       {"save", save_terrain},
                                       {"remove", remove_terrain},
                                       {"layer", label_layer},
                                       {"info", describe_terrain}};
    return all;
}

}  // namespace esker::scripting
