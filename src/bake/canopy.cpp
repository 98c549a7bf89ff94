#include "bake/canopy.hpp"

#include "base/maths.hpp"
#include "base/simd.hpp"
#include "models/species_look.hpp"

namespace esker {
namespace {

/// In pixels. The first is the radius of a disc as large as a pixel; a smaller one fades instead of
/// shrinking.
constexpr float least_radius = 0.56F;
constexpr double most_radius = 64;
/// How far east and south a shadow falls, in radii.
constexpr double shadow_offset = 0.6;
constexpr float shadow_depth = 0.62F;

/// Metres across, at most, of an added object whose kind has no rule.
constexpr double widest_without_rule = 16;

struct CrownLook {
    Color color;
    double size;  ///< Metres across, and no more than `Canopy::reach` allows for.
};

/// An added object looks like the first rule of its kind, or else like its built-in model.
CrownLook look_of(const Object& object, const World& world) {
    const auto by_rule = [&](const ScatterRule& rule) {
        return CrownLook{rule.color, rule.size * lesser(object.scale, static_cast<float>(rule.scale.high))};
    };
    if (object.rule >= 0) return by_rule(world.info().scatter[object.rule]);
    for (const ScatterRule& rule : world.info().scatter) {
        if (rule.kind == object.kind) return by_rule(rule);
    }
    const models::SpeciesLook species = models::look_of_species(world.kind_name(object.kind));
    return {species.color, lesser(species.size * object.scale, widest_without_rule)};
}

float radius_of(double size, double spacing) {
    return static_cast<float>(lesser(size / (2 * spacing), most_radius));
}

/// How bright a dome is under a sun in the north-west.
float dome_light(float east, float south) {
    const float up = std::sqrt(greater(1 - east * east - south * south, 0.0F));
    return 0.42F + 0.95F * greater(0.6F * up - 0.56F * (east + south), 0.0F);
}

}  // namespace

Canopy::Canopy(const WorldInfo& info, const Area& area)
    : info_(info),
      south_(info.north == North::negative_z ? 1 : -1),
      sunlight_(area, 1),
      gaps_(area, 1),
      crowns_{Plane{area, 0}, Plane{area, 0}, Plane{area, 0}} {}

double Canopy::reach(const WorldInfo& info) {
    double radius = radius_of(widest_without_rule, info.spacing);
    for (const ScatterRule& rule : info.scatter)
        radius = greater<double>(radius, radius_of(rule.size * rule.scale.high, info.spacing));
    return (radius * (1 + shadow_offset) + 1.5) * info.spacing;
}

template <class Paint>
void Canopy::fill(const Disc& disc, const Paint& paint) const {
    const float radius = greater(disc.radius, least_radius);
    const float strength = disc.radius * disc.radius / (radius * radius);
    const auto [x, z] = disc.centre;
    const Area& area = gaps_.area();
    const Area pixels = overlap(snap_outward(with_margin({x, z, x, z}, radius - 0.5), 1), area);
    for (std::int64_t row = pixels.z; row < pixels.end_z(); ++row) {
        const auto south = static_cast<float>((static_cast<double>(row) - z) * south_);
        for (std::int64_t column = pixels.x; column < pixels.end_x(); ++column) {
            const auto east = static_cast<float>(static_cast<double>(column) - x);
            const float share = saturated(radius + 0.5F - std::sqrt(east * east + south * south));
            const auto index = static_cast<std::size_t>((row - area.z) * area.columns + (column - area.x));
            if (share > 0) paint(index, share * strength, east / (radius + 0.3F), south / (radius + 0.3F));
        }
    }
}

void Canopy::draw(const Object& object, const World& world) {
    const CrownLook look = look_of(object, world);
    const float radius = radius_of(look.size, info_.spacing);
    if (radius <= 0) return;
    const Point centre{object.position.x / info_.spacing, object.position.z / info_.spacing};
    const double offset = shadow_offset * radius;
    fill({{centre.x + offset, centre.z + offset * south_}, radius},
         [&](std::size_t i, float share, float /*east*/, float /*south*/) {
             sunlight_.data()[i] *= 1 - shadow_depth * share;
         });

    // No two crowns have quite the same colour.
    const auto vary = [&](int shift, float by) {
        return 1 + by * (static_cast<float>(object.id >> shift & 255) / 127.5F - 1);
    };
    const auto linear = [&](float byte) { return byte * byte / (255 * 255) * vary(0, 0.25F); };
    const float tint[] = {linear(look.color.r) * vary(8, 0.12F), linear(look.color.g), linear(look.color.b)};
    const float roundness = saturated(radius - 0.3F);
    fill({centre, radius}, [&](std::size_t i, float share, float east, float south) {
        const float light = mixed(0.85F, dome_light(east, south), roundness);
        gaps_.data()[i] *= 1 - share;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            float& colour = crowns_[channel].data()[i];
            colour = mixed(colour, tint[channel] * light, share);
        }
    });
}

void Canopy::cover(std::int64_t z, const std::array<float*, 3>& channels, Simd simd) const {
    const std::int64_t x = gaps_.area().x;
    const float* gaps = gaps_.at(x, z);
    const float* sunlight = sunlight_.at(x, z);
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const float* crowns = crowns_[channel].at(x, z);
        float* out = channels[channel];
        for_each_lane(simd, gaps_.columns(), [=](std::ptrdiff_t i) {
            out[i] = out[i] * gaps[i] * greater(sunlight[i], 0.3F) + crowns[i];
        });
    }
}

}  // namespace esker
