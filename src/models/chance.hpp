// Seeded randomness for generated models.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

#include "base/hash.hpp"

namespace esker::models {

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
/// Steps of this many radians spread evenly round a stem, however many there are.
inline constexpr float golden_angle = 2.39996F;

/// Draw from it once in a call's arguments, or in braces: elsewhere compilers differ in their order.
class Chance {
public:
    explicit Chance(std::uint64_t seed) : state_(seed) {}

    float between(float low, float high) {
        state_ += 0x9E3779B97F4A7C15ULL;
        return low + (high - low) * static_cast<float>(mix_bits(state_) >> 40) * 0x1p-24F;
    }
    float around(float most) { return between(-most, most); }
    glm::vec3 direction() {
        const float y = around(1), angle = between(0, full_turn), level = std::sqrt(1 - y * y);
        return {level * std::cos(angle), y, level * std::sin(angle)};
    }

private:
    std::uint64_t state_;
};

/// Smooth noise from -1 to 1 with `cells` lumps across the unit square, which it tiles. Each further octave
/// has twice as many.
float tiling_noise(glm::vec2 place, glm::ivec2 cells, int octaves, std::uint64_t seed);

}  // namespace esker::models
