#include "lua/relabel.hpp"

#include <algorithm>
#include <sstream>

#include "lua/recipe_text.hpp"
#include "world/state.hpp"

namespace esker::scripting {

bool can_relabel(const World& world) {
    const Recipe::Data& recipe = world.recipe().data();
    return recipe.text.starts_with(created_mark) && world.state().generator->grids.size() <= 1;
}

bool has_labels(const World& world, const std::vector<Layer>& layers) {
    const std::vector<Layer>& own = world.info().layers;
    return std::equal(own.begin(), own.end(), layers.begin(), layers.end(),
                      [](const Layer& a, const Layer& b) { return a.name == b.name && a.color == b.color; });
}

Result<World> relabelled(const World& world, const std::vector<Layer>& layers) {
    const Recipe::Data& recipe = world.recipe().data();
    std::istringstream lines{recipe.text};
    std::string text;
    auto layer = layers.begin();
    bool in_layer = false;
    for (std::string line; std::getline(lines, line);) {
        if (in_layer && (line.starts_with("name = ") || line.starts_with("color = "))) continue;
        text += line + "\n";
        if (line.starts_with('[')) in_layer = line == "[[layer]]" && layer != layers.end();
        if (!in_layer || line != "[[layer]]") continue;
        text += concat("name = ", toml_string(layer->name), "\ncolor = \"", color_text(layer->color), "\"\n");
        ++layer;
    }
    const Result<Recipe> parsed = Recipe::parse(text, recipe.path);
    ESKER_TRY(parsed);
    Host host = world.state().host;
    for (const LoadedGrid& picture : world.state().generator->grids)
        host.load_grid = [grid = picture.grid](const std::string&, const ImportSettings&) { return grid; };
    return World::create(parsed->with_seed(world.info().seed), host);
}

void mirror_edits(const World& world, World& twin) {
    if (&world.state() == &twin.state()) return;
    Journal& journal = *twin.state().journal;
    const std::scoped_lock lock{journal.editing};
    journal.publish(world.state().journal->snapshot());
}

}  // namespace esker::scripting
