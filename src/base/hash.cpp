#include "base/hash.hpp"

#include <algorithm>
#include <array>
#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace esker {

static_assert(std::endian::native == std::endian::little, "hashes and raw files take numbers as they lie");

void Hasher::add(const void* data, std::size_t bytes) {
    state_ = XXH3_64bits_withSeed(data, bytes, state_);
}

void Hasher::add_bytes(std::span<const std::uint8_t> bytes) {
    add(bytes.data(), bytes.size());
}

void Hasher::add_text(std::string_view text) {
    add(text.data(), text.size());
}

void Hasher::add_integer(std::int64_t value) {
    add(&value, sizeof value);
}

void Hasher::add_real(double value) {
    value += 0.0;  // -0 + 0 is +0
    add(&value, sizeof value);
}

void Hasher::add_floats(std::span<const float> values) {
    std::array<float, 1024> run;
    for (std::size_t first = 0; first < values.size(); first += run.size()) {
        const std::size_t count = std::min(run.size(), values.size() - first);
        for (std::size_t i = 0; i < count; ++i) run[i] = values[first + i] + 0.0F;
        add(run.data(), count * sizeof(float));
    }
}

}  // namespace esker
