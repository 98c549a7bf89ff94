// What streaming really takes from the heap.
#include "esker/culling.hpp"
#include "support/game.hpp"
#include "support/heap.hpp"

namespace esker::test {
namespace {

TEST(StreamMemory, AStillCameraAllocatesNothing) {
    for (const int threads : {1, 2}) {
        Streamer streamer{world_of(small_chunks, {.jobs = thread_pool(threads)}), small_profile()};
        const std::array viewers{Viewer{{3, 80, 4}}, Viewer{{300, 0, 0}}};
        const std::array views{must(View::create({.eye = viewers[0].position, .target = {100, 0, 0}}))};
        Culler culler;
        const auto frame = [&] {
            const bool quiet = streamer.update(viewers).empty();
            return culler.cull(views, streamer.shown())->meshes.size() > 100 && quiet && streamer.status() &&
                   streamer.height(3, 4);
        };
        streamer.wait_for_all(viewers);
        frame();
        const std::uint64_t before = heap_allocations();
        for (int i = 0; i < 50; ++i) ASSERT_TRUE(frame());
        EXPECT_EQ(heap_allocations(), before);
    }
}

TEST(StreamMemory, TheWebProfileFliesOverAlpineIn32Megabytes) {
    const std::size_t before = heap_bytes();
    take_heap_peak();
    {
        const Profile web = Profile::web();
        const World world = world_of(preset("alpine"), {.memory_bytes = web.world_bytes});
        Streamer streamer{world, web};
        for (int step = 0; step < 16; ++step) {
            const double along = step * 50 + (step > 12 ? 1e5 : 0);
            streamer.wait_for_all(std::array{Viewer{{along, 0, along}}});
            ASSERT_TRUE(streamer.ready(along, along)) << error_of(streamer.status());
        }
    }
    EXPECT_LE(take_heap_peak() - before, 32'000'000);
    EXPECT_LT(heap_bytes(), before + 100'000);
}

TEST(StreamMemory, TheWebProfileLowersTheWorldsBudgetWhileItLives) {
    const World world = world_of("height = [{ step = 'noise' }]");
    const auto use_after_reading = [&] {
        return must(world.read({0, 0, 2600, 2600})), world.memory_in_use();
    };
    std::optional<Streamer> streamer{std::in_place, world, Profile::web()};
    EXPECT_LE(use_after_reading(), Profile::web().world_bytes);
    streamer.reset();
    EXPECT_GT(use_after_reading(), Profile::web().world_bytes);
}

}  // namespace
}  // namespace esker::test
