// The seam before zstd. WebAssembly has its own side of it, in the folder wasm.
#pragma once

#include <optional>

#include "codec/bytes.hpp"

namespace esker {

/// Writes one frame and gives its size, or nothing if it does not fit or this build cannot compress.
std::optional<std::size_t> compress_frame(ByteView plain, std::span<std::uint8_t> frame);

/// Refuses a frame that does not state its size, or states more than `most` bytes, before it allocates.
Result<Bytes> decompress_frame(ByteView frame, std::size_t most);

}  // namespace esker
