// Numbers and text, for what authorities keep and for splicing messages from parts.
#pragma once

#include <string>

#include "codec/bytes.hpp"

namespace esker::sync::serving {

/// As a varint of Protocol Buffers.
void put_number(Bytes& out, std::uint64_t number);
/// Its length, and then itself.
void put_sized(Bytes& out, ByteView bytes);
void put_text(Bytes& out, std::string_view text);

/// Once it has run past the end, it gives zeros and is no longer `sound`.
struct Unpacker {
    ByteView rest;
    bool sound = true;

    std::uint64_t number();
    ByteView sized();
};

/// Valid UTF-8 of at most `most` bytes, cut between characters.
std::string wire_text(std::string_view text, std::size_t most = 400);

}  // namespace esker::sync::serving
