#include "sampling/roadbed.hpp"

#include "base/simd.hpp"

namespace esker {
namespace {

/// Calls `use(sample, along, distance)` for the samples within `reach` of a stretch, and some more: `along`
/// is the share of the stretch at which it comes nearest.
template <class Use>
void sweep(const Point& a, const Point& b, double reach, const Lattice& lattice, Simd simd, const Use& use) {
    const Area& area = lattice.area;
    const Area near = overlap(snap_outward(with_margin(box_between(a, b), reach), lattice.spacing), area);
    if (near.empty()) return;
    std::vector<float> across;
    for (std::int64_t x = near.x; x < near.end_x(); ++x)
        across.push_back(static_cast<float>(lattice.x(x) - a.x));
    const float* xs = across.data();
    const auto run_x = static_cast<float>(b.x - a.x);
    const auto run_z = static_cast<float>(b.z - a.z);
    const float per_length_squared = 1 / greater(run_x * run_x + run_z * run_z, 1e-20F);
    for (std::int64_t row = near.z; row < near.end_z(); ++row) {
        const auto z = static_cast<float>(lattice.z(row) - a.z);
        const auto first = static_cast<std::ptrdiff_t>((row - area.z) * area.columns + (near.x - area.x));
        for_each_lane(simd, near.columns, [=](std::ptrdiff_t i) {
            const float along = saturated((xs[i] * run_x + z * run_z) * per_length_squared);
            const float away_x = xs[i] - along * run_x;
            const float away_z = z - along * run_z;
            use(first + i, along, std::sqrt(away_x * away_x + away_z * away_z));
        });
    }
}

}  // namespace

Roadbed::Roadbed(Route route, std::vector<double> heights, std::vector<double> shoulders, double width,
                 double verge)
    : route_(std::move(route)),
      heights_(std::move(heights)),
      shoulders_(std::move(shoulders)),
      half_width_(width / 2),
      verge_(verge),
      widest_shoulder_(*std::max_element(shoulders_.begin(), shoulders_.end())) {}

// On the road, the nearest stretch sets the height. Beside it that would leave a cliff midway between the
// legs of a hairpin, so there all stretches have a say, which grows without limit toward each one's verge.
Roadbed::Surface Roadbed::surface(const Lattice& lattice, Simd simd) const {
    // The samples that a stretch has any effect on lie well inside this margin, however they are rounded.
    constexpr double slack = 0.01;
    const double margin = half_width_ + widest_shoulder_ + slack;
    if (route_.for_each_near(lattice.extent(), margin, [](std::size_t) { return false; })) return {};

    Surface surface{Plane{lattice.area, 0}, Plane{lattice.area, 0}, Plane{lattice.area, max_height}};
    Plane weights{lattice.area, 0};
    Plane sums{lattice.area, 0};
    float* height = surface.heights.data();
    float* share = surface.share.data();
    float* nearest = surface.beyond.data();
    float* weight = weights.data();
    float* sum = sums.data();
    const auto half_width = static_cast<float>(half_width_);
    const auto verge = static_cast<float>(verge_);
    route_.for_each_near(lattice.extent(), margin, [&](std::size_t stretch) {
        const auto start = static_cast<float>(heights_[stretch]);
        const auto rise = static_cast<float>(heights_[stretch + 1] - heights_[stretch]);
        const auto shoulder = static_cast<float>(shoulders_[stretch]);
        sweep(route_.stations()[stretch], route_.stations()[stretch + 1], half_width_ + shoulder + slack,
              lattice, simd, [=](std::ptrdiff_t i, float along, float distance) {
                  const float own = start + rise * along;
                  const float pull = shoulder_share(distance - half_width, verge, shoulder);
                  const float beyond = greater(distance - half_width - verge, 1e-3F);
                  const float say = pull / (beyond * beyond);
                  height[i] = chosen(distance < nearest[i], own, height[i]);
                  nearest[i] = lesser(nearest[i], distance);
                  share[i] = greater(share[i], pull);
                  weight[i] += say;
                  sum[i] += say * own;
              });
        return true;
    });
    for_each_lane(simd, sums.size(), [=](std::ptrdiff_t i) {
        const float blended = sum[i] / greater(weight[i], 1e-30F);
        nearest[i] = greater(nearest[i] - half_width - verge, 0.0F);
        height[i] = chosen(nearest[i] == 0, height[i], blended);
    });
    return surface;
}

Plane Roadbed::distance_outside(const Lattice& lattice, double limit, Simd simd) const {
    Plane distances{lattice.area, static_cast<float>(limit)};
    float* nearest = distances.data();
    const auto half_width = static_cast<float>(half_width_);
    const double reach = 1.01 * (half_width_ + limit);
    route_.for_each_near(lattice.extent(), reach, [&](std::size_t stretch) {
        sweep(route_.stations()[stretch], route_.stations()[stretch + 1], reach, lattice, simd,
              [=](std::ptrdiff_t i, float /*along*/, float distance) {
                  nearest[i] = lesser(nearest[i], greater(distance - half_width, 0.0F));
              });
        return true;
    });
    return distances;
}

}  // namespace esker
