#include "formats/bytes.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

std::string psd_header(int channels, int rows, int bits, int mode, int compression) {
    std::string bytes = "8BPS";
    for (const int word : {1, 0, 0, 0, channels, 0, rows, 0, 2, bits, mode, 0, 0, 0, 0, 0, 0, compression})
        append_number(bytes, static_cast<std::uint16_t>(word), std::endian::big);
    return bytes;
}

Seeds psd_seeds() {
    return {psd_header(3, 1, 8, 3, 0) + "\7\6\1\2\3\4", psd_header(1, 2, 16, 1, 1) + "\0\5\0\2\3wxyz\xFD\2"s};
}

const Target psd_target{"psd", [](std::string_view bytes) { return imports("a.psd", bytes); }, psd_seeds};

}  // namespace
}  // namespace esker::fuzz
