#include "stream/cache_entry.hpp"

#include "support/worlds.hpp"

namespace esker::test {
namespace {

TEST(CacheEntries, EveryTruncationCountsAsAbsent) {
    std::vector<std::uint8_t> kept;
    const Cache cache{[&](const std::string&) { return kept; },
                      [&](const std::string&, std::span<const std::uint8_t> bytes) {
                          kept.assign(bytes.begin(), bytes.end());
                      }};
    const World world = world_of("height = [{}]", {.cache = cache});
    const CacheEntry entry{world, "tile", 1, 2, {}};
    entry.store(std::vector{1.5F, 2.5F}, std::vector{7});
    std::vector<float> heights;
    std::vector<int> counts;
    ASSERT_TRUE(entry.load(heights, counts));
    EXPECT_TRUE(heights == std::vector({1.5F, 2.5F}) && counts == std::vector{7});
    while (!kept.empty()) {
        kept.pop_back();
        EXPECT_FALSE(entry.load(heights, counts)) << kept.size();
    }
}

}  // namespace
}  // namespace esker::test
