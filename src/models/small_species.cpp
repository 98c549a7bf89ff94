// Palms, cacti, reeds, stumps and rocks.
#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "models/builder.hpp"
#include "models/species.hpp"
#include "models/textures.hpp"

namespace esker::models {
namespace {

using glm::vec3;

/// A stem through `path`, with a rounded end.
void cactus_stem(Builder& builder, std::initializer_list<vec3> path, float radius, const Finish& skin) {
    std::vector<Ring> rings;
    for (const vec3& centre : path) rings.push_back({centre, rings.empty() ? radius * 0.8F : radius});
    for (const float angle : {0.6F, 1.1F, 1.55F})
        rings.push_back({*(path.end() - 1) + upward * (radius * std::sin(angle)), radius * std::cos(angle)});
    builder.tube(rings, 20, skin, 0.17F);
}

Model blade_clump(Image image, const vec3& color, float height) {
    Builder builder;
    Chance chance{32};
    const Finish finish = builder.finish(std::move(image), color, {.leaf = 1, .smoothness = 0.2F});
    const CrownShade shade = [&](ModelVertex& vertex) {
        vertex.normal = glm::normalize(vec3{vertex.position.x, 0.4F, vertex.position.z});
        vertex.occlusion = std::min(0.45F + vertex.uv.y, 1.0F);
    };
    for (int card = 0; card < 14; ++card) {
        const vec3 out = outward(static_cast<float>(card) * golden_angle);
        const vec3 foot = out * chance.between(0.03F, 0.25F) - upward * 0.05F;
        const vec3 across = outward(chance.between(0, full_turn)) * 0.3F;
        const vec3 rise = upward * (height * chance.between(0.7F, 1.1F));
        builder.spray(std::array<Rib, 3>{{{foot, across},
                                          {foot + rise * 0.5F + out * 0.05F, across},
                                          {foot + rise + out * 0.18F, across}}},
                      finish, shade);
    }
    builder.model.sway = 0.02F * height;
    return std::move(builder.model);
}

/// A ball with flat faces broken off it, and their edges worn.
class BrokenBall {
public:
    explicit BrokenBall(Chance& chance) {
        for (std::size_t index = 0; index < faces_.size(); ++index) {
            const auto count = static_cast<float>(index);
            const float y = 1 - (2 * count + 1) / static_cast<float>(faces_.size());
            const vec3 even = outward(count * golden_angle) * std::sqrt(1 - y * y) + upward * y;
            const vec3 normal = glm::normalize(even + chance.direction() * 0.4F);
            faces_[index] = glm::vec4{normal, chance.between(0.55F, 0.82F)};
        }
        faces_[0] = glm::vec4{glm::normalize(vec3{0.2F, 1, -0.1F}), 0.56F};  // A top, and not a peak.
        for (glm::vec4& wave : waves_)
            wave = glm::vec4{chance.direction() * chance.between(6, 24), chance.around(3)};
    }

    vec3 surface(const vec3& toward) const {
        constexpr float sharpness = 90;
        const vec3 out = glm::normalize(toward);
        float sum = 1, lumps = 1;
        for (const glm::vec4& face : faces_)
            sum += std::pow(std::max(glm::dot(out, vec3{face}) / face.w, 0.5F), sharpness);
        for (const glm::vec4& wave : waves_) lumps += 0.005F * std::sin(glm::dot(out, vec3{wave}) + wave.w);
        return out * (std::pow(sum, -1 / sharpness) * lumps);
    }

private:
    std::array<glm::vec4, 17> faces_{};
    std::array<glm::vec4, 10> waves_{};
};

/// Six grids, as on a cube.
void add_rock(Builder& builder, const vec3& centre, const vec3& radii, int cells, const Finish& stone,
              Chance& chance) {
    const BrokenBall ball{chance};
    for (int face = 0; face < 6; ++face) {
        vec3 axis{0}, first{0};
        axis[face % 3] = face < 3 ? 1 : -1;
        first[(face + 1) % 3] = 1;
        const vec3 second = glm::cross(first, axis);
        const auto point = [&](glm::vec2 at) {
            return ball.surface(axis + first * at.x + second * at.y) * radii;
        };
        for (int row = 0; row <= cells; ++row) {
            for (int column = 0; column <= cells; ++column) {
                const glm::vec2 part = glm::vec2{column, row} / static_cast<float>(cells);
                const glm::vec2 at{std::tan((part.x - 0.5F) * full_turn / 4),
                                   std::tan((part.y - 0.5F) * full_turn / 4)};
                const vec3 here = point(at), position = centre + here;
                const vec3 normal = glm::normalize(glm::cross(point(at + glm::vec2{0, 0.01F}) - here,
                                                              point(at + glm::vec2{0.01F, 0}) - here));
                // Damp and mossy at the foot, and bleached on top.
                const float dry = glm::smoothstep(-0.02F, 0.16F, position.y);
                Finish finish = stone;
                finish.color *= glm::mix(vec3{0.55F, 0.56F, 0.45F}, vec3{0.92F + 0.14F * normal.y}, dry);
                builder.model.vertices.push_back({position, normal,
                                                  part * (radii.x * 1.4F) + static_cast<float>(face) * 0.37F,
                                                  0.55F + 0.45F * dry, finish});
            }
        }
        builder.join(cells + 1, cells + 1);
    }
}

}  // namespace

Model palm(const vec3& color) {
    Builder builder;
    Chance chance{31};
    const Finish frond = builder.finish(palm_frond(), color, {.leaf = 1, .smoothness = 0.4F, .bump = 0.3F});
    const Finish bark = builder.finish(ringed_bark(), {0.22F, 0.175F, 0.125F}, {.bump = 1});
    std::vector<Ring> trunk{{{0, -0.08F, 0}, 0.06F, 0.6F}};
    for (int joint = 0; joint <= 8; ++joint) {
        const float part = static_cast<float>(joint) / 8;
        trunk.push_back({{0.2F * part * (2 - part), 0.02F + 1.45F * part, 0.04F * std::sin(part * 4)},
                         0.03F - 0.009F * part + 0.018F * std::exp(-12 * part),
                         0.9F - 0.4F * part * part});
    }
    builder.tube(trunk, 8, bark);
    const vec3 top = trunk.back().centre;
    const CrownShade shade = [&](ModelVertex& vertex) {
        const vec3 own = vertex.normal.y < 0 ? -vertex.normal : vertex.normal;
        vertex.normal = glm::normalize(own * 0.7F + (vertex.position - top) * 1.6F + upward * 0.3F);
        vertex.occlusion =
            std::clamp(0.5F + 0.6F * vertex.uv.y + (vertex.position.y - top.y) * 0.6F, 0.3F, 1.0F);
    };
    constexpr int fronds = 28;
    for (int index = 0; index < fronds; ++index) {
        const float age = static_cast<float>(index) / fronds;
        const vec3 out = outward(static_cast<float>(index) * golden_angle);
        const vec3 across = (glm::cross(upward, out) + upward * chance.around(0.35F)) * 0.105F;
        const float step = chance.between(0.085F, 0.105F);
        float pitch = 1.4F - 1.9F * age;
        std::array<Rib, 7> ribs;
        vec3 centre = top;
        for (Rib& rib : ribs) {
            const vec3 along = out * std::cos(pitch) + upward * std::sin(pitch);
            rib = {centre, across,
                   (out * std::sin(pitch) - upward * std::cos(pitch)) * (0.03F + 0.05F * age)};
            centre += along * step;
            pitch -= 0.27F - 0.1F * age;
        }
        Finish finish = frond;
        finish.color *= glm::mix(vec3{1.05F}, vec3{1.9F, 0.8F, 0.8F}, glm::smoothstep(0.8F, 1.0F, age));
        builder.spray(ribs, finish, shade);
    }
    builder.model.sway = 0.008F;
    return std::move(builder.model);
}

Model cactus(const vec3& color) {
    Builder builder;
    const Finish skin = builder.finish(cactus_rib(), color, {.smoothness = 0.3F, .bump = 0.6F});
    cactus_stem(builder, {{0, -0.2F, 0}, {0, 0.6F, 0}, {0.01F, 1.5F, 0}, {0, 2.3F, 0.02F}}, 0.16F, skin);
    struct Arm {
        float azimuth, root, top;
    };
    for (const Arm& arm : {Arm{0, 0.85F, 1.8F}, Arm{2.7F, 1.15F, 1.95F}, Arm{4.5F, 1.0F, 1.4F}}) {
        const vec3 out = outward(arm.azimuth), root = upward * arm.root;
        cactus_stem(
            builder,
            {root + out * 0.05F, root + out * 0.26F + upward * 0.02F, root + out * 0.38F + upward * 0.11F,
             root + out * 0.43F + upward * 0.27F, out * 0.44F + upward * arm.top},
            0.105F, skin);
    }
    return std::move(builder.model);
}

Model reeds(const vec3& color) {
    return blade_clump(blades(true), color, 1.3F);
}

Model tussock(const vec3& color) {
    return blade_clump(blades(false), color, 0.7F);
}

Model stump(const vec3& color) {
    Builder builder;
    Chance chance{33};
    const Finish bark = builder.finish(furrowed_bark(), color, {.bump = 1});
    const Finish wood = builder.finish(ringed_bark(), color * vec3{3, 2.6F, 1.9F}, {.bump = 0.3F});
    builder.tube(std::array<Ring, 4>{{{upward * -0.2F, 0.42F, 0.5F},
                                      {upward * 0.05F, 0.34F, 0.7F},
                                      {upward * 0.22F, 0.28F},
                                      {upward * 0.55F, 0.26F}}},
                 12, bark);
    builder.tube(
        std::array<Ring, 3>{{{upward * 0.549F, 0.26F}, {upward * 0.55F, 0.06F}, {upward * 0.551F, 0}}}, 12,
        wood);
    for (int root = 0; root < 5; ++root) {
        const vec3 out = outward(static_cast<float>(root) * full_turn / 5 + chance.around(0.3F));
        builder.tube(std::array<Ring, 3>{{{out * 0.1F + upward * 0.26F, 0.1F, 0.8F},
                                          {out * 0.33F + upward * 0.02F, 0.08F, 0.7F},
                                          {out * 0.6F - upward * 0.08F, 0.03F, 0.6F}}},
                     6, bark);
    }
    return std::move(builder.model);
}

Model boulder(const vec3& color) {
    Builder builder;
    Chance chance{34};
    const Finish stone = builder.finish(weathered_stone(), color * 0.85F, {.smoothness = 0.15F, .bump = 1});
    add_rock(builder, {0, 0.13F, 0}, {0.64F, 0.52F, 0.56F}, 11, stone, chance);
    add_rock(builder, {0.32F, 0.02F, 0.35F}, {0.22F, 0.19F, 0.2F}, 4, stone, chance);
    add_rock(builder, {-0.45F, 0, -0.2F}, {0.15F, 0.12F, 0.17F}, 3, stone, chance);
    return std::move(builder.model);
}

}  // namespace esker::models
