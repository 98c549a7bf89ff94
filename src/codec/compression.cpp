#include "codec/compression.hpp"

#include <zstd.h>

#include <memory>

#include "base/errors.hpp"

namespace esker {
namespace {

constexpr int zstd_level = 3;

/// Making a context takes longer than a small page does, so each thread keeps one for what is small.
constexpr std::size_t small_bytes = 1 << 15;

std::size_t compress(std::span<std::uint8_t> to, ByteView from) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> kept{ZSTD_createCCtx(),
                                                                                 ZSTD_freeCCtx};
    if (!kept || from.size() > small_bytes)
        return ZSTD_compress(to.data(), to.size(), from.data(), from.size(), zstd_level);
    return ZSTD_compressCCtx(kept.get(), to.data(), to.size(), from.data(), from.size(), zstd_level);
}

std::size_t decompress(std::span<std::uint8_t> to, ByteView from) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> kept{ZSTD_createDCtx(),
                                                                                 ZSTD_freeDCtx};
    if (!kept) return ZSTD_decompress(to.data(), to.size(), from.data(), from.size());
    return ZSTD_decompressDCtx(kept.get(), to.data(), to.size(), from.data(), from.size());
}

}  // namespace

std::optional<std::size_t> compress_frame(ByteView plain, std::span<std::uint8_t> frame) {
    const std::size_t size = compress(frame, plain);
    return ZSTD_isError(size) != 0 ? std::nullopt : std::optional{size};
}

Result<Bytes> decompress_frame(ByteView frame, std::size_t most) {
    // An unknown or unreadable size is a huge number.
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > most) return bad_input("it does not unpack within ", most, " bytes");
    Bytes plain(static_cast<std::size_t>(size));
    if (decompress(plain, frame) != size) return bad_input("it cannot be decompressed");
    return plain;
}

}  // namespace esker
