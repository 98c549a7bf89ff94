// What a streamer keeps: hot regions, the warm cache, the host's cache and the pools.
#include "support/game.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;
using Entries = std::map<std::string, std::vector<std::uint8_t>>;

Host host_with_cache(Entries& entries) {
    return {.cache = {[&](const std::string& name) {
                          return entries.contains(name) ? entries[name] : Entries::mapped_type{};
                      },
                      [&](const std::string& name, std::span<const std::uint8_t> bytes) {
                          entries[name].assign(bytes.begin(), bytes.end());
                      }}};
}

/// All that the game has been given, but for the skirts, which follow the order in which tiles came.
std::string contents_of(const Game& game) {
    std::string all;
    const auto append = [&](const auto& list, std::size_t count) {
        all.append(reinterpret_cast<const char*>(list.data()), count * sizeof list[0]);
    };
    for (const auto& [name, thing] : game.things) {
        const Change& change = thing.change;
        if (change.mesh) append(change.mesh->vertices, 17 * 17);
        if (change.collider) append(change.collider->heights, 17 * 17);
        if (change.collider) append(change.collider->solids, change.collider->solids.size());
        if (change.detail) append(change.detail->cover, 16 * 16);
        if (change.detail) append(std::array{change.detail->bounds}, 1);
        for (const std::vector<Instance>& batch : thing.batches) append(batch, batch.size());
    }
    return all;
}

TEST(StreamTiers, PacingAlongAChunkBorderLoadsNothingTwice) {
    Profile crowded = small_profile();
    crowded.memory_bytes = 0;
    for (const Profile& profile : {small_profile(), Profile{.meshes = false, .objects = {16, 0}}, crowded}) {
        Game game{world_of(small_chunks), profile};
        game.settle(128, 0);
        for (int frame = 0; frame < 400; ++frame)
            game.frame(128 + 1.9 * std::sin(frame / 7.0), 1.9 * std::cos(frame / 11.0));
        for (const auto& [name, times] : game.times_added) ASSERT_EQ(times, 1);
    }
    Profile eager = small_profile();
    eager.hysteresis_chunks = 0;
    Game game{world_of(small_chunks), eager};
    for (const double x : {127, 129, 127}) game.settle(x, 0);
    EXPECT_EQ((game.times_added[{Game::collider, 0, 6, 0}]), 2);
}

TEST(StreamTiers, WhatReturnsToViewIsNotMadeAgain) {
    Game game{world_of(small_chunks), small_profile()};
    game.settle(0, 0);
    const std::size_t things = game.things.size();
    game.settle(50'000, 0);
    const StreamStats away = game.streamer.stats();
    EXPECT_GT(away.warm_bytes, away.used_bytes / 2);
    game.settle(0, 0);
    EXPECT_EQ(game.streamer.stats().made, away.made);
    EXPECT_GE(game.streamer.stats().returned, things);
}

TEST(StreamTiers, TheWarmCacheKeepsToItsBudgetAndFeedsThePools) {
    Profile profile = small_profile();
    profile.memory_bytes = 5'000'000;
    Game game{world_of(small_chunks), profile};
    game.settle(0, 0);
    StreamStats before;
    for (int frame = 0; frame < 600; ++frame) {
        game.frame(frame * 1.5, 0);
        const StreamStats stats = game.streamer.stats();
        if (frame == 400) before = stats;
        ASSERT_LT(stats.used_bytes + stats.warm_bytes + stats.pooled_bytes, profile.memory_bytes + 100'000);
    }
    const StreamStats after = game.streamer.stats();
    EXPECT_GT(after.warm_bytes, 0);
    EXPECT_GT(after.recycled - before.recycled, (after.made - before.made) * 3 / 4);
}

TEST(StreamTiers, PoolsCanBeFilledAhead) {
    Game game{world_of(small_chunks), small_profile()};
    must(game.streamer.prewarm({.meshes = 50, .colliders = 9, .regions = 5}));
    EXPECT_GT(game.streamer.stats().pooled_bytes, 50 * 17 * 17 * sizeof(Vertex));
    game.settle(8, 8);
    EXPECT_GE(game.streamer.stats().recycled, 64);
    EXPECT_THAT(error_of(game.streamer.prewarm({.meshes = INT32_MAX})), HasSubstr("memory_bytes"));
    EXPECT_THAT(error_of(game.streamer.prewarm({.regions = -1})), HasSubstr("below 0"));
}

TEST(StreamTiers, AHotRegionIsMadeAheadWithProgressAndStays) {
    Profile profile = small_profile();
    profile.memory_bytes = 5'000'000;
    profile.budgets.slice_ms = 1;
    Game game{world_of(small_chunks), profile};
    std::optional hot = must(game.streamer.keep_hot({0, 0, 40, 40}));
    std::vector<double> progress{hot->progress()};
    while (progress.back() < 1 && progress.size() < 100'000) {
        game.frame({});
        progress.push_back(hot->progress());
    }
    EXPECT_TRUE(progress.front() == 0 && progress.size() > 3 &&
                std::is_sorted(progress.begin(), progress.end()));
    EXPECT_TRUE(game.things.empty());

    for (const double x : {1e4, 2e4, 3e4}) game.settle(x, 0);
    EXPECT_EQ(game.streamer.height(20, 20).value().level, 0);
    const std::uint64_t made = game.streamer.stats().made;
    game.settle(39, 1);
    EXPECT_EQ(game.streamer.stats().made, made);

    hot.reset();
    for (const double x : {1e4, 2e4, 3e4}) game.settle(x, 0);
    EXPECT_FALSE(game.streamer.height(20, 20));
    EXPECT_THAT(error_of(game.streamer.keep_hot({0, 0, 250, 250})), HasSubstr("memory_bytes"));
    EXPECT_THAT(error_of(game.streamer.keep_hot({-1e9, -1e9, 1e9, 1e9})), HasSubstr("memory_bytes"));
    EXPECT_THAT(error_of(game.streamer.keep_hot({0, NAN, 1, 1})), HasSubstr("nan"));
}

TEST(StreamTiers, TheHostsCacheSavesTheWorkAndSurvivesDamage) {
    Entries entries;
    const auto run = [&](const std::string& recipe) {
        Game game{world_of(recipe, host_with_cache(entries)), small_profile()};
        game.settle(8, 8);
        return std::pair{contents_of(game), game.streamer.stats()};
    };
    const std::string made = run(small_chunks).first;
    const auto [loaded, stats] = run(small_chunks);
    EXPECT_TRUE(loaded == made);
    EXPECT_GE(stats.from_disk, entries.size());

    std::size_t i = 0;
    const std::vector<std::uint8_t> of_another_place = entries.rbegin()->second;
    for (auto& [name, bytes] : entries) {
        if (++i % 4 == 0) bytes[i * 37 % bytes.size()] ^= 4;
        if (i % 4 == 1) bytes.resize(i * 13 % bytes.size());
        if (i % 4 == 2) bytes = of_another_place;
    }
    const auto [mended, after_damage] = run(small_chunks);
    EXPECT_TRUE(mended == made);
    EXPECT_LT(after_damage.from_disk, stats.from_disk / 2);
    EXPECT_EQ(run(small_chunks).second.from_disk, stats.from_disk);

    std::string other = small_chunks;
    other.replace(other.find("40"), 2, "41");
    const std::size_t before = entries.size();
    EXPECT_FALSE(run(other).first == made);
    EXPECT_GT(entries.size(), before * 3 / 2);
}

}  // namespace
}  // namespace esker::test
