#pragma once

#include "recipe/common_forms.hpp"

namespace esker {

/// A claim on ground: `weight` times a mask.
struct RuleSettings {
    MaskSettings mask;
    std::optional<double> weight;
    bool over_paint = false;

    bool empty() const { return mask.empty() && !weight; }
};

struct LayerSettings {
    std::string name;
    std::optional<Color> color;
    Textures textures;
    Material material;
    std::optional<bool> locked;
    RuleSettings own_rule;  ///< Written in the layer's own table.
    std::vector<RuleSettings> rules;

    /// Its own rule and the others. A weight that is written alone beside other rules scales them.
    std::vector<RuleSettings> all_rules() const;
};

Form layer_form(LayerSettings& layer);

/// Supplies the default layers if there are none, any missing ones that steps paint, and the names and
/// colours that were left out.
Status complete_layers(std::vector<LayerSettings>& layers, const std::vector<std::string>& painted);

}  // namespace esker
