#pragma once

#include "generate/ground.hpp"
#include "sampling/resample.hpp"

namespace esker {

/// Levels whose cells are a power of two in metres, whatever the world's spacing. A step that works on these
/// gives the same large shapes at any spacing. Level L has the cell that is nearest to the world's at level
/// L.
class FixedLattice {
public:
    enum class Cells { fixed, world };

    /// `input` holds heights on the world's lattice. With `Cells::world` the levels are the world's after
    /// all.
    FixedLattice(Source input, double spacing, Simd simd, Cells cells = Cells::fixed);

    double cell(int level) const { return level_spacing(finest_cell_, level); }
    Lattice lattice(int level, const Area& area) const { return {area, cell(level)}; }
    /// The level whose cell is nearest to a length; 0 if that is too fine.
    int level_for(double metres) const;
    Simd simd() const { return simd_; }

    void input_needs(int level, const Area& area, Needs& needs) const;
    /// The input's heights at these samples.
    Plane input(int level, const Area& area, const Tiles& tiles) const;
    /// The same, for a kernel to call band by band.
    auto reader(int level, const Tiles& tiles) const {
        return [this, level, &tiles](const Area& part) { return input(level, part, tiles); };
    }

private:
    Source input_;
    double spacing_;
    double finest_cell_ = 1;
    Simd simd_;
};

}  // namespace esker
