#include "formats/import/square_cells.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/area.hpp"
#include "base/errors.hpp"

namespace esker {
namespace {

// WGS 84.
constexpr double equator_radius = 6378137;
constexpr double eccentricity_squared = 6.69437999014e-3;

constexpr double radians_per_degree = std::numbers::pi / 180;
/// Toward the poles a cell in degrees grows ever narrower, but the grid is not to grow without bound.
constexpr double most_refinement = 4;
constexpr double tolerated_stretch = 0.05;

/// Metres on the ground.
struct CellSize {
    double width;
    double height;
};

/// The cells that lie `rows_down` below the northern edge.
CellSize cell_on_ground(const Placement& placement, double rows_down) {
    const double northing = placement.north - rows_down * placement.cell_height;
    if (placement.unit == Placement::Unit::mercator) {
        const double shrink = 1 / std::cosh(northing / equator_radius);  // The cosine of the latitude.
        return {placement.cell_width * shrink, placement.cell_height * shrink};
    }
    if (placement.unit == Placement::Unit::degrees) {
        const double latitude = northing * radians_per_degree;
        const double flattening = 1 - eccentricity_squared * std::sin(latitude) * std::sin(latitude);
        const double prime_radius = equator_radius / std::sqrt(flattening);
        const double meridian_radius = prime_radius * (1 - eccentricity_squared) / flattening;
        return {placement.cell_width * radians_per_degree * prime_radius * std::cos(latitude),
                placement.cell_height * radians_per_degree * meridian_radius};
    }
    return {placement.cell_width, placement.cell_height};
}

/// Where an output sample lies among the input's.
struct Tap {
    std::array<int, 4> index;  ///< It lies between the middle two.
    std::array<float, 4> weight;

    float apply(float a, float b, float c, float d) const {
        const float value = b + (weight[0] * (a - b) + weight[2] * (c - b) + weight[3] * (d - b));
        return weight[2] == 1 ? c : std::min(std::max(value, std::min(b, c)), std::max(b, c));
    }
};

Tap tap_for(int output, int outputs, int inputs, Resampling resampling) {
    double position = outputs > 1 ? static_cast<double>(output) * (inputs - 1) / (outputs - 1) : 0;
    if (resampling == Resampling::nearest) position = std::round(position);
    const int cell = static_cast<int>(position);
    const auto t = static_cast<float>(position - cell);
    // Catmull-Rom.
    Tap tap{{cell - 1, cell, cell + 1, cell + 2},
            {t * (t * (2 - t) - 1) / 2, 0, t * (t * (4 - 3 * t) + 1) / 2, t * t * (t - 1) / 2}};
    // Past an edge the slope goes on, so that a plane stays a plane.
    if (cell == 0) tap.weight = {0, 0, tap.weight[2] - tap.weight[0], tap.weight[3]};
    if (cell + 2 >= inputs) tap.weight = {tap.weight[0], 0, tap.weight[2] + 2 * tap.weight[3], 0};
    for (int& index : tap.index) index = std::clamp(index, 0, inputs - 1);
    return tap;
}

Rows resampled_across(Rows source, int inputs, int outputs, Resampling resampling) {
    std::vector<Tap> taps(outputs);
    for (int x = 0; x < outputs; ++x) taps[x] = tap_for(x, outputs, inputs, resampling);
    return [source = std::move(source), taps = std::move(taps), line = std::vector<float>(inputs)](
               int row, std::span<float> values) mutable -> Status {
        ESKER_TRY(source(row, line));
        for (std::size_t x = 0; x < values.size(); ++x) {
            const auto& [a, b, c, d] = taps[x].index;
            values[x] = taps[x].apply(line[a], line[b], line[c], line[d]);
        }
        return {};
    };
}

Rows resampled_down(Rows source, int inputs, int outputs, Resampling resampling) {
    return [=, source = std::move(source), recent = std::array<std::vector<float>, 4>{}, next = 0](
               int row, std::span<float> values) mutable -> Status {
        const Tap tap = tap_for(row, outputs, inputs, resampling);
        for (; next <= tap.index[3]; ++next) {
            recent[next % 4].resize(values.size());
            ESKER_TRY(source(next, recent[next % 4]));
        }
        const auto line = [&](int i) { return recent[tap.index[i] % 4].data(); };
        const std::array<const float*, 4> lines{line(0), line(1), line(2), line(3)};
        for (std::size_t x = 0; x < values.size(); ++x) {
            values[x] = tap.apply(lines[0][x], lines[1][x], lines[2][x], lines[3][x]);
        }
        return {};
    };
}

}  // namespace

Result<SquareCells> plan_square_cells(const Raster& raster, const ImportSettings& settings) {
    if (settings.spacing || !raster.placement)
        return SquareCells{raster.columns, raster.rows, settings.spacing.value_or(1)};
    const Placement& placement = *raster.placement;
    const double middle = placement.north - placement.cell_height * raster.rows / 2;
    if (placement.unit == Placement::Unit::degrees && !(std::abs(middle) < 90)) {
        return bad_input("its middle is at latitude ", middle,
                         ", which is not on the globe; --spacing overrides that");
    }
    const auto [width, height] = cell_on_ground(placement, raster.rows / 2.0);
    const double spacing = std::max(std::min(width, height), std::max(width, height) / most_refinement);
    if (!(width > 0 && height > 0 && spacing >= spacing_limits.low && spacing <= spacing_limits.high)) {
        return bad_input("its cells are ", rounded_text(width), " x ", rounded_text(height),
                         " m, but must be from ", spacing_limits.low, " to ", spacing_limits.high,
                         " m; --spacing overrides that");
    }
    const auto samples = [spacing](int count, double cell) {
        return std::max(static_cast<int>(std::lround((count - 1) * cell / spacing)) + 1, std::min(count, 2));
    };
    return SquareCells{samples(raster.columns, width), samples(raster.rows, height), spacing};
}

void log_square_cells(const Raster& raster, const SquareCells& cells, const Input& input) {
    if (input.settings.spacing || !raster.placement) return;
    const Placement& placement = *raster.placement;
    if (placement.unit == Placement::Unit::metres && cells.columns == raster.columns &&
        cells.rows == raster.rows)
        return;
    const CellSize middle = cell_on_ground(placement, raster.rows / 2.0);
    constexpr std::string_view origins[] = {"", " in degrees", " in Mercator units"};
    input.log(LogLevel::note, concat("its cells", origins[static_cast<int>(placement.unit)], " are ",
                                     rounded_text(middle.width, 4), " x ", rounded_text(middle.height, 4),
                                     " m on the ground; read as ", cells.columns, " x ", cells.rows,
                                     " samples, ", rounded_text(cells.spacing, 4), " m apart"));
    double stretch = 0;
    for (const double edge : {0.5, raster.rows - 0.5}) {
        stretch = std::max(stretch, std::abs(cell_on_ground(placement, edge).width / middle.width - 1));
    }
    if (stretch > tolerated_stretch) {
        input.log(LogLevel::warning,
                  concat("spans so much latitude that lengths at its edges are off by ",
                         std::lround(100 * stretch), "%; reproject it first if that matters"));
    }
}

Rows resampled(Rows source, const Raster& raster, const SquareCells& cells, Resampling resampling) {
    if (cells.columns != raster.columns)
        source = resampled_across(std::move(source), raster.columns, cells.columns, resampling);
    if (cells.rows != raster.rows)
        source = resampled_down(std::move(source), raster.rows, cells.rows, resampling);
    return source;
}

}  // namespace esker
