// Conifers, and trees and bushes with leaves.
#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "models/builder.hpp"
#include "models/species.hpp"
#include "models/textures.hpp"

namespace esker::models {
namespace {

using glm::vec3;

constexpr Finish tree_foliage{.leaf = 1, .smoothness = 0.1F, .bump = 0.5F};
constexpr Finish tree_bark{.smoothness = 0.05F, .bump = 1};

/// From below the ground, so that it does not float on a slope, with a flare at its foot.
std::vector<Ring> trunk_rings(float height, float radius, float top_radius, float crook, Chance& chance) {
    std::vector<Ring> rings{{{0, -3 * radius, 0}, radius * 1.9F, 0.7F},
                            {{0, 0.3F * radius, 0}, radius * 1.35F, 0.8F},
                            {{0, 2 * radius, 0}, radius * 1.05F, 0.9F}};
    for (int joint = 1; joint <= 5; ++joint) {
        const float part = static_cast<float>(joint) / 5;
        const vec3 centre{chance.around(crook), glm::mix(2 * radius, height, part), chance.around(crook)};
        rings.push_back({centre, glm::mix(radius, top_radius, part), joint == 1 ? 0.8F : 0.5F});
    }
    return rings;
}

vec3 trunk_at(const std::vector<Ring>& rings, float y) {
    std::size_t above = 1;
    while (above + 1 < rings.size() && rings[above].centre.y < y) ++above;
    const vec3 low = rings[above - 1].centre, high = rings[above].centre;
    return glm::mix(low, high, std::min((y - low.y) / (high.y - low.y), 1.0F));
}

/// Each bough or clump has its own.
Finish varied(Finish finish, Chance& chance) {
    const float light = chance.between(0.8F, 1.2F), warmth = chance.around(0.12F);
    finish.color *= light * vec3{1 + warmth, 1, 1 - warmth};
    return finish;
}

struct Conifer {
    float height;
    float bare;   ///< The share of that below the crown.
    float belly;  ///< 1 for a straight cone, and less for a fuller one.
    float droop;  ///< Of the lowest boughs, over their length.
    int boughs;
    vec3 bark;
};

Model conifer(const Conifer& shape, const vec3& color) {
    Builder builder;
    Chance chance{21};
    const Finish needles = builder.finish(needle_bough(), color, tree_foliage);
    const Finish bark = builder.finish(furrowed_bark(), shape.bark, tree_bark);
    const std::vector<Ring> trunk = trunk_rings(shape.height * 0.97F, 0.045F, 0.003F, 0.008F, chance);
    builder.tube(trunk, 8, bark);

    const float foot = shape.height * shape.bare;
    const auto reach_at = [&](float part) {
        return 0.08F + 0.58F * std::pow(1 - part, shape.belly) * std::min(0.72F + 2.4F * part, 1.0F);
    };
    const CrownShade shade = [&](ModelVertex& vertex) {
        const float part = std::clamp((vertex.position.y - foot) / (shape.height - foot), 0.0F, 1.0F);
        const vec3 out = vec3{vertex.position.x, 0, vertex.position.z} / reach_at(part);
        const float depth = std::min(glm::length(out) + part * part * 0.5F, 1.0F);
        const vec3 own = vertex.normal.y < 0 ? -vertex.normal : vertex.normal;
        vertex.normal = glm::normalize(out * 1.2F + upward * 0.4F + own * 0.35F);
        vertex.occlusion = (0.45F + 0.55F * depth) * (0.85F + 0.15F * part);
        vertex.finish.color *= glm::mix(vec3{0.7F, 0.62F, 0.55F}, vec3{1.7F, 1.12F, 0.8F}, depth);
    };
    for (int bough = 0; bough < shape.boughs; ++bough) {
        // Boughs are shorter toward the top, and so stand closer.
        const float part =
            1 - std::pow(1 - static_cast<float>(bough) / static_cast<float>(shape.boughs), 1.05F);
        const vec3 root = trunk_at(trunk, glm::mix(foot, shape.height * 0.96F, part) + chance.around(0.02F));
        const vec3 out = outward(static_cast<float>(bough) * golden_angle + chance.around(0.4F));
        const float length = reach_at(part) * chance.between(0.62F, 1.18F);
        const float rise = glm::mix(-shape.droop, 0.4F, part * part * part) + chance.around(0.12F);
        const vec3 middle = root + (out * 0.52F + upward * (rise * 0.6F - 0.04F)) * length;
        const vec3 tip = root + (out + upward * (rise + 0.06F)) * length;
        const float width = 0.055F + length * 0.32F;
        const vec3 across = (glm::cross(upward, out) + upward * chance.around(0.3F)) * width;
        const vec3 sag = upward * (-0.5F * width);
        const Finish finish = varied(needles, chance);
        builder.spray(std::array<Rib, 3>{{{root, across, sag}, {middle, across, sag}, {tip, across, sag}}},
                      finish, shade);
        // An upright card gives the bough depth from the side.
        const vec3 fin = upward * (0.62F * width) + across * chance.around(0.3F);
        builder.spray(std::array<Rib, 2>{{{root - fin * 0.6F, fin}, {tip - fin * 0.3F, fin}}}, finish, shade);
    }
    for (int card = 0; card < 3; ++card) {
        const vec3 across = outward(static_cast<float>(card) * full_turn / 6) * 0.06F;
        const vec3 top = trunk.back().centre;
        builder.spray(std::array<Rib, 2>{{{top - upward * 0.16F, across}, {top + upward * 0.14F, across}}},
                      needles, shade);
    }
    for (int snag = 0; snag < 7; ++snag) {
        const vec3 root = trunk_at(trunk, foot * chance.between(0.55F, 1));
        const vec3 out = outward(static_cast<float>(snag) * golden_angle) * chance.between(0.1F, 0.22F);
        builder.tube(std::array<Ring, 3>{{{root, 0.006F, 0.5F},
                                          {root + out * 0.6F - upward * 0.01F, 0.004F, 0.6F},
                                          {root + out - upward * 0.04F, 0.001F, 0.6F}}},
                     3, bark);
    }
    builder.model.sway = 0.004F;
    return std::move(builder.model);
}

struct Broadleaf {
    float middle;        ///< The height of the crown's centre.
    float half_height;   ///< Of the crown.
    float trunk_radius;  ///< 0 for a bush, whose branches rise from the ground.
    int clumps;
    float clump_radius;
    int cards;  ///< In each clump.
    float card_length;
    bool weeping = false;
};

void branch_to(Builder& builder, const vec3& from, const vec3& to, float radius, const Finish& bark,
               Chance& chance) {
    const float length = glm::distance(from, to);
    const vec3 knee = glm::mix(from, to, 0.5F) + (chance.direction() * 0.16F - upward * 0.1F) * length;
    std::array<Ring, 4> rings;
    for (int joint = 0; joint < 4; ++joint) {
        const float part = static_cast<float>(joint) / 3;
        rings[joint] = {glm::mix(glm::mix(from, knee, part), glm::mix(knee, to, part), part),
                        radius * (1 - 0.8F * part), 0.6F};
    }
    builder.tube(rings, 4, bark);
}

void leaf_clump(Builder& builder, const Broadleaf& shape, const vec3& centre, const Finish& leaves,
                Chance& chance) {
    const vec3 crown_centre = upward * shape.middle, radii{0.5F, shape.half_height, 0.5F};
    const CrownShade shade = [&](ModelVertex& vertex) {
        vec3 in_crown = (vertex.position - crown_centre) / radii;
        vec3 in_clump = (vertex.position - centre) / shape.clump_radius;
        // Strands hang far below their clump, and face outward.
        if (shape.weeping) in_crown.y = std::max(in_crown.y, 0.0F), in_clump.y = std::max(in_clump.y, 0.0F);
        const vec3 round = in_crown + in_clump * 0.45F + upward * 0.35F;
        vertex.normal =
            glm::normalize(round + vertex.normal * (glm::dot(vertex.normal, round) < 0 ? -0.3F : 0.3F));
        const float depth =
            glm::smoothstep(0.2F, 1.05F, glm::length(in_crown) + 0.2F * in_crown.y + 0.12F * in_clump.y);
        vertex.occlusion = 0.5F + 0.5F * depth;
        vertex.finish.color *= glm::mix(vec3{0.7F, 0.62F, 0.55F}, vec3{1.3F, 1.05F, 1}, depth);
    };
    const vec3 away = glm::normalize(centre - crown_centre);
    for (int card = 0; card < shape.cards; ++card) {
        const vec3 out = glm::normalize(chance.direction() + away * 0.35F);
        const vec3 middle =
            centre + out * vec3{1, 0.7F, 1} * (shape.clump_radius * chance.between(0.45F, 0.9F));
        const float half = shape.card_length * chance.between(0.4F, 0.6F);
        if (shape.weeping) {
            const vec3 level = glm::normalize(vec3{out.x + away.x, 0.01F, out.z + away.z});
            const float fall = std::min(half * 4, middle.y - 0.04F);
            const vec3 across = (glm::cross(upward, level) + level * chance.around(0.7F)) * (half * 0.8F);
            builder.spray(
                std::array<Rib, 3>{{{middle - level * half + upward * (half * 0.3F), across},
                                    {middle + level * (half * 0.2F) - upward * (fall * 0.2F), across},
                                    {middle + level * (half * 0.4F) - upward * fall, across}}},
                leaves, shade);
            continue;
        }
        // Leaves turn to the light, so cards lie roughly on the clump's surface.
        const vec3 facing = glm::normalize(out + chance.direction() * 0.9F + upward * 0.3F);
        const vec3 across = glm::normalize(glm::cross(facing, out + away + chance.direction() * 0.5F)) * half;
        const vec3 along = glm::cross(across, facing);
        builder.spray(std::array<Rib, 2>{{{middle - along, across}, {middle + along, across}}}, leaves,
                      shade);
    }
}

Model broadleaf(const Broadleaf& shape, Image twig, const vec3& color, Image bark_image,
                const vec3& bark_color) {
    Builder builder;
    Chance chance{22};
    const Finish leaves = builder.finish(std::move(twig), color, tree_foliage);
    const Finish bark = builder.finish(std::move(bark_image), bark_color, tree_bark);
    const bool bushy = shape.trunk_radius == 0;
    const float fork = (shape.middle - shape.half_height) * 0.9F + 0.06F;
    std::vector<Ring> trunk;
    if (!bushy) {
        trunk =
            trunk_rings(shape.middle + shape.half_height * 0.6F, shape.trunk_radius, 0.004F, 0.02F, chance);
        builder.tube(trunk, 11, bark);
    }
    const vec3 radii = vec3{0.5F, shape.half_height, 0.5F} - shape.clump_radius * 0.7F;
    for (int clump = 0; clump < shape.clumps; ++clump) {
        const float y = 0.98F - 1.7F * static_cast<float>(clump) / static_cast<float>(shape.clumps);
        const vec3 level = outward(static_cast<float>(clump) * golden_angle + chance.around(0.3F));
        const vec3 out = (level * std::sqrt(1 - y * y) + upward * y) * radii * chance.between(0.68F, 1.16F);
        const vec3 centre = upward * shape.middle + out;
        const float root =
            std::max(centre.y - 1.1F * std::hypot(out.x, out.z) - 0.08F, fork + chance.between(0, 0.12F));
        const vec3 from = bushy ? level * 0.04F - upward * 0.05F : trunk_at(trunk, root);
        const float radius = bushy ? 0.008F : shape.trunk_radius * (0.4F - 0.15F * y);
        branch_to(builder, from, centre, radius, bark, chance);
        leaf_clump(builder, shape, centre, varied(leaves, chance), chance);
    }
    builder.model.sway = 0.003F;
    return std::move(builder.model);
}

constexpr vec3 grey_bark{0.115F, 0.092F, 0.07F};

}  // namespace

Model pine(const vec3& color) {
    return conifer({2.6F, 0.2F, 0.85F, 0.25F, 135, {0.105F, 0.075F, 0.052F}}, color);
}

Model spruce(const vec3& color) {
    return conifer({3.1F, 0.14F, 1, 0.5F, 155, {0.1F, 0.075F, 0.06F}}, color);
}

Model oak(const vec3& color) {
    return broadleaf({0.74F, 0.47F, 0.045F, 28, 0.15F, 19, 0.21F}, leafy_twig(0.075F, true), color,
                     furrowed_bark(), grey_bark);
}

Model birch(const vec3& color) {
    return broadleaf({1.35F, 0.85F, 0.028F, 30, 0.17F, 16, 0.27F}, leafy_twig(0.06F, false), color,
                     birch_bark(), {0.52F, 0.5F, 0.45F});
}

Model willow(const vec3& color) {
    return broadleaf({0.85F, 0.42F, 0.05F, 24, 0.14F, 10, 0.26F, true}, willow_strands(), color,
                     furrowed_bark(), grey_bark);
}

Model bush(const vec3& color) {
    return broadleaf({0.26F, 0.4F, 0, 13, 0.18F, 13, 0.32F}, leafy_twig(0.08F, false), color, furrowed_bark(),
                     grey_bark);
}

}  // namespace esker::models
