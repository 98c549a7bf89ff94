#include "harness.hpp"

namespace esker::fuzz {
namespace {

Seeds recipe_seeds() {
    Seeds seeds{"height = [{ frequency = 1e-2, octaves = 0x3 }]",
                "[[layer]]\nname = 'é' # ü\nslope = [0, 30.5]\n[[height]]", "world = { size = 8, seed = 3 }",
                "[world.outline]\ncircle.radius = 9\n[world]",
                "world.north = \"\"\"\\\n+z\"\"\"\n[[height]]"};
    for (const Preset& preset : presets()) seeds.emplace_back(preset.text);
    return seeds;
}

bool parse_recipe(std::string_view text) {
    const Result<Recipe> recipe = Recipe::parse(text);
    if (!accepted(recipe)) return false;
    const Recipe seeded = recipe->with_seed(-7);
    const Result<Recipe> again = Recipe::parse(seeded.text());
    require(again && again->hash() == seeded.hash(), "a recipe does not come back from its text");
    return true;
}

const Target recipe_target{"recipe", parse_recipe, recipe_seeds};

}  // namespace
}  // namespace esker::fuzz
