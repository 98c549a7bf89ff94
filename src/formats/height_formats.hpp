// The formats that Esker reads and writes. Each has one file in read/ or write/, and one line in a table.
#pragma once

#include <filesystem>

#include "esker/host.hpp"
#include "formats/file.hpp"
#include "formats/raster.hpp"

namespace esker {

/// A file to read. All that it refers to outlives the raster.
struct Input {
    const File& file;
    const ImportSettings& settings;
    const Host& host;
    std::span<const std::filesystem::path> others;  ///< Further meshes of the same surface.

    /// Tells the host what had to be worked out, under the file's name.
    void log(LogLevel level, std::string_view message) const;
};

/// "a.obj", or "a.obj and 3 more".
std::string name_of_files(const std::filesystem::path& first, std::span<const std::filesystem::path> others);

/// Up to 32. Refuses an empty file, and a download that is still packed or that failed.
Result<std::string> first_bytes(const File& file);

/// Picks a reader by the file's first bytes, or else by its extension. Errors do not name the file.
Result<Raster> open_raster(const Input& input);

Result<Raster> open_ascii_grid(const Input& input);
Result<Raster> open_exr(const Input& input);
Result<Raster> open_hgt(const Input& input);
Result<Raster> open_jpeg(const Input& input);
Result<Raster> open_mesh(const Input& input);
Result<Raster> open_netpbm(const Input& input);
Result<Raster> open_picture(const Input& input);
Result<Raster> open_png(const Input& input);
Result<Raster> open_psd(const Input& input);
Result<Raster> open_raw(const Input& input);
Result<Raster> open_tiff(const Input& input);

/// A file to write.
struct Output {
    std::filesystem::path path;
    int columns = 0;
    int rows = 0;
    Rows read_row;  ///< Northern row first. NaN marks a void, in float formats only.
    bool has_voids = false;
    Range levels;                 ///< For 16-bit formats: the values that become 0 and 65535.
    std::optional<Range> metres;  ///< And what those two stand for, if that is known.
    std::optional<Placement> placement;
    std::optional<double> spacing;  ///< Metres, if the cells are square on the ground.
    std::optional<Point> centre;    ///< In the world, with north along -z.
    Jobs jobs;
};

struct OutputFormat {
    std::string_view extension;
    bool sixteen_bit;
    bool keeps_placement;
    Status (*write)(const Output& output);  ///< Errors name the file.
};

Result<OutputFormat> output_format(const std::filesystem::path& path);

Status write_exr(const Output& output);
Status write_png(const Output& output);
Status write_r16(const Output& output);
Status write_r32(const Output& output);
Status write_tiff(const Output& output);

/// The name under which an EXR holds its spacing, in metres.
inline constexpr char exr_spacing_attribute[] = "esker:spacing";
/// And its centre's x and z.
inline constexpr char exr_centre_attribute[] = "esker:centre";

/// With the dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

}  // namespace esker
