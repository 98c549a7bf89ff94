// Colour pictures, from the user's files.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/maths.hpp"
#include "esker/result.hpp"

namespace esker::render {

using Texel = std::array<std::uint8_t, 4>;

struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<Texel> texels;  ///< RGBA, the bottom row first.
    bool has_alpha = false;     ///< If not, every alpha is 255.
};

inline constexpr int most_picture_side = 8192;

/// Reads a PNG, JPEG, TGA or BMP. The path is UTF-8, and errors do not name it.
Result<Bitmap> read_picture(const std::string& path);

/// A picture that repeats, at another size. With `srgb` its colours are averaged as light.
Bitmap resampled(const Bitmap& picture, int width, int height, bool srgb);

/// Between sRGB's bytes and linear light from 0 to 1.
float decode_srgb(std::uint8_t byte);
std::uint8_t encode_srgb(float light);

inline std::uint8_t unit_byte(float value) {
    return static_cast<std::uint8_t>(rounded(saturated(value) * 255));
}

}  // namespace esker::render
