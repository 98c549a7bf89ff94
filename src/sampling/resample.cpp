#include "sampling/resample.hpp"

#include <array>

#include "base/maths.hpp"
#include "base/simd.hpp"

namespace esker {
namespace {

/// Four source samples along one axis, counted from the source's first, and the weights of the outer three.
struct Taps {
    int before, on, next, after;
    float before_weight, next_weight, after_weight;

    /// Sums differences from the sample that it is on, which is what keeps level ground exact.
    float blend(float a, float b, float c, float d) const {
        return b + ((a - b) * before_weight + (c - b) * next_weight + (d - b) * after_weight);
    }
};

std::vector<Taps> taps_for(std::span<const CellPosition> positions, std::int64_t first, int count,
                           Filter filter) {
    std::vector<Taps> all;
    all.reserve(positions.size());
    for (const auto& [cell, t] : positions) {
        const int on = static_cast<int>(cell - first);
        // Only samples without weight fall outside the support.
        Taps taps{greater(on - 1, 0), on, lesser(on + 1, count - 1), lesser(on + 2, count - 1), 0, t, 0};
        if (filter == Filter::cubic) {
            taps.before_weight = -0.5F * t * (1 - t) * (1 - t);
            taps.next_weight = 0.5F * t * (1 + t * (4 - 3 * t));
            taps.after_weight = -0.5F * t * t * (1 - t);
        }
        all.push_back(taps);
    }
    return all;
}

bool is_plain_run(std::span<const CellPosition> positions) {
    std::int64_t expected = positions.front().cell;
    return std::all_of(positions.begin(), positions.end(), [&](const CellPosition& position) {
        return position.fraction == 0 && position.cell == expected++;
    });
}

/// What `pick` prefers among each sample and its eight neighbours.
template <class Pick>
Plane extremes_around(const Plane& heights, Simd simd, Pick pick) {
    Plane extremes{grown(heights.area(), -1)};
    const Area& area = extremes.area();
    const std::ptrdiff_t row = heights.columns();
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        const float* in = heights.at(area.x, z);
        float* out = extremes.at(area.x, z);
        for_each_lane(simd, area.columns, [=](std::ptrdiff_t i) {
            const auto of_three = [=](std::ptrdiff_t at) {
                return pick(pick(in[at - 1], in[at]), in[at + 1]);
            };
            out[i] = pick(pick(of_three(i - row), of_three(i)), of_three(i + row));
        });
    }
    return extremes;
}

}  // namespace

std::vector<CellPosition> scaled_positions(std::int64_t first, std::int64_t count, double scale) {
    std::vector<CellPosition> positions;
    positions.reserve(static_cast<std::size_t>(count));
    for (std::int64_t i = first; i < first + count; ++i)
        positions.push_back(locate(static_cast<double>(i) * scale));
    return positions;
}

Area resample_support(std::span<const CellPosition> columns, std::span<const CellPosition> rows,
                      Filter filter) {
    const Area ends = area_between(lesser(columns.front().cell, columns.back().cell),
                                   lesser(rows.front().cell, rows.back().cell),
                                   greater(columns.front().ceiling(), columns.back().ceiling()),
                                   greater(rows.front().ceiling(), rows.back().ceiling()));
    return grown(ends, filter == Filter::cubic ? 1 : 0);
}

Plane resample(const Plane& source, std::span<const CellPosition> columns, std::span<const CellPosition> rows,
               Filter filter, const Area& area, Simd simd) {
    assert(covers(source.area(), resample_support(columns, rows, filter)));
    const Area& from = source.area();
    const std::vector<Taps> across = taps_for(columns, from.x, source.columns(), filter);
    const bool plain_columns = is_plain_run(columns);
    Plane widened{{area.x, from.z, area.columns, from.rows}};
    for (std::int64_t z = from.z; z < from.end_z(); ++z) {
        const float* const line = source.at(from.x, z);
        float* out = widened.at(area.x, z);
        if (plain_columns) {
            std::copy_n(line + across.front().on, area.columns, out);
            continue;
        }
        if (filter == Filter::linear) {
            for (const Taps& taps : across)
                *out++ = line[taps.on] + (line[taps.next] - line[taps.on]) * taps.next_weight;
            continue;
        }
        for (const Taps& taps : across) {
            *out++ = taps.blend(line[taps.before], line[taps.on], line[taps.next], line[taps.after]);
        }
    }

    Plane result{area};
    float* out = result.data();
    for (const Taps& taps : taps_for(rows, from.z, source.rows(), filter)) {
        const float* const a = widened.at(area.x, from.z + taps.before);
        const float* const b = widened.at(area.x, from.z + taps.on);
        const float* const c = widened.at(area.x, from.z + taps.next);
        const float* const d = widened.at(area.x, from.z + taps.after);
        for_each_lane(simd, area.columns,
                      [=](std::ptrdiff_t i) { out[i] = taps.blend(a[i], b[i], c[i], d[i]); });
        out += area.columns;
    }
    return result;
}

Area support_of(const Lattice& lattice, double spacing, Filter filter) {
    if (lattice.spacing == spacing) return lattice.area;
    const Area& area = lattice.area;
    const auto ends = [scale = lattice.spacing / spacing](std::int64_t first, std::int64_t last) {
        return std::array{scaled_positions(first, 1, scale)[0], scaled_positions(last, 1, scale)[0]};
    };
    return resample_support(ends(area.x, area.end_x() - 1), ends(area.z, area.end_z() - 1), filter);
}

Plane resample(const Plane& source, double spacing, const Lattice& lattice, Filter filter, Simd simd) {
    const Area& area = lattice.area;
    if (lattice.spacing == spacing) return source.cropped(area);
    const double scale = lattice.spacing / spacing;
    return resample(source, scaled_positions(area.x, area.columns, scale),
                    scaled_positions(area.z, area.rows, scale), filter, area, simd);
}

Plane ceiling_of(const Plane& source, double spacing, const Lattice& lattice, Simd simd) {
    const Plane highest = extremes_around(source, simd, [](float a, float b) { return greater(a, b); });
    return resample(highest, spacing, lattice, Filter::linear, simd);
}

Plane floor_of(const Plane& source, double spacing, const Lattice& lattice, Simd simd) {
    const Plane lowest = extremes_around(source, simd, [](float a, float b) { return lesser(a, b); });
    return resample(lowest, spacing, lattice, Filter::linear, simd);
}

}  // namespace esker
