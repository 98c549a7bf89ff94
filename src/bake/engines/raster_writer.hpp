#pragma once

#include <string>
#include <vector>

#include "esker/host.hpp"
#include "formats/output_file.hpp"
#include "formats/png_writer.hpp"

namespace esker {

/// One grid file of an export.
struct ExportRaster {
    enum class Form {
        png8,
        png16,
        raw16,  ///< Little-endian, with the southern row first.
        exr,
    };

    std::string name;
    std::string_view decoding;  ///< For the manifest.
    Form form = Form::png8;
    int columns = 0;
    int rows = 0;
    int channels = 1;
    std::vector<std::string> layers;  ///< One for each channel that holds weights.
};

/// Takes rows in any order and from several threads, numbered from the northern one: bytes for `png8`, else
/// floats. Floats wait in a file of their own, as their range is known only at the end.
class RasterWriter {
public:
    static Result<RasterWriter> create(const std::filesystem::path& folder, const ExportRaster& raster);

    template <class T>
    Status add_rows(int first_row, const std::vector<T>& samples) {
        return add_bytes(first_row, std::as_bytes(std::span{samples}));
    }
    /// `range` is what 16-bit samples span.
    Status finish(const Range& range, double spacing, const Jobs& jobs, const Progress& progress);
    Status commit() { return png_ ? png_->commit() : file_->commit(); }

private:
    RasterWriter(std::filesystem::path path, ExportRaster raster)
        : path_(std::move(path)), raster_(std::move(raster)) {}

    Status add_bytes(int first_row, std::span<const std::byte> bytes);
    Status read_floats(int first_row, std::span<float> values) const;
    Status write_levels(int first_row, int rows, const Range& range);

    std::filesystem::path path_;
    ExportRaster raster_;
    std::optional<OutputFile> floats_;  ///< Never committed.
    std::optional<OutputFile> file_;
    std::optional<PngWriter> png_;
};

}  // namespace esker
