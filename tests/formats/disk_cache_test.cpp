#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "esker/formats.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace esker::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Entry = std::vector<std::uint8_t>;

constexpr std::size_t entry_bytes = 5000;

Entry entry_of(int value, std::size_t size = entry_bytes) {
    return Entry(size, static_cast<std::uint8_t>(value));
}

std::uint64_t bytes_in(const fs::path& folder) {
    std::uint64_t total = 0;
    for (const auto& file : fs::recursive_directory_iterator{folder}) {
        if (file.is_regular_file()) total += file.file_size();
    }
    return total;
}

void make_a_day_old(const fs::path& file) {
    fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours{24});
}

TEST(DiskCache, KeepsEntriesBetweenRuns) {
    const TempFolder folder;
    const Cache first = must(disk_cache(folder / "made/for/it"));
    first.store("Tile_-3", entry_of(1));
    first.store("Tile_-3", Entry{0, 10, 13, 255});
    const Cache second = must(disk_cache(folder / "made/for/it"));
    EXPECT_EQ(second.load("Tile_-3"), (Entry{0, 10, 13, 255}));
    EXPECT_EQ(second.load("other"), Entry{});
    EXPECT_EQ(bytes_in(folder.path()), 4U);
}

TEST(DiskCache, RefusesOtherNames) {
    const TempFolder folder;
    folder.write("outside.esker-cache", "kept");
    const Cache cache = must(disk_cache(folder / "cache"));
    for (const std::string& name :
         std::vector<std::string>{"", "../outside", "a.b", "a b", "é", {"a\0b", 3}, std::string(5000, 'a')}) {
        cache.store(name, entry_of(1));
        EXPECT_EQ(cache.load(name), Entry{}) << name;
    }
    EXPECT_EQ(bytes_in(folder.path()), 4U);
}

TEST(DiskCache, DropsTheLeastRecentlyUsed) {
    const TempFolder folder;
    const Cache cache = must(disk_cache(folder.path(), 32 * entry_bytes));
    cache.store("favourite", entry_of(7));
    for (int i = 0; i < 100; ++i) {
        cache.store(std::to_string(i), entry_of(i));
        ASSERT_EQ(cache.load("favourite"), entry_of(7));
        ASSERT_LE(bytes_in(folder.path()), 32 * entry_bytes);
    }
    for (int i = 0; i < 69; ++i) EXPECT_TRUE(cache.load(std::to_string(i)).empty()) << i;
    for (int i = 73; i < 100; ++i) EXPECT_EQ(cache.load(std::to_string(i)), entry_of(i));

    cache.store("too-large", entry_of(1, 33 * entry_bytes));
    EXPECT_TRUE(cache.load("too-large").empty());
    cache.store("large", entry_of(1, 31 * entry_bytes));
    EXPECT_EQ(cache.load("large").size(), 31 * entry_bytes);
    EXPECT_LE(bytes_in(folder.path()), 32 * entry_bytes);
    must(disk_cache(folder.path(), 8 * entry_bytes));
    EXPECT_LE(bytes_in(folder.path()), 8 * entry_bytes);
}

TEST(DiskCache, RemovesOnlyItsOwnFiles) {
    const TempFolder folder;
    const std::string large(20 * entry_bytes, 'x');
    const std::vector<fs::path> others{
        folder.write("save.dat", large), folder.write(".esker-part-0123abcd", large),
        folder.write("a.esker-cache.bak", large), folder.write("folder.esker-cache/a.esker-cache", large)};
    for (const fs::path& file : others) make_a_day_old(file);
    make_a_day_old(folder.write("dead.esker-cache-part-0123abcd", "half"));
    folder.write("live.esker-cache-part-0123abcd", "half");

    const Cache cache = must(disk_cache(folder.path(), 8 * entry_bytes));
    EXPECT_FALSE(fs::exists(folder / "dead.esker-cache-part-0123abcd"));
    EXPECT_TRUE(fs::exists(folder / "live.esker-cache-part-0123abcd"));
    for (int i = 0; i < 20; ++i) cache.store(std::to_string(i), entry_of(i));
    EXPECT_EQ(cache.load("15"), entry_of(15));
    for (const fs::path& file : others) EXPECT_EQ(read_file(file), large) << file;
}

TEST(DiskCache, TwoOnOneFolderPassTheBudgetByAnEighthAtMost) {
    const TempFolder folder;
    const Cache caches[] = {must(disk_cache(folder.path(), 32 * entry_bytes)),
                            must(disk_cache(folder.path(), 32 * entry_bytes))};
    for (int i = 0; i < 150; ++i) {
        caches[i % 2].store(std::to_string(i), entry_of(i));
        ASSERT_EQ(caches[1 - i % 2].load(std::to_string(i)), entry_of(i));
        ASSERT_LE(bytes_in(folder.path()), 36 * entry_bytes);
    }
}

TEST(DiskCache, EntriesAreWholeWhileOthersWriteAndDelete) {
    const TempFolder folder;
    const Cache caches[] = {must(disk_cache(folder / "cache", 200'000)),
                            must(disk_cache(folder / "cache", 200'000))};
    const auto version = [](int value) { return entry_of(value, 20'000 + value * 100); };
    std::atomic<int> hits = 0;
    std::vector<std::thread> threads;
    threads.reserve(4);
    for (int thread = 0; thread < 4; ++thread) {
        threads.emplace_back([&, thread] {
            for (int i = 0; i < 200; ++i) {
                const std::string name = std::to_string(i % 5);
                caches[thread % 2].store(name, version(i + thread));
                const Entry loaded = caches[thread / 2].load(name);
                if (!loaded.empty()) EXPECT_TRUE(loaded == version(loaded[0]));
                hits += loaded.empty() ? 0 : 1;
                std::error_code ignored;
                if (i % 50 == 25) fs::remove_all(folder / "cache", ignored);
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_GT(hits, 400);

    fs::remove_all(folder / "cache");
    EXPECT_TRUE(caches[0].load("1").empty());
    caches[0].store("1", entry_of(1));
    EXPECT_EQ(caches[1].load("1"), entry_of(1));
}

TEST(DiskCache, AFailedWriteLeavesNothingBehind) {
    const TempFolder folder;
    const Cache cache = must(disk_cache(folder.path()));
    cache.store("tile", entry_of(1));
    // A limit on the size of files stands in for a full disk.
    rlimit before{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
    const rlimit small{100, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
    cache.store("tile", entry_of(2));
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(cache.load("tile"), entry_of(1));
    EXPECT_EQ(bytes_in(folder.path()), entry_bytes);
}

TEST(DiskCache, NamesWhatIsWrongWithItsSettings) {
    const TempFolder folder;
    const fs::path file = folder.write("file", "x");
    EXPECT_THAT(error_of(disk_cache(file)), HasSubstr("file: cannot make the cache's folder"));
    EXPECT_THAT(error_of(disk_cache(file / "below")), HasSubstr("below: cannot make the cache's folder"));
    EXPECT_THAT(error_of(disk_cache("")), HasSubstr("no name"));
    EXPECT_THAT(error_of(disk_cache(folder.path(), 0)), HasSubstr("most_bytes"));
}

}  // namespace
}  // namespace esker::test
