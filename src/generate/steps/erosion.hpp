// What the erosion steps share.
#pragma once

#include "erosion/eroded.hpp"
#include "erosion/rock.hpp"
#include "generate/fixed_lattice.hpp"
#include "generate/steps/height_step.hpp"

namespace esker {

Form rock_form(Rock& rock);

/// Erodes the ground so far, on the levels of a fixed lattice.
class ErosionStage : public Stage {
public:
    ErosionStage(int working_planes, Builder& builder,
                 FixedLattice::Cells cells = FixedLattice::Cells::fixed);

    virtual Result<Eroded> erode(int level, const Area& area, const Tiles& tiles) const = 0;
    Result<Planes> compute(int level, const Area& area, const Tiles& tiles) const final;

    const FixedLattice& lattice() const { return lattice_; }
    /// Its own result, from a coarser level.
    Eroded read(int level, const Area& area, const Tiles& tiles) const;

    /// The levels that it is computed at. Finer ones interpolate the finest; coarser ones stay uneroded.
    int finest_level = 0;
    int coarsest_level = 0;

private:
    FixedLattice lattice_;
};

/// Adds the stage, and gives the operation that applies its result to the world's lattice.
Operation add_erosion(std::unique_ptr<ErosionStage> stage, Builder& builder);

/// The heights with erosion that lies on the same samples.
Outcome outcome_of(Eroded eroded, const Plane& heights, Simd simd);

/// For a step whose settings make it do nothing.
Operation no_erosion();

}  // namespace esker
