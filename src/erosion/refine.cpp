#include "erosion/refine.hpp"

#include "base/simd.hpp"
#include "noise/noise.hpp"
#include "sampling/resample.hpp"

namespace esker {
namespace {

/// Shifts along one axis, by a parabola through three samples. Good for about a cell, and needs no gather.
inline float shifted(const float* at, std::ptrdiff_t step, float cells) {
    const float ahead = at[step] - at[0];
    const float behind = at[0] - at[-step];
    return at[0] + 0.5F * cells * ((ahead + behind) + cells * (ahead - behind));
}

/// Leaves the outermost ring as it was.
void push_about(Plane& plane, const Plane& along_x, const Plane& along_z, float cells, Simd simd) {
    const std::ptrdiff_t stride = plane.columns();
    Plane half = plane.cropped(plane.area());
    const auto shift = [&](const Plane& from, Plane& to, const Plane& noise, std::ptrdiff_t step) {
        for_each_lane(
            simd, from.area().count() - 2 * step,
            [=, in = from.data() + step, out = to.data() + step, push = noise.data() + step](
                std::ptrdiff_t i) { out[i] = shifted(in + i, step, clamped(push[i] * cells, -1.5F, 1.5F)); });
    };
    shift(plane, half, along_x, 1);
    shift(half, plane, along_z, stride);
}

}  // namespace

Land refined(const Eroded& parent, const Plane& parent_input, const Plane& input, double cell,
             const Refinement& how, Simd simd) {
    const Area& area = input.area();
    Plane coarse{parent_input.area()};
    Plane coarse_drained{parent_input.area()};
    // A river is twice as many cells wide here, so each of them takes half of it.
    const auto cells_per_area = static_cast<float>(0.5 / (cell * cell));
    for_each_lane(simd, coarse.size(),
                  [=, h = coarse.data(), drained = coarse_drained.data(), in = parent_input.data(),
                   change = parent.change.data(), flow = parent.flow.data()](std::ptrdiff_t i) {
                      h[i] = in[i] + change[i];
                      drained[i] = area_of_flow(flow[i]) * cells_per_area;
                  });
    const auto doubled = [&](const Plane& plane, Filter filter) {
        return resample(plane, 2, {area, 1}, filter, simd);
    };
    const auto noise = [&](double frequency, std::uint32_t salt, Noise::Type type = Noise::Type::perlin) {
        const Noise one{.type = type,
                        .fractal = Noise::Fractal::none,
                        .frequency = frequency,
                        .offset = {0.37 * salt, 11.3 * salt}};
        return sample_noise(one, how.seed + salt, {area, 1}, simd);
    };

    Plane smooth = doubled(coarse, Filter::cubic);
    Plane drained = doubled(coarse_drained, Filter::linear);
    if (how.warp > 0) {
        const Plane along_x = noise(0.11, 1);
        const Plane along_z = noise(0.102, 2);
        push_about(smooth, along_x, along_z, how.warp, simd);
        push_about(drained, along_x, along_z, how.warp, simd);
    }
    const Plane lows = floor_of(coarse, 2, {area, 1}, simd);
    const Plane highs = ceiling_of(coarse, 2, {area, 1}, simd);
    const Plane smooth_input = doubled(parent_input, Filter::cubic);
    const Plane grain = noise(0.19, 3, Noise::Type::opensimplex2);  // Perlin's would show the axes.

    Plane heights{area};
    const std::ptrdiff_t stride = input.columns();
    const std::ptrdiff_t first = stride + 1;
    for_each_lane(simd, area.count() - 2 * first,
                  [=, out = heights.data(), h = smooth.data(), in = input.data(), base = smooth_input.data(),
                   low = lows.data(), high = highs.data(), rough = grain.data(),
                   water = drained.data()](std::ptrdiff_t k) {
                      const std::ptrdiff_t i = first + k;
                      const float along_x = h[i + 1] - h[i - 1];
                      const float along_z = h[i + stride] - h[i - stride];
                      const float fall = 0.5F * std::sqrt(along_x * along_x + along_z * along_z);
                      water[i] = greater(water[i], 1.0F);
                      // Detail that is lower than the fall over a cell dams nothing. A stream's bed gets less
                      // still.
                      const float dry = 1 / (1 + 0.01F * water[i]);
                      const float detail = in[i] - base[i];
                      const float limit = fall * dry;
                      const float kept = detail * limit / (limit + std::abs(detail) + 1e-20F);
                      const float height =
                          h[i] + mixed(detail, kept, how.smoothing) + rough[i] * how.roughness * fall * dry;
                      // Interpolation overshoots beside a cliff, which must make neither a trench nor a new
                      // summit.
                      out[i] = clamped(height, lesser(low[i], in[i]), greater(high[i], in[i]));
                  });
    return {std::move(heights), std::move(drained), doubled(parent.sediment, Filter::linear)};
}

}  // namespace esker
