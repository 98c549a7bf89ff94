#pragma once

#include <tiffio.h>

#include <functional>
#include <memory>

#include "formats/file.hpp"
#include "formats/output_file.hpp"

namespace esker {

/// The tags and keys of GeoTIFF 1.1, and GDAL's two tags. They are read and written here without libgeotiff,
/// which would register them for the whole process.
namespace geotiff {

inline constexpr std::uint32_t pixel_scale_tag = 33550;
inline constexpr std::uint32_t tie_point_tag = 33922;
inline constexpr std::uint32_t transformation_tag = 34264;
inline constexpr std::uint32_t keys_tag = 34735;
inline constexpr std::uint32_t citations_tag = 34737;
inline constexpr std::uint32_t metadata_tag = 42112;
inline constexpr std::uint32_t nodata_tag = 42113;

inline constexpr std::uint16_t model_key = 1024;
inline constexpr std::uint16_t raster_type_key = 1025;
inline constexpr std::uint16_t geographic_code_key = 2048;
inline constexpr std::uint16_t projected_code_key = 3072;
inline constexpr std::uint16_t linear_unit_key = 3076;
inline constexpr std::uint16_t vertical_unit_key = 4099;

inline constexpr std::uint16_t projected_model = 1;
inline constexpr std::uint16_t geographic_model = 2;
inline constexpr std::uint16_t pixel_is_area = 1;
inline constexpr std::uint16_t pixel_is_point = 2;
inline constexpr std::uint16_t web_mercator_code = 3857;
inline constexpr std::uint16_t user_defined_code = 32767;

}  // namespace geotiff

/// libtiff on one of our files. It prints nothing, and keeps the first error. One thread uses it at a time.
class TiffHandle {
public:
    static Result<std::unique_ptr<TiffHandle>> read(const File& file);
    /// `big` asks for BigTIFF, which a file of 4 GB needs.
    static Result<std::unique_ptr<TiffHandle>> write(OutputFile& file, bool big);

    TiffHandle() = default;
    TiffHandle(const TiffHandle&) = delete;
    TiffHandle& operator=(const TiffHandle&) = delete;
    ~TiffHandle();

    TIFF* get() const { return tiff_; }
    /// Why the last call into libtiff failed.
    Error failure() const;
    /// Whether libtiff has passed a damaged block with only a warning. `failure` tells it.
    bool made_up_samples() const { return made_up_samples_; }

private:
    Status open(const char* mode);
    tmsize_t transfer(void* bytes, tmsize_t count, bool writing);

    const File* input_ = nullptr;
    OutputFile* output_ = nullptr;
    std::uint64_t position_ = 0;
    std::uint64_t size_ = 0;
    Status io_failure_;
    std::string message_;
    bool made_up_samples_ = false;
    TIFF* tiff_ = nullptr;
};

}  // namespace esker
