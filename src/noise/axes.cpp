#include "noise/axes.hpp"

#include "base/maths.hpp"
#include "base/plane.hpp"
#include "base/simd.hpp"
#include "noise/tables.hpp"

namespace esker::noise {
namespace {

struct Line {
    std::int64_t first;
    std::int64_t count;
    double spacing;
    double offset;
};

Axis place(const Line& line, double frequency, std::uint32_t prime, bool centred, Simd simd) {
    const auto padded = static_cast<std::size_t>(ceil_div(line.count, widest_vector) * widest_vector);
    Axis axis{std::vector<std::int32_t>(padded), std::vector<float>(padded)};
    std::int32_t* const primed = axis.primed.data();
    float* const fraction = axis.fraction.data();
    const auto first = static_cast<double>(line.first);
    const double half = centred ? 0.5 : 0;
    for_each_lane(simd, padded, [=](std::ptrdiff_t i) {
        const double at = ((first + static_cast<int>(i)) * line.spacing + line.offset) * frequency;
        // A tie between two centred cells goes to the one farther from zero.
        const double cell = centred && at < 0 ? -std::floor(half - at) : std::floor(at + half);
        constexpr double wrap = 4294967296.0;
        const double wrapped = cell - wrap * std::floor(cell / wrap + 0.5);
        const auto index = static_cast<std::int32_t>(clamped(wrapped, -wrap / 2, wrap / 2 - 1));
        primed[i] = static_cast<std::int32_t>(static_cast<std::uint32_t>(index) * prime);
        fraction[i] = static_cast<float>(at - cell);
    });
    return axis;
}

}  // namespace

Octave place_octave(const Lattice& lattice, const Point& offset, double frequency, Cells cells,
                    std::uint32_t seed, Simd simd) {
    const Line columns{lattice.area.x, lattice.area.columns, lattice.spacing, offset.x};
    const Line rows{lattice.area.z, lattice.area.rows, lattice.spacing, offset.z};
    const double along = cells == Cells::skewed ? frequency * (1 + skew) : frequency;
    Octave octave;
    // Capped so that a displacement times this stays finite.
    octave.frequency = static_cast<float>(lesser(frequency, 1e20));
    octave.stride = static_cast<float>(lesser(frequency * lattice.spacing, 1e20));
    octave.seed = seed;
    octave.x_by_column = place(columns, along, prime_x, cells == Cells::centred, simd);
    octave.z_by_row = place(rows, along, prime_z, cells == Cells::centred, simd);
    if (cells == Cells::skewed) {
        octave.z_by_column = place(columns, frequency * skew, prime_z, false, simd);
        octave.x_by_row = place(rows, frequency * skew, prime_x, false, simd);
    }
    return octave;
}

}  // namespace esker::noise
