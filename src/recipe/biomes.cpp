#include "recipe/biomes.hpp"

#include "base/errors.hpp"
#include "recipe/built_in_biomes.hpp"

namespace esker {
namespace {

std::span<const Value> biome_tables(const Value& root) {
    const Value* list = root.find("biome");
    if (list == nullptr) return {};
    const auto tables =
        list->kind == Value::Kind::table ? std::span{list, 1} : std::span<const Value>{list->items};
    return tables.first(std::min<std::size_t>(tables.size(), max_biomes));
}

/// A recipe that has layers or scatter rules of its own keeps to them.
std::vector<BiomeSettings> built_ins_for(const Value& root) {
    const Value text = *parse_toml(built_in_biomes);
    std::vector<BiomeSettings> all;
    for (const Value& table : biome_tables(text)) {
        BiomeSettings& biome = all.emplace_back();
        [[maybe_unused]] const Status read = read_form(biome_form(biome), table, "biome");
        assert(read);
        if (root.find("layer") != nullptr) biome.layers.clear();
        if (root.find("scatter") != nullptr) biome.scatter.clear();
    }
    return all;
}

template <class Named>
Named* find_named(std::vector<Named>& all, std::string_view name) {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Named& one) { return one.name == name; });
    return found == all.end() ? nullptr : &*found;
}

void confine(MaskSettings& mask, const BiomeSettings& biome, double sea) {
    mask.biomes = {biome.name};
    if (std::optional<Range>& heights = mask.band(Quantity::height).range)
        heights = {heights->low + sea, heights->high + sea};
}

void add_layers(const BiomeSettings& biome, double sea, std::vector<LayerSettings>& layers) {
    for (const LayerSettings& own : biome.layers) {
        if (find_named(layers, own.name) == nullptr)
            layers.push_back({own.name, own.color, own.textures, own.material});
        std::vector<RuleSettings> rules = own.all_rules();
        if (rules.empty()) rules.emplace_back();
        LayerSettings& layer = *find_named(layers, own.name);
        layer.rules = layer.all_rules();
        layer.own_rule = {};
        for (RuleSettings& rule : rules) {
            confine(rule.mask, biome, sea);
            layer.rules.push_back(std::move(rule));
        }
    }
}

}  // namespace

Form biome_form(BiomeSettings& biome) {
    Form form{"Biome"};
    form.add("name", biome.name,
             "Unique. One with a built-in biome's name starts from that biome's settings.");
    form.add("temperature", biome.temperature, limits::open, "°C", "Where it lies.");
    form.add("moisture", biome.moisture, limits::open, "", "Where it lies, from 0 to 1.");
    form.add("height", biome.height, limits::open, "m",
             "Where it lies, above the sea and before the `biomes` step.");
    form.add("height_scale", biome.height_scale, {0, 100}, "", "Multiplies the height above the sea.");
    form.add("roughness", biome.roughness, {0, 1e4}, "m", "The height of the bumps that it adds.");
    form.tables("layer", biome.layers, max_layers, layer_form,
                "Rules that hold within it. Their heights count from the sea.");
    form.tables("scatter", biome.scatter, 32, scatter_form, "Its spawn table. Heights count from the sea.");
    form.checks.emplace_back([&biome]() -> Status {
        if (biome.name.empty()) return bad_input("a biome needs a name");
        if (biome.moisture && (biome.moisture->low > 1 || biome.moisture->high < 0)) {
            return bad_input("moisture runs from 0 to 1, so nothing lies from ", biome.moisture->low, " to ",
                             biome.moisture->high);
        }
        if (find_named(biome.layers, "") != nullptr) return bad_input("each layer of a biome needs a name");
        if (find_named(biome.scatter, "") != nullptr)
            return bad_input("each scatter rule of a biome needs a name");
        return {};
    });
    return form;
}

void start_biomes(const Value& root, Recipe::Data& recipe) {
    if (biome_tables(root).empty()) return;
    std::vector<BiomeSettings> built_ins = built_ins_for(root);
    for (const Value& table : biome_tables(root)) {
        const Value* name = table.find("name");
        const BiomeSettings* start = name != nullptr ? find_named(built_ins, name->text) : nullptr;
        BiomeSettings& biome = recipe.biomes.emplace_back(start != nullptr ? *start : BiomeSettings{});
        if (table.find("layer") != nullptr) biome.layers.clear();
        if (table.find("scatter") != nullptr) biome.scatter.clear();
    }
}

Status complete_biomes(const Value& root, Recipe::Data& recipe) {
    std::vector<BiomeSettings>& biomes = recipe.biomes;
    const auto places = [](const StepEntry& step) { return step.kind->name == "biomes"; };
    if (std::none_of(recipe.steps.begin(), recipe.steps.end(), places)) {
        if (biomes.empty()) return {};
        return bad_input("line ", root.find("biome")->line,
                         ": biomes need a [[height]] with step = \"biomes\" to place them");
    }
    std::vector<BiomeSettings> built_ins = built_ins_for(root);
    if (biomes.empty()) {
        biomes = built_ins;
        if (!recipe.world.sea_level)
            std::erase_if(biomes, [](const BiomeSettings& biome) { return biome.name == "coast"; });
    }
    if (find_named(biomes, fallback_biome) == nullptr)
        biomes.push_back(*find_named(built_ins, fallback_biome));
    const double sea = recipe.world.sea_level.value_or(0);
    // The fallback's layers come first, so that one of them takes the ground that no rule claims.
    const BiomeSettings* fallback = find_named(biomes, fallback_biome);
    add_layers(*fallback, sea, recipe.layers);
    for (const BiomeSettings& biome : biomes) {
        if (find_named(biomes, biome.name) != &biome)
            return bad_input("two biomes are named ", in_quotes(biome.name));
        if (&biome != fallback) add_layers(biome, sea, recipe.layers);
        for (ScatterSettings rule : biome.scatter) {
            if (rule.kind.empty()) rule.kind = rule.name;
            rule.name = concat(biome.name, ".", rule.name);
            confine(rule.mask, biome, sea);
            recipe.scatter.push_back(std::move(rule));
        }
    }
    if (recipe.scatter.size() > max_scatter_rules) {
        return bad_input("with those of its biomes, the recipe has ", recipe.scatter.size(),
                         " scatter rules, but may have at most ", max_scatter_rules);
    }
    return {};
}

}  // namespace esker
