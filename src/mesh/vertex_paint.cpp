#include "mesh/vertex_paint.hpp"

#include <algorithm>
#include <numeric>

#include "base/maths.hpp"

namespace esker {
namespace {

std::array<int, 4> strongest_four(std::span<const std::uint8_t> weights, std::size_t count,
                                  std::uint32_t painted, std::array<int, 4> layers) {
    std::array<std::uint32_t, max_layers> totals{};
    for (std::size_t layer = 0; layer < weights.size() / count; ++layer) {
        const std::span<const std::uint8_t> own = weights.subspan(layer * count, count);
        totals[layer] = std::accumulate(own.begin(), own.end(), 0U);
    }
    for (const int layer : layers) {
        if (layer >= 0) totals[layer] = 0;
    }
    for (int& layer : layers) {
        for (int i = 0; i < max_layers && &layer == &layers[1]; ++i)
            totals[i] |= totals[i] > 0 ? (painted >> i & 1) << 31 : 0;
        if (layer >= 0) continue;
        const auto most = std::max_element(totals.begin(), totals.end());  // NOLINT(*-qualified-auto)
        layer = *most > 0 ? static_cast<int>(most - totals.begin()) : -1;
        *most = 0;
    }
    return layers;
}

/// A layer's own place among the four, or else that of the one that looks most like it.
int place_of(int layer, const std::array<int, 4>& four, std::span<const Layer> layers) {
    const auto unlikeness = [&](int other) {
        if (other == layer) return -1;
        if (other < 0) return 1 << 30;
        const Color a = layers[layer].color;
        const Color b = layers[other].color;
        return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
    };
    const auto likelier = [&](int a, int b) { return unlikeness(a) < unlikeness(b); };
    return static_cast<int>(std::min_element(four.begin(), four.end(), likelier) - four.begin());
}

/// Squares stand in for linear light, in which a mix of two colours keeps its brightness.
void blend_colors(std::span<const std::uint8_t> weights, std::span<const Layer> layers, VertexPaint& paint) {
    const std::size_t count = paint.bytes.size();
    std::vector<float> light(count);
    int place = 0;
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        std::fill(light.begin(), light.end(), 0.0F);
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            const float value = layers[layer].color.*channel;
            const float share = value * value / 255;
            for (std::size_t i = 0; i < count; ++i)
                light[i] += share * static_cast<float>(weights[layer * count + i]);
        }
        for (std::size_t i = 0; i < count; ++i)
            paint.bytes[i][place] = static_cast<std::uint8_t>(rounded(std::sqrt(light[i])));
        ++place;
    }
    for (std::array<std::uint8_t, 4>& bytes : paint.bytes) bytes[3] = 255;
}

}  // namespace

VertexPaint paint_vertices(std::span<const std::uint8_t> weights, std::span<const Layer> layers,
                           MeshPaint kind, std::uint32_t painted, const std::array<int, 4>& kept) {
    const std::size_t count = weights.size() / layers.size();
    VertexPaint paint{strongest_four(weights, count, painted, kept),
                      std::vector<std::array<std::uint8_t, 4>>(count)};
    if (kind == MeshPaint::colors) {
        blend_colors(weights, layers, paint);
        return paint;
    }
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const int place = place_of(static_cast<int>(layer), paint.layers, layers);
        std::array<std::uint8_t, 4>* out = paint.bytes.data();
        for (const std::uint8_t weight : weights.subspan(layer * count, count)) (*out++)[place] += weight;
    }
    return paint;
}

}  // namespace esker
