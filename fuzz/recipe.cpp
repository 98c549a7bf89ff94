#include "harness.hpp"

namespace esker::fuzz {
namespace {

Seeds recipe_seeds() {
    Seeds seeds{"height = [{ frequency = 1e-2, octaves = 0x3 }]",
                "[[layer]]\nname = 'é' # ü\nslope = [0, 30.5]\n[[height]]",
                "world.north = \"\"\"\\\n+z\"\"\"\n[[height]]"};
    for (const Preset& preset : presets()) seeds.emplace_back(preset.text);
    return seeds;
}

const Target recipe_target{"recipe", [](std::string_view text) { return accepted(Recipe::parse(text)); },
                           recipe_seeds};

}  // namespace
}  // namespace esker::fuzz
