// Square fields of numbers that repeat, and the noises that materials are made of.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/hash.hpp"
#include "base/maths.hpp"

namespace esker::render {

struct Field {
    int side;  ///< A power of two.
    std::vector<float> values;

    explicit Field(int texels, float value = 0)
        : side(texels), values(static_cast<std::size_t>(texels) * texels, value) {}

    int size() const { return side * side; }
    int index(int x, int y) const { return (y & (side - 1)) * side + (x & (side - 1)); }
    float& operator[](int at) { return values[at]; }
    float operator[](int at) const { return values[at]; }
    /// Between texels, for coordinates above -4 sides.
    float sample(float x, float y) const;
};

class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(mix_bits(seed)) {}
    /// From 0 to 1.
    float unit() { return static_cast<float>(mix_bits(++state_) >> 40) / (1 << 24); }
    float between(float low, float high) { return low + (high - low) * unit(); }

private:
    std::uint64_t state_;
};

/// A smooth step from 0 at `from` to 1 at `to`.
inline float ramp(float from, float to, float value) {
    return smooth_step((value - from) * (1 / (to - from)));
}

/// Shifts and scales it to a mean of 0 and a standard deviation of 1. An even field becomes 0.
void standardise(Field& field);
/// The mean of the square that reaches `radius` texels to each side.
Field blurred(const Field& field, int radius);

/// Standardised noise with octaves from `coarsest` to `finest` cells across, powers of two. Each is `gain`
/// times as strong as the one before.
Field fractal_field(Dice& dice, int side, int coarsest, int finest, float gain);

/// Broken plates: the cells of a Voronoi diagram.
struct Plates {
    Field height;  ///< Each is a plane with its own tilt and level, about -1 to 1.
    Field edge;    ///< 0 on a border, and up to about 0.5 inside.
    Field tone;    ///< Each has its own, from -1 to 1.
};

/// Every texel looks up its plate (`bend_x`, `bend_y`) texels away.
Plates make_plates(Dice& dice, int columns, int rows, const Field& bend_x, const Field& bend_y);

}  // namespace esker::render
