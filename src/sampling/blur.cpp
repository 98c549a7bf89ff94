#include "sampling/blur.hpp"

#include "base/maths.hpp"
#include "base/simd.hpp"

namespace esker {

int blur_reach(double radius) {
    return greater(static_cast<int>(std::ceil(radius)) - 1, 0);
}

Plane blurred(const Plane& plane, double radius, Simd simd) {
    const int reach = blur_reach(radius);
    const auto weight = [&](int away) { return away == 0 ? 1 : 1 - std::abs(away) / radius; };
    double total = 0;
    for (int k = -reach; k <= reach; ++k) total += weight(k);
    const auto along = [&](const Plane& from, const Area& area, std::ptrdiff_t step) {
        Plane result{area, 0};
        for (std::int64_t z = area.z; z < area.end_z(); ++z) {
            for (int k = -reach; k <= reach; ++k) {
                for_each_lane(simd, area.columns,
                              [out = result.at(area.x, z), in = from.at(area.x, z) + k * step,
                               share = static_cast<float>(weight(k) / total)](std::ptrdiff_t i) {
                                  out[i] += in[i] * share;
                              });
            }
        }
        return result;
    };
    const Area inner = grown(plane.area(), -reach);
    return along(along(plane, {inner.x, plane.area().z, inner.columns, plane.area().rows}, 1), inner,
                 static_cast<std::ptrdiff_t>(inner.columns));
}

}  // namespace esker
