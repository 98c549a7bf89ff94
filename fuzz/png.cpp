#include <zlib.h>

#include "formats/bytes.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

std::uint32_t png_checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes_of(bytes).data(), bytes.size()));
}

/// Mends the chunks' checksums, or no change would get past them.
bool parse_png(std::string_view bytes) {
    std::string file{bytes};
    for (std::size_t at = 8; at + 12 <= file.size();) {
        const std::size_t length = load<std::uint32_t>(&file[at], std::endian::big);
        if (length > file.size() - at - 12) break;
        store(&file[at + 8 + length], png_checksum(bytes.substr(at + 4, length + 4)), std::endian::big);
        at += length + 12;
    }
    return imports("a.png", file);
}

const Target png_target{"png", parse_png, [] { return Seeds{converted(".png")}; }};

}  // namespace
}  // namespace esker::fuzz
