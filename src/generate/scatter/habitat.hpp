#pragma once

#include "generate/scatter/plot.hpp"

namespace esker {

/// Calls `visit(x, z, point)` for each sample of a lattice that lies in a rectangle.
template <class Visit>
void for_samples_in(const Rect& rect, const Lattice& lattice, const Visit& visit) {
    const Rect extent = extent_of(lattice.area, lattice.spacing);
    if (!touches(rect, extent)) return;
    const Area near = overlap(lattice.area, snap_outward(common_part(rect, extent), lattice.spacing));
    for (std::int64_t z = near.z; z < near.end_z(); ++z) {
        for (std::int64_t x = near.x; x < near.end_x(); ++x) {
            const Point point{static_cast<double>(x) * lattice.spacing,
                              static_cast<double>(z) * lattice.spacing};
            if (touches(rect, {point.x, point.z, point.x, point.z})) visit(x, z, point);
        }
    }
}

/// Where a rule's objects or a detail may stand, as a chance from 0 to 1. Heights, slopes and shapes are
/// judged at the very point; the rest of the mask is interpolated between the samples of the heights.
class Habitat {
public:
    /// What has been worked out for one plot.
    struct Survey {
        Plane mask;     ///< None if it is 1 everywhere.
        Plane weights;  ///< None if the rule names no layer.
        std::vector<const Region*> clearings;
    };

    static Result<Habitat> create(const HabitatSettings& rule, const std::vector<LayerSettings>& layers,
                                  Builder& builder);

    /// The chance is 0 outside it.
    const Rect& bounds() const { return bounds_; }
    /// The chance is 0 below this height.
    double lowest() const { return lowest_; }
    /// Adds what it reads besides the plot.
    void needs(const Terrain& terrain, const Rect& rect, Needs& needs) const;
    /// Nothing if the chance is 0 all over the plot. The quickest tests come first.
    Result<std::optional<Survey>> survey(Plot& plot) const;
    /// At a point within the plot and the bounds.
    double chance(Plot& plot, const Survey& survey, const Point& point, const Spot& spot) const;
    /// At each sample of some ground, of any level, times `free`. `weights` has each layer's there.
    Result<Plane> chances(Ground& ground, const Planes& weights, const Plane& free) const;

private:
    Status take_mask(MaskSettings mask, Builder& builder);
    bool suits_heights(const Range& heights) const;
    double mask_at(Plot& plot, const Survey& survey, const Point& point, const Spot& spot) const;
    double relative(double height) const;
    double share_of_weight(float bytes) const;

    MaskSettings::Band height_;
    MaskSettings::Band relative_height_;
    MaskSettings::Band slope_;
    Range height_range_;
    std::optional<Region> area_;
    double area_edge_ = 0;
    std::vector<Mask> factors_;  ///< The rest of the mask is their product.
    bool invert_ = false;

    Rect bounds_;
    double lowest_ = -limits::infinity;  ///< The sea, for what must stay out of it.
    std::vector<int> layers_;
    Range weights_;  ///< Over which the chance rises from 0 to 1.
    std::vector<Region> clearings_;
    double clearing_edge_ = 0;
};

}  // namespace esker
