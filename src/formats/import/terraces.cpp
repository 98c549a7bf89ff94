// A wide terrace needs a wide blur, which would spoil rough ground. So each place takes the widest blur that
// still rounds to the stored values around it.
#include "formats/import/terraces.hpp"

#include <cmath>
#include <vector>

#include "formats/import/band_filter.hpp"

namespace esker {
namespace {

constexpr int widest_radius = 16;
constexpr int reach = 2 * widest_radius + widest_radius / 2;
/// A blur is given up where it strays this far, on average and in steps, outside what rounds to the stored
/// values.
constexpr float tolerated_excess = 0.02F;

/// A box filter that narrows toward the edges, so that a plane stays the same plane.
void blur(Plane& plane, int radius) {
    const int columns = plane.columns();
    const int rows = plane.rows();
    const auto narrowed = [radius](int i, int count) { return std::min({radius, i, count - 1 - i}); };
    const int kept = 2 * radius + 2;
    std::vector<double> along(columns + 1);
    // Sums down the columns, to each of the last few rows. Those to row -1 are the zeros that it starts with.
    std::vector<double> down(static_cast<std::size_t>(kept) * columns);
    const auto sums_to = [&](int z) { return &down[static_cast<std::size_t>((z + 1) % kept) * columns]; };
    const auto row_at = [&](int z) { return plane.data() + std::ptrdiff_t{z} * columns; };

    for (int z = 0, summed = 0; z < rows; ++z) {
        const int vertical = narrowed(z, rows);
        for (; summed <= z + vertical; ++summed) {
            const float* row = row_at(summed);
            for (int x = 0; x < columns; ++x) along[x + 1] = along[x] + row[x];
            const double* before = sums_to(summed - 1);
            double* sums = sums_to(summed);
            for (int x = 0; x < columns; ++x) {
                const int side = narrowed(x, columns);
                sums[x] = before[x] + (along[x + side + 1] - along[x - side]) / (2 * side + 1);
            }
        }
        const double* top = sums_to(z - vertical - 1);
        const double* bottom = sums_to(z + vertical);
        float* row = row_at(z);
        for (int x = 0; x < columns; ++x)
            row[x] = static_cast<float>((bottom[x] - top[x]) / (2 * vertical + 1));
    }
}

void smooth(Plane& band, float step) {
    const Plane stored_plane = band.cropped(band.area());
    Plane blurred_plane{band.area()};
    Plane excess_plane{band.area()};
    const float* stored = stored_plane.data();
    float* blurred = blurred_plane.data();
    float* excess = excess_plane.data();
    float* result = band.data();
    const std::size_t count = band.size();
    const float half = step / 2;

    for (int radius = 1; radius <= widest_radius; radius *= 2) {
        std::copy_n(stored, count, blurred);
        blur(blurred_plane, radius);
        if (radius > 1) blur(blurred_plane, radius);
        for (std::size_t i = 0; i < count; ++i)
            excess[i] = std::max(std::abs(blurred[i] - stored[i]) - half, 0.0F);
        blur(excess_plane, std::max(radius / 2, 2));
        const float tolerance = tolerated_excess * step * (radius == 1 ? 8.0F : 1.0F);
        for (std::size_t i = 0; i < count; ++i) {
            const float trust = std::clamp(1 - excess[i] / tolerance, 0.0F, 1.0F);
            result[i] =
                std::clamp(result[i] + (blurred[i] - result[i]) * trust, stored[i] - half, stored[i] + half);
        }
    }
}

}  // namespace

Rows without_terraces(Rows source, int columns, int rows, float step) {
    return filter_in_bands(std::move(source), columns, rows, reach, [step](Plane& band) {
        smooth(band, step);
        return Status{};
    });
}

}  // namespace esker
