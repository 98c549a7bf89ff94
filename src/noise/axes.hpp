// Where a lattice's columns and rows fall among one octave's cells. This is the only part of the noise that
// needs doubles, and it is done once for each column and row, not for each sample.
#pragma once

#include <vector>

#include "base/lattice.hpp"
#include "esker/host.hpp"

namespace esker::noise {

enum class Cells {
    square,   ///< Fractions run from 0 to 1.
    centred,  ///< Fractions run from -0.5 to 0.5.
    skewed,   ///< The simplex lattice: each coordinate is a column's part plus a row's part.
};

/// One noise coordinate along the columns or the rows. Padded to a whole number of the widest vectors.
struct Axis {
    std::vector<std::int32_t> primed;  ///< The cell's index times its axis's prime, wrapped.
    std::vector<float> fraction;
};

struct Octave {
    Axis x_by_column;
    Axis z_by_row;
    Axis z_by_column;  ///< These two only where cells are skewed.
    Axis x_by_row;
    float frequency = 0;  ///< Cells per metre, for displacements.
    float stride = 0;     ///< Cells from one sample to the next.
    std::uint32_t seed = 0;
};

inline constexpr double skew = 0.36602540378443864676;    // (sqrt(3) - 1) / 2
inline constexpr double unskew = 0.21132486540518711775;  // (3 - sqrt(3)) / 6

Octave place_octave(const Lattice& lattice, const Point& offset, double frequency, Cells cells,
                    std::uint32_t seed, Simd simd);

}  // namespace esker::noise
