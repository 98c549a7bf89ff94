// Moving values from one lattice to another.
#pragma once

#include <vector>

#include "base/lattice.hpp"
#include "base/plane.hpp"
#include "esker/host.hpp"

namespace esker {

enum class Filter {
    cubic,  ///< Catmull-Rom: through every sample, without creases. Reads one sample more on each side.
    linear,
};

/// Where `count` samples from index `first` on fall in a lattice whose cells are 1 / `scale` of theirs.
std::vector<CellPosition> scaled_positions(std::int64_t first, std::int64_t count, double scale);

/// The source samples that `resample` reads for these positions, which rise or fall steadily.
Area resample_support(std::span<const CellPosition> columns, std::span<const CellPosition> rows,
                      Filter filter);

/// The source's values at the crossings of the positions, as a plane over `area`. A position on a sample
/// gives that sample exactly, and level ground stays exactly level.
Plane resample(const Plane& source, std::span<const CellPosition> columns, std::span<const CellPosition> rows,
               Filter filter, const Area& area, Simd simd);

/// The samples, `spacing` apart, that a lattice is interpolated from.
Area support_of(const Lattice& lattice, double spacing, Filter filter);

/// A source whose samples lie `spacing` apart and cover the lattice's support, at the lattice's samples.
Plane resample(const Plane& source, double spacing, const Lattice& lattice, Filter filter, Simd simd);

/// A surface that lies above the source's samples nearby, but nowhere above the highest of them: a bound for
/// a cubic's overshoot. It reads the cubic's support, on a lattice of another spacing.
Plane ceiling_of(const Plane& source, double spacing, const Lattice& lattice, Simd simd);
/// The same from below.
Plane floor_of(const Plane& source, double spacing, const Lattice& lattice, Simd simd);

}  // namespace esker
