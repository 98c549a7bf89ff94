#pragma once

#include "generate/fixed_lattice.hpp"
#include "recipe/biome_settings.hpp"

namespace esker {

struct Climate {
    double temperature = 13;  ///< Degrees Celsius at the height of the sea.
    double temperature_swing = 20;
    double temperature_size = 16000;  ///< Metres.
    double moisture = 0.5;
    double moisture_swing = 0.5;
    double moisture_size = 7000;
    double cooling = 6.5;  ///< Degrees for each kilometre of height.
    double border = 300;   ///< Metres.
    double sea = 0;
    std::uint32_t seed = 0;
};

/// Each biome's share of the ground, on coarse cells: a plane for each, then the mean height scale and
/// roughness.
class BiomeMap : public Stage {
public:
    BiomeMap(const Climate& climate, std::vector<BiomeSettings> biomes, const FixedLattice& lattice);

    void needs(int level, const Area& area, Needs& needs) const override;
    Result<Planes> compute(int level, const Area& area, const Tiles& tiles) const override;

    const std::vector<BiomeSettings>& biomes() const { return biomes_; }
    int count() const { return static_cast<int>(biomes_.size()); }
    int scale_plane() const { return count(); }
    int roughness_plane() const { return count() + 1; }

    /// Its own level and cells that serve a level of the world.
    int own_level(int level) const { return greater(level, finest_level_); }
    double cell(int level) const { return lattice_.cell(own_level(level)); }

    void lattice_needs(int level, const Lattice& lattice, Needs& needs) const;
    /// A plane at the samples of some work. A share has no plane if it is 0 at all of them.
    Plane sample(int plane, const Work& work) const;
    /// The index of the biome with the greatest share.
    Plane strongest(const Work& work) const;

private:
    double border_radius(int level) const { return climate_.border / 2 / lattice_.cell(level); }
    Plane classify(const Plane& heights, const Lattice& lattice) const;

    Climate climate_;
    std::vector<BiomeSettings> biomes_;
    FixedLattice lattice_;
    int finest_level_;
};

}  // namespace esker
