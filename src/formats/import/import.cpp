// From a height file to a grid: decode, fill, smooth, scale and square the cells, a few rows at a time.
#include <cmath>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "formats/import/source.hpp"
#include "formats/import/square_cells.hpp"

namespace esker {
namespace {

/// 1 for each void of the sheet, else 0.
Rows void_marks(std::shared_ptr<const Sheet> sheet) {
    return [sheet = std::move(sheet)](int row, std::span<float> values) -> Status {
        ESKER_TRY(sheet->read(row, values));
        for (float& value : values) value = std::isnan(value) ? 1 : 0;
        return {};
    };
}

/// `stored` has no voids left. `holes` may be empty.
Result<Grid> build_grid(const HeightSource& source, const SquareCells& cells, Rows stored, Rows holes,
                        const Progress& progress) {
    const Raster& raster = source.raster();
    const Rows heights = resampled(scaled(std::move(stored), source.scale().value_or(Scale{})), raster, cells,
                                   Resampling::smooth);
    if (holes) holes = resampled(std::move(holes), raster, cells, Resampling::nearest);

    // Padded to whole tiles, with a third more for the coarser levels.
    const std::uint64_t floats =
        (cells.columns + std::uint64_t{63}) * (cells.rows + 63) * 4 / 3 * (holes ? 2 : 1);
    Result<std::unique_ptr<GridStore>> store = store_on_disk_if_large(floats, source.input().host);
    ESKER_TRY(store);
    const auto fill_row = [&](int row, std::span<float> values, std::span<float> voids) -> Status {
        if (row % 64 == 0) ESKER_TRY(report(progress, static_cast<double>(row) / cells.rows));
        ESKER_TRY(heights(row, values));
        if (source.input().settings.mask) {
            for (float& value : values) value = std::clamp(value, 0.0F, 1.0F);
        }
        return holes ? holes(row, voids) : Status{};
    };
    const std::optional<Point> centre = source.input().settings.mask ? std::nullopt : raster.centre;
    return Grid::from_rows({cells.columns, cells.rows, cells.spacing, holes != nullptr, centre}, fill_row,
                           *std::move(store));
}

/// Most files go straight into the grid. The first void ends that, and the file is staged and read again.
Result<Grid> read_grid(HeightSource& source, const SquareCells& cells, const Progress& progress) {
    double reached = 0;
    if (source.can_stream()) {
        const auto until_a_void = [&](int row, std::span<float> values) -> Status {
            ESKER_TRY(source.read_row(row, values));
            if (source.voids() > 0) return Error{};
            return {};
        };
        const auto track = [&](double fraction) {
            reached = fraction;
            return !progress || progress(fraction);
        };
        Result<Grid> grid = build_grid(source, cells, until_a_void, nullptr, track);
        if (source.voids() == 0) return grid;
    }
    const double halfway = (reached + 1) / 2;
    Result<HeightSource::Staged> staged = source.stage(progress_part(progress, reached, halfway));
    ESKER_TRY(staged);
    const bool holes = source.voids() > 0 && source.input().settings.voids == ImportSettings::Voids::holes;
    return build_grid(source, cells, std::move(staged->rows), holes ? void_marks(staged->sheet) : nullptr,
                      progress_part(progress, halfway, 1));
}

Result<ImportedFile> import_file(const std::filesystem::path& path,
                                 std::span<const std::filesystem::path> others,
                                 const ImportSettings& settings, const Host& host, const Progress& progress) {
    const Result<std::unique_ptr<HeightSource>> opened = HeightSource::open(path, settings, host, others);
    ESKER_TRY(opened);
    HeightSource& source = **opened;
    const Result<SquareCells> cells = plan_square_cells(source.raster(), settings);
    ESKER_TRY(cells);
    const Result<Grid> grid = read_grid(source, *cells, progress);
    ESKER_TRY(grid);
    ESKER_TRY(report(progress, 1));

    if (!settings.mask) {
        log_square_cells(source.raster(), *cells, source.input());
        source.log_scale();
        if (!source.raster().placement && !settings.spacing && cells->columns >= 64 &&
            grid->range().high - grid->range().low > (cells->columns + cells->rows) * cells->spacing) {
            source.input().log(
                LogLevel::warning,
                "it gives no spacing, and at 1 m it is far higher than it is wide; set the spacing");
        }
        source.log_findings(grid->shape().has_voids ? "made holes" : "filled");
    }
    return ImportedFile{*grid, source.info()};
}

/// A pattern of tiles goes with its folder.
bool is_gone(const std::filesystem::path& path) {
    std::error_code unknown;
    if (std::filesystem::exists(path, unknown) || unknown) return false;
    return !is_tile_set(path) || (!std::filesystem::exists(path.parent_path() / ".", unknown) && !unknown);
}

Result<ImportedFile> import_files(const std::filesystem::path& path,
                                  std::span<const std::filesystem::path> others,
                                  const ImportSettings& settings, const Host& host,
                                  const Progress& progress) {
    const StandardFloatMode float_mode;
    Result<ImportedFile> imported =
        unless_out_of_memory([&] { return import_file(path, others, settings, host, progress); });
    if (imported) return imported;
    Error error = in_file(path, imported.error(), others);
    error.missing = is_gone(path);
    return error;
}

}  // namespace

Result<ImportedFile> import_height_file(const std::filesystem::path& path, const ImportSettings& settings,
                                        const Host& host, const Progress& progress) {
    return import_files(path, {}, settings, host, progress);
}

Result<ImportedFile> import_meshes(std::span<const std::filesystem::path> paths,
                                   const ImportSettings& settings, const Host& host,
                                   const Progress& progress) {
    if (paths.empty()) return bad_input("no mesh is given");
    return import_files(paths[0], paths.subspan(1), settings, host, progress);
}

}  // namespace esker
