#pragma once

#include "recipe/layer_settings.hpp"

namespace esker {

/// Where objects may stand, or ground detail may grow.
struct HabitatSettings {
    /// The mask's bands of height and slope, and its shape, start without soft edges.
    HabitatSettings();

    MaskSettings mask;
    std::vector<std::string> layers;
    double min_weight = 0.5;
    double weight_edge = 0.25;
    bool underwater = false;
    std::vector<Shape> clearings;
    double clearing_edge = 0;
};

Form habitat_form(HabitatSettings& habitat);

/// Fails, with the nearest known name, if one of the names is not known. `what` says what they name.
Status check_known(std::string_view what, const std::vector<std::string>& names,
                   const std::vector<std::string_view>& known);
/// Fails if it names a layer that is not among these.
Status check_layers(const HabitatSettings& habitat, const std::vector<LayerSettings>& layers);

}  // namespace esker
