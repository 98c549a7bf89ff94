// How a recipe's biomes and the built-in ones come together.
#pragma once

#include "recipe/recipe_data.hpp"

namespace esker {

/// Before the recipe is read: starts each of its biomes that has a built-in one's name from that one.
void start_biomes(const Value& root, Recipe::Data& recipe);

/// After it is read: supplies the built-in biomes or the fallback, and adds their rules to the recipe's.
Status complete_biomes(const Value& root, Recipe::Data& recipe);

}  // namespace esker
