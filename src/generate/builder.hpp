#pragma once

#include "generate/biome_map.hpp"
#include "generate/chain.hpp"
#include "generate/claim.hpp"
#include "generate/files.hpp"
#include "generate/planner/planner.hpp"

namespace esker {

/// What a step works with while it turns its settings into an operation.
class Builder {
public:
    Builder(const Recipe::Data& recipe, const Layout& layout, Files& files, Planner& planner, Simd simd)
        : recipe_(recipe),
          world_(recipe.world),
          layout_(layout),
          files_(files),
          planner_(planner),
          simd_(simd) {}

    const Recipe::Data& recipe() const { return recipe_; }
    const WorldSettings& world() const { return world_; }
    const Layout& layout() const { return layout_; }
    Files& files() { return files_; }
    Planner& planner() { return planner_; }
    Simd simd() const { return simd_; }
    std::uint32_t seed() const { return noise_seed(world_.seed); }

    /// The ground so far, as a cached stage. A step that reads far around needs this; others should not ask.
    Source heights();
    /// The world's `height_range`, or else an estimate for the ground so far.
    Result<Range> height_range();

    const Stage* add(std::unique_ptr<Stage> stage) { return planner_.add(std::move(stage)); }
    /// Makes the voids of a grid holes in the world.
    void add_holes(PlacedGrid grid) { holed_grids_.push_back(std::move(grid)); }
    const std::vector<PlacedGrid>& holed_grids() const { return holed_grids_; }

    void add_claim(Claim claim) { claims_.push_back(std::move(claim)); }
    const std::vector<Claim>& claims() const { return claims_; }

    /// Metres between the samples of the file that the ground comes from, if it does.
    std::optional<double> file_cell;
    /// Of the noise step with the greatest amplitude so far, in metres.
    struct Hills {
        double amplitude = 0;
        double wavelength = limits::infinity;
    } hills;
    const BiomeMap* biome_map = nullptr;  ///< Null until a step places the biomes.

    void append(Chain::Link link);
    /// The finest level that no step so far erodes.
    int uneroded_level() const { return uneroded_level_; }

private:
    const Recipe::Data& recipe_;
    const WorldSettings& world_;
    const Layout& layout_;
    Files& files_;
    Planner& planner_;
    Simd simd_;
    Source heights_;
    std::vector<Chain::Link> pending_;  ///< Steps since `heights_`.
    std::optional<Range> range_;
    int uneroded_level_ = 0;
    std::vector<PlacedGrid> holed_grids_;
    std::vector<Claim> claims_;
};

}  // namespace esker
