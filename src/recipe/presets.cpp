#include "esker/recipe.hpp"

namespace esker {

std::span<const Preset> presets() {
    static constexpr Preset all[] = {
#include "presets.inc"  // The build writes it from the presets folder.
    };
    return all;
}

}  // namespace esker
