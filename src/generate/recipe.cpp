// The public face of a recipe. It lives here because the kinds of step do.
#include "generate/steps/height_step.hpp"
#include "recipe/value.hpp"

namespace esker {

Result<Recipe> Recipe::parse(std::string_view text, const std::string& path) {
    Result<Data> data = read_recipe(text, path, step_kinds());
    ESKER_TRY(data);
    data->text = text;
    return Recipe{std::make_shared<Data>(std::move(*data))};
}

Recipe Recipe::with_seed(std::int64_t seed) const {
    auto data = std::make_shared<Data>(*data_);
    data->world.seed = seed;
    return Recipe{data};
}

std::string Recipe::text() const {
    return text_with_seed(data_->text, data_->world.seed, WorldSettings{}.seed);
}

std::uint64_t Recipe::hash() const {
    Data copy = *data_;  // A form points at values that it may write; this one is only read.
    Hasher hasher;
    hash_form(recipe_form(copy), hasher);
    return hasher.value();
}

}  // namespace esker
