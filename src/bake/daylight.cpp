#include "bake/daylight.hpp"

#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "world/state.hpp"

namespace esker {
namespace {

constexpr std::int64_t widest_light = 1100;
/// Cells to the samples that the horizon is looked for at.
constexpr int horizon_steps[] = {1, 2, 4, 8, 15, 28, 48};
constexpr int margin = 48;

float exaggeration_for(const Plane& heights, const Area& area, double spacing) {
    double squares = 0;
    double count = 0;
    for (std::int64_t z = area.z; z < area.end_z(); z += 4) {
        for (std::int64_t x = area.x; x < area.end_x(); x += 4, ++count) {
            const double along_x = *heights.at(x + 1, z) - *heights.at(x, z);
            const double along_z = *heights.at(x, z + 1) - *heights.at(x, z);
            squares += along_x * along_x + along_z * along_z;
        }
    }
    const double gradient = std::sqrt(squares / count) / spacing;
    return static_cast<float>(clamped(0.3 / greater(gradient, 1e-9), 1.0, 10.0));
}

/// Carries the top of the shadow along the diagonals, away from the sun. `cell` is in exaggerated metres.
Plane sunlight(const Plane& heights, const Area& area, float cell, North north, Simd simd) {
    const Area& all = heights.area();
    const float drop = cell * std::sqrt(2.0F) * Daylight::sun_gradient;
    Plane lit{all, 1};
    std::vector<float> shadow(static_cast<std::size_t>(all.columns + all.rows), -2 * max_height);
    for (std::int64_t row = 0; row < all.rows; ++row) {
        const std::int64_t z = north == North::negative_z ? all.z + row : all.end_z() - 1 - row;
        float* top = &shadow[static_cast<std::size_t>(all.rows - 1 - row)];
        const float* ground = heights.at(all.x, z);
        float* out = lit.at(all.x, z);
        for_each_lane(simd, all.columns, [=](std::ptrdiff_t i) {
            out[i] = smooth_step(1 - (top[i] - ground[i]) / (2.5F * drop));
            top[i] = greater(top[i], ground[i]) - drop;
        });
    }
    return lit.cropped(area);
}

/// One minus the mean sine of the horizon's angle, in eight directions.
void sky_row(const Plane& heights, std::int64_t z, float cell, Plane& sky, Simd simd) {
    const Area& area = sky.area();
    const float* ground = heights.at(area.x, z);
    float* out = sky.at(area.x, z);
    constexpr int directions[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    for (const auto& [dx, dz] : directions) {
        const std::ptrdiff_t stride = dx + std::ptrdiff_t{dz} * heights.columns();
        const float per_run = 1 / (cell * std::sqrt(static_cast<float>(dx * dx + dz * dz)));
        for_each_lane(simd, area.columns, [=](std::ptrdiff_t i) {
            const auto rise = [&](int k) {
                return (ground[i + horizon_steps[k] * stride] - ground[i]) *
                       (1 / static_cast<float>(horizon_steps[k]));
            };
            const float near = greater(greater(rise(0), rise(1)), greater(rise(2), rise(3)));
            const float gradient = greater(greater(near, rise(4)), greater(rise(5), rise(6))) * per_run;
            out[i] -= 0.125F * gradient / std::sqrt(1 + gradient * gradient);
        });
    }
}

Result<Plane> heights_around(const World& world, const Area& area, int level, const Progress& progress) {
    const Area all = grown(area, margin);
    const Area readable = overlap(all, coarser_within(grown({0, 0, 1, 1}, max_index), level));
    const Result<Patch> patch = world.read(readable, {.level = level}, progress);
    ESKER_TRY(patch);
    const auto sea = static_cast<float>(world.info().sea_level.value_or(-max_height));
    Plane heights{all};
    for (std::int64_t z = all.z; z < all.end_z(); ++z) {
        const float* row =
            &patch->heights[patch->index(readable.x, clamped(z, readable.z, readable.end_z() - 1))];
        for (std::int64_t x = all.x; x < all.end_x(); ++x)
            *heights.at(x, z) =
                greater(row[clamped<std::int64_t>(x - readable.x, 0, readable.columns - 1)], sea);
    }
    return heights;
}

}  // namespace

Result<Daylight> Daylight::over(const World& world, const Area& area, const Progress& progress) {
    Daylight light;
    while ((greater(area.columns, area.rows) >> light.level) > widest_light) ++light.level;
    const Area coarse = coarser_around(area, light.level);
    const Result<Plane> heights = heights_around(world, coarse, light.level, progress);
    ESKER_TRY(heights);
    const double spacing = level_spacing(world.info().spacing, light.level);
    const Simd simd = world.state().generator->simd;
    light.exaggeration = exaggeration_for(*heights, coarse, spacing);
    const float cell = static_cast<float>(spacing) / light.exaggeration;

    light.sky = Plane{coarse, 1};
    const std::vector<Area> bands = split(coarse, coarse.columns, 32);
    ESKER_TRY(parallel_for(world.state().host.jobs, bands.size() + 1, [&](std::size_t task) {
        if (task == 0) {
            light.sun = sunlight(*heights, coarse, cell, world.info().north, simd);
            return Status{};
        }
        const Area& band = bands[task - 1];
        for (std::int64_t z = band.z; z < band.end_z(); ++z) sky_row(*heights, z, cell, light.sky, simd);
        return Status{};
    }));
    return light;
}

}  // namespace esker
