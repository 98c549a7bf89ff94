// Worlds with known ground.
#pragma once

#include <functional>

#include "esker/world.hpp"
#include "support/checks.hpp"

namespace esker::test {

using HeightAt = std::function<double(double x, double z)>;

/// `2 * reach + 1` samples a side, centred on the origin.
inline Grid grid_of(const HeightAt& height, int reach = 64, double spacing = 1) {
    std::vector<float> heights;
    for (int z = -reach; z <= reach; ++z) {
        for (int x = -reach; x <= reach; ++x)
            heights.push_back(static_cast<float>(height(x * spacing, z * spacing)));
    }
    return must(Grid::from_heights(2 * reach + 1, 2 * reach + 1, spacing, heights));
}

/// A host for which every file holds this grid.
inline Host host_with(const Grid& grid) {
    return {.load_grid = [grid](const std::string&, const ImportSettings&) { return grid; }};
}

/// The grid as a first step, and then the rest of a recipe.
inline World world_on(const Grid& grid, const std::string& rest = "") {
    return must(World::create("[[height]]\nstep = 'file'\npath = 'ground'\n" + rest, host_with(grid)));
}

inline World world_of(const std::string& recipe, const Host& host = {}) {
    return must(World::create(recipe, host));
}

inline std::string preset(std::string_view name) {
    for (const Preset& known : presets()) {
        if (known.name == name) return std::string{known.text};
    }
    throw std::runtime_error{"no such preset"};
}

/// Its height is its x.
inline Grid ramp() {
    return grid_of([](double x, double) { return x; });
}

}  // namespace esker::test
