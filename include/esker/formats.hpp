// esker::formats: height files in and out, and a host that reads from disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "esker/grid.hpp"
#include "esker/host.hpp"
#include "esker/recipe.hpp"

namespace esker {

/// The same host, with a `load_grid` that reads height files from disk.
Host with_disk_access(Host host);

/// A host for tools: a thread for each core, files from disk, and the cap in the environment's `ESKER_SIMD`.
Host default_host();

/// A `Host::cache` in a folder, which is made if need be. Threads and processes may share it, and it may be
/// deleted at any time. To stay within `most_bytes` it removes its least recently used files, and no others.
Result<Cache> disk_cache(const std::filesystem::path& folder,
                         std::uint64_t most_bytes = std::uint64_t{1} << 30);

/// Reads a recipe file.
Result<Recipe> load_recipe(const std::filesystem::path& path);

/// Whether the path's extension is that of a height file or a mesh that Esker reads.
bool is_height_file(const std::filesystem::path& path);
bool is_mesh_file(const std::filesystem::path& path);

/// Whether the path is a folder, or a pattern such as `tiles/height_*.png`. Either is read as one height
/// file.
bool is_tile_set(const std::filesystem::path& path);

/// A height file as it is stored, before any scaling, filling or reprojection.
struct SourceInfo {
    std::string format;       ///< Such as "GeoTIFF".
    std::string sample_type;  ///< Such as "int16" or "terrarium".
    std::string byte_order;   ///< "little" or "big" for a headerless file, else empty.
    int width = 0;
    int height = 0;
    Range range;  ///< Of the stored values, voids left out. Metres for Terrain-RGB and Terrarium.
    std::int64_t voids = 0;
};

struct ImportedFile {
    Grid grid;  ///< Metres, on square cells.
    SourceInfo source;
};

/// Reads a height file. What had to be worked out goes to the host's log. A grid too large for the host's
/// memory budget is kept in a temporary file.
Result<ImportedFile> import_height_file(const std::filesystem::path& path,
                                        const ImportSettings& settings = {}, const Host& host = {},
                                        const Progress& progress = {});

struct ConvertedFile {
    SourceInfo source;
    /// The metres that 0 and 65535 stand for, if the output holds 16-bit samples.
    std::optional<Range> range;
};

/// Writes a height file again, sample for sample, in the format that `output`'s extension names.
/// The output appears whole or not at all.
Result<ConvertedFile> convert_height_file(const std::filesystem::path& input,
                                          const std::filesystem::path& output,
                                          const ImportSettings& settings = {}, const Host& host = {},
                                          const Progress& progress = {});

/// Several meshes as one surface, in their own place. The two functions above take a single mesh too.
Result<ImportedFile> import_meshes(std::span<const std::filesystem::path> paths,
                                   const ImportSettings& settings = {}, const Host& host = {},
                                   const Progress& progress = {});
Result<ConvertedFile> convert_meshes(std::span<const std::filesystem::path> inputs,
                                     const std::filesystem::path& output, const ImportSettings& settings = {},
                                     const Host& host = {}, const Progress& progress = {});

}  // namespace esker
