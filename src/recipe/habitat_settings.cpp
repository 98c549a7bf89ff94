#include "recipe/habitat_settings.hpp"

#include "base/errors.hpp"

namespace esker {

HabitatSettings::HabitatSettings() {
    for (const Quantity quantity : {Quantity::height, Quantity::relative_height, Quantity::slope})
        mask.band(quantity).edge = 0;
    mask.edge = 0;
}

Form habitat_form(HabitatSettings& habitat) {
    Form form{"Habitat"};
    form.add("layer", habitat.layers,
             "The layer that it stands on, or a list of them whose weights are summed.");
    form.add("min_weight", habitat.min_weight, limits::share, "", "None stands where the layer weighs less.");
    form.add("weight_edge", habitat.weight_edge, limits::share, "",
             "The density is full where the layer weighs this much more than `min_weight`.");
    form.add("underwater", habitat.underwater, "Whether it may stand below `sea_level`.");
    form.tables("clearing", habitat.clearings, 1024, shape_form, "Shapes that stay empty.");
    form.add("clearing_edge", habitat.clearing_edge, limits::distance, "m", "The soft edge outside them.");
    form.included.push_back(mask_form(habitat.mask));
    form.checks.emplace_back([&habitat]() -> Status {
        const auto empty = [](const Shape& shape) { return shape.empty(); };
        if (std::none_of(habitat.clearings.begin(), habitat.clearings.end(), empty)) return {};
        return bad_input("a clearing needs a circle, a rectangle or a polygon");
    });
    return form;
}

Status check_known(std::string_view what, const std::vector<std::string>& names,
                   const std::vector<std::string_view>& known) {
    for (const std::string& name : names) {
        if (std::find(known.begin(), known.end(), name) != known.end()) continue;
        return bad_input("there is no ", what, " ", in_quotes(name), "; the nearest is ",
                         in_quotes(nearest_word(name, known)));
    }
    return {};
}

Status check_layers(const HabitatSettings& habitat, const std::vector<LayerSettings>& layers) {
    std::vector<std::string_view> known;
    known.reserve(layers.size());
    for (const LayerSettings& layer : layers) known.emplace_back(layer.name);
    return check_known("layer", habitat.layers, known);
}

}  // namespace esker
