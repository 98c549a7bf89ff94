#include "erosion/thermal.hpp"

#include "erosion/stencil.hpp"

namespace esker {

ThermalLevel::ThermalLevel(const Thermal& settings, double cell) : settings_(settings), cell_(cell) {
    for (double stride = lesser(settings.distance / 5 / cell, 24.0); stride >= 1.5; stride /= 1.5) {
        // Every other round is turned by 22.5 degrees, or cones would come out with eight sides.
        const auto cells = [&](double share) { return rounded(static_cast<float>(stride * share)); };
        rounds_.push_back({cells(1), 0});
        rounds_.push_back({cells(0.765), cells(0.317)});
    }
    const int nearest = clamped(static_cast<int>(settings.distance / cell) + 1, 2, 6);
    rounds_.insert(rounds_.end(), static_cast<std::size_t>(nearest), {1, 0});
    for (const Round& round : rounds_) reach_ += round.x + round.z;
}

Eroded ThermalLevel::erode(const Plane& input, Simd simd) const {
    const Area& area = input.area();
    // Half the greatest fall over one cell, so that a pair's is the sum of theirs.
    Plane limits = Softness::patches(settings_.rock, settings_.seed, {area, cell_}, simd);
    const auto half_fall = static_cast<float>(cell_ * tangent_of_degrees(settings_.talus) / 2);
    for_each_lane(simd, limits.size(),
                  [=, softness = Softness{settings_.rock, cell_}, limit = limits.data(),
                   h = input.data()](std::ptrdiff_t i) {
                      limit[i] = half_fall * (0.5F + 0.5F / clamped(softness(limit[i], h[i]), 0.02F, 1.0F));
                  });

    Plane heights = input.cropped(area);
    Plane next = input.cropped(area);
    Stencil stencil{area, simd};
    // With eight partners, a sample that gave more than a ninth to each could pass them.
    const auto rate = static_cast<float>(settings_.strength / 9);
    for (const auto& [x, z] : rounds_) {
        const auto offset = [&](int along_x, int along_z) { return along_x + along_z * stencil.stride(); };
        const float near = std::sqrt(static_cast<float>(x * x + z * z));
        const float far = near * 1.41421356F;
        stencil.pass(x + z, [=, a = offset(x, z), b = offset(-z, x), h = heights.data(), out = next.data(),
                             limit = limits.data()](std::ptrdiff_t i) {
            const auto gain = [&](std::ptrdiff_t to, float run) {
                const float rise = h[i + to] - h[i];
                const float most = (limit[i] + limit[i + to]) * run;
                return rise - clamped(rise, -most, most);
            };
            const float sides = (gain(a, near) + gain(-a, near)) + (gain(b, near) + gain(-b, near));
            const float corners =
                (gain(a + b, far) + gain(-a - b, far)) + (gain(a - b, far) + gain(b - a, far));
            out[i] = h[i] + (sides + corners) * rate;
        });
        std::swap(heights, next);
    }
    for_each_lane(simd, heights.size(),
                  [change = heights.data(), laid = next.data(), in = input.data()](std::ptrdiff_t i) {
                      change[i] -= in[i];
                      laid[i] = greater(change[i], 0.0F);
                  });
    return {.change = std::move(heights), .sediment = std::move(next)};
}

}  // namespace esker
