#include "bake/engines/raster_writer.hpp"

#include <bit>

#include "bake/sweep.hpp"
#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "formats/exr_writer.hpp"

namespace esker {
namespace {

template <class Writer>
Status keep_writer(Result<Writer> made, std::optional<Writer>& place) {
    ESKER_TRY(made);
    place = std::move(*made);
    return {};
}

}  // namespace

Result<RasterWriter> RasterWriter::create(const std::filesystem::path& folder, const ExportRaster& raster) {
    RasterWriter writer{folder / raster.name, raster};
    if (raster.form == ExportRaster::Form::png8) {
        ESKER_TRY(keep_writer(PngWriter::create(writer.path_, {raster.columns, raster.rows, raster.channels}),
                              writer.png_));
    } else {
        ESKER_TRY(keep_writer(OutputFile::create(writer.path_), writer.floats_));
    }
    return writer;
}

Status RasterWriter::add_bytes(int first_row, std::span<const std::byte> bytes) {
    if (!floats_) return png_->add_rows(first_row, bytes);
    return floats_->write_at(std::uint64_t{sizeof(float)} * raster_.columns * first_row, bytes);
}

Status RasterWriter::read_floats(int first_row, std::span<float> values) const {
    return floats_->read_at(std::uint64_t{sizeof(float)} * raster_.columns * first_row,
                            std::as_writable_bytes(values));
}

Status RasterWriter::write_levels(int first_row, int rows, const Range& range) {
    static_assert(std::endian::native == std::endian::little, "a RAW is written as it lies in memory");
    const auto columns = static_cast<std::size_t>(raster_.columns);
    std::vector<float> heights(columns * rows);
    ESKER_TRY(read_floats(first_row, heights));
    std::vector<std::uint16_t> levels(heights.size());
    quantise_heights(heights, range, levels);
    if (png_) return png_->add_rows(first_row, std::as_bytes(std::span{levels}));
    for (int row = 0; row < rows; ++row) {
        const auto bytes = std::as_bytes(std::span{levels}.subspan(row * columns, columns));
        const auto from_south = static_cast<std::uint64_t>(raster_.rows - 1 - first_row - row);
        ESKER_TRY(file_->write_at(from_south * bytes.size(), bytes));
    }
    return {};
}

Status RasterWriter::finish(const Range& range, double spacing, const Jobs& jobs, const Progress& progress) {
    if (!floats_) return {};
    if (raster_.form == ExportRaster::Form::png16) {
        ESKER_TRY(keep_writer(
            PngWriter::create(path_, {raster_.columns, raster_.rows, 1, 16, range, spacing}), png_));
    } else {
        ESKER_TRY(keep_writer(OutputFile::create(path_), file_));
    }
    if (raster_.form == ExportRaster::Form::exr) {
        const auto read_row = [&](int row, std::span<float> values) -> Status {
            ESKER_TRY(report(progress, static_cast<double>(row) / raster_.rows));
            return read_floats(row, values);
        };
        ESKER_TRY(write_rgb_exr(*file_, raster_.columns, raster_.rows, read_row));
    } else {
        const std::vector<Strip> strips = strips_of({0, 0, raster_.columns, raster_.rows}, North::negative_z);
        const auto convert = [&](std::size_t i) {
            return write_levels(strips[i].first_row, strips[i].rows(), range);
        };
        ESKER_TRY(parallel_for(jobs, strips.size(), convert, progress));
    }
    floats_.reset();
    return {};
}

}  // namespace esker
