// Numbers as files store them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

namespace esker {

template <class T>
T load(const void* bytes, std::endian order = std::endian::native) {
    std::array<char, sizeof(T)> copy;
    std::memcpy(copy.data(), bytes, sizeof(T));
    if (order != std::endian::native) std::reverse(copy.begin(), copy.end());
    return std::bit_cast<T>(copy);
}

template <class T>
void store(void* bytes, T value, std::endian order) {
    const T ordered = load<T>(&value, order);
    std::memcpy(bytes, &ordered, sizeof(T));
}

template <class T>
void append_number(std::string& bytes, T value, std::endian order) {
    bytes.resize(bytes.size() + sizeof(T));
    store(&bytes[bytes.size() - sizeof(T)], value, order);
}

template <class T>
void append_numbers(std::string& bytes, std::span<const T> values, std::endian order) {
    const std::size_t start = bytes.size();
    bytes.resize(start + values.size_bytes());
    char* const out = bytes.data() + start;
    for (std::size_t i = 0; i < values.size(); ++i) store(out + i * sizeof(T), values[i], order);
}

inline std::span<const std::byte> bytes_of(std::string_view text) {
    return std::as_bytes(std::span{text});
}

}  // namespace esker
