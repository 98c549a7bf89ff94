// From one height file to another, sample for sample.
#include <cmath>
#include <vector>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "formats/import/source.hpp"
#include "formats/import/square_cells.hpp"
#include "formats/output_file.hpp"

namespace esker {
namespace {

Rows with_voids_restored(Rows filled, const std::shared_ptr<const Sheet>& sheet) {
    return [filled = std::move(filled), sheet, stored = std::vector<float>(sheet->columns())](
               int row, std::span<float> values) mutable -> Status {
        ESKER_TRY(filled(row, values));
        ESKER_TRY(sheet->read(row, stored));
        for (std::size_t x = 0; x < values.size(); ++x)
            values[x] = std::isnan(stored[x]) ? stored[x] : values[x];
        return {};
    };
}

/// Chooses what 0 and 65535 stand for. An unsigned image keeps its own levels, so that nothing is rounded.
void choose_levels(const HeightSource& source, Output& output) {
    const double full_scale = source.raster().full_scale;
    if (full_scale > 0 && full_scale <= 65535) {
        output.levels = {0, full_scale};
        if (const std::optional<Scale> scale = source.scale()) {
            output.metres =
                scale->full == full_scale ? scale->range : Range{scale->metres(0), scale->metres(full_scale)};
        }
        return;
    }
    const Scale scale = source.scale().value_or(Scale{});
    const Range stored = source.info().range;
    const auto [low, high] = std::minmax({scale.metres(stored.low), scale.metres(stored.high)});
    output.read_row = scaled(std::move(output.read_row), scale);
    output.levels = source.input().settings.range.value_or(Range{low, high});
    output.metres = output.levels;
    if (low < output.levels.low || high > output.levels.high) {
        source.input().log(LogLevel::warning,
                           concat("its heights, ", rounded_text(low), " to ", rounded_text(high),
                                  " m, are cut off at the ends of --range"));
    }
}

void choose_placement(const HeightSource& source, const OutputFormat& format, Output& output) {
    const Raster& raster = source.raster();
    const ImportSettings& settings = source.input().settings;
    output.placement = settings.spacing ? Placement::square(*settings.spacing) : raster.placement;
    output.centre = raster.centre;
    const Result<SquareCells> cells = plan_square_cells(raster, settings);
    if (!output.placement || !cells) return;
    if (cells->columns == raster.columns && cells->rows == raster.rows) {
        output.spacing = cells->spacing;
    } else if (!format.keeps_placement) {
        source.input().log(LogLevel::warning,
                           "its cells are not square on the ground, and this format cannot record their "
                           "size; convert to .tif, or bake the file to get square cells");
    }
}

Result<ConvertedFile> convert_file(const std::filesystem::path& input,
                                   std::span<const std::filesystem::path> others,
                                   const std::filesystem::path& path, const ImportSettings& settings,
                                   const Host& host, const Progress& progress) {
    const Result<OutputFormat> format = output_format(path);
    ESKER_TRY(format);
    const Result<std::unique_ptr<HeightSource>> opened = HeightSource::open(input, settings, host, others);
    if (!opened) return in_file(input, opened.error(), others);
    HeightSource& source = **opened;
    ESKER_TRY(OutputFile::create(path));  // To hear of a missing folder before the long read.
    Result<HeightSource::Staged> staged = source.stage(progress_part(progress, 0, 0.4));
    if (!staged) return in_file(input, staged.error(), others);

    Output output{.path = path,
                  .columns = source.raster().columns,
                  .rows = source.raster().rows,
                  .has_voids = source.voids() > 0 && settings.voids == ImportSettings::Voids::holes,
                  .jobs = host.jobs};
    if (output.has_voids && format->sixteen_bit) {
        return bad_input(path_text(path),
                         ": 16-bit samples cannot mark holes; fill the voids, or write floats");
    }
    const Rows stored = output.has_voids ? with_voids_restored(std::move(staged->rows), staged->sheet)
                                         : std::move(staged->rows);
    output.read_row = [&](int row, std::span<float> values) -> Status {
        if (row % 64 == 0) ESKER_TRY(report(progress, 0.4 + 0.6 * row / output.rows));
        return stored(row, values);
    };
    if (format->sixteen_bit) {
        choose_levels(source, output);
    } else {
        output.read_row = scaled(std::move(output.read_row), source.scale().value_or(Scale{}));
        source.log_scale();
    }
    choose_placement(source, *format, output);
    source.log_findings(output.has_voids ? "kept as NaN" : "filled");
    ESKER_TRY(format->write(output));
    if (progress) progress(1);  // The file is in place: it is too late to cancel.

    ConvertedFile converted{source.info()};
    if (format->sixteen_bit) converted.range = output.metres.value_or(output.levels);
    return converted;
}

}  // namespace

Result<ConvertedFile> convert_height_file(const std::filesystem::path& input,
                                          const std::filesystem::path& output, const ImportSettings& settings,
                                          const Host& host, const Progress& progress) {
    const StandardFloatMode float_mode;
    return unless_out_of_memory([&] { return convert_file(input, {}, output, settings, host, progress); });
}

Result<ConvertedFile> convert_meshes(std::span<const std::filesystem::path> inputs,
                                     const std::filesystem::path& output, const ImportSettings& settings,
                                     const Host& host, const Progress& progress) {
    if (inputs.empty()) return bad_input("no mesh is given");
    const StandardFloatMode float_mode;
    return unless_out_of_memory(
        [&] { return convert_file(inputs[0], inputs.subspan(1), output, settings, host, progress); });
}

}  // namespace esker
