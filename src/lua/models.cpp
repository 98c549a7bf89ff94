// `models.load`. Esker places models and the game draws them, so a model is the name of an asset.
#include <algorithm>

#include "lua/call.hpp"

namespace esker::scripting {
namespace {

constexpr std::string_view built_in_models[] = {"birch", "boulder", "bush",  "cactus", "grass",
                                                "oak",   "palm",    "pine",  "reed",   "rock",
                                                "shrub", "spruce",  "stone", "stump",  "tree"};

std::string find_model(Call& call, const std::string& name) {
    if (name.empty()) refuse("the model's name is empty");
    std::string file_name;
    std::optional<std::filesystem::path> file;
    for (const char* ending : {"", ".glb", ".gltf", ".obj", ".fbx"}) {
        file_name = name + ending;
        file = call.find_file(file_name);
        if (file) break;
    }
    if (call.state.game.load_model) return granted(call.state.game.load_model(name, file.value_or("")));
    if (file) return file_name;

    std::vector<std::string_view> known{std::begin(built_in_models), std::end(built_in_models)};
    if (call.state.terrain) {
        const std::vector<std::string>& kinds = call.world().info().object_kinds;
        known.insert(known.end(), kinds.begin(), kinds.end());
    }
    if (std::find(known.begin(), known.end(), name) != known.end()) return name;
    refuse("there is no model ", in_quotes(name), " beside the script; the nearest built-in one is ",
           in_quotes(nearest_word(name, known)));
}

int load_model(Call& call) {
    const std::string name = call.argument(1, "name").text();
    const std::string asset = find_model(call, name);
    lua_newtable(call.lua);
    set_field(call.lua, "name", name);
    set_field(call.lua, "asset", asset);
    return 1;
}

}  // namespace

std::string asset_of_model(Call& call, const Value& model) {
    if (model.is(LUA_TSTRING)) return find_model(call, model.text());
    if (!model.is(LUA_TTABLE)) model.wrong_type("a model or its name");
    return model["asset"].text();
}

Functions model_functions() {
    static constexpr Function all[] = {{"load", load_model}};
    return all;
}

}  // namespace esker::scripting
