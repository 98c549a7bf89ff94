// Laplace's equation by cascadic multigrid: fill a copy of half the size, start from that, and relax.
#include "formats/import/void_fill.hpp"

#include <cmath>
#include <limits>
#include <vector>

#include "base/errors.hpp"
#include "formats/import/band_filter.hpp"

namespace esker {
namespace {

// Sweeps over half of the voids each. Coarse levels are cheap, and get more of them.
constexpr int finest_sweeps = 16;
constexpr int most_sweeps = 64;

struct Halved {
    std::shared_ptr<Sheet> sheet;
    bool has_voids = false;
};

/// Each sample is the mean of the known ones among four, or NaN if there are none.
Result<Halved> halve(const Sheet& fine, const Host& host, const Progress& progress) {
    const Result<std::shared_ptr<Sheet>> sheet =
        Sheet::create((fine.columns() + 1) / 2, (fine.rows() + 1) / 2, host);
    ESKER_TRY(sheet);
    Halved coarse{*sheet};
    std::vector<float> upper(fine.columns());
    std::vector<float> lower(fine.columns());
    std::vector<float> means(coarse.sheet->columns());
    for (int z = 0; z < coarse.sheet->rows(); ++z) {
        if (z % 64 == 0) ESKER_TRY(report(progress, static_cast<double>(z) / coarse.sheet->rows()));
        ESKER_TRY(fine.read(2 * z, upper));
        ESKER_TRY(fine.read(std::min(2 * z + 1, fine.rows() - 1), lower));
        for (std::size_t x = 0; x < means.size(); ++x) {
            const std::size_t right = std::min(2 * x + 1, upper.size() - 1);
            double sum = 0;
            int known = 0;
            for (const float value : {upper[2 * x], upper[right], lower[2 * x], lower[right]}) {
                if (std::isnan(value)) continue;
                sum += value;
                ++known;
            }
            means[x] = known > 0 ? static_cast<float>(sum / known) : std::numeric_limits<float>::quiet_NaN();
            coarse.has_voids = coarse.has_voids || known == 0;
        }
        ESKER_TRY(coarse.sheet->write(z, means));
    }
    return coarse;
}

/// Voids that follow each other in a row of a band.
struct Run {
    int row;
    int first;
    int end;
};

std::vector<Run> find_voids(const Plane& band) {
    std::vector<Run> runs;
    for (int z = 0; z < band.rows(); ++z) {
        const float* row = band.data() + std::ptrdiff_t{z} * band.columns();
        for (int x = 0; x < band.columns(); ++x) {
            const int first = x;
            while (x < band.columns() && std::isnan(row[x])) ++x;
            if (x > first) runs.push_back({z, first, x});
        }
    }
    return runs;
}

/// Interpolates the voids from the filled coarse sheet, whose samples lie between pairs of fine ones.
Status start_from(const Sheet& coarse, std::span<const Run> runs, Plane& band) {
    const auto second_nearest = [](int fine, int count) {
        return std::clamp(fine / 2 + (fine % 2 == 0 ? -1 : 1), 0, count - 1);
    };
    const auto quarter_way = [](float from, float to) { return from + (to - from) * 0.25F; };
    std::vector<float> nearer(coarse.columns());
    std::vector<float> farther(coarse.columns());
    int loaded = -1;
    for (const Run& run : runs) {
        const int z = static_cast<int>(band.area().z) + run.row;
        if (z != loaded) {
            ESKER_TRY(coarse.read(z / 2, nearer));
            ESKER_TRY(coarse.read(second_nearest(z, coarse.rows()), farther));
            loaded = z;
        }
        float* row = band.at(0, z);
        for (int x = run.first; x < run.end; ++x) {
            const int other = second_nearest(x, coarse.columns());
            row[x] = quarter_way(quarter_way(nearer[x / 2], nearer[other]),
                                 quarter_way(farther[x / 2], farther[other]));
        }
    }
    return {};
}

/// Red-black Gauss-Seidel: a sweep carries a change one sample on.
void relax(std::span<const Run> runs, int sweeps, Plane& band) {
    const std::ptrdiff_t columns = band.columns();
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (const Run& run : runs) {
            float* row = band.data() + run.row * columns;
            const float* above = run.row > 0 ? row - columns : row;
            const float* below = run.row + 1 < band.rows() ? row + columns : row;
            const std::ptrdiff_t first = run.first + (run.first + band.area().z + run.row + sweep) % 2;
            for (std::ptrdiff_t x = first; x < run.end; x += 2) {
                const float beside =
                    row[std::max<std::ptrdiff_t>(x - 1, 0)] + row[std::min(x + 1, columns - 1)];
                row[x] = (beside + (above[x] + below[x])) * 0.25F;
            }
        }
    }
}

Result<Rows> fill_level(const std::shared_ptr<const Sheet>& sheet, int sweeps, const Host& host,
                        const Progress& progress) {
    const Result<Halved> halved = halve(*sheet, host, progress_part(progress, 0, 0.4));
    ESKER_TRY(halved);
    const std::shared_ptr<Sheet>& coarse = halved->sheet;
    if (halved->has_voids) {
        const Result<Rows> filled =
            fill_level(coarse, std::min(2 * sweeps, most_sweeps), host, progress_part(progress, 0.4, 0.6));
        ESKER_TRY(filled);
        std::vector<float> values(coarse->columns());
        for (int z = 0; z < coarse->rows(); ++z) {
            if (z % 64 == 0) ESKER_TRY(report(progress, 0.6 + 0.4 * z / coarse->rows()));
            // In place: the filter has read a row by the time that it hands it out.
            ESKER_TRY((*filled)(z, values));
            ESKER_TRY(coarse->write(z, values));
        }
    }
    return filter_in_bands(rows_of(sheet), sheet->columns(), sheet->rows(), sweeps,
                           [coarse, sweeps](Plane& band) -> Status {
                               const std::vector<Run> runs = find_voids(band);
                               ESKER_TRY(start_from(*coarse, runs, band));
                               relax(runs, sweeps, band);
                               return {};
                           });
}

}  // namespace

Result<Rows> with_voids_filled(const std::shared_ptr<const Sheet>& sheet, const Host& host,
                               const Progress& progress) {
    return fill_level(sheet, finest_sweeps, host, progress);
}

}  // namespace esker
