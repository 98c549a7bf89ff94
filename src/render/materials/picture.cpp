#include "render/materials/picture.hpp"

#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>

namespace esker::render {
namespace {

struct Tap {
    int index;
    float weight;
};

/// For each new sample, a tent over the old ones that is as wide as the coarser of the two spacings.
std::vector<std::vector<Tap>> tent_taps(int from, int to) {
    const double step = static_cast<double>(from) / to;
    const double reach = std::max(step, 1.0);
    std::vector<std::vector<Tap>> all(to);
    for (int target = 0; target < to; ++target) {
        const double middle = (target + 0.5) * step - 0.5;
        float sum = 0;
        for (int at = static_cast<int>(std::floor(middle - reach)) + 1; at < middle + reach; ++at) {
            all[target].push_back({(at + from) % from, static_cast<float>(reach - std::abs(at - middle))});
            sum += all[target].back().weight;
        }
        for (Tap& tap : all[target]) tap.weight /= sum;
    }
    return all;
}

}  // namespace

float decode_srgb(std::uint8_t byte) {
    static const auto lights = [] {
        std::array<float, 256> table{};
        for (int index = 0; index < 256; ++index) {
            const float value = static_cast<float>(index) / 255;
            table[index] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        }
        return table;
    }();
    return lights[byte];
}

std::uint8_t encode_srgb(float light) {
    constexpr int steps = 4095;
    static const auto bytes = [] {
        std::array<std::uint8_t, steps + 1> table{};
        for (int index = 0; index <= steps; ++index) {
            const float value = (static_cast<float>(index) + 0.5F) / steps;
            table[index] =
                unit_byte(value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F);
        }
        return table;
    }();
    return bytes[static_cast<int>(std::clamp(light, 0.0F, 1.0F) * steps)];
}

Bitmap resampled(const Bitmap& picture, int width, int height, bool srgb) {
    if (width == picture.width && height == picture.height) return picture;
    std::array<float, 256> values{};
    for (int byte = 0; byte < 256; ++byte)
        values[byte] = srgb ? decode_srgb(static_cast<std::uint8_t>(byte)) : static_cast<float>(byte) / 255;
    const auto encode = srgb ? encode_srgb : unit_byte;

    Bitmap result{width, height, {}, picture.has_alpha};
    result.texels.reserve(static_cast<std::size_t>(width) * height);
    const auto columns = tent_taps(picture.width, width);
    std::vector<glm::vec4> line;
    for (const std::vector<Tap>& rows : tent_taps(picture.height, height)) {
        line.assign(picture.width, glm::vec4{0});
        for (const Tap& row : rows) {
            const Texel* texel = &picture.texels[static_cast<std::size_t>(row.index) * picture.width];
            for (glm::vec4& sum : line) {
                const auto [r, g, b, a] = *texel++;
                sum += row.weight * glm::vec4{values[r], values[g], values[b], a};
            }
        }
        for (const std::vector<Tap>& taps : columns) {
            glm::vec4 sum{0};
            for (const Tap& tap : taps) sum += tap.weight * line[tap.index];
            result.texels.push_back({encode(sum.r), encode(sum.g), encode(sum.b), unit_byte(sum.a / 255)});
        }
    }
    return result;
}

}  // namespace esker::render
