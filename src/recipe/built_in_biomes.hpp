#pragma once

namespace esker {

/// In the order in which they are tried. A layer takes its colour from where it is first named.
inline constexpr char built_in_biomes[] = R"toml(
[[biome]]
name = "mountain"
height = [800, inf]
height_scale = 1.15
roughness = 25
layer = [
    { name = "meadow", color = "#7c8452", height = [-inf, 1000], height_edge = 400, slope = [0, 30], slope_edge = 12 },
    { name = "rock", weight = 0.25 },
    { name = "rock", slope = [36, 90], weight = 4 },
    { name = "snow", height = [1400, inf], height_edge = 200, slope = [0, 34], weight = 5 },
]
scatter = [
    { name = "pine", density = 0.4, min_spacing = 6, height = [-inf, 1000], height_edge = 200, slope = [0, 34], trunk = {} },
    { name = "boulder", density = 0.02, slope = [0, 40], lean = 1, scale = [0.5, 2] },
]

[[biome]]
name = "coast"
height = [-inf, 6]
height_scale = 0.8
layer = [
    { name = "grass" },
    { name = "sand", height = [-inf, 1.5], height_edge = 2, weight = 12 },
    { name = "rock", slope = [36, 90], weight = 12 },
]
scatter = [
    { name = "shrub", density = 0.1, height = [2, inf], slope = [0, 25] },
]

[[biome]]
name = "tundra"
temperature = [-inf, 1]
roughness = 3
layer = [
    { name = "moss", color = "#8a8766" },
    { name = "snow", noise = { frequency = 0.0005, octaves = 8, gain = 0.7, range = [0.3, 1], edge = 0.3 } },
    { name = "rock", slope = [32, 90], weight = 4 },
]
scatter = [
    { name = "boulder", density = 0.03, lean = 1, scale = [0.5, 1.5] },
]

[[biome]]
name = "swamp"
temperature = [6, inf]
moisture = [0.68, 1]
height = [-inf, 90]
height_scale = 0.55
roughness = 1
layer = [
    { name = "marsh", color = "#586b42" },
    { name = "mud", noise = { frequency = 0.008, octaves = 4, range = [0.2, 1] }, slope = [0, 8], weight = 2 },
]
scatter = [
    { name = "willow", density = 0.2, min_spacing = 8, trunk = {} },
    { name = "reed", density = 0.4, slope = [0, 8] },
]

[[biome]]
name = "desert"
temperature = [14, inf]
moisture = [0, 0.36]
height_scale = 0.9
roughness = 5
layer = [
    { name = "sand" },
    { name = "clay", slope = [20, 90], slope_edge = 12, weight = 2 },
]
scatter = [
    { name = "cactus", density = 0.04, slope = [0, 20], trunk = {} },
]

[[biome]]
name = "forest"
moisture = [0.5, 1]
roughness = 6
layer = [
    { name = "forest", color = "#516a3e" },
    { name = "rock", slope = [42, 90], weight = 4 },
]
scatter = [
    { name = "oak", density = 0.7, min_spacing = 6, slope = [0, 36], trunk = {} },
]

[[biome]]
name = "grassland"
height_scale = 0.9
layer = [
    { name = "grass", color = "#7a8c4c" },
    { name = "dirt", slope = [28, 90], slope_edge = 10 },
    { name = "rock", slope = [38, 90], weight = 4 },
]
scatter = [
    { name = "bush", density = 0.04, slope = [0, 28] },
]
)toml";

}  // namespace esker
