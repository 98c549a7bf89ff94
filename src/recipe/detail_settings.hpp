#pragma once

#include "recipe/habitat_settings.hpp"

namespace esker {

inline constexpr int max_detail_kinds = 32;

struct DetailSettings : HabitatSettings {
    std::string name;
    double density = 400;  ///< Per 100 m².
    double distance = 80;
    double height = 0.4;
    std::optional<Color> color;
};

Form detail_form(DetailSettings& detail);

/// Supplies the names and colours that were left out, and checks the layers' names. The layers are complete.
Status complete_detail(std::vector<DetailSettings>& kinds, const std::vector<LayerSettings>& layers);

}  // namespace esker
