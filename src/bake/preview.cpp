#include "bake/preview.hpp"

#include "base/maths.hpp"
#include "base/simd.hpp"

namespace esker {
namespace {

/// Light is summed as the square of sRGB, which is near enough linear and quick to undo.
struct Tint {
    float r, g, b;
};

constexpr Tint linear(const Color& color) {
    const auto channel = [](float byte) { return byte * byte / (255 * 255); };
    return {channel(color.r), channel(color.g), channel(color.b)};
}

constexpr Tint sun_tint{1.06F, 0.98F, 0.86F};
constexpr Tint sky_tint{0.42F, 0.49F, 0.62F};
constexpr Tint shallow_water = linear({62, 150, 160});
constexpr Tint deep_water = linear({20, 58, 100});
constexpr Color no_ground{24, 26, 30};

/// A row of colours, one channel after another.
struct Row {
    explicit Row(std::size_t columns) : values(3 * columns), count(columns) {}
    float* channel(std::size_t index) { return &values[index * count]; }

    std::vector<float> values;
    std::size_t count;
};

void add_layer(Row& row, const std::uint8_t* weights, const Color& color, Simd simd) {
    const Tint tint = linear(color);
    for_each_lane(simd, row.count,
                  [=, r = row.channel(0), g = row.channel(1), b = row.channel(2)](std::ptrdiff_t i) {
                      const float share = static_cast<float>(weights[i]) * (1.0F / 255);
                      r[i] += tint.r * share;
                      g[i] += tint.g * share;
                      b[i] += tint.b * share;
                  });
}

void flood(Row& row, const float* heights, const float* sun, float sea, Simd simd) {
    for_each_lane(simd, row.count,
                  [=, r = row.channel(0), g = row.channel(1), b = row.channel(2)](std::ptrdiff_t i) {
                      const float depth = greater(sea - heights[i], 0.0F);
                      const float murk = saturated(depth * 3) * (0.3F + 0.68F * depth / (depth + 2.5F));
                      const float deep = depth * depth / (depth * depth + 110);
                      const float light = 0.7F + 0.3F * sun[i];
                      r[i] = mixed(r[i], mixed(shallow_water.r, deep_water.r, deep) * light, murk);
                      g[i] = mixed(g[i], mixed(shallow_water.g, deep_water.g, deep) * light, murk);
                      b[i] = mixed(b[i], mixed(shallow_water.b, deep_water.b, deep) * light, murk);
                  });
}

void encode(Row& row, std::uint8_t* pixels, Simd simd) {
    for_each_lane(simd, row.count,
                  [=, r = row.channel(0), g = row.channel(1), b = row.channel(2)](std::ptrdiff_t i) {
                      const auto byte = [](float light) {
                          // Rolls off toward white, so that sunlit snow keeps its shape.
                          const float over = greater(light - 0.6F, 0.0F);
                          return static_cast<std::uint8_t>(
                              rounded(255 * std::sqrt(saturated(light - over * over / (over + 0.45F)))));
                      };
                      pixels[3 * i] = byte(r[i]);
                      pixels[3 * i + 1] = byte(g[i]);
                      pixels[3 * i + 2] = byte(b[i]);
                  });
}

}  // namespace

std::vector<float> Preview::light_row(const Plane& plane, const Area& area, std::int64_t z) const {
    const int level = light_.level;
    const std::int64_t step = std::int64_t{1} << level;
    const float per_step = 1 / static_cast<float>(step);
    const float* above = plane.at(plane.area().x, floor_div(z, step));
    const float* below = plane.at(plane.area().x, ceil_div(z, step));
    const float down = static_cast<float>(z - floor_div(z, step) * step) * per_step;
    std::vector<float> coarse(static_cast<std::size_t>(plane.columns()) + 1);
    float* between = coarse.data();
    for_each_lane(simd_, plane.columns(),
                  [=](std::ptrdiff_t i) { between[i] = mixed(above[i], below[i], down); });

    std::vector<float> row(static_cast<std::size_t>(area.columns));
    float* out = row.data();
    const auto skipped = static_cast<int>(area.x - plane.area().x * step);
    for_each_lane(simd_, area.columns, [=](std::ptrdiff_t i) {
        const int at = static_cast<int>(i) + skipped;
        const int cell = at >> level;
        out[i] = mixed(between[cell], between[cell + 1], static_cast<float>(at - (cell << level)) * per_step);
    });
    return row;
}

void Preview::shade_row(const Patch& patch, std::int64_t z, const Canopy* canopy,
                        std::uint8_t* pixels) const {
    const std::size_t first = patch.index(patch.area.x, z);
    Row row{static_cast<std::size_t>(patch.area.columns)};
    for (std::size_t i = 0; i < info_.layers.size(); ++i) {
        add_layer(row, &patch.weights[i * patch.heights.size() + first], info_.layers[i].color, simd_);
    }
    if (canopy != nullptr) canopy->cover(z, {row.channel(0), row.channel(1), row.channel(2)}, simd_);

    const std::vector<float> suns = light_row(light_.sun, patch.area, z);
    const std::vector<float> skies = light_row(light_.sky, patch.area, z);
    const float* sun = suns.data();
    const float* sky = skies.data();
    const Direction* normals = &patch.normals[first];
    const float along = 1 / std::sqrt(2 * (1 + Daylight::sun_gradient * Daylight::sun_gradient));
    const Direction to_sun{-along, along * std::sqrt(2.0F) * Daylight::sun_gradient,
                           info_.north == North::negative_z ? -along : along};
    const float flatten = 1 / light_.exaggeration;
    for_each_lane(
        simd_, row.count, [=, r = row.channel(0), g = row.channel(1), b = row.channel(2)](std::ptrdiff_t i) {
            const float nx = normals[i].x;
            const float ny = normals[i].y * flatten;
            const float nz = normals[i].z;
            const float facing =
                (nx * to_sun.x + ny * to_sun.y + nz * to_sun.z) / std::sqrt(nx * nx + ny * ny + nz * nz);
            const float direct = greater(facing, 0.0F) * (0.25F + 0.75F * sun[i]) * (0.5F + 0.6F * sky[i]);
            // The sky is brighter near the sun, which keeps the shape of shaded slopes.
            const float ambient = sky[i] * (0.3F + 0.7F * sky[i]) * (0.7F + 0.45F * facing);
            r[i] *= sun_tint.r * direct + sky_tint.r * ambient;
            g[i] *= sun_tint.g * direct + sky_tint.g * ambient;
            b[i] *= sun_tint.b * direct + sky_tint.b * ambient;
        });
    if (info_.sea_level) flood(row, &patch.heights[first], sun, static_cast<float>(*info_.sea_level), simd_);
    encode(row, pixels, simd_);
    for (std::size_t i = 0; !patch.voids.empty() && i < row.count; ++i) {
        if (patch.voids[first + i] != 0) std::memcpy(pixels + 3 * i, &no_ground, 3);
    }
}

}  // namespace esker
