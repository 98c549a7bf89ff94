#include "sampling/placed_grid.hpp"

#include "base/errors.hpp"
#include "base/maths.hpp"

namespace esker {
namespace {

/// A lattice's samples along one axis, as positions in the grid's samples: `index * scale + offset`.
struct AxisMap {
    double scale;
    double offset;

    std::vector<CellPosition> positions(std::int64_t first, std::int64_t count, int level,
                                        int samples) const {
        const double shrink = 1 / level_spacing(1, level);
        std::vector<CellPosition> all;
        all.reserve(static_cast<std::size_t>(count));
        for (std::int64_t i = first; i < first + count; ++i) {
            const double at = (static_cast<double>(i) * scale + offset) * shrink;
            all.push_back(locate(clamped<double>(at, -1, samples)));
        }
        return all;
    }
};

/// Sample `index` of a line that runs from 0 to `last`, and is continued beyond as `PlacedGrid::sample` says.
template <class Line>
float continued(const Line& line, std::int64_t index, std::int64_t last) {
    if (index >= 0 && index <= last) return line(index);
    const std::int64_t end = index < 0 ? 0 : last;
    const std::int64_t inner = index < 0 ? lesser<std::int64_t>(1, last) : greater<std::int64_t>(last - 1, 0);
    return line(end) + (line(end) - line(inner));
}

Result<Plane> read_continued(const Grid::Pyramid& pyramid, Grid::Pyramid::Content content, int level,
                             const Area& area) {
    const Area whole{0, 0, pyramid.levels[level].columns, pyramid.levels[level].rows};
    if (covers(whole, area)) return pyramid.read(content, level, area);
    const Result<Plane> inside = pyramid.read(content, level, overlap(grown(area, 3), whole));
    ESKER_TRY(inside);
    Plane plane{area};
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        for (std::int64_t x = area.x; x < area.end_x(); ++x) {
            const auto in_row = [&](std::int64_t row) {
                return continued([&](std::int64_t column) { return *inside->at(column, row); }, x,
                                 whole.columns - 1);
            };
            *plane.at(x, z) = continued(in_row, z, whole.rows - 1);
        }
    }
    return plane;
}

}  // namespace

Area snap_inward(const Rect& rect, double spacing) {
    return area_between(locate(rect.x0 / spacing).ceiling(), locate(rect.z0 / spacing).ceiling(),
                        locate(rect.x1 / spacing).cell, locate(rect.z1 / spacing).cell);
}

Rect PlacedGrid::extent() const {
    return {corner_.x, corner_.z, corner_.x + cell_.x * (grid_.shape().columns - 1),
            corner_.z + cell_.z * (grid_.shape().rows - 1)};
}

Result<Plane> PlacedGrid::sample(Grid::Pyramid::Content content, const Lattice& lattice, Filter filter,
                                 Simd simd) const {
    const Grid::Pyramid& pyramid = grid_.pyramid();
    const AxisMap along_x{lattice.spacing / cell_.x, -corner_.x / cell_.x};
    AxisMap along_z{lattice.spacing / cell_.z, -corner_.z / cell_.z};
    // A grid's first row is the northern one.
    if (north_ == North::positive_z) along_z = {-along_z.scale, (pyramid.shape.rows - 1) - along_z.offset};

    const double stride = greater(along_x.scale, std::abs(along_z.scale)) * (1 + 1e-9);
    int level = 0;
    while (level + 1 < static_cast<int>(pyramid.levels.size()) && level_spacing(1, level + 1) <= stride)
        ++level;

    const Area& area = lattice.area;
    const auto columns = along_x.positions(area.x, area.columns, level, pyramid.levels[level].columns);
    const auto rows = along_z.positions(area.z, area.rows, level, pyramid.levels[level].rows);
    const Result<Plane> source =
        read_continued(pyramid, content, level, resample_support(columns, rows, filter));
    ESKER_TRY(source);
    return resample(*source, columns, rows, filter, area, simd);
}

Plane PlacedGrid::coverage(const Lattice& lattice) const {
    Plane covered{lattice.area, 0};
    const Area inside = overlap(snap_inward(extent(), lattice.spacing), lattice.area);
    if (inside.empty()) return covered;
    for (std::int64_t z = inside.z; z < inside.end_z(); ++z)
        std::fill_n(covered.at(inside.x, z), inside.columns, 1.0F);
    return covered;
}

}  // namespace esker
