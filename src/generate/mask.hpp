#pragma once

#include "generate/ground.hpp"
#include "sampling/placed_grid.hpp"

namespace esker {

class BiomeMap;
class Builder;

/// A mask's settings, with its files loaded and its defaults worked out.
class Mask {
public:
    /// Relative height refers to `heights`, or else to the ground that the builder has so far.
    static Result<Mask> create(const MaskSettings& settings, Builder& builder,
                               const std::optional<Range>& heights = {});

    /// Whether it reads the heights one sample beyond the area that it fills.
    bool reads_neighbours() const;
    /// Adds what it reads on a lattice besides the ground.
    void needs(int level, const Lattice& lattice, Needs& needs) const;
    /// From 0 to 1.
    Result<Plane> evaluate(Ground& ground) const;

private:
    Status find_biomes(const BiomeMap* map);
    Plane biome_shares(const Work& work) const;

    MaskSettings settings_;
    const BiomeMap* biome_map_ = nullptr;
    std::vector<int> biomes_;
    Range height_range_;
    std::uint32_t seed_ = 0;
    std::optional<PlacedGrid> image_;
};

}  // namespace esker
