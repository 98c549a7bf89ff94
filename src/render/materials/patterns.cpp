// A pattern is seen at 4, 16 and 64 m to the repeat at once, so each is fractal: it has no single thing of a
// known size, and little that is coarser than a quarter of it, which would show as a grid from afar.
#include "render/materials/patterns.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "render/materials/name_words.hpp"

namespace esker::render {
namespace {

using glm::mix;
using glm::vec3;

constexpr int pattern_texels = pattern_side * pattern_side;
constexpr float full_turn = 2 * std::numbers::pi_v<float>;

Field noise(Dice& dice, int coarsest, int finest, float gain) {
    return fractal_field(dice, pattern_side, coarsest, finest, gain);
}

/// Near exp(amount), and never negative.
float lighter(float amount) {
    const float half = std::max(1 + amount / 2, 0.2F);
    return half * half;
}

/// The field as it is a fixed way off, which serves as a second noise for nothing.
float elsewhere(const Field& field, int at) {
    return field[field.index(at + 197, at / pattern_side + 311)];
}

/// Looks a field up at texel `at`, moved by `x` and `y`, with its rows `squeeze` times as close.
float bent(const Field& field, int at, float x, float y, int squeeze = 1) {
    const int row = at / pattern_side * squeeze;
    return field.sample(static_cast<float>(at % pattern_side) + x, static_cast<float>(row) + y);
}

struct Strewing {
    int count;
    float smallest;  ///< Texels: a stone's radius, or a stalk's length.
    float largest;
    vec3 one_tint;
    vec3 other_tint;
};

/// A random texel, more often where `crowding` is high.
int pick_texel(Dice& dice, const Field& crowding) {
    for (;;) {
        const int at = static_cast<int>(dice.unit() * pattern_texels);
        if (crowding[at] > dice.between(-1.5F, 1.5F)) return at;
    }
}

/// Angular stones, a few large among many small. Heights are in texels.
void strew_stones(Pattern& pattern, Dice& dice, const Field& crowding, const Strewing& stones) {
    const Field bed = pattern.height;
    for (int stone = 0; stone < stones.count; ++stone) {
        const int middle = pick_texel(dice, crowding);
        const float radius = std::min(stones.smallest / std::pow(1 - dice.unit(), 0.36F), stones.largest);
        const float angle = dice.unit() * full_turn;
        const float cosine = std::cos(angle) / radius;
        const float sine = std::sin(angle) / radius;
        const float narrowing = dice.between(1, 1.7F);
        const float skew = dice.between(-0.5F, 0.5F);
        const float tilt = dice.between(-0.4F, 0.4F);
        const vec3 tint = mix(stones.one_tint, stones.other_tint, dice.unit()) * dice.between(0.8F, 1.2F);
        const int reach = static_cast<int>(radius + 0.8F);
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const float u = static_cast<float>(x) * cosine + static_cast<float>(y) * sine;
                const float v = (static_cast<float>(y) * cosine - static_cast<float>(x) * sine) * narrowing;
                const float inside = 1 - std::max({u * u + v * v, std::abs(v + skew * u) * 1.15F,
                                                   std::abs(u - skew * v) * 1.1F});
                if (inside <= 0) continue;
                const int at = bed.index(middle + x, middle / pattern_side + y);
                const float top = bed[middle] + radius * std::min(inside * 1.3F, 0.55F + tilt * (u + v));
                const float cover = std::clamp((top - pattern.height[at]) * 2, 0.0F, 1.0F);
                pattern.height[at] = std::max(pattern.height[at], top);
                pattern.tint[at] = mix(pattern.tint[at], tint, cover);
            }
        }
    }
}

/// Thin stalks that lie every way, and rise toward their tips. They multiply the tint.
void strew_stalks(Pattern& pattern, Dice& dice, const Field& crowding, const Strewing& stalks) {
    const std::vector<vec3> under = pattern.tint;
    for (int stalk = 0; stalk < stalks.count; ++stalk) {
        const int root = pick_texel(dice, crowding);
        const float length = dice.between(stalks.smallest, stalks.largest);
        const float angle = dice.unit() * full_turn;
        const float along_x = std::cos(angle);
        const float along_y = std::sin(angle);
        const vec3 tint = under[root] * mix(stalks.one_tint, stalks.other_tint, dice.unit());
        for (int step = 0; step < static_cast<int>(length); ++step) {
            const auto way = static_cast<float>(step);
            const int at = crowding.index(root + static_cast<int>(16.5F + way * along_x) - 16,
                                          root / pattern_side + static_cast<int>(16.5F + way * along_y) - 16);
            const float share = 0.35F + 0.5F * way / length;
            pattern.height[at] += 0.6F * share;
            pattern.tint[at] = mix(pattern.tint[at], tint, share);
        }
    }
}

Pattern speckle(Dice& dice) {
    Pattern pattern{noise(dice, 16, 512, 1.1F)};
    for (int at = 0; at < pattern_texels; ++at) pattern.tint[at] *= lighter(0.05F * pattern.height[at]);
    return pattern;
}

Pattern grass(Dice& dice) {
    const Field patches = noise(dice, 8, 256, 0.95F);
    const Field tussocks = noise(dice, 32, 512, 1.05F);
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        const float dry = ramp(-0.8F, 2.2F, patches[at] + 0.3F * elsewhere(tussocks, at));
        const float lush = ramp(0.1F, 1.7F, elsewhere(patches, at) + 0.4F * tussocks[at]);
        const vec3 tint = mix(mix(vec3{0.93F, 1, 0.92F}, vec3{1.4F, 1.17F, 1.25F}, dry),
                              vec3{0.52F, 0.68F, 0.56F}, 0.8F * lush);
        pattern.tint[at] = tint * lighter(0.2F * tussocks[at]);
        pattern.height[at] = 0.8F * tussocks[at] + 1.2F * lush;
    }
    strew_stalks(pattern, dice, tussocks, {40000, 3, 8, {0.4F, 0.5F, 0.4F}, {1.8F, 1.65F, 1.5F}});
    return pattern;
}

Pattern forest_floor(Dice& dice) {
    const Field patches = noise(dice, 8, 512, 0.85F);
    const Field lumps = noise(dice, 32, 512, 0.9F);
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        const float green = ramp(-0.9F, 0.9F, patches[at] + 0.4F * lumps[at]);
        pattern.tint[at] = mix(vec3{1.2F, 0.72F, 0.95F}, vec3{0.9F, 1.1F, 0.85F}, green) *
                           lighter(0.15F * lumps[at] + 0.08F * elsewhere(patches, at));
        pattern.height[at] = lumps[at] + 1.5F * green;
    }
    strew_stones(pattern, dice, lumps, {5000, 1, 2.2F, {1.9F, 1.1F, 1}, {0.7F, 0.5F, 0.6F}});
    strew_stalks(pattern, dice, patches, {22000, 2, 7, {0.55F, 0.55F, 0.55F}, {1.6F, 1.5F, 1.3F}});
    return pattern;
}

Pattern moss(Dice& dice) {
    const Field patches = noise(dice, 8, 512, 0.85F);
    const Field cushions = noise(dice, 32, 256, 0.7F);
    const Field grain = noise(dice, 256, 512, 1);
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        const float swell = std::sqrt(std::abs(cushions[at]) + 0.1F) - 0.9F;
        vec3 tint = mix(vec3{0.86F, 1, 0.8F}, vec3{1.1F, 0.95F, 0.88F}, ramp(-1.2F, 1.6F, patches[at]));
        tint = mix(tint, vec3{1.3F, 1.33F, 1.45F}, ramp(1, 2, elsewhere(patches, at) + 0.3F * grain[at]));
        pattern.tint[at] = tint * lighter(0.3F * swell + 0.11F * grain[at]);
        pattern.height[at] = 3 * swell + 0.25F * grain[at] + patches[at];
    }
    return pattern;
}

/// `bedding` is how much it is laid down in strata, from 0 to 1.
Pattern broken_rock(Dice& dice, float bedding) {
    const Field folds = noise(dice, 4, 128, 0.52F);
    const Field rough = noise(dice, 8, 512, 0.66F);
    const Field stains = noise(dice, 8, 512, 0.88F);
    const bool bedded = bedding > 0.5F;
    Field bend_x{pattern_side};
    Field bend_y{pattern_side};
    for (int at = 0; at < pattern_texels; ++at) {
        bend_x[at] = 6 * elsewhere(folds, at) + 0.6F * stains[at];
        bend_y[at] = (bedded ? 3.0F : 7.0F) * folds[at] + 0.8F * rough[at];
    }
    // Large plates break along the borders of small ones, which hides their straight edges.
    const auto shatter = [&](int columns, int rows, float jag) {
        Plates plates = make_plates(dice, columns, rows, bend_x, bend_y);
        for (int at = 0; at < pattern_texels; ++at) {
            bend_x[at] += jag * plates.tone[at];
            bend_y[at] += jag * plates.height[at] * (1 - bedding);
        }
        return plates;
    };
    const Plates chips = shatter(bedded ? 30 : 46, bedded ? 80 : 52, 2.5F);
    const Plates blocks = shatter(bedded ? 12 : 20, bedded ? 30 : 15, 6);
    const Plates crags = shatter(8, bedded ? 9 : 5, 0);

    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        // Each crag's beds are a little out of line with its neighbours'.
        const int row = at / pattern_side;
        const float level = static_cast<float>(row) + 4 * folds[at] + 3 * crags.tone[at];
        const float bed = rough.sample(0, 2 * level);
        const float open = ramp(-0.4F, 1.4F, elsewhere(rough, at));
        const float cleft = (1 - ramp(0, 0.03F, crags.edge[at])) * open;
        const float crack = (1 - ramp(0, 0.06F, blocks.edge[at])) * ramp(0.3F, 1.8F, rough[at]);
        pattern.height[at] = 44 * crags.height[at] * ramp(-0.04F, 0.16F, crags.edge[at]) +
                             15 * blocks.height[at] * ramp(-0.12F, 0.16F, blocks.edge[at]) +
                             4 * chips.height[at] * (1.2F - open) + 3 * rough[at] + 3 * bedding * bed -
                             3 * cleft;

        const float other_stain = elsewhere(stains, at);
        const float rust =
            ramp(-0.5F, 2.2F, 0.6F * elsewhere(folds, at) - 0.5F * other_stain + 0.5F * blocks.tone[at]);
        const float lichen = ramp(1.1F, 1.7F, other_stain + 0.4F * chips.tone[at]) * (1 - bedding);
        vec3 tint = mix(vec3{0.98F, 1, 1.03F}, vec3{1.1F, 1, 0.86F}, rust);
        tint = mix(tint, vec3{1.22F, 1.3F, 1.05F}, 0.7F * lichen);
        tint *= 1.0F + bedding * bed * vec3{0.06F, 0.09F, 0.11F};
        pattern.tint[at] = tint * (1 - 0.6F * cleft) * (1 - 0.45F * crack) *
                           lighter(0.1F * crags.tone[at] + 0.17F * blocks.tone[at] + 0.16F * chips.tone[at] +
                                   0.12F * stains[at] + 0.22F * blocks.height[at] + 0.22F * crags.height[at]);
        pattern.gloss[at] = 0.05F * blocks.tone[at] - 0.1F * lichen;
    }
    // Edges weather pale and recesses stay dark, which shows the shapes in flat light too.
    const Field around = blurred(pattern.height, 7);
    for (int at = 0; at < pattern_texels; ++at)
        pattern.tint[at] *= lighter(clamped(0.09F * (pattern.height[at] - around[at]), -0.7F, 0.25F));
    return pattern;
}

Pattern rock(Dice& dice) {
    return broken_rock(dice, 0.3F);
}

Pattern sandstone(Dice& dice) {
    return broken_rock(dice, 0.9F);
}

Pattern gravel(Dice& dice) {
    const Field drifts = noise(dice, 8, 128, 0.8F);
    const Field grit = noise(dice, 128, 512, 1.1F);
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        pattern.tint[at] = vec3{0.72F, 0.67F, 0.6F} * lighter(0.2F * grit[at] - 0.04F * drifts[at]);
        pattern.height[at] = 0.25F * grit[at] + 0.7F * elsewhere(drifts, at);
    }
    strew_stones(pattern, dice, drifts, {24000, 1.5F, 6, {0.55F, 0.57F, 0.62F}, {1.55F, 1.48F, 1.36F}});
    return pattern;
}

Pattern sand(Dice& dice) {
    const Field sway = noise(dice, 8, 64, 0.45F);
    const Field drifts = noise(dice, 4, 64, 0.6F);
    const Field grain = noise(dice, 256, 512, 1.6F);
    // A long slope to windward, and a short one to lee.
    const auto ripple = [](float turns) {
        const float phase = turns + 64 - static_cast<float>(static_cast<int>(turns + 64));
        return ramp(0, 0.65F, phase) - ramp(0.65F, 1, phase) - 0.5F;
    };
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        const int row = at / pattern_side;
        const float x = static_cast<float>(at % pattern_side) / pattern_side;
        const float y = static_cast<float>(row) / pattern_side;
        // Two trains take turns, and the crests fork where they meet.
        const float turn = ramp(-0.7F, 0.7F, elsewhere(sway, at));
        const float ripples = mix(ripple(50 * x + 19 * y + 0.45F * sway[at] + 0.5F * drifts[at]),
                                  ripple(57 * x + 12 * y - 0.4F * sway[at] + 0.5F * drifts[at]), turn) *
                              (0.15F + 0.85F * ramp(-1.4F, 1, elsewhere(drifts, at)));
        pattern.height[at] = ripples + 0.9F * drifts[at] + 0.06F * grain[at];
        pattern.tint[at] = (1.0F + drifts[at] * vec3{0.015F, 0.022F, 0.035F}) *
                           lighter(0.075F * grain[at] + 0.07F * ripples);
    }
    return pattern;
}

Pattern snow(Dice& dice) {
    const Field drifts = noise(dice, 4, 256, 0.5F);
    const Field crust = noise(dice, 8, 128, 0.62F);
    const Field grain = noise(dice, 128, 512, 0.9F);
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        const float scoured = ramp(-0.8F, 1.4F, elsewhere(drifts, at));
        const float ridges = -std::abs(bent(crust, at, 0, 14 * drifts[at], 2));
        pattern.height[at] = 3 * drifts[at] + 0.7F * ridges * scoured + 0.06F * grain[at];
        pattern.tint[at] = mix(vec3{1}, vec3{0.94F, 0.96F, 0.985F}, scoured) * lighter(0.012F * grain[at]);
        pattern.gloss[at] = 0.12F * scoured + 0.05F * grain[at];
    }
    return pattern;
}

Pattern dirt(Dice& dice) {
    const Field patches = noise(dice, 8, 256, 0.78F);
    const Field clods = noise(dice, 32, 512, 0.85F);
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        const float loose = ramp(-1.2F, 1.2F, patches[at]);
        pattern.height[at] = clods[at] * (0.25F + 0.5F * loose) + 0.6F * elsewhere(patches, at);
        pattern.tint[at] = mix(vec3{1.1F, 1.12F, 1.15F}, vec3{0.92F, 0.88F, 0.84F}, loose) *
                           lighter(0.09F * clods[at] + 0.04F * elsewhere(patches, at));
    }
    strew_stones(pattern, dice, patches, {4500, 1, 3.5F, {0.8F, 0.8F, 0.85F}, {1.35F, 1.45F, 1.65F}});
    return pattern;
}

Pattern clay(Dice& dice) {
    const Field patches = noise(dice, 8, 256, 0.72F);
    const Field grit = noise(dice, 32, 512, 0.9F);
    const Plates flakes = make_plates(dice, 72, 72, patches, grit);
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        const float baked = ramp(-0.2F, 1.4F, elsewhere(patches, at));
        const float crack = (1 - ramp(0, 0.1F, flakes.edge[at])) * baked;
        pattern.height[at] = patches[at] + 0.3F * grit[at] * (1 - 0.7F * baked) - 0.6F * crack;
        pattern.tint[at] = mix(vec3{0.97F, 0.94F, 0.91F}, vec3{1.08F, 1.12F, 1.18F}, baked) *
                           lighter(0.05F * patches[at] + 0.06F * grit[at] - 0.22F * crack);
    }
    strew_stones(pattern, dice, patches, {2600, 0.9F, 3, {0.62F, 0.6F, 0.62F}, {1.15F, 1.2F, 1.3F}});
    return pattern;
}

Pattern mud(Dice& dice) {
    const Field lumps = noise(dice, 8, 512, 0.7F);
    const Field grit = noise(dice, 64, 512, 0.9F);
    Pattern pattern;
    for (int at = 0; at < pattern_texels; ++at) {
        const float wet = 1 - ramp(-1.1F, -0.3F, lumps[at]);
        pattern.height[at] = mix(lumps[at] + 0.1F * grit[at], -0.8F, wet);
        pattern.tint[at] *= lighter(0.07F * lumps[at] + 0.08F * grit[at] * (1 - wet) - 0.18F * wet);
        pattern.gloss[at] = 0.4F * wet;
    }
    return pattern;
}

Pattern marsh(Dice& dice) {
    Pattern pattern = grass(dice);
    const Field pools = noise(dice, 16, 256, 0.75F);
    for (int at = 0; at < pattern_texels; ++at) {
        const float wet = ramp(0.5F, 1.4F, pools[at] - 0.2F * pattern.height[at]);
        pattern.height[at] = mix(pattern.height[at], -1.5F, wet);
        pattern.tint[at] = mix(pattern.tint[at], vec3{0.75F, 0.55F, 0.7F}, wet);
        pattern.gloss[at] = 0.45F * wet;
    }
    return pattern;
}

constexpr BuiltInMaterial material_table[] = {
    {"", speckle, {0.05F, 0, 0.15F}},
    {"grass meadow lawn pasture turf steppe savanna prairie field", grass, {0.3F, 0.35F, 0.1F}},
    {"forest wood jungle litter leaves", forest_floor, {0.38F, 0.5F, 0.1F}},
    {"moss tundra heath lichen", moss, {0.32F, 0.4F, 0.06F}},
    {"rock cliff stone mountain granite basalt crag", rock, {0.62F, 0.7F, 0.22F}},
    {"sandstone limestone shale slate strata mesa canyon", sandstone, {0.55F, 0.65F, 0.15F}},
    {"gravel scree pebble shingle talus rubble riverbed", gravel, {0.36F, 0.6F, 0.18F}},
    {"sand beach dune desert", sand, {0.11F, 0.08F, 0.16F}},
    {"snow glacier", snow, {0.11F, 0.04F, 0.35F}},
    {"dirt soil earth path road track trail", dirt, {0.26F, 0.3F, 0.1F}},
    {"clay loam playa", clay, {0.2F, 0.25F, 0.12F}},
    {"mud silt", mud, {0.2F, 0.2F, 0.3F}},
    {"marsh swamp bog wetland", marsh, {0.28F, 0.3F, 0.15F}},
};

}  // namespace

std::span<const BuiltInMaterial> built_in_materials() {
    return material_table;
}

const BuiltInMaterial& built_in_material(const Layer& layer) {
    const BuiltInMaterial* found = find_by_words(material_table, layer.material.name);
    if (found == nullptr) found = find_by_words(material_table, layer.name);
    return found != nullptr ? *found : material_table[0];
}

}  // namespace esker::render
