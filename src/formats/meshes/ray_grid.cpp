// The spacing and the place of a mesh's samples.
#include <bit>
#include <cmath>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "formats/meshes/surface.hpp"

namespace esker {
namespace {

constexpr double fewest_chosen_cells = 256;
constexpr double most_chosen_cells = 4096;
constexpr double fewest_regular_cells = 16;

bool is_whole_cells(double length, double spacing) {
    return std::abs(length - std::round(length / spacing) * spacing) <= ray_tolerance(spacing);
}

/// The largest 1, 2 or 5 times a power of ten that does not exceed a value.
double round_figure_below(double value) {
    const double exponent = std::floor(std::log10(value));
    const double power = std::pow(10.0, std::abs(exponent));
    const auto scaled = [&](double digit) { return exponent < 0 ? digit / power : digit * power; };
    return scaled(scaled(5) <= value ? 5 : scaled(2) <= value ? 2 : 1);
}

/// That of the vertices if they form a regular grid; else a round figure near the size of a triangle.
double choose_spacing(const MeshSurface& surface) {
    std::vector<double> sides;  // Of the square that two such triangles would fill.
    sides.reserve(surface.triangles.size());
    for (const Triangle& triangle : surface.triangles)
        sides.push_back(std::sqrt(std::abs(twice_footprint(triangle))));
    const auto middle = sides.begin() + std::ssize(sides) / 2;
    std::nth_element(sides.begin(), middle, sides.end());
    const double median = *middle;
    const auto alike = std::count_if(sides.begin(), sides.end(),
                                     [&](double side) { return std::abs(side - median) < 0.002 * median; });

    const double width = surface.bounds.x1 - surface.bounds.x0;
    const double depth = surface.bounds.z1 - surface.bounds.z0;
    const double longest = std::max(width, depth);
    const double cells = std::round(longest / median);
    if (2 * alike > std::ssize(sides) && cells >= fewest_regular_cells && cells <= 4 * most_chosen_cells) {
        const double exact = longest / cells;
        const double tidy = std::round(exact * 1000) / 1000;
        const double spacing =
            tidy > 0 && std::abs(tidy - exact) * cells <= ray_tolerance(exact) ? tidy : exact;
        if (std::abs(spacing - median) < 0.002 * median && is_whole_cells(std::min(width, depth), spacing))
            return spacing;
    }
    // Rounding down takes off at most a factor of 2.5.
    return round_figure_below(
        std::clamp(median, 2.5 * longest / most_chosen_cells, longest / fewest_chosen_cells));
}

struct SampleRun {
    double first;
    double count;
};

/// A length of whole cells is sampled from end to end. Any other is sampled where a world is: at multiples of
/// the spacing.
SampleRun samples_between(double low, double high, double spacing) {
    const double slack = ray_tolerance(spacing);
    const double first = std::ceil((low - slack) / spacing) * spacing + 0.0;
    if (first - low > slack && is_whole_cells(high - low, spacing))
        return {low, std::round((high - low) / spacing) + 1};
    return {first, std::floor((high + slack - first) / spacing) + 1};
}

}  // namespace

Result<RayGrid> plan_ray_grid(const MeshSurface& surface, const ImportSettings& settings) {
    const Rect& bounds = surface.bounds;
    const double farthest = std::max({-bounds.x0, -bounds.z0, bounds.x1, bounds.z1});
    if (farthest > 1e12)
        return bad_input("has a vertex ", rounded_text(farthest), " m from zero; the limit is 10^12 m");
    const double spacing = settings.spacing
                               ? *settings.spacing
                               : std::clamp(choose_spacing(surface), spacing_limits.low, spacing_limits.high);
    SampleRun across = samples_between(bounds.x0, bounds.x1, spacing);
    SampleRun down = samples_between(bounds.z0, bounds.z1, spacing);
    const std::string extent =
        concat("covers ", rounded_text(bounds.x1 - bounds.x0), " x ", rounded_text(bounds.z1 - bounds.z0),
               " m, and at a spacing of ", spacing, " m ");
    if (across.count < 1 || down.count < 1)
        return bad_input(extent, "no sample lies on it; give a smaller --spacing");
    if (settings.pad) {
        const auto cells = static_cast<std::uint64_t>(std::max({across.count, down.count, 3.0}) - 1);
        across.count = down.count = static_cast<double>(std::bit_ceil(cells) + 1);
    }
    if (std::max(across.count, down.count) > Grid::max_side ||
        across.count * down.count > static_cast<double>(Grid::max_samples)) {
        return bad_input(extent, "that is ", static_cast<std::int64_t>(across.count), " x ",
                         static_cast<std::int64_t>(down.count), " samples, but the limits are ",
                         Grid::max_side, " a side and ", Grid::max_samples,
                         " in all; give a larger --spacing");
    }
    return RayGrid{
        {across.first, down.first}, static_cast<int>(across.count), static_cast<int>(down.count), spacing};
}

}  // namespace esker
