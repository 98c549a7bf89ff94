#include "bake/pictures.hpp"

#include "base/maths.hpp"
#include "base/simd.hpp"

namespace esker {
namespace {

void normal_row(const RowInput& input, std::uint8_t* pixels) {
    const Direction* normals = &input.patch.normals[input.first()];
    const auto strength = static_cast<float>(input.options.normal_strength);
    for_each_lane(input.simd, input.columns(), [=](std::ptrdiff_t i) {
        const float x = normals[i].x * strength;
        const float y = normals[i].y;
        const float z = normals[i].z * strength;
        const float scale = 127.5F / std::sqrt(x * x + y * y + z * z);
        pixels[3 * i] = static_cast<std::uint8_t>(rounded(127.5F + x * scale));
        pixels[3 * i + 1] = static_cast<std::uint8_t>(rounded(127.5F + y * scale));
        pixels[3 * i + 2] = static_cast<std::uint8_t>(rounded(127.5F + z * scale));
    });
}

void splat_row(const RowInput& input, std::uint8_t* pixels) {
    const Patch& patch = input.patch;
    const std::vector<std::uint8_t> zeros(input.columns());
    const auto layer = [&](int channel) {
        const auto start =
            static_cast<std::size_t>((input.part * layers_per_splat + channel) * patch.area.count());
        return start < patch.weights.size() ? &patch.weights[start + input.first()] : zeros.data();
    };
    for_each_lane(input.simd, input.columns(),
                  [pixels, r = layer(0), g = layer(1), b = layer(2), a = layer(3)](std::ptrdiff_t i) {
                      pixels[4 * i] = r[i];
                      pixels[4 * i + 1] = g[i];
                      pixels[4 * i + 2] = b[i];
                      pixels[4 * i + 3] = a[i];
                  });
}

void preview_row(const RowInput& input, std::uint8_t* pixels) {
    input.preview->shade_row(input.patch, input.z, input.canopy, pixels);
}

void slope_row(const RowInput& input, std::uint8_t* pixels) {
    const float* slopes = &input.patch.slopes[input.first()];
    for_each_lane(input.simd, input.columns(), [=](std::ptrdiff_t i) {
        pixels[i] = static_cast<std::uint8_t>(rounded(slopes[i] * (255.0F / 90)));
    });
}

void flow_row(const RowInput& input, std::uint8_t* pixels) {
    const float* flow = &input.patch.flow[input.first()];
    for_each_lane(input.simd, input.columns(),
                  [=](std::ptrdiff_t i) { pixels[i] = static_cast<std::uint8_t>(rounded(flow[i] * 255)); });
}

/// By its root, so that one byte holds both a dusting and the fill of a valley.
template <std::vector<float> Patch::*Depths, int Deepest>
void depth_row(const RowInput& input, std::uint8_t* pixels) {
    const float* metres = &(input.patch.*Depths)[input.first()];
    for_each_lane(input.simd, input.columns(), [=](std::ptrdiff_t i) {
        pixels[i] = static_cast<std::uint8_t>(rounded(255 * std::sqrt(saturated(metres[i] / Deepest))));
    });
}

void biome_row(const RowInput& input, std::uint8_t* pixels) {
    const std::vector<std::uint8_t>& biomes = input.patch.biomes;
    for (std::size_t i = 0; i < input.columns(); ++i)
        pixels[i] = biomes.empty() ? 255 : biomes[input.first() + i];
}

void holes_row(const RowInput& input, std::uint8_t* pixels) {
    const std::vector<std::uint8_t>& voids = input.patch.voids;
    for (std::size_t i = 0; i < input.columns(); ++i)
        pixels[i] = !voids.empty() && voids[input.first() + i] != 0 ? 255 : 0;
}

constexpr PictureKind kinds[] = {
    {"normal", 3, {.normals = true}, normal_row, "world-space (x, y, z) = (R, G, B) / 127.5 - 1, with y up"},
    {"splat",
     4,
     {.weights = true},
     splat_row,
     "weight = byte / 255, a layer to each of R, G, B and A; over all splat files a sample's bytes sum to "
     "255"},
    {"preview",
     3,
     {.normals = true, .weights = true},
     preview_row,
     "an sRGB picture, lit from the north-west"},
    {"slope", 1, {.slopes = true}, slope_row, "degrees = byte / 255 * 90"},
    {"flow",
     1,
     {.erosion = true},
     flow_row,
     "flow = byte / 255; the area drained is about 16 * 2^(24 * flow) square metres"},
    {"sediment", 1, {.erosion = true}, depth_row<&Patch::sediment, 64>, "metres = (byte / 255)^2 * 64"},
    {"wear", 1, {.erosion = true}, depth_row<&Patch::wear, 1024>, "metres = (byte / 255)^2 * 1024"},
    {"biome", 1, {.biomes = true}, biome_row, "an index into biomes, or 255 in a world without any"},
    {"holes", 1, {}, holes_row, "255 where a sample has no ground, else 0"},
};

}  // namespace

std::span<const PictureKind> picture_kinds() {
    return kinds;
}

}  // namespace esker
