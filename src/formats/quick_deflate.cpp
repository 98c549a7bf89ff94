#include "formats/quick_deflate.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

namespace esker {
namespace deflating {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr int symbols = 286;  ///< The bytes, the end of a block, and the lengths of runs.
constexpr int end_of_block = 256;
constexpr int longest_code = 14;  ///< Four then fit a word, beside the bits that wait.
constexpr std::size_t shortest_run = 3;
constexpr std::size_t longest_run = 258;
constexpr std::size_t block_bytes = std::size_t{1} << 18;

using Counts = std::array<std::uint32_t, symbols>;

struct Code {
    std::uint32_t bits = 0;
    std::uint32_t length = 0;
};

constexpr std::uint32_t reversed(std::uint32_t bits, std::uint32_t length) {
    std::uint32_t result = 0;
    for (std::uint32_t i = 0; i < length; ++i) result = result << 1 | (bits >> i & 1);
    return result;
}

/// Huffman's depths, for two or more leaves in rising order of weight.
std::vector<std::uint32_t> depths_of(std::vector<std::uint32_t> weights) {
    const std::size_t leaves = weights.size();
    std::vector<std::size_t> parents(2 * leaves - 1);
    for (std::size_t leaf = 0, inner = leaves; weights.size() < parents.size();) {
        std::uint32_t sum = 0;
        for (int child = 0; child < 2; ++child) {
            const bool is_leaf =
                leaf < leaves && (inner == weights.size() || weights[leaf] <= weights[inner]);
            const std::size_t lightest = is_leaf ? leaf++ : inner++;
            parents[lightest] = weights.size();
            sum += weights[lightest];
        }
        weights.push_back(sum);
    }
    std::vector<std::uint32_t> depths(parents.size());
    for (std::size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
    depths.resize(leaves);
    return depths;
}

std::array<Code, symbols> codes_for(const Counts& counts) {
    std::vector<int> used;
    for (int symbol = 0; symbol < symbols; ++symbol) {
        if (counts[symbol] > 0) used.push_back(symbol);
    }
    std::stable_sort(used.begin(), used.end(), [&](int a, int b) { return counts[a] < counts[b]; });
    std::vector<std::uint32_t> weights(used.size());
    std::vector<std::uint32_t> depths;
    // Rare symbols count for more and more, until none lies too deep.
    for (std::uint32_t least = 1; depths.empty() || std::ranges::max(depths) > longest_code; least *= 4) {
        for (std::size_t i = 0; i < used.size(); ++i) weights[i] = std::max(counts[used[i]], least);
        depths = depths_of(weights);
    }
    std::array<Code, symbols> codes;
    std::array<std::uint32_t, longest_code + 2> next{};
    for (std::size_t i = 0; i < used.size(); ++i) {
        codes[used[i]].length = depths[i];
        next[depths[i] + 1] += 2;
    }
    for (int length = 2; length <= longest_code; ++length) next[length] += 2 * next[length - 1];
    for (Code& code : codes) code.bits = reversed(next[code.length]++, code.length);
    return codes;
}

/// It writes whole words, so it needs eight bytes to spare.
struct BitWriter {
    char* at;
    std::uint64_t waiting = 0;
    std::uint32_t count = 0;

    void hold(const Code& code) {
        waiting |= std::uint64_t{code.bits} << count;
        count += code.length;
    }

    void flush() {
        std::memcpy(at, &waiting, sizeof waiting);
        at += count / 8;
        waiting >>= count & ~7U;
        count %= 8;
    }

    void put(const Code& code) {
        hold(code);
        flush();
    }
};

/// Bytes that repeat the one before them.
struct Run {
    std::size_t first;
    std::size_t length;

    std::uint32_t extra_bits() const {
        const auto width = static_cast<std::uint32_t>(std::bit_width(length - shortest_run));
        return length == longest_run || width < 3 ? 0 : width - 3;
    }
    std::size_t symbol() const {
        if (length == longest_run) return symbols - 1;
        return end_of_block + 1 + 4 * extra_bits() + ((length - shortest_run) >> extra_bits());
    }
    /// The rest of the length, and a 0 for the distance of 1.
    Code tail() const {
        return {static_cast<std::uint32_t>(length - shortest_run) & ((1U << extra_bits()) - 1),
                extra_bits() + 1};
    }
};

/// Looks a word at a time, and so misses some that are too short to gain much.
std::vector<Run> runs_in(std::span<const std::uint8_t> bytes) {
    const auto repeats = [&](std::size_t at) { return std::memcmp(&bytes[at], &bytes[at - 1], 8) == 0; };
    std::vector<Run> runs;
    for (std::size_t at = 1, done = 1; at + 8 <= bytes.size();) {
        if (!repeats(at)) {
            at += 8;
            continue;
        }
        std::size_t first = at;
        while (first > done && bytes[first - 1] == bytes[first - 2]) --first;
        while (at + 8 <= bytes.size() && repeats(at)) at += 8;
        while (at < bytes.size() && bytes[at] == bytes[at - 1]) ++at;
        for (; first + shortest_run <= at; first += longest_run)
            runs.push_back({first, std::min(at - first, longest_run)});
        done = at;
    }
    return runs;
}

Counts count_symbols(std::span<const std::uint8_t> bytes, std::span<const Run> runs) {
    std::array<Counts, 4> ways{};  // Equal neighbours would wait for each other in one.
    std::size_t at = 0;
    const auto count_up_to = [&](std::size_t end) {
        for (; at + 4 <= end; at += 4) {
            for (std::size_t way = 0; way < 4; ++way) ++ways[way][bytes[at + way]];
        }
        for (; at < end; ++at) ++ways[0][bytes[at]];
    };
    for (const Run& run : runs) {
        count_up_to(run.first);
        ++ways[0][run.symbol()];
        at += run.length;
    }
    count_up_to(bytes.size());
    for (int i = 0; i < symbols; ++i) ways[0][i] += ways[1][i] + ways[2][i] + ways[3][i];
    ways[0][end_of_block] = 1;
    return ways[0];
}

/// The lengths of the codes are written plainly, in four bits each.
void put_header(const std::array<Code, symbols>& codes, BitWriter& writer) {
    writer.put({0b100, 3});  // Not the last block, and with codes of its own.
    writer.put({symbols - 257, 5});
    writer.put({1, 5});   // Two distances, of which the second only makes their code whole.
    writer.put({15, 4});  // All 19 kinds of length follow. The first three are repeats.
    for (int kind = 0; kind < 19; ++kind) writer.put({kind < 3 ? 0U : 4U, 3});
    for (const Code& code : codes) writer.put({reversed(code.length, 4), 4});
    for (int distance = 0; distance < 2; ++distance) writer.put({reversed(1, 4), 4});
}

BitWriter put_block(std::span<const std::uint8_t> bytes, BitWriter start) {
    const std::vector<Run> runs = runs_in(bytes);
    const std::array<Code, symbols> codes = codes_for(count_symbols(bytes, runs));
    put_header(codes, start);
    BitWriter writer = start;  // A copy whose address is never taken stays in registers.
    std::size_t at = 0;
    for (std::size_t next = 0;; ++next) {
        const std::size_t end = next < runs.size() ? runs[next].first : bytes.size();
        for (; at + 4 <= end; at += 4) {
            for (std::size_t i = 0; i < 4; ++i) writer.hold(codes[bytes[at + i]]);
            writer.flush();
        }
        for (; at < end; ++at) writer.put(codes[bytes[at]]);
        if (next == runs.size()) break;
        writer.hold(codes[runs[next].symbol()]);
        writer.put(runs[next].tail());
        at += runs[next].length;
    }
    writer.put(codes[end_of_block]);
    return writer;
}

}  // namespace
}  // namespace deflating

void quick_deflate(std::span<const std::uint8_t> bytes, std::string& out) {
    using namespace deflating;
    constexpr std::size_t most_around_a_block = 192;
    const std::size_t start = out.size();
    out.resize(start + bytes.size() * longest_code / 8 +
               (bytes.size() / block_bytes + 1) * most_around_a_block);
    BitWriter writer{&out[start]};
    for (std::size_t at = 0; at < bytes.size(); at += block_bytes)
        writer = put_block(bytes.subspan(at, std::min(block_bytes, bytes.size() - at)), writer);
    // An empty stored block, which ends on a byte.
    writer.put({0, 3});
    writer.put({0, (8 - writer.count) % 8});
    writer.put({0xFFFF0000, 32});
    out.resize(static_cast<std::size_t>(writer.at - out.data()));
}

}  // namespace esker
