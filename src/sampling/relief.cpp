#include "sampling/relief.hpp"

#include "base/simd.hpp"

namespace esker {

Gradient gradient_of(const Plane& heights, const Area& area, double spacing, Simd simd) {
    assert(covers(heights.area(), grown(area, 1)));
    Gradient gradient{Plane{area}, Plane{area}};
    const auto scale = static_cast<float>(1 / (8 * spacing));
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        const float* const before = heights.at(area.x, z - 1);
        const float* const on = heights.at(area.x, z);
        const float* const after = heights.at(area.x, z + 1);
        float* const along_x = gradient.x.at(area.x, z);
        float* const along_z = gradient.z.at(area.x, z);
        // Differences come first, since sums of heights would round small slopes away.
        for_each_lane(simd, area.columns, [=](std::ptrdiff_t i) {
            along_x[i] = ((before[i + 1] - before[i - 1]) + (after[i + 1] - after[i - 1]) +
                          2 * (on[i + 1] - on[i - 1])) *
                         scale;
            along_z[i] = ((after[i - 1] - before[i - 1]) + (after[i + 1] - before[i + 1]) +
                          2 * (after[i] - before[i])) *
                         scale;
        });
    }
    return gradient;
}

Plane slope_of(const Gradient& gradient, Simd simd) {
    Plane slopes{gradient.x.area()};
    for_each_lane(simd, slopes.size(),
                  [x = gradient.x.data(), z = gradient.z.data(), out = slopes.data()](std::ptrdiff_t i) {
                      out[i] = slope_from(x[i], z[i]);
                  });
    return slopes;
}

Plane curvature_of(const Plane& heights, const Area& area, double spacing, Simd simd) {
    assert(covers(heights.area(), grown(area, 1)));
    Plane curvature{area};
    const auto scale = static_cast<float>(1 / (spacing * spacing));
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        const float* const before = heights.at(area.x, z - 1);
        const float* const on = heights.at(area.x, z);
        const float* const after = heights.at(area.x, z + 1);
        float* const out = curvature.at(area.x, z);
        for_each_lane(simd, area.columns, [=](std::ptrdiff_t i) {
            out[i] =
                (((on[i] - on[i - 1]) + (on[i] - on[i + 1])) + ((on[i] - before[i]) + (on[i] - after[i]))) *
                scale;
        });
    }
    return curvature;
}

}  // namespace esker
