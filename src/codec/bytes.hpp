// What all encodings share: a seal, compression, and numbers laid out to compress well.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "esker/result.hpp"

namespace esker {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// The version, the body, and a checksum of both.
Bytes seal(std::uint8_t version, ByteView body);
/// The body, within `sealed`.
Result<ByteView> unseal(std::uint8_t version, ByteView sealed);

/// Compresses where that helps, but to no less than one part in `most_ratio`, if one is given.
Bytes pack(ByteView plain, std::size_t most_ratio = 0);
/// Refuses what would take more than `most` bytes.
Result<Bytes> unpack(ByteView packed, std::size_t most);

template <class T>
using WordFor = std::conditional_t<sizeof(T) == 4, std::uint32_t,
                                   std::conditional_t<sizeof(T) == 2, std::uint16_t, std::uint8_t>>;

/// Appends each value's difference from the one before, all lowest bytes first, which compresses well.
template <class T>
void append_planes(std::span<const T> values, Bytes& bytes) {
    using Word = WordFor<T>;
    const std::size_t start = bytes.size();
    bytes.insert(bytes.end(), values.size_bytes(), 0);
    Word previous = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        Word word = 0;
        std::memcpy(&word, &values[i], sizeof word);
        const auto step = static_cast<Word>(word - previous);
        for (std::size_t plane = 0; plane < sizeof word; ++plane)
            bytes[start + plane * values.size() + i] = static_cast<std::uint8_t>(step >> (8 * plane));
        previous = word;
    }
}

/// `bytes` is as long as `values`.
template <class T>
void read_planes(ByteView bytes, std::span<T> values) {
    using Word = WordFor<T>;
    Word word = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (std::size_t plane = 0; plane < sizeof word; ++plane)
            word = static_cast<Word>(word + (Word{bytes[plane * values.size() + i]} << (8 * plane)));
        std::memcpy(&values[i], &word, sizeof word);
    }
}

/// A block of a grid.
Bytes encode_floats(std::span<const float> values);
Status decode_floats(ByteView bytes, std::span<float> values);

}  // namespace esker
