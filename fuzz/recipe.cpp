#include "harness.hpp"

namespace esker::fuzz {
namespace {

Seeds recipe_seeds() {
    Seeds seeds;
    for (const Preset& preset : presets()) seeds.emplace_back(preset.text);
    return seeds;
}

const Target recipe_target{"recipe", [](std::string_view text) { return accepted(Recipe::parse(text)); },
                           recipe_seeds};

}  // namespace
}  // namespace esker::fuzz
