#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "esker/geometry.hpp"

namespace esker {

inline constexpr int max_layers = 32;

/// sRGB.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    bool operator==(const Color&) const = default;
};

/// What a physics engine and the game want to know about the ground.
struct Material {
    std::string name;
    double friction = 0.6;
    double bounce = 0;
    std::vector<std::string> tags;  ///< Free words, such as "arable".
};

/// Paths are joined to the recipe's folder, and empty where the recipe names none. The core does not open
/// them.
struct Textures {
    std::string albedo;
    std::string normal;
    std::string mask;
    Point tile_size{4, 4};  ///< Metres that one repeat covers.
    Point tile_offset;      ///< Metres.
};

/// One kind of ground cover.
struct Layer {
    std::string name;
    Color color;
    Textures textures;
    Material material;
};

}  // namespace esker
