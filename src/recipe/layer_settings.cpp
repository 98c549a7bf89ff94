#include "recipe/layer_settings.hpp"

#include "base/errors.hpp"

namespace esker {
namespace {

struct NamedColor {
    std::string_view name;
    Color color;
};

/// Saves hash these defaults, so a new name or colour takes a new recipe version.
constexpr NamedColor usual_colors[] = {
    {"grass", {101, 128, 66}},   {"dirt", {134, 114, 82}},  {"rock", {128, 122, 116}},
    {"snow", {240, 243, 247}},   {"sand", {212, 195, 148}}, {"forest", {58, 88, 52}},
    {"gravel", {158, 150, 136}}, {"mud", {92, 78, 60}},     {"path", {186, 164, 124}},
    {"clay", {172, 112, 78}},    {"moss", {120, 134, 78}},  {"ice", {196, 220, 232}},
};

Color color_for(const std::string& name, std::size_t index) {
    for (const NamedColor& usual : usual_colors) {
        if (usual.name == lower_case(name)) return usual.color;
    }
    return usual_colors[index % std::size(usual_colors)].color;
}

Form textures_form(Textures& textures) {
    Form form{"Textures"};
    form.add("albedo", textures.albedo, "A path.");
    form.add("normal", textures.normal, "A path.");
    form.add("mask", textures.mask, "A path: R metallic, G occlusion, B height, A smoothness.");
    form.size("tile_size", textures.tile_size, "What one repeat covers.");
    form.add("tile_offset", textures.tile_offset, limits::position, "m", "Shifts the repeats.");
    return form;
}

Form material_form(Material& material) {
    Form form{"Material"};
    form.add("name", material.name, "By default the layer's.");
    form.add("friction", material.friction, {0, 10}, "", "The coefficient of friction.");
    form.add("bounce", material.bounce, limits::share, "", "The coefficient of restitution.");
    form.add("tags", material.tags, "Free words for the game, such as \"arable\".");
    return form;
}

Form rule_form(RuleSettings& rule) {
    Form form{"Rule"};
    form.add("weight", rule.weight, {0, 1e6}, "", "Multiplies the mask; 1 if left out.");
    form.add("over_paint", rule.over_paint,
             "Shows the layer over all other rules and over hand paint, which it does not erase.");
    form.included.push_back(mask_form(rule.mask));
    return form;
}

LayerSettings default_layer(const char* name, std::optional<Range> relative_height, Range slope,
                            double weight, const Material& material) {
    LayerSettings layer{.name = name, .material = material};
    layer.own_rule.mask.band(Quantity::relative_height).range = relative_height;
    layer.own_rule.mask.band(Quantity::slope).range = slope;
    layer.own_rule.weight = weight;
    return layer;
}

}  // namespace

std::vector<RuleSettings> LayerSettings::all_rules() const {
    std::vector<RuleSettings> all = rules;
    if (own_rule.mask.empty() && !all.empty()) {
        for (RuleSettings& rule : all) rule.weight = rule.weight.value_or(1) * own_rule.weight.value_or(1);
    } else if (!own_rule.empty()) {
        all.push_back(own_rule);
    }
    return all;
}

Form layer_form(LayerSettings& layer) {
    Form form{"Layer"};
    form.add("name", layer.name, "Unique; by default `layer1`, `layer2` and so on.");
    form.add("color", layer.color, "`\"#rrggbb\"` or [r, g, b]; by default one that suits the name.");
    form.table("textures", layer.textures, textures_form, "For whatever draws the ground.");
    form.table("material", layer.material, material_form,
               "What a point query returns. A name alone will do.");
    form.add("locked", layer.locked,
             "Sculpting changes no weight where this layer has a quarter or more. By default only `path` is "
             "locked.");
    form.tables("rule", layer.rules, 16, rule_form, "More rules. The strongest of a layer's rules counts.");
    form.included.push_back(rule_form(layer.own_rule));
    return form;
}

Status complete_layers(std::vector<LayerSettings>& layers, const std::vector<std::string>& painted) {
    if (layers.empty()) {
        layers = {default_layer("grass", Range{0, 0.6}, {0, 25}, 1, {.friction = 0.6, .tags = {"arable"}}),
                  default_layer("dirt", Range{0, 0.75}, {20, 40}, 0.7, {.friction = 0.7, .tags = {"arable"}}),
                  default_layer("rock", {}, {35, 90}, 1, {.friction = 0.9, .bounce = 0.2}),
                  default_layer("snow", Range{0.75, 1}, {0, 40}, 1, {.friction = 0.3})};
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (layers[i].name.empty()) layers[i].name = concat("layer", i + 1);
    }
    for (const std::string& name : painted) {
        const auto named = [&](const LayerSettings& layer) { return layer.name == name; };
        if (!name.empty() && std::none_of(layers.begin(), layers.end(), named))
            layers.push_back({.name = name});
    }
    if (layers.size() > max_layers) {
        return bad_input("with those that its steps and biomes paint, the recipe has ", layers.size(),
                         " layers, but may have at most ", max_layers);
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        LayerSettings& layer = layers[i];
        if (layer.material.name.empty()) layer.material.name = layer.name;
        if (!layer.locked) layer.locked = layer.name == "path";
        if (!layer.color) layer.color = color_for(layer.name, i);
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (layers[earlier].name != layer.name) continue;
            return bad_input("layers ", earlier + 1, " and ", i + 1, " are both named ",
                             in_quotes(layer.name), "; give one layer several rules with [[layer.rule]]");
        }
    }
    return {};
}

}  // namespace esker
