// The first channel of a Photoshop file's merged picture. stb_image reads no grey ones, and misreads 16 bits.
#include <vector>

#include "formats/bytes.hpp"
#include "formats/file_stream.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

constexpr std::endian psd_order = std::endian::big;
constexpr int grey_mode = 1;
constexpr int rgb_mode = 3;
constexpr int most_channels = 56;

/// PackBits. False unless the runs fill `row` exactly.
bool unpack(std::string_view packed, std::size_t row_bytes, std::string& row) {
    row.clear();
    while (packed.size() >= 2 && row.size() < row_bytes) {
        const int code = load<std::uint8_t>(packed.data());
        packed.remove_prefix(1);
        if (code == 128) continue;
        const std::string_view run = packed.substr(0, code < 128 ? code + 1 : 1);
        if (code < 128) {
            row += run;
        } else {
            row.append(257 - code, run[0]);
        }
        packed.remove_prefix(run.size());
    }
    return row.size() == row_bytes;
}

/// `stream` is at the table of the packed length of every row of every channel.
Result<Rows> packed_rows(const File& file, FileStream& stream, int rows, int channels,
                         const PixelLayout& layout) {
    std::vector<std::uint64_t> starts{stream.position() + std::uint64_t{2} * rows * channels};
    std::uint64_t end = starts[0];
    for (int i = 0; i < rows * channels; ++i) {
        char length[2]{};
        ESKER_TRY(stream.read(length, sizeof length));
        end += load<std::uint16_t>(length, psd_order);
        if (end > file.size()) return bad_input("the file is cut short");
        if (i < rows) starts.push_back(end);
    }
    return Rows{[&file, layout, starts = std::move(starts), bytes = std::string{}](
                    int row, std::span<float> values) mutable -> Status {
        const Result<std::string> packed = file.read_up_to(starts[row], starts[row + 1] - starts[row]);
        ESKER_TRY(packed);
        if (!unpack(*packed, layout.row_bytes(values.size()), bytes)) {
            return bad_input("is not a valid PSD: row ", row, " is damaged");
        }
        layout.decode(bytes.data(), values);
        return {};
    }};
}

}  // namespace

Result<Raster> open_psd(const Input& input) {
    FileStream stream{input.file};
    char header[26]{};
    ESKER_TRY(stream.read(header, sizeof header));
    const auto word_at = [&header](int offset) -> int {
        return load<std::uint16_t>(header + offset, psd_order);
    };
    const int channels = word_at(12);
    if (std::string_view{header, 4} != "8BPS" || word_at(4) != 1 || channels < 1 ||
        channels > most_channels) {
        return bad_input("is not a PSD file");
    }
    const int bits = word_at(22);
    if ((word_at(24) != grey_mode && word_at(24) != rgb_mode) || (bits != 8 && bits != 16 && bits != 32)) {
        return bad_input("is not a grey or RGB PSD of 8, 16 or 32 bits");
    }
    const PixelLayout layout{
        .kind = bits == 32 ? PixelLayout::Kind::real : PixelLayout::Kind::unsigned_integer,
        .bits = bits,
        .order = psd_order};
    Result<Raster> raster = make_raster("PSD", input.file, load<std::uint32_t>(header + 18, psd_order),
                                        load<std::uint32_t>(header + 14, psd_order), layout);
    ESKER_TRY(raster);

    char field[4]{};
    for (int section = 0; section < 3; ++section) {  // Colours, resources and layers.
        ESKER_TRY(stream.read(field, 4));
        stream.seek(stream.position() + load<std::uint32_t>(field, psd_order));
    }
    ESKER_TRY(stream.read(field, 2));
    const int compression = load<std::uint16_t>(field, psd_order);
    if (compression > 1) return bad_input("it uses compression ", compression, "; save it as PNG or TIFF");
    if (compression == 1) {
        Result<Rows> rows = packed_rows(input.file, stream, raster->rows, channels, layout);
        ESKER_TRY(rows);
        raster->read_row = *std::move(rows);
        return raster;
    }
    if (layout.row_bytes(raster->columns) * raster->rows * channels > stream.remaining()) {
        return bad_input("the file is cut short");
    }
    raster->read_row = plain_rows(input.file, stream.position(), layout);
    return raster;
}

}  // namespace esker
