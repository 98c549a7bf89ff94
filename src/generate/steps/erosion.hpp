// What the erosion steps share.
#pragma once

#include "erosion/eroded.hpp"
#include "erosion/rock.hpp"
#include "generate/fixed_lattice.hpp"
#include "generate/steps/height_step.hpp"

namespace esker {

Form rock_form(Rock& rock);

class ErosionStep : public HeightStep {
public:
    bool is_erosion() const final { return true; }
};

/// The levels that a stage is computed at. Finer ones interpolate the finest; coarser ones stay uneroded.
struct ErodedLevels {
    int finest = 0;
    int coarsest = 0;
};

/// Erodes the ground so far, on the levels of a fixed lattice.
class ErosionStage : public SlicedStage {
public:
    ErosionStage(int working_planes, Builder& builder,
                 FixedLattice::Cells cells = FixedLattice::Cells::fixed);

    /// Adds the slices that fill `eroded`. A plane that they leave out is 0.
    virtual void erode(Slices& slices, int level, const Area& area, const Tiles& tiles,
                       Eroded& eroded) const = 0;
    void add_slices(Slices& slices, int level, const Area& area, const Tiles& tiles,
                    Planes& planes) const final;

    const FixedLattice& lattice() const { return lattice_; }
    /// Its own result, from a coarser level.
    Eroded read(int level, const Area& area, const Tiles& tiles) const;

    ErodedLevels levels;

private:
    FixedLattice lattice_;
};

/// Both take `own`, the level of a stage that serves the world's.
using ErosionNeeds = std::function<void(int own, const Lattice& onto, Needs& needs)>;
using ErosionAt = std::function<Eroded(const Work& work, const Plane& heights, int own)>;

/// The operation that applies `erosion`, which lies on the world's samples.
Operation eroding(const ErodedLevels& levels, const Layout& layout, ErosionNeeds needs, ErosionAt erosion);

/// Adds the stage, and gives the operation that interpolates its result onto the world's lattice.
Operation add_erosion(std::unique_ptr<ErosionStage> owned, Builder& builder);

/// For a step whose settings make it do nothing.
Operation no_erosion();

}  // namespace esker
