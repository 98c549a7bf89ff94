#include "generate/fixed_lattice.hpp"

#include "base/simd.hpp"

namespace esker {
namespace {

constexpr double root_two = 1.4142135623730951;

}  // namespace

FixedLattice::FixedLattice(Source input, double spacing, Simd simd, Cells cells)
    : input_(input), spacing_(spacing), simd_(simd) {
    if (cells == Cells::world) finest_cell_ = spacing;
    while (finest_cell_ * root_two < spacing) finest_cell_ *= 2;
    while (finest_cell_ > spacing * root_two) finest_cell_ /= 2;
}

int FixedLattice::level_for(double metres) const {
    int level = 0;
    while (level < max_level && cell(level) * root_two < metres) ++level;
    return level;
}

void FixedLattice::input_needs(int level, const Area& area, Needs& needs) const {
    needs.push_back({input_.stage, level,
                     support_of(lattice(level, area), level_spacing(spacing_, level), Filter::cubic)});
}

Plane FixedLattice::input(int level, const Area& area, const Tiles& tiles) const {
    const double spacing = level_spacing(spacing_, level);
    const Lattice onto = lattice(level, area);
    Plane source = tiles.read(input_, level, support_of(onto, spacing, Filter::cubic));
    if (spacing == onto.spacing) return source;
    // An overshoot would give a plateau a rim, for sediment to pile up behind.
    Plane heights = resample(source, spacing, onto, Filter::cubic, simd_);
    const Plane ceiling = ceiling_of(source, spacing, onto, simd_);
    for_each_lane(simd_, heights.size(), [out = heights.data(), most = ceiling.data()](std::ptrdiff_t i) {
        out[i] = lesser(out[i], most[i]);
    });
    return heights;
}

}  // namespace esker
