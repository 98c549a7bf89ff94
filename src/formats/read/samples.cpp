#include "formats/read/samples.hpp"

#include <fast_float/fast_float.h>

#include <cmath>
#include <limits>
#include <vector>

#include "base/errors.hpp"
#include "formats/bytes.hpp"

namespace esker {
namespace {

using Kind = PixelLayout::Kind;

/// A flat 16385 x 16385 map is a fair file, however small. Anything larger must have data to show for it.
constexpr std::int64_t most_samples_unquestioned = 300'000'000;
constexpr std::int64_t most_samples_per_byte = 256;

template <class T>
void decode_as(const std::uint8_t* row, const PixelLayout& layout, std::span<float> values) {
    if (layout.channels == 1 && layout.order == std::endian::native) {  // The common case, in vector code.
        for (std::size_t x = 0; x < values.size(); ++x) {
            T value;
            std::memcpy(&value, row + x * sizeof(T), sizeof(T));
            values[x] = static_cast<float>(value);
        }
        return;
    }
    const std::size_t stride = layout.channels * sizeof(T);
    const std::endian order = layout.order;
    for (std::size_t x = 0; x < values.size(); ++x)
        values[x] = static_cast<float>(load<T>(row + x * stride, order));
}

float from_half(unsigned bits) {
    const int exponent = static_cast<int>(bits >> 10) & 31;
    const auto fraction = static_cast<float>(bits & 1023);
    if (exponent == 31) return std::numeric_limits<float>::quiet_NaN();
    const float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    return bits >= 0x8000 ? -size : size;
}

void decode_packed_bits(const std::uint8_t* row, const PixelLayout& layout, std::span<float> values) {
    for (std::size_t x = 0; x < values.size(); ++x) {
        const std::size_t first = x * layout.channels * layout.bits;
        unsigned value = 0;
        for (std::size_t bit = first; bit < first + layout.bits; ++bit) {
            value = value * 2 + ((row[bit / 8] >> (7 - bit % 8)) & 1);
        }
        values[x] = static_cast<float>(value);
    }
}

bool packs_rgb(const PixelLayout& layout) {
    return layout.rgb && layout.channels >= 3 && layout.bits == 8 && layout.kind == Kind::unsigned_integer;
}

}  // namespace

bool PixelLayout::supported() const {
    if (channels < 1 || bits < 1) return false;
    if (bits == 16 || bits == 32 || bits == 64) return true;
    return kind == Kind::unsigned_integer ? bits < 16 : kind == Kind::signed_integer && bits == 8;
}

std::string PixelLayout::name() const {
    return concat(kind == Kind::real ? "float" : kind == Kind::signed_integer ? "int" : "uint", bits);
}

void PixelLayout::decode(const void* row, std::span<float> values) const {
    const auto* bytes = static_cast<const std::uint8_t*>(row);
    if (packs_rgb(*this)) {
        for (float& value : values) {
            value = static_cast<float>(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
            bytes += channels;
        }
    } else if (kind == Kind::real && bits == 16) {
        decode_as<std::uint16_t>(bytes, *this, values);
        for (float& value : values) value = from_half(static_cast<unsigned>(value));
    } else if (kind == Kind::real) {
        (bits == 32 ? decode_as<float> : decode_as<double>)(bytes, *this, values);
    } else {
        const bool sign = kind == Kind::signed_integer;
        switch (bits) {
            case 8: return (sign ? decode_as<std::int8_t> : decode_as<std::uint8_t>)(bytes, *this, values);
            case 16: return (sign ? decode_as<std::int16_t> : decode_as<std::uint16_t>)(bytes, *this, values);
            case 32: return (sign ? decode_as<std::int32_t> : decode_as<std::uint32_t>)(bytes, *this, values);
            case 64: return (sign ? decode_as<std::int64_t> : decode_as<std::uint64_t>)(bytes, *this, values);
            default: return decode_packed_bits(bytes, *this, values);
        }
    }
}

Result<Raster> make_raster(std::string_view format, const File& file, std::int64_t columns, std::int64_t rows,
                           const PixelLayout& layout) {
    if (columns < 1 || rows < 1 || columns > Grid::max_side || rows > Grid::max_side ||
        columns * rows > Grid::max_samples) {
        return bad_input("a size of ", columns, " x ", rows, " samples is outside the limits: 1 to ",
                         Grid::max_side, " a side and ", Grid::max_samples, " in all");
    }
    const std::int64_t count = columns * rows;
    if (count > most_samples_unquestioned &&
        static_cast<std::uint64_t>(count / most_samples_per_byte) > file.size()) {
        return bad_input("claims ", columns, " x ", rows, " samples in only ", file.size(),
                         " bytes: it is cut short, or a decompression bomb");
    }
    return Raster{.format = std::string{format},
                  .sample_type = layout.name(),
                  .columns = static_cast<int>(columns),
                  .rows = static_cast<int>(rows),
                  .full_scale = layout.kind == Kind::unsigned_integer ? std::ldexp(1.0, layout.bits) - 1 : 0,
                  .packed_rgb = packs_rgb(layout)};
}

Rows plain_rows(const File& file, std::uint64_t offset, const PixelLayout& layout) {
    return [&file, offset, layout, bytes = std::vector<std::byte>{}](
               int row, std::span<float> values) mutable -> Status {
        bytes.resize(layout.row_bytes(values.size()));
        ESKER_TRY(file.read_at(offset + row * std::uint64_t{bytes.size()}, bytes));
        layout.decode(bytes.data(), values);
        return {};
    };
}

std::optional<double> parse_number(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const char* const end = text.data() + text.size();
    const fast_float::from_chars_result parsed = fast_float::from_chars(text.data(), end, value);
    if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end) return std::nullopt;
    return value;
}

}  // namespace esker
