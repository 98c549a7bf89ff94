#include "formats/quick_deflate.hpp"

#include <gtest/gtest.h>
#include <zlib.h>

#include "support/dice.hpp"

namespace esker::test {
namespace {

using Plain = std::vector<std::uint8_t>;

/// Deflates the pieces one by one, has zlib inflate them as one stream, and gives their deflated size.
std::size_t through_zlib(const std::vector<Plain>& pieces) {
    std::string deflated;
    Plain whole;
    for (const Plain& piece : pieces) {
        quick_deflate(piece, deflated);
        whole.insert(whole.end(), piece.begin(), piece.end());
    }
    deflated.append("\x03\x00", 2);
    Plain inflated(whole.size() + 1);
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(deflated.data()),
                    .avail_in = static_cast<uInt>(deflated.size()),
                    .next_out = inflated.data(),
                    .avail_out = static_cast<uInt>(inflated.size())};
    EXPECT_EQ(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
    inflated.resize(stream.total_out);
    inflateEnd(&stream);
    EXPECT_TRUE(inflated == whole);
    return deflated.size();
}

TEST(QuickDeflate, RunsOfEveryLengthComeBackFromZlib) {
    std::vector<Plain> pieces;
    Plain all;
    for (std::size_t length = 0; length < 800; ++length) {
        pieces.emplace_back(length, length % 3);
        all.insert(all.end(), length, length % 251);
    }
    through_zlib(pieces);
    EXPECT_LT(through_zlib({all}), all.size() / 50);
}

TEST(QuickDeflate, CountsThatWouldMakeTooDeepATreeComeBack) {
    Plain bytes;
    for (int byte = 0, count = 1, next = 2; byte < 24; ++byte, count = std::exchange(next, next + count))
        bytes.insert(bytes.end(), count, byte);
    Dice dice;
    for (std::uint8_t& byte : bytes) std::swap(byte, bytes[dice.below(bytes.size())]);
    // Fibonacci's numbers have an entropy of 2.51 bits.
    EXPECT_LT(through_zlib({bytes}), bytes.size() * 2.7 / 8);
}

TEST(QuickDeflate, NoiseHardlyGrowsAndFlatsShrinkAcrossBlocks) {
    Plain noise(600'000);
    Dice dice;
    for (std::uint8_t& byte : noise) byte = dice.below(256);
    EXPECT_LT(through_zlib({noise}), noise.size() * 1.002);
    EXPECT_LT(through_zlib({Plain(600'000)}), 1500);
}

}  // namespace
}  // namespace esker::test
