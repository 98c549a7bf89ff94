// Numbers that look random, and are the same with every standard library.
#pragma once

#include "base/hash.hpp"

namespace esker::test {

struct Dice {
    double between(double low, double high) {
        return low + (high - low) * (mix_bits(++count) >> 11) * 0x1p-53;
    }
    std::size_t below(std::size_t end) { return mix_bits(++count) % end; }
    int whole(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }

    std::uint64_t count = 0;
};

}  // namespace esker::test
