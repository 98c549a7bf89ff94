// TIFF and GeoTIFF: the first image, in tiles or strips, which the host's threads decode side by side.
#include <limits>
#include <mutex>
#include <vector>

#include "base/area.hpp"
#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/geo_tags.hpp"
#include "formats/read/samples.hpp"
#include "formats/tiff_handle.hpp"

namespace esker {
namespace {

constexpr std::int64_t band_samples = std::int64_t{1} << 20;          ///< Enough to share among threads.
constexpr std::int64_t longest_whole_strip = std::int64_t{16} << 20;  ///< Bytes.
constexpr std::int64_t most_band_bytes = std::int64_t{512} << 20;

template <class T>
T field(TIFF* file, std::uint32_t tag, T fallback) {
    TIFFGetField(file, tag, &fallback);
    return fallback;
}

Result<std::unique_ptr<TiffHandle>> open_handle(const File& file) {
    Result<std::unique_ptr<TiffHandle>> handle = TiffHandle::read(file);
    ESKER_TRY(handle);
    TIFF* tiff = (*handle)->get();
    if (field<std::uint16_t>(tiff, TIFFTAG_COMPRESSION, 0) == COMPRESSION_JPEG) {
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    }
    return handle;
}

Result<PixelLayout> read_layout(TIFF* tiff) {
    const auto format = field<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const auto colours = field<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    const auto compression = field<std::uint16_t>(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    const bool in_planes = field<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE;
    PixelLayout layout{.bits = field<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE, 1),
                       .channels = in_planes ? 1 : field<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL, 1),
                       .rgb = colours == PHOTOMETRIC_RGB};
    if (format == SAMPLEFORMAT_INT) layout.kind = PixelLayout::Kind::signed_integer;
    if (format == SAMPLEFORMAT_IEEEFP) layout.kind = PixelLayout::Kind::real;
    if (format > SAMPLEFORMAT_VOID) return bad_input("its samples are complex numbers, not heights");
    if (!layout.supported())
        return bad_input("its samples are ", layout.name(), ", which Esker does not read");
    if (colours > PHOTOMETRIC_PALETTE && compression != COMPRESSION_JPEG) {
        return bad_input("its colours are neither grey nor RGB");
    }
    if (TIFFIsCODECConfigured(compression) == 0) {
        return bad_input("it uses compression ", compression, ", which this system's libtiff lacks");
    }
    return layout;
}

/// The pieces in which the image is decoded.
struct Blocks {
    enum class Kind { tiles, strips, scan_lines };

    Kind kind = Kind::strips;
    std::int64_t columns = 0;
    std::int64_t rows = 0;
};

Result<Blocks> read_blocks(TIFF* tiff, const Raster& raster, const PixelLayout& layout) {
    Blocks blocks{
        Blocks::Kind::strips, raster.columns,
        std::min<std::int64_t>(field<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP, UINT32_MAX), raster.rows)};
    if (TIFFIsTiled(tiff) != 0) {
        blocks = {Blocks::Kind::tiles, field<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH, 0),
                  field<std::uint32_t>(tiff, TIFFTAG_TILELENGTH, 0)};
    } else if (layout.row_bytes(blocks.columns) * blocks.rows > longest_whole_strip) {
        blocks = {Blocks::Kind::scan_lines, raster.columns, 1};
    }
    const std::uint64_t widest =
        std::max(layout.row_bytes(blocks.columns), raster.columns * std::uint64_t{sizeof(float)});
    if (blocks.columns < 1 || blocks.rows < 1 ||
        widest > static_cast<std::uint64_t>(most_band_bytes / blocks.rows)) {
        return bad_input("its tiles or strips of ", blocks.columns, " x ", blocks.rows,
                         " samples are outside the limits: a row of them must fit in ", most_band_bytes >> 20,
                         " MB");
    }
    if (static_cast<std::uint64_t>(blocks.kind == Blocks::Kind::tiles
                                       ? TIFFTileRowSize(tiff)
                                       : TIFFScanlineSize(tiff)) != layout.row_bytes(blocks.columns)) {
        return bad_input("its colours are subsampled, which Esker does not read");
    }
    return blocks;
}

/// Shows a truncated file up before any of it is decoded.
Status check_extents(TIFF* tiff, std::uint64_t file_bytes) {
    const std::uint32_t count = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    if (count > file_bytes)
        return bad_input("claims ", count, " tiles or strips in only ", file_bytes, " bytes");
    bool any = false;
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint64_t bytes = TIFFGetStrileByteCount(tiff, i);
        if (bytes > file_bytes || TIFFGetStrileOffset(tiff, i) > file_bytes - bytes) {
            return bad_input("the file is cut short");
        }
        any = any || bytes > 0;
    }
    if (!any) return bad_input("holds no heights: all of its tiles or strips are empty");
    return {};
}

class TiffRows {
public:
    TiffRows(const Input& input, const Raster& raster, const PixelLayout& layout, const Blocks& blocks)
        : file_(input.file),
          // Scan lines come out of one compressed stream, in order.
          jobs_(blocks.kind == Blocks::Kind::scan_lines ? Jobs{} : input.host.jobs),
          layout_(layout),
          blocks_(blocks),
          image_{0, 0, raster.columns, raster.rows},
          band_rows_(std::max<std::int64_t>(band_samples / (raster.columns * blocks.rows), 1) * blocks.rows),
          unwritten_(raster.nodata ? std::numeric_limits<float>::quiet_NaN() : 0) {}

    Status read(int row, std::span<float> values) {
        if (row % band_rows_ == 0)
            ESKER_TRY(decode_band(overlap(image_, {0, row, image_.columns, band_rows_})));
        std::copy_n(&band_[row % band_rows_ * image_.columns], values.size(), values.begin());
        return {};
    }

private:
    struct Decoder {
        std::unique_ptr<TiffHandle> handle;
        std::unique_ptr<std::byte[]> bytes;
    };

    Status decode_band(const Area& band) {
        // Left unset, so that a header that lies about the size costs no memory.
        if (!band_) band_.reset(new float[band.count()]);
        const std::vector<Area> blocks = split(band, blocks_.columns, blocks_.rows);
        return parallel_for(jobs_, blocks.size(), [&](std::size_t i) -> Status {
            Result<Decoder> decoder = take_decoder();
            ESKER_TRY(decoder);
            ESKER_TRY(decode_block(*decoder, blocks[i],
                                   &band_[(blocks[i].z - band.z) * band.columns + blocks[i].x]));
            const std::lock_guard lock{mutex_};
            idle_.push_back(*std::move(decoder));
            return {};
        });
    }

    Result<Decoder> take_decoder() {
        if (const std::lock_guard lock{mutex_}; !idle_.empty()) {
            Decoder decoder = std::move(idle_.back());
            idle_.pop_back();
            return decoder;
        }
        Result<std::unique_ptr<TiffHandle>> handle = open_handle(file_);
        ESKER_TRY(handle);
        return Decoder{
            *std::move(handle),
            std::unique_ptr<std::byte[]>{new std::byte[layout_.row_bytes(blocks_.columns) * blocks_.rows]}};
    }

    Status decode_block(Decoder& decoder, const Area& block, float* out) const {
        TIFF* tiff = decoder.handle->get();
        const auto x = static_cast<std::uint32_t>(block.x);
        const auto z = static_cast<std::uint32_t>(block.z);
        const bool tiled = blocks_.kind == Blocks::Kind::tiles;
        const std::uint32_t index = tiled ? TIFFComputeTile(tiff, x, z, 0, 0) : TIFFComputeStrip(tiff, z, 0);
        const bool written = TIFFGetStrileByteCount(tiff, index) != 0;  // GDAL leaves out blocks of voids.
        const auto row_bytes = static_cast<tmsize_t>(layout_.row_bytes(blocks_.columns));
        if (written) {
            const tmsize_t bytes = row_bytes * (tiled ? blocks_.rows : block.rows);
            const bool decoded = blocks_.kind == Blocks::Kind::scan_lines
                                     ? TIFFReadScanline(tiff, decoder.bytes.get(), z, 0) == 1
                                     : (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                                           tiff, index, decoder.bytes.get(), bytes) == bytes;
            if (!decoded || decoder.handle->made_up_samples()) return decoder.handle->failure();
        }
        for (std::int64_t row = 0; row < block.rows; ++row) {
            const std::span<float> values(out + row * image_.columns, block.columns);
            if (written) {
                layout_.decode(&decoder.bytes[row * row_bytes], values);
            } else {
                std::fill(values.begin(), values.end(), layout_.rgb ? 0 : unwritten_);
            }
        }
        return {};
    }

    const File& file_;
    Jobs jobs_;
    PixelLayout layout_;
    Blocks blocks_;
    Area image_;
    std::int64_t band_rows_;
    float unwritten_;
    std::unique_ptr<float[]> band_;
    std::mutex mutex_;
    std::vector<Decoder> idle_;
};

/// For a picture in which zero is white.
Rows inverted(Rows rows, float full_scale) {
    return [rows = std::move(rows), full_scale](int row, std::span<float> values) -> Status {
        ESKER_TRY(rows(row, values));
        for (float& value : values) value = full_scale - value;
        return {};
    };
}

}  // namespace

Result<Raster> open_tiff(const Input& input) {
    const Result<std::unique_ptr<TiffHandle>> handle = open_handle(input.file);
    ESKER_TRY(handle);
    TIFF* tiff = (*handle)->get();
    const Result<PixelLayout> layout = read_layout(tiff);
    ESKER_TRY(layout);
    Result<Raster> raster = make_raster("TIFF", input.file, field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH, 0),
                                        field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH, 0), *layout);
    ESKER_TRY(raster);
    const Result<Blocks> blocks = read_blocks(tiff, *raster, *layout);
    ESKER_TRY(blocks);
    ESKER_TRY(check_extents(tiff, input.file.size()));

    const auto orientation = field<std::uint16_t>(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    if (orientation != ORIENTATION_TOPLEFT && orientation != ORIENTATION_BOTLEFT) {
        return bad_input("is stored turned or mirrored (orientation ", orientation, "); save it upright");
    }
    raster->south_first = orientation == ORIENTATION_BOTLEFT;
    ESKER_TRY(read_geo_tags(tiff, input, *raster));

    raster->read_row =
        std::bind_front(&TiffRows::read, std::make_shared<TiffRows>(input, *raster, *layout, *blocks));
    if (field<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) == PHOTOMETRIC_MINISWHITE &&
        raster->full_scale > 0 && !raster->scale && !raster->nodata) {
        raster->read_row = inverted(std::move(raster->read_row), static_cast<float>(raster->full_scale));
    }
    return raster;
}

}  // namespace esker
