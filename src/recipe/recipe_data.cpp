#include "recipe/recipe_data.hpp"

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "recipe/biomes.hpp"

namespace esker {
namespace {

Form world_form(WorldSettings& world) {
    Form form{"World"};
    form.add("seed", world.seed, "Signed 64 bits. One that fits 32 bits reaches the noise unchanged.");
    form.add("spacing", world.spacing, spacing_limits, "m",
             "Between samples: 1, or that of the world's file.");
    form.add("paint_spacing", world.paint_spacing, spacing_limits, "m",
             "Between layer weights: from 1/16 to 16 times `spacing`, which is the default.");
    form.size("size", world.size,
              "Without it the world is as large as its file or its outline, or else endless.");
    form.add("origin", world.origin, limits::position, "m", "The middle of a finite world.");
    form.table("outline", world.outline, shape_form, "There is no ground outside it.");
    form.add("height_range", world.height_range, limits::height, "m",
             "What `relative_height` 0 and 1 mean; by default estimated from fixed coarse samples.");
    form.add("sea_level", world.sea_level, limits::height, "m", "Without it there is no sea.");
    form.add("bedrock_depth", world.bedrock_depth, {0, 2e6}, "m",
             "No edit digs farther than this below the generated ground.");
    form.choice("north", world.north, {"-z", "+z"}, "Which way up files and pictures lie.");
    form.add("chunk_cells", world.chunk_cells, {1, 4096}, "",
             "The side of a chunk. No effect on the ground.");
    form.fields.back().shapes_world = false;
    return form;
}

/// A step's form depends on its kind, so the kinds are read before all else.
Status choose_steps(const Value& root, std::span<const StepKind> kinds, std::vector<StepEntry>& steps) {
    const Value* list = root.find("height");
    if (list == nullptr || (list->kind != Value::Kind::list && list->kind != Value::Kind::table)) return {};
    std::vector<std::string_view> names;
    for (const StepKind& kind : kinds) names.push_back(kind.name);
    const auto tables =
        list->kind == Value::Kind::list ? std::span<const Value>{list->items} : std::span{list, 1};
    for (const Value& table : tables.first(std::min<std::size_t>(tables.size(), max_steps))) {
        Result<int> index = 0;
        if (const Value* name = table.find("step")) {
            index = read_choice(*name, names, concat("height[", steps.size() + 1, "].step"));
        }
        ESKER_TRY(index);
        const StepKind& kind = kinds[*index];
        steps.push_back({.kind = &kind, .settings = kind.make(), .blend = kind.blend, .line = table.line});
    }
    return {};
}

Form whole_step_form(StepEntry& step) {
    Form form = step_form(step);
    form.fields.push_back({"step", Field::Choice{{step.kind->name}, 0, [](int /*chosen_earlier*/) {}}});
    form.included.push_back(step.settings->form());
    return form;
}

Status read_into(Recipe::Data& recipe, std::string_view text, std::span<const StepKind> kinds) {
    if (text.size() > max_recipe_bytes)
        return bad_input("a recipe may be at most ", max_recipe_bytes, " bytes long");
    const Result<Value> root = parse_toml(text);
    ESKER_TRY(root);
    // A newer recipe has keys that this version does not know, and its version is the real cause.
    const Value* version = root->find("version");
    if (version != nullptr && version->is_number() && version->real > newest_recipe_version) {
        return bad_input("line ", version->line, ": the recipe is version ", version->real,
                         ", but this Esker reads up to version ", newest_recipe_version);
    }
    ESKER_TRY(choose_steps(*root, kinds, recipe.steps));
    start_biomes(*root, recipe);
    ESKER_TRY(read_form(recipe_form(recipe), *root, ""));
    ESKER_TRY(complete_biomes(*root, recipe));
    std::vector<std::string> painted;
    for (const StepEntry& step : recipe.steps) painted.push_back(step.settings->painted_layer());
    ESKER_TRY(complete_layers(recipe.layers, painted));
    ESKER_TRY(complete_scatter(recipe.scatter, recipe.layers));
    return complete_detail(recipe.detail, recipe.layers);
}

}  // namespace

std::string Recipe::Data::resolve(std::string written) const {
    // Recipes travel between systems, so either slash parts folders everywhere.
    std::replace(written.begin(), written.end(), '\\', '/');
    const bool absolute =
        written.starts_with('/') || (written.size() > 2 && written[1] == ':' && written[2] == '/');
    if (written.empty() || absolute) return written;
    const std::size_t slash = path.find_last_of("/\\");
    return slash == std::string::npos ? written : path.substr(0, slash + 1) + written;
}

Form step_form(StepEntry& step) {
    Form form{"Every step"};
    form.choice("blend", step.blend, {"add", "multiply", "min", "max", "replace"},
                "How the result meets the ground so far. Each step has its own default.");
    form.table("mask", step.mask, mask_form, "Where the step applies, judged on the ground before it.");
    return form;
}

Form recipe_form(Recipe::Data& recipe) {
    Form form{"Top level"};
    form.add("version", recipe.version, {1, newest_recipe_version}, "",
             "A released version's ground never changes.");
    form.table("world", recipe.world, world_form, "The lattice and its bounds.");
    form.tables("height", recipe.steps, max_steps, whole_step_form,
                "Steps, run in order from flat ground at 0.");
    form.tables("biome", recipe.biomes, max_biomes, biome_form,
                "Tried in order. Without any, the built-in ones.");
    form.tables("layer", recipe.layers, max_layers, layer_form, "Without any: grass, dirt, rock and snow.");
    form.tables(
        "scatter", recipe.scatter, max_scatter_rules, scatter_form,
        "Rules that place objects. Here `edge` and the edges of height and slope bands default to 0.");
    form.tables("detail", recipe.detail, max_detail_kinds, detail_form,
                "Grass, pebbles and the like, as densities. The same edges default to 0.");
    return form;
}

Result<Recipe::Data> read_recipe(std::string_view text, const std::string& path,
                                 std::span<const StepKind> kinds) {
    const StandardFloatMode float_mode;  // Decimals are rounded as they are parsed.
    Recipe::Data recipe;
    recipe.path = path;
    const Status status = read_into(recipe, text, kinds);
    if (!status) return at_place(path, status.error());
    return recipe;
}

}  // namespace esker
