// The pictures that models wear.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace esker::models {

/// A texel is drawn if its alpha is at least this.
inline constexpr int solid_alpha = 128;

struct Image {
    int width = 1;
    int height = 1;
    std::vector<glm::u8vec4> texels{glm::u8vec4{255}};  ///< Row by row, from v = 0.

    static Image filled(int width, int height, const glm::u8vec4& texel) {
        return {width, height, std::vector<glm::u8vec4>(static_cast<std::size_t>(width) * height, texel)};
    }
    glm::u8vec4& at(int x, int y) { return texels[y * width + x]; }
    const glm::u8vec4& at(int x, int y) const { return texels[y * width + x]; }
    /// The share of its texels that are drawn.
    double coverage() const;
};

/// Light's own units, from sRGB.
glm::vec3 decoded(const glm::u8vec4& texel);
/// The linear mean of what is drawn of an sRGB image.
glm::vec3 mean_color(const Image& image);
/// As a square, for an image that repeats.
Image resized(const Image& image, int side);

/// The image, whose sides are powers of two, and its halvings down to one texel. Each draws the same share
/// of its texels, so that leaves do not thin out with distance, and clear texels take their neighbours'
/// colour, so that filtering leaves no dark fringe.
std::vector<Image> mipmaps(Image image);

}  // namespace esker::models
