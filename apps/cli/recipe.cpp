#include "commands.hpp"
#include "recipe/recipe_data.hpp"

namespace esker::cli {
namespace {

/// The text with a seed written into it, in each place where one might belong.
std::vector<std::string> texts_with_seed(const std::string& text, std::int64_t seed) {
    constexpr auto none = std::string::npos;
    std::vector<std::string> texts;
    for (std::size_t key = text.find("seed"); key != none; key = text.find("seed", key + 1)) {
        const std::size_t value = text.find_first_not_of(" \t=", key + 4);
        if (value == none || texts.size() == 64) break;
        const std::size_t length = text.find_first_of(" \t\r\n,}#", value) - value;
        texts.push_back(std::string{text}.replace(value, length, concat(seed)));
    }
    if (const std::size_t table = text.find("[world]"); table != none)
        texts.push_back(std::string{text}.insert(table + 7, concat("\nseed = ", seed)));
    if (const std::size_t brace = text.find('{', text.find("world =")); brace != none)
        texts.push_back(std::string{text}.insert(brace + 1, concat(" seed = ", seed, ",")));
    texts.push_back(concat("world.seed = ", seed, "\n", text));
    return texts;
}

/// A recipe's text knows nothing of a seed that was put in the place of its own.
std::optional<std::string> true_text(const Recipe& recipe) {
    const auto is_true = [&](const std::string& text) {
        const Result<Recipe> parsed = Recipe::parse(text);
        return parsed && parsed->hash() == recipe.hash();
    };
    const Recipe::Data& data = recipe.data();
    if (is_true(data.text)) return data.text;
    for (const std::string& text : texts_with_seed(data.text, data.world.seed)) {
        if (is_true(text)) return text;
    }
    return std::nullopt;
}

}  // namespace

Status run_recipe(Session& session) {
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    if (session.source || session.map)
        return bad_input(session.arguments.input, " has no recipe; esker new writes one to start from");
    const std::optional<std::string> found = true_text(world->recipe());
    if (!found) {
        session.terminal.say(
            LogLevel::warning,
            concat("the world has another seed than this text; set world.seed = ", world->info().seed));
    }
    session.print(found.value_or(world->recipe().data().text));
    return {};
}

}  // namespace esker::cli
