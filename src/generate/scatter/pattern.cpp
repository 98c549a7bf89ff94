#include "generate/scatter/pattern.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "sampling/rotation.hpp"

namespace esker {
namespace {

using Sampler = ScatterSettings::Sampler;

/// Keeps a grid's points apart however their positions are rounded.
constexpr double grid_slack = 1.001;
/// A rarer rule places nothing, which keeps its cells within the range of numbers.
constexpr double least_density = 1e-18;

double packing_of(Sampler sampler) {
    return sampler == Sampler::poisson ? PoissonDisk::packing : 1 / (grid_slack * grid_slack);
}

double highest_density(Sampler sampler, double min_spacing) {
    const double squared = min_spacing * min_spacing;
    return squared > 1e-30 ? 100 * packing_of(sampler) / squared : limits::infinity;
}

std::string warning_for(const ScatterSettings& rule) {
    // The figure in the message is rounded, and asking for just that must not warn again.
    const double highest = highest_density(rule.sampler, rule.min_spacing);
    if (rule.density <= highest * 1.006) return {};
    std::string text = concat("scatter ", in_quotes(rule.name), ": a density of ", rule.density,
                              " per 100 m² is impossible at a min_spacing of ", rule.min_spacing,
                              " m; the highest possible is ", rounded_text(highest, 3), ", which is used");
    if (rule.sampler == Sampler::grid) return text;
    return concat(text, " (sampler = \"grid\" reaches ",
                  rounded_text(highest_density(Sampler::grid, rule.min_spacing), 3), ")");
}

}  // namespace

Pattern::Pattern(const ScatterSettings& rule, std::int64_t world_seed)
    : warning_(warning_for(rule)),
      scale_(rule.scale),
      yaw_(rule.yaw),
      lean_(rule.lean),
      trunk_(rule.trunk.value_or(ScatterSettings::Trunk{0, 0})) {
    Hasher hasher;
    hasher.add_text(rule.name);
    name_hash_ = hasher.value();
    hasher.add_integer(world_seed);
    hasher.add_integer(rule.seed_offset);
    seed_ = hasher.value();

    if (rule.density < least_density) return;
    density_ = lesser(rule.density, highest_density(rule.sampler, rule.min_spacing));
    // The sampler is as wide as the density allows, so no point is made only to be thrown away.
    if (rule.sampler == Sampler::poisson) {
        sampler_ = PoissonDisk{std::sqrt(100 * PoissonDisk::packing / density_), seed_};
    } else {
        const double pitch = std::sqrt(100 / density_);
        const double room = greater(1 - grid_slack * rule.min_spacing / pitch, 0.0);
        sampler_ = JitteredGrid{pitch, rule.jitter * room, seed_};
    }
}

std::vector<Site> Pattern::sites(const Rect& rect, Simd simd) const {
    if (const auto* disk = std::get_if<PoissonDisk>(&sampler_)) return disk->sites(rect, simd);
    return std::get<JitteredGrid>(sampler_).sites(rect);
}

std::size_t Pattern::working_bytes(const Rect& rect) const {
    const auto* disk = std::get_if<PoissonDisk>(&sampler_);
    const double sites = 1.2 * size_of(with_margin(rect, std::sqrt(100 / density_))) * density_ / 100;
    const double bytes = lesser(sites * (sizeof(Site) + sizeof(Object)), static_cast<double>(SIZE_MAX / 4));
    return static_cast<std::size_t>(bytes) + (disk != nullptr ? disk->scratch_bytes(rect) : 0);
}

double Pattern::draw(const Site& site, std::uint64_t purpose) const {
    const std::uint64_t bits = hash_of_cell(mix_bits(seed_ + purpose), site.column, site.row);
    return static_cast<double>(bits >> 11) * 0x1p-53;
}

Object Pattern::object_at(const Site& site, float height, const Direction& normal) const {
    const auto within = [&](const Range& range, std::uint64_t purpose) {
        return static_cast<float>(range.low + (range.high - range.low) * draw(site, purpose));
    };
    const float yaw = within(yaw_, 1);
    const float scale = within(scale_, 2);
    return {hash_of_cell(name_hash_, site.column, site.row),
            {site.point.x, height, site.point.z},
            rotation_of(yaw, normal, lean_),
            yaw,
            scale,
            {static_cast<float>(trunk_.radius * scale), static_cast<float>(trunk_.height * scale)}};
}

}  // namespace esker
