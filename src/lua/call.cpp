#include "lua/call.hpp"

#include <algorithm>

#include "lua/folders.hpp"

namespace esker::scripting {

Terrain& Call::terrain() {
    if (!terrain_) terrain_ = state.terrain;
    if (!terrain_) refuse("there is no terrain; terrain.create makes one");
    return *terrain_;
}

Terrain& Call::own_terrain() {
    check_may_replace();
    return terrain();
}

void Call::check_may_replace() const {
    if (!state.folders.contains(script.name)) refuse("the script ", in_quotes(script.name), " was unloaded");
    if (state.terrain && state.terrain->owner != script.name)
        refuse("the terrain belongs to another script, ", state.terrain->owner);
}

int Call::layer(const Value& value) {
    const std::vector<Layer>& layers = terrain().layers;
    if (value.is(LUA_TNUMBER)) return static_cast<int>(value.whole(1, std::ssize(layers))) - 1;
    if (!value.is(LUA_TSTRING)) value.wrong_type("a name or a number");
    std::vector<std::string_view> names;
    names.reserve(layers.size());
    for (const Layer& known : layers) names.emplace_back(known.name);
    const auto found = std::find(names.begin(), names.end(), value.text());
    if (found == names.end())
        refuse("there is no layer ", in_quotes(value.text()), "; it must be ", alternatives(names));
    return static_cast<int>(found - names.begin());
}

double Call::radius(const Value& value) {
    constexpr double most_cells = 4096;
    return value.number(0, most_cells * world().info().spacing);
}

std::optional<std::filesystem::path> Call::find_file(const std::string& name) const {
    for (const std::filesystem::path* folder : {&script.folder, &std::as_const(state).game.game_folder}) {
        if (folder->empty()) continue;
        std::filesystem::path path = granted(file_within(*folder, name));
        if (is_file(path)) return path;
    }
    return std::nullopt;
}

std::filesystem::path Call::existing_file(const std::string& name) const {
    std::optional<std::filesystem::path> path = find_file(name);
    if (!path) {
        refuse("there is no file ", in_quotes(name), " beside the script",
               state.game.game_folder.empty() ? "" : " or in the game's folder");
    }
    return *std::move(path);
}

void Call::charge(double samples) const {
    constexpr double instructions_a_sample = 4;
    if (state.charge != nullptr) state.charge(lua, samples * instructions_a_sample);
}

void Call::charge_area(double width, double depth) {
    const WorldInfo& info = world().info();
    // No call goes through more: the world refuses it first, and a refusal should not end the script.
    const double most = std::min(0x1p24, info.bounds ? static_cast<double>(info.bounds->count()) : farthest);
    charge(std::min(std::abs(width * depth) / (info.spacing * info.spacing), most));
}

}  // namespace esker::scripting
