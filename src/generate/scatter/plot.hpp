#pragma once

#include "generate/painter.hpp"
#include "sampling/spot.hpp"

namespace esker {

/// The finished world, as scatter reads it.
struct Terrain {
    Layout layout;
    Simd simd = Simd::scalar;
    const Stage* heights = nullptr;
    const Stage* voids = nullptr;  ///< May be null.
    const Painter* weights = nullptr;
    std::vector<Claim> claims;

    /// The samples of the heights that enclose a rectangle.
    Lattice lattice_under(const Rect& rect) const {
        return layout.lattice(0, snap_outward(rect, layout.spacing));
    }
};

/// The ground under one rectangle, which all rules share. It answers as the world's point queries do.
class Plot {
public:
    /// A bound on the scratch of a plot and of one rule's masks, as for a stage.
    static constexpr int working_planes = 28;

    /// Adds what a plot reads, but for weights.
    static void needs(const Terrain& terrain, const Rect& rect, Needs& needs);
    static Need weights_need(const Terrain& terrain, const Rect& rect);
    /// Adds what it reads besides, if it has edits.
    static void edited_needs(const Terrain& terrain, const Rect& rect, Needs& needs);

    /// `edits` is null for the generated ground.
    Plot(const Terrain& terrain, const Rect& rect, const Tiles& tiles, const Amendments* edits);
    Plot(const Plot&) = delete;
    Plot& operator=(const Plot&) = delete;

    const Rect& rect() const { return rect_; }
    Ground& ground() { return ground_; }
    /// No point of the plot lies outside this.
    const Range& height_range() const { return height_range_; }
    /// The sum of some layers' weights, from 0 to 255, on the paint lattice.
    Result<Plane> weights_of(const std::vector<int>& layers) const;

    Spot spot(const Point& point) const { return {point, terrain_.layout.spacing}; }
    Spot paint_spot(const Point& point) const { return {point, terrain_.layout.paint_spacing}; }
    /// Whether there is ground at a point that no road or pad has taken.
    bool is_free(const Point& point, const Spot& spot) const;
    /// 1 for each of the plot's cells that is part of a hole, or that a road or a pad may reach into; else 0.
    Plane taken_cells(const Area& cells) const;
    const Plane& heights() const { return planes_[heights_plane]; }
    float height(const Spot& spot) const { return on_triangles(planes_[heights_plane], spot); }
    float slope(const Spot& spot);
    Direction normal(const Spot& spot);

private:
    const Terrain& terrain_;
    Rect rect_;
    Work work_;
    Planes planes_;
    Ground ground_;
    const Amendments* edits_;
    Plane dug_;
    Plane voids_;
    Range height_range_;
    std::vector<const Claim*> claims_;  ///< Those within a cell of the plot.
};

/// The least and the greatest sample.
Range range_of(const Plane& plane, Simd simd);

}  // namespace esker
