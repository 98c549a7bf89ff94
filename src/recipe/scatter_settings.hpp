#pragma once

#include "recipe/habitat_settings.hpp"

namespace esker {

inline constexpr int max_scatter_rules = 256;

struct ScatterSettings : HabitatSettings {
    enum class Sampler { poisson, grid };
    struct Trunk {
        double radius = 0.3;
        double height = 4;
    };

    std::string name;
    std::string kind;
    Sampler sampler = Sampler::poisson;
    double density = 1;  ///< Per 100 m².
    double min_spacing = 0;
    double jitter = 1;
    double spacing_from_others = 0;
    std::vector<std::string> others;
    int seed_offset = 0;

    Range scale{0.8, 1.2};
    Range yaw{0, 360};
    double lean = 0;
    std::optional<Trunk> trunk;
    std::optional<Color> color;
    std::optional<double> size;
    std::optional<bool> landmark;
    std::string model;
    double model_height = 0;
};

Form scatter_form(ScatterSettings& rule);

/// Supplies the names, kinds and looks that were left out, and checks the names that rules refer to. The
/// layers are complete.
Status complete_scatter(std::vector<ScatterSettings>& rules, const std::vector<LayerSettings>& layers);

}  // namespace esker
