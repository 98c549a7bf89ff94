#include "generate/scatter/plot.hpp"

#include "base/simd.hpp"

namespace esker {

Range range_of(const Plane& plane, Simd simd) {
    const Area& area = plane.area();
    Plane lows = plane.cropped({area.x, area.z, area.columns, 1});
    Plane highs = lows.cropped(lows.area());
    for (std::int64_t z = area.z + 1; z < area.end_z(); ++z) {
        for_each_lane(simd, area.columns,
                      [in = plane.at(area.x, z), low = lows.data(), high = highs.data()](std::ptrdiff_t i) {
                          low[i] = lesser(low[i], in[i]);
                          high[i] = greater(high[i], in[i]);
                      });
    }
    return {*std::min_element(lows.data(), lows.data() + lows.size()),
            *std::max_element(highs.data(), highs.data() + highs.size())};
}

void Plot::needs(const Terrain& terrain, const Rect& rect, Needs& needs) {
    const Area area = terrain.lattice_under(rect).area;
    needs.push_back({terrain.heights, 0, grown(area, 1)});
    if (terrain.voids != nullptr) needs.push_back({terrain.voids, 0, area});
}

Need Plot::weights_need(const Terrain& terrain, const Rect& rect) {
    return {terrain.weights, 0, snap_outward(rect, terrain.layout.paint_spacing)};
}

void Plot::edited_needs(const Terrain& terrain, const Rect& rect, Needs& needs) {
    terrain.weights->needs(0, weights_need(terrain, rect).area, needs);
}

Plot::Plot(const Terrain& terrain, const Rect& rect, const Tiles& tiles, const Amendments* edits)
    : terrain_(terrain),
      rect_(rect),
      work_{0, terrain.lattice_under(rect), tiles, terrain.simd},
      planes_(tiles.read_all(terrain.heights, 0, grown(work_.area(), 1))),
      ground_(work_, planes_, terrain.layout.spacing),
      edits_(edits),
      dug_(edits != nullptr ? edits->amend_heights(planes_[heights_plane]) : Plane{}),
      height_range_(range_of(planes_[heights_plane], terrain.simd)) {
    if (dug_) ground_.dug = &dug_;
    // Rounding may carry a point between samples a little past them all.
    const double slack = 1e-6 * greater(std::abs(height_range_.low), std::abs(height_range_.high));
    height_range_ = {height_range_.low - slack, height_range_.high + slack};
    if (terrain.voids != nullptr) voids_ = tiles.read({terrain.voids}, 0, work_.area());
    if (edits != nullptr) edits->amend_voids(voids_, work_.area());
    const Rect around = with_margin(rect, terrain.layout.spacing);
    for (const Claim& claim : terrain.claims) {
        if (claim.keeps_off && touches(claim.bounds, around)) claims_.push_back(&claim);
    }
}

Result<Plane> Plot::weights_of(const std::vector<int>& layers) const {
    const Need need = weights_need(terrain_, rect_);
    Plane total{need.area, 0};
    Result<Planes> edited =
        edits_ != nullptr ? terrain_.weights->compute_edited(0, need.area, work_.tiles, edits_) : Planes{};
    ESKER_TRY(edited);
    for (const int layer : layers) {
        const Plane weights = edits_ != nullptr ? std::move((*edited)[layer])
                                                : work_.tiles.read({need.stage, layer}, 0, need.area);
        for_each_lane(work_.simd, total.size(),
                      [sum = total.data(), in = weights.data()](std::ptrdiff_t i) { sum[i] += in[i]; });
    }
    return total;
}

bool Plot::is_free(const Point& point, const Spot& spot) const {
    if (voids_ && touches_void(voids_, spot)) return false;
    return std::none_of(claims_.begin(), claims_.end(), [&](const Claim* claim) {
        return touches(claim->bounds, {point.x, point.z, point.x, point.z}) && claim->keeps_off(point);
    });
}

Plane Plot::taken_cells(const Area& cells) const {
    Plane taken{cells, 0};
    const auto take = [&](const auto& is_taken) {
        for (std::int64_t z = cells.z; z < cells.end_z(); ++z) {
            for (std::int64_t x = cells.x; x < cells.end_x(); ++x) {
                if (is_taken(x, z)) *taken.at(x, z) = 1;
            }
        }
    };
    if (voids_) {
        take([&](std::int64_t x, std::int64_t z) {
            return *voids_.at(x, z) + *voids_.at(x + 1, z) + *voids_.at(x, z + 1) +
                       *voids_.at(x + 1, z + 1) !=
                   0;
        });
    }
    // The middles of the cells are the odd samples of a lattice twice as fine. No point of a cell is farther
    // from its middle than half a diagonal, so not even a path narrower than a cell slips through.
    const double spacing = terrain_.layout.spacing;
    const Lattice fine{{2 * cells.x + 1, 2 * cells.z + 1, 2 * cells.columns - 1, 2 * cells.rows - 1},
                       spacing / 2};
    const auto half_diagonal = static_cast<float>(0.7072 * spacing);
    for (const Claim* claim : claims_) {
        const Plane distances = claim->distances(fine, spacing);
        take([&](std::int64_t x, std::int64_t z) {
            return *distances.at(2 * x + 1, 2 * z + 1) < half_diagonal;
        });
    }
    return taken;
}

float Plot::slope(const Spot& spot) {
    const Gradient& gradient = ground_.gradient();
    return slope_from(on_triangles(gradient.x, spot), on_triangles(gradient.z, spot));
}

Direction Plot::normal(const Spot& spot) {
    const Gradient& gradient = ground_.gradient();
    return normal_from(on_triangles(gradient.x, spot), on_triangles(gradient.z, spot));
}

}  // namespace esker
