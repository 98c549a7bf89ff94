#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace esker {

/// Appends deflate blocks (RFC 1951) that end on a byte and do not end the stream, so any may follow any
/// other. It codes single bytes and runs, as on filtered terrain a search for matches gains little. zlib
/// takes several times as long for that, libdeflate cannot leave a stream open, and ISA-L's bytes depend on
/// the processor.
void quick_deflate(std::span<const std::uint8_t> bytes, std::string& out);

}  // namespace esker
