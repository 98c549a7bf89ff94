#include "erosion/thermal.hpp"

#include "erosion/stencil.hpp"

namespace esker {
namespace {

constexpr int preparing_cost = reading_cost + Softness::patch_cost;

}  // namespace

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

void ThermalLevel::erode(Slices& slices, const Area& area, ReadHeights read, Eroded& eroded,
                         Simd simd) const {
    const Area window = grown(area, reach_);
    const auto input = std::make_shared<Plane>(window);
    // Half the greatest fall over one cell, so that a pair's is the sum of theirs.
    const auto limits = std::make_shared<Plane>(window);
    Plane& heights = eroded.change = Plane{window};
    Plane& next = eroded.sediment = Plane{window};
    slices.add_bands(
        window, preparing_cost,
        [=, &heights, &next, read = std::move(read), settings = settings_, cell = cell_](const Area& band) {
            const Plane ground = read(band);
            for (Plane* plane : {input.get(), &heights, &next}) plane->paste(ground, band);
            const Plane patches = Softness::patches(settings.rock, settings.seed, {band, cell}, simd);
            for_each_lane(simd, band.count(),
                          [half_fall = static_cast<float>(cell * tangent_of_degrees(settings.talus) / 2),
                           softness = Softness{settings.rock, cell}, limit = limits->at(band.x, band.z),
                           patch = patches.data(), h = ground.data()](std::ptrdiff_t i) {
                              limit[i] =
                                  half_fall * (0.5F + 0.5F / clamped(softness(patch[i], h[i]), 0.02F, 1.0F));
                          });
        });

    Stencil stencil{slices, window, simd};
    // With eight partners, a sample that gave more than a ninth to each could pass them.
    const auto rate = static_cast<float>(settings_.strength / 9);
    for (const auto& [x, z] : rounds_) {
        const auto offset = [&](int along_x, int along_z) { return along_x + along_z * stencil.stride(); };
        const float near = std::sqrt(static_cast<float>(x * x + z * z));
        const float far = near * 1.41421356F;
        stencil.pass(
            [=, a = offset(x, z), b = offset(-z, x), h = heights.data(), out = next.data(),
             limit = limits->data()](std::ptrdiff_t i) {
                const auto gain = [&](std::ptrdiff_t to, float run) {
                    const float rise = h[i + to] - h[i];
                    const float most = (limit[i] + limit[i + to]) * run;
                    return rise - clamped(rise, -most, most);
                };
                const float sides = (gain(a, near) + gain(-a, near)) + (gain(b, near) + gain(-b, near));
                const float corners =
                    (gain(a + b, far) + gain(-a - b, far)) + (gain(a - b, far) + gain(b - a, far));
                out[i] = h[i] + (sides + corners) * rate;
            },
            x + z);
        std::swap(heights, next);
    }
    slices.hold(limits);
    slices.add_bands(window, 4, [=, &heights, &next](const Area& band) {
        for_each_lane(simd, band.count(),
                      [change = heights.at(band.x, band.z), laid = next.at(band.x, band.z),
                       in = input->at(band.x, band.z)](std::ptrdiff_t i) {
                          change[i] -= in[i];
                          laid[i] = greater(change[i], 0.0F);
                      });
    });
}

std::size_t ThermalLevel::working_bytes(const Area& area) const {
    const Area window = grown(area, reach_);
    return bytes_of_planes(4, window) + bytes_of_planes(3, Slices::band_of(window, preparing_cost));
}

}  // namespace esker
