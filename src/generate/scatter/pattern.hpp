#pragma once

#include "esker/object.hpp"
#include "recipe/scatter_settings.hpp"
#include "sampling/sites.hpp"

namespace esker {

/// All that chance decides for one rule: where its objects may stand, which of them a mask thins out first,
/// and their size and bearing. It knows nothing of other rules.
class Pattern {
public:
    Pattern(const ScatterSettings& rule, std::int64_t world_seed);

    /// Per 100 m²: the rule's, or the highest that its sampler reaches at its `min_spacing`.
    double density() const { return density_; }
    /// Empty unless the rule's density is out of reach.
    const std::string& warning() const { return warning_; }

    /// The density must be above 0.
    std::vector<Site> sites(const Rect& rect, Simd simd) const;
    /// A bound on what `sites` takes, its result included, and on the objects made from that.
    std::size_t working_bytes(const Rect& rect) const;
    /// From 0 to below 1. A site is taken where its chance is greater than this.
    double luck(const Site& site) const { return draw(site, 0); }
    /// Without its kind and rule.
    Object object_at(const Site& site, float height, const Direction& normal) const;

private:
    double draw(const Site& site, std::uint64_t purpose) const;

    std::uint64_t name_hash_ = 0;
    std::uint64_t seed_ = 0;
    double density_ = 0;
    std::string warning_;
    std::variant<PoissonDisk, JitteredGrid> sampler_;
    Range scale_;
    Range yaw_;
    double lean_ = 0;
    ScatterSettings::Trunk trunk_;
};

}  // namespace esker
