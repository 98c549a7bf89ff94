// What the readers share.
#pragma once

#include <bit>
#include <string_view>

#include "formats/file.hpp"
#include "formats/raster.hpp"

namespace esker {

/// How the pixels of a row are stored. The first channel holds the height.
struct PixelLayout {
    enum class Kind { unsigned_integer, signed_integer, real };

    Kind kind = Kind::unsigned_integer;
    int bits = 16;  ///< Per channel. Unsigned samples of under 16 bits are packed, high bit first.
    int channels = 1;
    std::endian order = std::endian::native;
    bool rgb = false;  ///< Whether the first three channels are colours.

    bool supported() const;
    /// Such as "uint16" or "float32".
    std::string name() const;
    std::uint64_t row_bytes(std::uint64_t columns) const { return (columns * channels * bits + 7) / 8; }
    void decode(const void* row, std::span<float> values) const;
};

/// A raster of this layout that lacks only `read_row`. Fails if the size is outside a grid's limits, or is
/// out of all proportion to the file's.
Result<Raster> make_raster(std::string_view format, const File& file, std::int64_t columns, std::int64_t rows,
                           const PixelLayout& layout);

/// Reads uncompressed rows that follow each other from `offset` on.
Rows plain_rows(const File& file, std::uint64_t offset, const PixelLayout& layout);

/// A whole text as a number, whatever the locale. Spaces around it and a plus sign are allowed.
std::optional<double> parse_number(std::string_view text);

}  // namespace esker
