#pragma once

#include "generate/amendments.hpp"
#include "generate/builder.hpp"

namespace esker {

/// Turns the layers' rules into weights. As a stage, its samples lie on the paint lattice.
class Painter : public Stage {
public:
    /// Rules test the builder's ground, which must be finished.
    static Result<std::unique_ptr<Painter>> create(const std::vector<LayerSettings>& layers,
                                                   Builder& builder);

    /// The weights at the samples of the heights: interpolated, if theirs is another lattice.
    Result<Planes> weights_at(Ground& ground, const Amendments* edits = nullptr) const;
    /// As `compute`, for edited ground if there are edits.
    Result<Planes> compute_edited(int level, const Area& area, const Tiles& tiles,
                                  const Amendments* edits) const;
    /// Adds what that reads for an area of heights.
    void ground_needs(int level, const Area& area, Needs& needs) const;

    void needs(int level, const Area& area, Needs& needs) const override;
    Result<Planes> compute(int level, const Area& area, const Tiles& tiles) const override;
    int window_side(int level) const override;

    Painter(int layers, Builder& builder)
        : Stage(layers, layers + 18),
          heights_(builder.heights()),
          layout_(builder.layout()),
          simd_(builder.simd()) {}

private:
    struct Rule {
        int layer = 0;
        float weight = 1;
        Mask mask;
        bool over_paint = false;
    };

    /// A plane for each layer, of whole numbers that sum to 255 at every sample.
    Result<Planes> paint(Ground& ground, const Planes& hand = {}) const;
    Lattice lattice(int level, const Area& area) const {
        return {area, level_spacing(layout_.paint_spacing, level)};
    }

    Source heights_;
    Layout layout_;
    Simd simd_;
    std::vector<Rule> rules_;
    std::vector<int> locked_;
    std::vector<std::pair<int, Claim>> claims_;  ///< Each with its layer.
};

}  // namespace esker
