#include "stream/cache_entry.hpp"

#include "base/hash.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

/// The host gives the lists with a good checksum.
bool parse_cache_entry(std::string_view lists) {
    static std::string_view current;
    const auto load = [](const std::string& name) {
        Hasher hasher;
        hasher.add_text(name);
        hasher.add_bytes(bytes_of(current));
        std::vector<std::uint8_t> bytes(current.begin(), current.end());
        for (int shift = 0; shift < 64; shift += 8)
            bytes.push_back(static_cast<std::uint8_t>(hasher.value() >> shift));
        return bytes;
    };
    static const Result<World> world = World::create("height = [{}]", {.cache = {.load = load}});
    current = lists;
    std::vector<float> heights;
    std::vector<std::uint8_t> voids;
    return CacheEntry{*world, "tile", 0, 0, {}}.load(heights, voids);
}

const Target cache_entry_target{"cache_entry", parse_cache_entry,
                                [] { return Seeds{"\4\0\0\0\0\0\0\0wxyz\1\0\0\0\0\0\0\0v"s}; }};

}  // namespace
}  // namespace esker::fuzz
