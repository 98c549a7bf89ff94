// Hashes that are the same on every platform.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace esker {

/// Scrambles 64 bits, one to one (the finaliser of SplitMix64).
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31);
}

/// Chains XXH3 over a sequence of values. The result depends on how the values were split into calls.
class Hasher {
public:
    void add_bytes(std::span<const std::uint8_t> bytes);
    void add_text(std::string_view text);
    void add_integer(std::int64_t value);
    /// Both of these hash zero without its sign.
    void add_real(double value);
    void add_floats(std::span<const float> values);

    std::uint64_t value() const { return state_; }

private:
    void add(const void* data, std::size_t bytes);
    std::uint64_t state_ = 0;
};

}  // namespace esker
