#include "models/image.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace esker::models {
namespace {

Image halved(const Image& image) {
    Image half = Image::filled(std::max(image.width / 2, 1), std::max(image.height / 2, 1), glm::u8vec4{0});
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            glm::ivec4 sum{0};
            for (int corner = 0; corner < 4; ++corner) {
                const glm::ivec4 texel = image.at(std::min(2 * x + corner % 2, image.width - 1),
                                                  std::min(2 * y + corner / 2, image.height - 1));
                sum += glm::ivec4{glm::ivec3{texel} * texel.a, texel.a};
            }
            if (sum.a > 0) half.at(x, y) = glm::ivec4{(glm::ivec3{sum} + sum.a / 2) / sum.a, (sum.a + 3) / 4};
        }
    }
    return half;
}

void fill_clear_texels(Image& image, const Image& half) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y).a == 0) image.at(x, y) = {glm::u8vec3{half.at(x / 2, y / 2)}, 0};
        }
    }
}

void keep_coverage(Image& image, double coverage) {
    std::array<int, 256> counts{};
    for (const glm::u8vec4& texel : image.texels) ++counts[texel.a];
    const double wanted = coverage * static_cast<double>(image.texels.size());
    int least = 255;
    for (int drawn = counts[least]; drawn < wanted && least > 1;) drawn += counts[--least];
    // Stretched on either side of the new threshold, so that clear stays clear and solid stays solid.
    for (glm::u8vec4& texel : image.texels) {
        const int alpha = texel.a < least ? texel.a * solid_alpha / least
                                          : 255 - (255 - texel.a) * (255 - solid_alpha) / (256 - least);
        texel.a = static_cast<std::uint8_t>(alpha);
    }
}

}  // namespace

double Image::coverage() const {
    const auto drawn =
        std::count_if(texels.begin(), texels.end(), [](const auto& texel) { return texel.a >= solid_alpha; });
    return static_cast<double>(drawn) / static_cast<double>(texels.size());
}

glm::vec3 decoded(const glm::u8vec4& texel) {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> values{};
        for (int byte = 0; byte < 256; ++byte) {
            const float value = static_cast<float>(byte) / 255;
            values[byte] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        }
        return values;
    }();
    return {table[texel.r], table[texel.g], table[texel.b]};
}

glm::vec3 mean_color(const Image& image) {
    glm::dvec3 sum{0};
    double count = 0;
    for (const glm::u8vec4& texel : image.texels) {
        if (texel.a < solid_alpha) continue;
        sum += decoded(texel);
        ++count;
    }
    return sum / std::max(count, 1.0);
}

Image resized(const Image& image, int side) {
    if (image.width == side && image.height == side) return image;
    if (std::min(image.width, image.height) >= 2 * side) return resized(halved(image), side);
    Image square = Image::filled(side, side, glm::u8vec4{0});
    const glm::vec2 step = glm::vec2{image.width, image.height} / static_cast<float>(side);
    const auto texel = [&](int x, int y) {
        return glm::vec4{image.at((x + image.width) % image.width, (y + image.height) % image.height)};
    };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec2 place = (glm::vec2{x, y} + 0.5F) * step - 0.5F;
            const glm::ivec2 low = glm::floor(place);
            const glm::vec2 part = glm::fract(place);
            const glm::vec4 above = glm::mix(texel(low.x, low.y), texel(low.x + 1, low.y), part.x);
            const glm::vec4 below = glm::mix(texel(low.x, low.y + 1), texel(low.x + 1, low.y + 1), part.x);
            square.at(x, y) = glm::mix(above, below, part.y) + 0.5F;
        }
    }
    return square;
}

std::vector<Image> mipmaps(Image image) {
    const double coverage = image.coverage();
    std::vector<Image> levels;
    levels.push_back(std::move(image));
    while (levels.back().texels.size() > 1) levels.push_back(halved(levels.back()));
    if (coverage == 0 || coverage == 1) return levels;
    for (std::size_t level = levels.size() - 1; level > 0; --level) {
        fill_clear_texels(levels[level - 1], levels[level]);
        keep_coverage(levels[level], coverage);
    }
    return levels;
}

}  // namespace esker::models
