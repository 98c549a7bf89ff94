#include "erosion/hydraulic_droplets.hpp"

#include "base/hash.hpp"
#include "base/maths.hpp"
#include "base/simd.hpp"

namespace esker {
namespace {

/// Droplets that run together start in a square of this many cells, which stays in the nearest cache.
constexpr int block_side = 32;
constexpr int block_droplets = block_side * block_side / 4;
constexpr int block_cost = block_droplets * droplet_life * 6;  ///< For `Slices`.

/// Positions are integers, so that they round alike wherever the window starts.
constexpr int place_bits = 10;
constexpr int place_units = 1 << place_bits;

constexpr float fall_units = 4096;
constexpr float steepest_fall = 7.9F;
/// In place of a fall: droplets end here.
constexpr std::int32_t drain = INT32_MIN;

/// The share of its speed that a droplet keeps from step to step.
constexpr float inertia = 0.3F;
/// A droplet fills only this share of its capacity, so it drops nothing until the slope has eased markedly.
constexpr float usual_load = 0.5F;
/// The share of a lack or an excess of load that one step makes up.
constexpr float settling = 0.25F;

struct Flock {
    std::int32_t x[block_droplets];
    std::int32_t z[block_droplets];
    std::int32_t cell[block_droplets];
    std::int32_t last_cell[block_droplets];
    std::int32_t fall[block_droplets];
    Tally left[block_droplets];
    float speed_x[block_droplets];
    float speed_z[block_droplets];
    float load[block_droplets];
};

constexpr std::uint32_t scrambled(std::uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
    return bits ^ (bits >> 16);
}

}  // namespace

Rain::Rain(const Area& window)
    : window_(window),
      swerves_(window),
      falls_(new std::int32_t[swerves_.size()]),
      tallies_(new Tally[swerves_.size()]) {}

void Rain::find_falls(const Shower& shower, const Plane& heights, double cell, const Area& area, Simd simd) {
    const auto scale = static_cast<float>(1 / (32 * cell));
    const float sea_level = shower.sea_level;
    const auto packed = [](float fall) {
        return static_cast<std::int32_t>(clamped(fall, -steepest_fall, steepest_fall) * fall_units);
    };
    for (std::int64_t z = area.z; z < area.end_z(); ++z) {
        const float* above = heights.at(area.x, z - 1);
        const float* row = heights.at(area.x, z);
        const float* below = heights.at(area.x, z + 1);
        const float* swerve = swerves_.at(area.x, z);
        std::int32_t* out = &falls_[index(area.x, z)];
        // Scharr's weights, which favour no direction.
        for_each_lane(simd, area.columns, [=](std::ptrdiff_t i) {
            const float falling = above[i - 1] - below[i + 1];
            const float rising = below[i - 1] - above[i + 1];
            const float along_x = (3 * (falling + rising) + 10 * (row[i - 1] - row[i + 1])) * scale;
            const float along_z = (3 * (falling - rising) + 10 * (above[i] - below[i])) * scale;
            const std::int32_t fall = packed(along_z + swerve[i] * along_x) * 65536 +
                                      (packed(along_x - swerve[i] * along_z) & 0xFFFF);
            out[i] = chosen(row[i] < sea_level, drain, fall);
        });
        out[-1] = out[area.columns] = drain;
    }
}

void Rain::run_block(const Shower& shower, const Area& block, const Area& starts, Simd simd) {
    Flock flock;
    Flock* const all = &flock;
    const auto columns = static_cast<std::int32_t>(window_.columns);
    const auto corner_x = static_cast<std::int32_t>(block.x - window_.x) * place_units;
    const auto corner_z = static_cast<std::int32_t>(block.z - window_.z) * place_units;
    const auto key = static_cast<std::uint32_t>(
        mix_bits(mix_bits(mix_bits(shower.seed) + static_cast<std::uint64_t>(block.x)) +
                 static_cast<std::uint64_t>(block.z)));
    // Only the squares of 2 x 2 cells that touch `starts` take part.
    const Area squares = tiles_under(overlap(block, starts), 2);
    int count = 0;
    for (std::int64_t z = squares.z; z < squares.end_z(); ++z) {
        const auto first = static_cast<int>((z - block.z / 2) * (block_side / 2) + (squares.x - block.x / 2));
        for (int i = 0; i < squares.columns; ++i) flock.cell[count++] = first + i;
    }
    for_each_lane(simd, count, [=](std::ptrdiff_t i) {
        const std::int32_t square = all->cell[i];
        const auto bits = static_cast<std::int32_t>(scrambled(key + static_cast<std::uint32_t>(square)) >> 1);
        constexpr int span = 2 * place_units;
        all->x[i] = corner_x + (square & (block_side / 2 - 1)) * span + (bits & (span - 1));
        all->z[i] = corner_z + square / (block_side / 2) * span + ((bits >> 16) & (span - 1));
        all->cell[i] = (all->z[i] >> place_bits) * columns + (all->x[i] >> place_bits);
        all->speed_x[i] = all->speed_z[i] = all->load[i] = 0;
    });

    const std::int32_t* falls = falls_.get();
    Tally* tallies = tallies_.get();
    const float fan_gradient = shower.fan_gradient;
    for (int step = 0; step < droplet_life; ++step) {
        for (int i = 0; i < count; ++i) flock.fall[i] = falls[flock.cell[i]];
        for_each_lane(simd, count, [=](std::ptrdiff_t i) {
            const std::int32_t fall = all->fall[i];
            const auto fall_x = static_cast<float>(static_cast<std::int16_t>(fall));
            const auto fall_z = static_cast<float>(fall >> 16);
            const float speed_x = all->speed_x[i] * inertia + fall_x;
            const float speed_z = all->speed_z[i] * inertia + fall_z;
            const float squared = speed_x * speed_x + speed_z * speed_z;
            const bool runs = (fall != drain) & (squared > 1);
            const float per_speed = chosen(runs, 1 / std::sqrt(greater(squared, 1.0F)), 0.0F);
            const float way_x = speed_x * per_speed;
            const float way_z = speed_z * per_speed;
            const float descent = (fall_x * way_x + fall_z * way_z) * (1 / fall_units);
            const float capacity = saturated(descent - fan_gradient);
            const float load = all->load[i];
            const float taken = settling * (clamped(load, usual_load * capacity, capacity) - load);
            const auto dropped = static_cast<std::int32_t>(greater(0.5F - taken * load_units, 0.0F));
            all->left[i] = static_cast<Tally>((dropped << visit_bits) + (runs ? 1 : 0));
            all->load[i] += taken;
            all->speed_x[i] = speed_x;
            all->speed_z[i] = speed_z;
            const std::int32_t x = all->x[i] + static_cast<std::int32_t>(way_x * place_units);
            const std::int32_t z = all->z[i] + static_cast<std::int32_t>(way_z * place_units);
            all->x[i] = x;
            all->z[i] = z;
            all->last_cell[i] = all->cell[i];
            all->cell[i] = (z >> place_bits) * columns + (x >> place_bits);
        });
        for (int i = 0; i < count; ++i) tallies[flock.last_cell[i]] += flock.left[i];
    }
}

void Rain::fall(Slices& slices, const Shower& shower, const Plane& heights, double cell, const Area& area,
                Simd simd) {
    assert(heights.area() == window_);
    // The squares that touch these cells start their droplets on them or on the rim.
    const Area starts = grown(area, droplet_life - 1);
    // A droplet that strays as far as this rim could never have come back.
    for (const std::int64_t z : {starts.z - 1, starts.end_z()})
        std::fill_n(&falls_[index(starts.x - 1, z)], starts.columns + 2, drain);
    slices.add_bands(
        starts, 6, [=, this, &heights](const Area& band) { find_falls(shower, heights, cell, band, simd); });
    slices.add_bands(window_, 3, [this](const Area& band) {
        std::fill_n(&tallies_[index(band.x, band.z)], band.count(), 0);
    });
    const Area blocks = tiles_under(starts, block_side);
    slices.add_bands({0, 0, 1, blocks.count()}, block_cost, [=, this](const Area& run) {
        for (std::int64_t i = run.z; i < run.end_z(); ++i) {
            const std::int64_t x = blocks.x + i % blocks.columns;
            const std::int64_t z = blocks.z + i / blocks.columns;
            run_block(shower, {x * block_side, z * block_side, block_side, block_side}, starts, simd);
        }
    });
}

}  // namespace esker
