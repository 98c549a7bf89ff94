// Without libzstd: nothing is compressed, and npm's fzstd decompresses.
#include "codec/compression.hpp"

#include <algorithm>
#include <array>

#include "base/errors.hpp"

/// In unzstd.ts. It writes no more than `size` bytes, and returns 0 for a damaged frame.
extern "C" __attribute__((import_module("env"), import_name("esker_unzstd"))) int esker_unzstd(
    const std::uint8_t* frame, std::size_t frame_size, std::uint8_t* plain, std::size_t size);

namespace esker {
namespace {

/// From the frame's header, as RFC 8878 lays that out.
std::optional<std::uint64_t> stated_size(ByteView frame) {
    constexpr std::array<std::uint8_t, 4> magic{0x28, 0xB5, 0x2F, 0xFD};
    if (frame.size() <= magic.size() || !std::equal(magic.begin(), magic.end(), frame.begin())) return {};
    const unsigned flags = frame[magic.size()];
    const bool has_window = (flags & 0x20U) == 0, has_dictionary = (flags & 3U) != 0;
    const std::size_t start = magic.size() + (has_window ? 2 : 1), width = 1U << (flags >> 6U);
    if (has_dictionary || (has_window && width == 1) || frame.size() < start + width) return {};
    std::uint64_t size = 0;
    for (std::size_t i = width; i-- > 0;) size = size << 8U | frame[start + i];
    return width == 2 ? size + 256 : size;
}

}  // namespace

std::optional<std::size_t> compress_frame(ByteView /*plain*/, std::span<std::uint8_t> /*frame*/) {
    return {};
}

Result<Bytes> decompress_frame(ByteView frame, std::size_t most) {
    const std::optional<std::uint64_t> size = stated_size(frame);
    if (!size || *size > most) return bad_input("it does not unpack within ", most, " bytes");
    Bytes plain(static_cast<std::size_t>(*size));
    if (esker_unzstd(frame.data(), frame.size(), plain.data(), plain.size()) == 0)
        return bad_input("it cannot be decompressed");
    return plain;
}

}  // namespace esker
