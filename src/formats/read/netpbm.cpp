// Binary PGM and PPM. stb_image reads these too, but swaps 16-bit samples and ignores the stated maximum.
#include "base/errors.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/samples.hpp"

namespace esker {
namespace {

/// Takes the next whole number off the front of a header, past spaces and comments.
std::optional<std::int64_t> take_number(std::string_view& header) {
    const auto skip = [&header](std::size_t count) { header.remove_prefix(std::min(count, header.size())); };
    while (skip(header.find_first_not_of(" \t\r\n")), header.starts_with('#'))
        skip(header.find_first_of("\r\n"));
    const std::size_t digits = header.find_first_not_of("0123456789");
    if (digits == 0 || digits > 18) return std::nullopt;
    const std::int64_t number = std::stoll(std::string{header.substr(0, digits)});
    skip(digits);
    return number;
}

}  // namespace

Result<Raster> open_netpbm(const Input& input) {
    const Result<std::string> start = input.file.read_up_to(0, 4096);
    ESKER_TRY(start);
    const bool colour = start->starts_with("P6");
    if (!colour && !start->starts_with("P5")) return bad_input("is not a binary PGM or PPM (P5 or P6)");
    std::string_view header = std::string_view{*start}.substr(2);
    const std::optional<std::int64_t> columns = take_number(header);
    const std::optional<std::int64_t> rows = take_number(header);
    const std::optional<std::int64_t> maximum = take_number(header);
    if (!columns || !rows || !maximum || *maximum < 1 || *maximum > 65535) {
        return bad_input("its header lacks a width, a height or a maximum from 1 to 65535");
    }

    const PixelLayout layout{.bits = *maximum > 255 ? 16 : 8,
                             .channels = colour ? 3 : 1,
                             .order = std::endian::big,
                             .rgb = colour};
    Result<Raster> raster = make_raster(colour ? "PPM" : "PGM", input.file, *columns, *rows, layout);
    ESKER_TRY(raster);
    const std::uint64_t offset = start->size() - header.size() + 1;
    if (offset + layout.row_bytes(*columns) * *rows > input.file.size())
        return bad_input("the file is cut short");
    raster->full_scale = static_cast<double>(*maximum);
    raster->read_row = plain_rows(input.file, offset, layout);
    return raster;
}

}  // namespace esker
