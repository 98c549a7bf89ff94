#include "render/materials/layer_maps.hpp"

#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "base/errors.hpp"

namespace esker::render {
namespace {

/// For the maps that a layer's files leave out.
constexpr Finish stand_in_finish{0.25F, 0.3F, 0.15F};
constexpr Finish height_map_finish{0.4F, 0.4F, 0.15F};
constexpr float height_deviation = 0.17F;

Bitmap square_picture(int side, const Texel& texel) {
    return {side, side, std::vector<Texel>(static_cast<std::size_t>(side) * side, texel), true};
}

glm::vec3 light_of(const Texel& texel) {
    return {decode_srgb(texel[0]), decode_srgb(texel[1]), decode_srgb(texel[2])};
}

glm::vec3 mean_light(const Bitmap& picture) {
    glm::dvec3 sum{0};
    for (const Texel& texel : picture.texels) sum += light_of(texel);
    return sum / static_cast<double>(picture.texels.size());
}

/// Fills in all but the colour from a height in any unit.
void derive_from_height(Field height, const Finish& finish, LayerMaps& maps) {
    standardise(height);
    const int side = height.side;
    const auto fall = [&](int x, int y) {
        return glm::vec2{height[height.index(x - 1, y)] - height[height.index(x + 1, y)],
                         height[height.index(x, y - 1)] - height[height.index(x, y + 1)]};
    };
    constexpr int stride = 3;  // A sample is enough for the mean.
    double sum = 0;
    for (int at = 0; at < height.size(); at += stride) sum += glm::length(fall(at, at / side));
    const auto steepness = static_cast<float>(sum * stride / height.size());
    const float gain = steepness > 0 ? finish.slope / steepness : 0;

    Field prominence = blurred(height, std::max(side / 100, 1));
    for (int at = 0; at < height.size(); ++at) prominence[at] = height[at] - prominence[at];
    standardise(prominence);

    maps.normal_finish = square_picture(side, {});
    const std::uint8_t smoothness = unit_byte(finish.smoothness);
    for (int y = 0, at = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x, ++at) {
            const glm::vec2 slope = fall(x, y) * gain;
            const glm::vec2 normal = 0.5F + slope * (0.5F / std::sqrt(1 + glm::dot(slope, slope)));
            const float occlusion = 1 - finish.hollows * ramp(0, 2.5F, -prominence[at]);
            maps.normal_finish.texels[at] = {unit_byte(normal.x), unit_byte(normal.y), unit_byte(occlusion),
                                             smoothness};
            maps.albedo_height.texels[at][3] = unit_byte(0.5F + height_deviation * height[at]);
        }
    }
}

/// Allows for what lossy compression does to a grey.
bool is_grey(const Bitmap& picture) {
    return std::all_of(picture.texels.begin(), picture.texels.end(), [](const Texel& texel) {
        return std::abs(texel[0] - texel[1]) <= 3 && std::abs(texel[2] - texel[1]) <= 3;
    });
}

Field channel_of(const Bitmap& picture, int channel) {
    Field field{picture.width};
    for (int at = 0; at < field.size(); ++at)
        field[at] = static_cast<float>(picture.texels[at][channel]) / 255;
    return field;
}

Field brightness_of(const Bitmap& picture) {
    Field field{picture.width};
    for (int at = 0; at < field.size(); ++at)
        field[at] = std::sqrt(glm::dot(light_of(picture.texels[at]), glm::vec3{0.21F, 0.72F, 0.07F}));
    return blurred(field, std::max(field.side / 512, 1));
}

/// The heights keep their spread, and move to a mean of 0.5 so that no layer wins every border.
void take_mask(const Bitmap& mask, LayerMaps& maps) {
    const Field height = channel_of(mask, 2);
    double sum = 0;
    for (const float value : height.values) sum += value;
    const auto shift = static_cast<float>(0.5 - sum / height.size());
    const bool metal =
        std::any_of(mask.texels.begin(), mask.texels.end(), [](const Texel& texel) { return texel[0] > 8; });
    for (int at = 0; at < height.size(); ++at) {
        const Texel& texel = mask.texels[at];
        if (metal) maps.metallic.push_back(texel[0]);
        maps.albedo_height.texels[at][3] = unit_byte(height[at] + shift);
        maps.normal_finish.texels[at][2] = texel[1];
        if (mask.has_alpha) maps.normal_finish.texels[at][3] = texel[3];
    }
}

/// Empty if the layer names no such file.
Result<Bitmap> read_map(const Layer& layer, std::string_view key, const std::string& path, int largest_side) {
    if (path.empty()) return Bitmap{};
    const Result<Bitmap> picture = read_picture(path);
    if (!picture)
        return at_place(concat("layer ", in_quotes(layer.name), ": ", key, " ", path), picture.error());
    const auto side = static_cast<int>(std::bit_ceil<unsigned>(std::max(picture->width, picture->height)));
    return resampled(*picture, std::min(side, largest_side), std::min(side, largest_side), key == "albedo");
}

}  // namespace

UncolouredMaps generate_maps(const BuiltInMaterial& material) {
    Hasher seed;
    seed.add_text(material.words.substr(0, material.words.find(' ')));
    Dice dice{seed.value()};
    Pattern pattern = material.make(dice);

    UncolouredMaps result{{square_picture(pattern_side, {})}, std::move(pattern.tint)};
    derive_from_height(std::move(pattern.height), material.finish, result.maps);
    glm::dvec3 sum{0};
    for (const glm::vec3& tint : result.tint) sum += tint;
    const glm::vec3 scale = static_cast<double>(result.tint.size()) / sum;
    for (int at = 0; at < pattern.gloss.size(); ++at) {
        result.tint[at] *= scale;
        result.maps.normal_finish.texels[at][3] = unit_byte(material.finish.smoothness + pattern.gloss[at]);
    }
    return result;
}

LayerMaps coloured_maps(const UncolouredMaps& material, const Color& color) {
    LayerMaps maps = material.maps;
    const glm::vec3 mean = light_of({color.r, color.g, color.b});
    for (std::size_t at = 0; at < material.tint.size(); ++at) {
        const glm::vec3 light = mean * material.tint[at];
        Texel& texel = maps.albedo_height.texels[at];
        texel = {encode_srgb(light.r), encode_srgb(light.g), encode_srgb(light.b), texel[3]};
    }
    maps.mean_albedo = mean_light(maps.albedo_height);
    return maps;
}

bool has_texture_files(const Layer& layer) {
    return !layer.textures.albedo.empty() || !layer.textures.normal.empty() || !layer.textures.mask.empty();
}

Result<LayerMaps> read_maps(const Layer& layer, int largest_side) {
    Result<Bitmap> albedo = read_map(layer, "albedo", layer.textures.albedo, largest_side);
    ESKER_TRY(albedo);
    Result<Bitmap> normal = read_map(layer, "normal", layer.textures.normal, largest_side);
    ESKER_TRY(normal);
    Result<Bitmap> mask = read_map(layer, "mask", layer.textures.mask, largest_side);
    ESKER_TRY(mask);
    const int side = std::max({albedo->width, normal->width, mask->width, 4});

    LayerMaps maps;
    maps.albedo_height = albedo->texels.empty()
                             ? square_picture(side, {layer.color.r, layer.color.g, layer.color.b})
                             : resampled(*albedo, side, side, true);
    maps.mean_albedo = mean_light(maps.albedo_height);
    if (mask->texels.empty()) {
        derive_from_height(brightness_of(maps.albedo_height), stand_in_finish, maps);
    } else {
        *mask = resampled(*mask, side, side, false);
        derive_from_height(channel_of(*mask, 2), height_map_finish, maps);
        if (!is_grey(*mask)) take_mask(*mask, maps);
    }
    if (!normal->texels.empty()) {
        *normal = resampled(*normal, side, side, false);
        for (std::size_t at = 0; at < normal->texels.size(); ++at)
            std::copy_n(normal->texels[at].begin(), 2, maps.normal_finish.texels[at].begin());
    }
    return maps;
}

LayerMaps resized_maps(const LayerMaps& maps, int side) {
    LayerMaps result{resampled(maps.albedo_height, side, side, true),
                     resampled(maps.normal_finish, side, side, false),
                     {},
                     maps.mean_albedo};
    if (maps.metallic.empty()) return result;
    Bitmap metal = square_picture(maps.side(), {});
    for (std::size_t at = 0; at < metal.texels.size(); ++at) metal.texels[at][0] = maps.metallic[at];
    for (const Texel& texel : resampled(metal, side, side, false).texels) result.metallic.push_back(texel[0]);
    return result;
}

}  // namespace esker::render
