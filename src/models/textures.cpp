#include "models/textures.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "models/chance.hpp"

namespace esker::models {
namespace {

using glm::vec2;
using glm::vec3;

constexpr int foliage_side = 512;
constexpr int bark_side = 256;
constexpr vec3 twig_color{0.62F, 0.36F, 0.36F};  // Brown, once the leaves' green multiplies it.

vec2 heading(float angle) {
    return {std::sin(angle), std::cos(angle)};
}

glm::u8vec4 texel_of(const vec3& color) {
    return glm::vec4{glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F, 255};
}

/// Places are in the unit square.
class Canvas {
public:
    /// `shape` takes the share of the way from `from` to `to`, and gives the half width there, up to 1.
    /// `fold` makes one side lighter than the other.
    template <class Shape>
    void blade(vec2 from, vec2 to, float half_width, const vec3& color, float fold, const Shape& shape) {
        constexpr float side = foliage_side;
        from *= side, to *= side, half_width *= side;
        const float length = glm::distance(from, to);
        if (length <= 0) return;
        const vec2 along = (to - from) / length;
        // The border stays clear, as the image repeats.
        const glm::ivec2 low = glm::max(glm::min(from, to) - half_width - 1.0F, 2.0F);
        const glm::ivec2 high = glm::min(glm::max(from, to) + half_width + 1.0F, side - 3);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const vec2 offset = vec2{x, y} + 0.5F - from;
                const float part = glm::dot(offset, along) / length;
                const float across = offset.x * along.y - offset.y * along.x;
                if (part < 0 || part > 1 || std::abs(across) > half_width + 1) continue;
                const float cover = std::min(shape(part) * half_width - std::abs(across) + 0.5F, 1.0F);
                if (cover <= 0) continue;
                const float light = (0.86F + 0.2F * part) * (across > 0 ? 1 + fold : 1 - fold);
                glm::u8vec4& texel = image.at(x, y);
                const float below = static_cast<float>(texel.a) / 255 * (1 - cover);
                texel =
                    glm::vec4{glm::mix(vec3{texel_of(color * light)}, vec3{texel}, below / (below + cover)),
                              std::min((below + cover) * 255 + 0.5F, 255.0F)};
            }
        }
    }
    void line(vec2 from, vec2 to, float half_width, const vec3& color) {
        blade(from, to, half_width, color, 0, [](float part) { return 1 - 0.35F * part; });
    }
    void leaf(vec2 from, vec2 to, float half_width, const vec3& color, bool lobed = false) {
        blade(from, to, half_width, color, 0.06F, [lobed](float part) {
            if (!lobed) return 2.6F * std::sqrt(part) * (1 - part);
            return 2 * std::sqrt(part * (1 - part)) * (0.7F + 0.3F * part + 0.16F * std::sin(part * 24));
        });
    }

    Image image = Image::filled(foliage_side, foliage_side, glm::u8vec4{0});
};

/// Lighter leaves are also yellower.
vec3 leaf_shade(float light, Chance& chance) {
    const float warmth = (light - 0.7F) * 0.3F + chance.around(0.05F);
    return light * vec3{1 + warmth, 1, 1 - warmth};
}

void needled_shoot(Canvas& canvas, vec2 from, float angle, float length, float light, Chance& chance) {
    const vec2 along = heading(angle);
    canvas.line(from, from + along * length, 0.004F, vec3{light * 0.7F});
    const int needles = static_cast<int>(length / 0.005F);
    for (int needle = 0; needle < needles; ++needle) {
        const float part = static_cast<float>(needle) / static_cast<float>(needles);
        const vec2 root = from + along * (length * part);
        const float splay = (needle % 2 == 0 ? 1.0F : -1.0F) * chance.between(0.35F, 0.95F);
        const float shade = light * (0.88F + 0.24F * part) + chance.around(0.13F);
        canvas.line(root, root + heading(angle + splay) * 0.025F, 0.0019F, leaf_shade(shade, chance));
    }
}

template <class Paint>
Image painted(int side, const Paint& paint) {
    Image image = Image::filled(side, side, glm::u8vec4{0});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            image.at(x, y) = texel_of(paint((vec2{x, y} + 0.5F) / static_cast<float>(side)));
    }
    return image;
}

}  // namespace

float tiling_noise(glm::vec2 place, glm::ivec2 cells, int octaves, std::uint64_t seed) {
    float sum = 0, weight = 1, weights = 0;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2, weight *= 0.6F) {
        const vec2 scaled = glm::fract(place) * vec2{cells};
        const glm::ivec2 low = scaled;
        const vec2 part = glm::smoothstep(0.0F, 1.0F, scaled - vec2{low});
        const auto corner = [&](std::uint64_t x, std::uint64_t y) {
            const std::uint64_t column = low.x + x < 0ULL + cells.x ? low.x + x : 0;
            const std::uint64_t row = low.y + y < 0ULL + cells.y ? low.y + y : 0;
            const std::uint64_t bits = mix_bits((seed * 16 + octave) << 32 | row << 16 | column);
            return static_cast<float>(static_cast<int>(bits >> 40)) * 0x1p-23F - 1;
        };
        sum += weight * glm::mix(glm::mix(corner(0, 0), corner(1, 0), part.x),
                                 glm::mix(corner(0, 1), corner(1, 1), part.x), part.y);
        weights += weight;
    }
    return sum / weights;
}

Image needle_bough() {
    Canvas canvas;
    Chance chance{11};
    constexpr int branches = 20;
    for (int branch = 0; branch < branches; ++branch) {
        const float part = static_cast<float>(branch) / branches;
        const float angle = (branch % 2 == 0 ? 1.0F : -1.0F) * (0.95F - 0.3F * part + chance.around(0.12F));
        const float outline = std::min(0.35F + 2.6F * part, 1.0F) * std::min(1.6F * (1.08F - part), 1.0F);
        const float length = 0.53F * outline * chance.between(0.62F, 1);
        const vec2 root{0.5F, 0.06F + 0.82F * part};
        const int shoots = static_cast<int>(length / 0.042F);
        for (int shoot = 1; shoot < shoots; ++shoot) {
            const float out = static_cast<float>(shoot) / static_cast<float>(shoots);
            const float splay = (shoot % 2 == 0 ? 1.0F : -1.0F) * chance.between(0.5F, 0.85F);
            const float reach = chance.between(0.06F, 0.11F) * (1.15F - 0.7F * out);
            const float light = 0.5F + 0.17F * out + 0.12F * part + chance.around(0.07F);
            needled_shoot(canvas, root + heading(angle) * (length * out), angle + splay, reach, light,
                          chance);
        }
        needled_shoot(canvas, root, angle, length, 0.62F + 0.14F * part, chance);
    }
    canvas.line({0.5F, 0}, {0.5F, 0.75F}, 0.008F, twig_color);
    needled_shoot(canvas, {0.5F, 0.6F}, 0, 0.37F, 0.76F, chance);
    return std::move(canvas.image);
}

Image leafy_twig(float length, bool lobed) {
    Canvas canvas;
    Chance chance{12};
    struct Shoot {
        vec2 from, to;
        float angle;
    };
    std::vector<Shoot> shoots{{{0.5F, 0.3F}, {0.5F, 0.88F}, 0}};
    canvas.line({0.5F, 0}, {0.5F, 0.8F}, 0.006F, twig_color);
    for (int branch = 0; branch < 10; ++branch) {
        const float part = static_cast<float>(branch) / 10;
        const float angle = (branch % 2 == 0 ? 1.0F : -1.0F) * (1.25F - 0.7F * part + chance.around(0.15F));
        const vec2 from{0.5F, 0.1F + 0.58F * part};
        const float reach = (0.46F - 0.6F * (part - 0.4F) * (part - 0.4F)) * chance.between(0.72F, 0.98F);
        shoots.push_back({from, from + heading(angle) * reach, angle});
        canvas.line(from, shoots.back().to, 0.0035F, twig_color);
    }
    const int leaves = static_cast<int>(1.05F / (length * length));
    for (int leaf = 0; leaf < leaves; ++leaf) {
        const Shoot& shoot = shoots[leaf % shoots.size()];
        const float angle = shoot.angle + chance.around(1.5F);
        vec2 from = glm::mix(shoot.from, shoot.to, std::sqrt(chance.between(0.05F, 1)));
        from += heading(angle) * chance.between(0, 0.05F);
        const vec2 to = from + heading(angle) * (length * chance.between(0.7F, 1.15F));
        if (std::max(std::abs(to.x - 0.5F), std::abs(to.y - 0.5F)) > 0.48F) continue;
        const float width = length * chance.between(0.2F, 0.34F);
        // Later leaves lie on top, and so in more light.
        const float light = 0.56F + 0.24F * static_cast<float>(leaf) / static_cast<float>(leaves);
        canvas.leaf(from, to, width, leaf_shade(light + chance.around(0.12F), chance), lobed);
    }
    return std::move(canvas.image);
}

Image willow_strands() {
    Canvas canvas;
    Chance chance{13};
    for (int strand = 0; strand < 13; ++strand) {
        const float x = 0.1F + 0.8F * static_cast<float>(strand) / 12, end = chance.between(0.55F, 0.94F);
        const float light = chance.between(0.6F, 0.8F), phase = chance.between(0, full_turn);
        const auto place = [&](float y) {
            return vec2{glm::mix(0.5F, x, std::min(0.2F + 4 * y, 1.0F)) + 0.012F * std::sin(9 * y + phase),
                        y};
        };
        for (int leaf = 0; leaf < static_cast<int>(end * 90); ++leaf) {
            const float y = static_cast<float>(leaf) / 90;
            canvas.line(place(y), place(y + 0.012F), 0.002F, vec3{light});
            const vec2 to = place(y) + heading(chance.around(1)) * 0.045F;
            canvas.leaf(place(y), to, 0.007F, leaf_shade(light + chance.around(0.08F), chance));
        }
    }
    return std::move(canvas.image);
}

Image palm_frond() {
    Canvas canvas;
    Chance chance{14};
    for (int leaflet = 0; leaflet < 76; ++leaflet) {
        const float part = static_cast<float>(leaflet) / 76;
        const vec2 from{0.5F, 0.12F + 0.78F * part};
        const float reach = 0.48F * std::min(0.6F + 2 * part, 1.0F) * std::sqrt(1.02F - part * part * part);
        const vec2 out{(leaflet % 2 == 0 ? reach : -reach) * chance.between(0.85F, 1),
                       0.08F + chance.around(0.012F)};
        canvas.leaf(from, from + out, 0.0095F, leaf_shade(chance.between(0.62F, 0.8F), chance));
    }
    canvas.line({0.5F, 0}, {0.5F, 0.95F}, 0.016F, {1, 0.86F, 0.7F});
    return std::move(canvas.image);
}

Image blades(bool cattails) {
    Canvas canvas;
    Chance chance{15};
    for (int blade = 0; blade < 46; ++blade) {
        const bool flowers = cattails && blade % 9 == 0;
        vec2 from{0.5F + chance.around(0.26F), 0};
        float angle = (from.x - 0.5F) * 0.4F + chance.around(0.08F);
        const float curl = flowers ? 0 : chance.around(0.045F);
        const float step = flowers ? 0.085F : chance.between(0.07F, 0.12F);
        const vec3 color = leaf_shade(chance.between(0.55F, 0.85F), chance);
        for (int joint = 0; joint < 8; ++joint, angle += curl) {
            const auto taper = [joint](float part) {
                return 1 - std::pow((static_cast<float>(joint) + part) / 8.4F, 2.0F);
            };
            const vec2 to = from + heading(angle) * step;
            canvas.blade(from, to + heading(angle) * 0.004F, 0.007F, color * (0.8F + 0.35F * from.y), 0.05F,
                         taper);
            from = to;
        }
        if (flowers) canvas.line(from, from + heading(angle) * 0.09F, 0.012F, twig_color * 0.75F);
    }
    return std::move(canvas.image);
}

Image furrowed_bark() {
    // Two sets of wavering furrows cross, and leave long plates between them.
    return painted(bark_side, [](vec2 p) {
        const float waver = tiling_noise(p, {8, 2}, 2, 1), grain = tiling_noise(p, {64, 32}, 2, 3);
        const auto plate = [](float across) { return std::abs(2 * glm::fract(across) - 1); };
        const float inside =
            std::min(plate(p.x * 7 + p.y + 1.1F * waver), plate(p.x * 5 - p.y - 0.9F * waver) * 1.4F);
        const float ridge = glm::smoothstep(0.0F, 0.5F, inside + 0.14F * grain);
        const float moss = std::max(tiling_noise(p, {2, 2}, 2, 2), 0.0F);
        return (0.42F + 0.28F * ridge + 0.14F * grain) * vec3{1 - 0.15F * moss, 1, 1 - 0.12F * moss};
    });
}

Image birch_bark() {
    return painted(bark_side, [](vec2 p) {
        const float scar = glm::smoothstep(0.28F, 0.42F, tiling_noise(p, {4, 9}, 4, 4));
        const float streak = glm::smoothstep(0.35F, 0.7F, tiling_noise(p, {7, 64}, 2, 5));
        return vec3{(0.9F - 0.3F * streak) * (1 - 0.72F * scar)};
    });
}

Image ringed_bark() {
    return painted(bark_side, [](vec2 p) {
        const float ring = glm::fract(p.y * 9 + 0.3F * tiling_noise(p, {3, 5}, 2, 6));
        return vec3{0.46F + 0.3F * std::min(ring * 3, 1.0F) + 0.16F * tiling_noise(p, {40, 8}, 2, 7)};
    });
}

Image cactus_rib() {
    return painted(64, [](vec2 p) {
        const float crest = std::abs(2 * p.x - 1);
        const float spine = glm::length(vec2{1 - crest, 2 * (glm::fract(p.y * 4) - 0.5F)});
        const vec3 skin{0.5F + 0.2F * crest + 0.05F * tiling_noise(p, {4, 2}, 2, 8)};
        return glm::mix(vec3{1, 0.8F, 0.9F}, skin, glm::smoothstep(0.15F, 0.35F, spine));
    });
}

Image weathered_stone() {
    return painted(foliage_side, [](vec2 p) {
        const float broad = tiling_noise(p, {5, 7}, 4, 9), grain = tiling_noise(p, {48, 48}, 3, 10);
        const float vein = tiling_noise(p, {3, 5}, 3, 11);
        // Flakes have come away in steps.
        const float flakes = 5 * (vein + 0.5F * broad + 0.06F * grain);
        const float ledge = glm::fract(flakes) * glm::smoothstep(1.0F, 0.9F, glm::fract(flakes));
        const float lichen = glm::smoothstep(0.3F, 0.38F, vein * 0.7F + grain * 0.3F - broad * 0.3F);
        const float light = (0.68F + 0.22F * broad + 0.14F * grain) * (0.94F + 0.12F * ledge);
        return light *
               glm::mix(vec3{1 + 0.06F * vein, 1, 1 - 0.06F * vein}, vec3{1.06F, 1.1F, 0.92F}, lichen);
    });
}

}  // namespace esker::models
