// The formats that Esker reads and writes. Each has one file in read/ or write/, and one line in a table.
#pragma once

#include <filesystem>

#include "esker/host.hpp"
#include "formats/file.hpp"
#include "formats/raster.hpp"

// clang-format off
/// `open_NAME`, its extensions, and how its files start. Each start is too long for the samples of a headerless
/// file to match by chance.
#define ESKER_READERS(READER) \
    READER(png, {".png"}, {"\x89PNG\r\n\x1A\n"}) \
    READER(tiff, {".tif", ".tiff"}, {"II*\0"sv, "MM\0*"sv, "II+\0\x08\0\0\0"sv, "MM\0+\0\x08\0\0"sv}) \
    READER(exr, {".exr"}, {"v/1\x01\x02"}) \
    READER(raw, {".raw", ".r16", ".r32"}, {}) \
    READER(hgt, {".hgt"}, {}) \
    READER(ascii_grid, {".asc"}, {"ncols ", "NCOLS ", "ncols\t", "NCOLS\t"}) \
    READER(netpbm, {".pgm", ".ppm", ".pnm"}, {}) \
    READER(jpeg, {".jpg", ".jpeg"}, {"\xFF\xD8\xFF\xE0\0"sv}) \
    READER(psd, {".psd"}, {"8BPS\0\x01"sv}) \
    READER(picture, {".bmp", ".tga", ".gif", ".hdr", ".pic"}, {"GIF87a", "GIF89a", "#?RADIANCE", "#?RGBE"}) \
    READER(mesh, {".obj", ".gltf", ".glb", ".stl", ".ply", ".fbx", ".dae"}, {})

/// `write_NAME`, and the other members of an `OutputFormat`.
#define ESKER_WRITERS(WRITER) \
    WRITER(r32, ".r32", false, false) \
    WRITER(r16, ".r16", true, false) \
    WRITER(r16, ".raw", true, false) \
    WRITER(png, ".png", true, false) \
    WRITER(exr, ".exr", false, false) \
    WRITER(tiff, ".tif", false, true) \
    WRITER(tiff, ".tiff", false, true)
// clang-format on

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

/// By its first bytes alone. False if it cannot be read.
bool starts_as_height_file(const std::filesystem::path& path);

/// Picks a reader by the file's first bytes, or else by its extension. Errors do not name the file.
Result<Raster> open_raster(const Input& input);

#define ESKER_DECLARE_READER(name, ...) Result<Raster> open_##name(const Input& input);
ESKER_READERS(ESKER_DECLARE_READER)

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

#define ESKER_DECLARE_WRITER(name, ...) Status write_##name(const Output& output);
ESKER_WRITERS(ESKER_DECLARE_WRITER)

/// The name under which an EXR holds its spacing, in metres.
inline constexpr char exr_spacing_attribute[] = "esker:spacing";
/// And its centre's x and z.
inline constexpr char exr_centre_attribute[] = "esker:centre";

/// With the dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

}  // namespace esker
