#pragma once

#include "recipe/scatter_settings.hpp"

namespace esker {

inline constexpr int max_biomes = 24;
inline constexpr std::string_view fallback_biome = "grassland";

/// Its heights, also those in its rules, count from the sea level.
struct BiomeSettings {
    std::string name;
    std::optional<Range> temperature;  ///< Degrees Celsius.
    std::optional<Range> moisture;
    std::optional<Range> height;
    double height_scale = 1;
    double roughness = 0;  ///< Metres.
    std::vector<LayerSettings> layers;
    std::vector<ScatterSettings> scatter;
};

Form biome_form(BiomeSettings& biome);

}  // namespace esker
