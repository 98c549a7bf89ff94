// Droplet erosion on one thread, against the usual algorithm that runs one droplet after another.
#include "base/hash.hpp"
#include "base/simd.hpp"
#include "erosion/hydraulic.hpp"
#include "noise/noise.hpp"
#include "race.hpp"

namespace esker::bench {
namespace {

/// Beyer's algorithm with Lague's settings, and one brush that all cells share.
class Sequential {
public:
    explicit Sequential(int side) : side_(side) {
        float total = 0;
        for (int z = 0; z < span; ++z) {
            for (int x = 0; x < span; ++x) {
                const int squared = (x - span / 2) * (x - span / 2) + (z - span / 2) * (z - span / 2);
                total += brush_[z][x] = 1 - std::sqrt(static_cast<float>(squared)) / radius;
            }
        }
        for (auto& row : brush_) {
            for (float& weight : row) weight /= total;
        }
    }

    /// Returns the steps taken.
    std::int64_t erode(float* heights) const {
        std::int64_t steps = 0;
        const float scale = static_cast<float>(side_ - 2 * radius - 2) / (1 << 24);
        for (std::uint64_t droplet = 1; droplet <= 200'000; ++droplet) {
            const std::uint64_t bits = mix_bits(droplet);
            steps += run(heights, radius + static_cast<float>(bits >> 40) * scale,
                         radius + static_cast<float>(bits & 0xFFFFFF) * scale);
        }
        return steps;
    }

private:
    static constexpr int radius = 3;
    static constexpr int life = 30;
    static constexpr int span = 2 * radius - 1;  ///< Cells across the brush that have weight.

    int run(float* heights, float x, float z) const {
        constexpr float inertia = 0.05F;
        const auto far_edge = static_cast<float>(side_ - radius - 1);
        const auto cell_at = [&] {
            return heights + std::ptrdiff_t{side_} * static_cast<int>(z) + static_cast<int>(x);
        };
        const auto fraction = [](float value) { return value - static_cast<float>(static_cast<int>(value)); };
        const auto height_in = [&](const float* cell, float u, float v) {
            return mixed(mixed(cell[0], cell[1], u), mixed(cell[side_], cell[side_ + 1], u), v);
        };
        float way_x = 0, way_z = 0, speed = 1, water = 1, load = 0;
        for (int step = 0; step < life; ++step) {
            float* cell = cell_at();
            const float u = fraction(x);
            const float v = fraction(z);
            const float height = height_in(cell, u, v);
            way_x =
                way_x * inertia - mixed(cell[1] - cell[0], cell[side_ + 1] - cell[side_], v) * (1 - inertia);
            way_z =
                way_z * inertia - mixed(cell[side_] - cell[0], cell[side_ + 1] - cell[1], u) * (1 - inertia);
            const float length = std::sqrt(way_x * way_x + way_z * way_z);
            if (length == 0) return step + 1;
            x += way_x /= length;
            z += way_z /= length;
            if (x < radius || z < radius || x >= far_edge || z >= far_edge) return step + 1;

            const float drop = height - height_in(cell_at(), fraction(x), fraction(z));
            const float capacity = greater(drop * speed * water * 4, 0.01F);
            if (drop < 0 || load > capacity) {
                const float laid = drop < 0 ? lesser(-drop, load) : (load - capacity) * 0.3F;
                load -= laid;
                cell[0] += laid * (1 - u) * (1 - v);
                cell[1] += laid * u * (1 - v);
                cell[side_] += laid * (1 - u) * v;
                cell[side_ + 1] += laid * u * v;
            } else {
                const float taken = lesser((capacity - load) * 0.3F, drop);
                load += taken;
                float* row = cell - std::ptrdiff_t{span / 2} * (side_ + 1);
                for (const auto& weights : brush_) {
                    ESKER_INDEPENDENT_STEPS
                    for (int i = 0; i < span; ++i) row[i] -= taken * weights[i];
                    row += side_;
                }
            }
            speed = std::sqrt(greater(speed * speed + drop * 4, 0.0F));
            water *= 0.99F;
        }
        return life;
    }

    int side_;
    float brush_[span][span];
};

void race_on(int side, Simd simd) {
    const Area area{0, 0, side, side};
    const Noise noise{.frequency = 1.0 / 512, .octaves = 8};
    Plane ground = sample_noise(noise, 1337, {grown(area, hydraulic_reach), 1}, simd);
    for (float& height : ground.values()) height = 50 + 50 * height;

    // In the generator's windows, each with its halo. Only the steps inside a window count.
    const auto in_windows = [&](std::int64_t* steps) {
        for (const Area& window : split(area, hydraulic_window, hydraulic_window)) {
            const Plane input = ground.cropped(grown(window, hydraulic_reach));
            keep(erode_with_droplets({}, {window, 1}, input, {}, simd, steps).change.data());
        }
    };
    std::int64_t steps = 0;
    in_windows(&steps);

    // Its ground is copied beforehand, one for each round, so that the copy is not timed.
    constexpr int rounds = 5;
    std::vector<Plane> copies;
    for (int i = 0; i <= rounds; ++i) copies.push_back(ground.cropped(area));
    const Sequential sequential{side};
    std::size_t used = 0;
    const auto in_turn = [&] { return sequential.erode(copies[used++].data()); };
    const auto sequential_steps = static_cast<double>(in_turn());
    const std::string title = "Droplets on " + std::to_string(side) + " x " + std::to_string(side) + " cells";
    const std::vector<double> times =
        race(title, "step", rounds,
             {{"Esker", static_cast<double>(steps), [&] { in_windows(nullptr); }},
              {"one after another", sequential_steps, in_turn}});
    score(title, "The sequential algorithm", 5, times[1] / times[0]);
}

}  // namespace

void run_droplets(Simd simd) {
    for (const int side : {1024, 4096}) race_on(side, usable_simd(simd));
}

}  // namespace esker::bench
