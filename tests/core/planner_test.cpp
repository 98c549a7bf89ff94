#include "generate/planner/planner.hpp"

#include <atomic>

#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

/// Its input from `reach` samples east, plus one. Without an input, x.
class Shift : public Stage {
public:
    Shift(const Stage* input, int reach, std::atomic<std::int64_t>& computed)
        : Stage(1, 2), input_(input), reach_(reach), computed_(computed) {}

    void needs(int level, const Area& area, Needs& needs) const override {
        if (input_ != nullptr) needs.push_back({input_, level, grown(area, reach_)});
    }

    Result<Planes> compute(int level, const Area& area, const Tiles& tiles) const override {
        computed_ += area.count();
        const Plane input = input_ != nullptr ? tiles.read({input_}, level, grown(area, reach_)) : Plane{};
        Planes planes;
        Plane& out = planes.emplace_back(area);
        for (std::int64_t z = area.z; z < area.end_z(); ++z) {
            for (std::int64_t x = area.x; x < area.end_x(); ++x)
                *out.at(x, z) = input ? *input.at(x + reach_, z) + 1 : x;
        }
        return planes;
    }

private:
    const Stage* input_;
    int reach_;
    std::atomic<std::int64_t>& computed_;
};

TEST(Planner, ComputesEachTileOfADeepChainOnceAndThenNoMore) {
    std::atomic<std::int64_t> computed = 0;
    Planner planner{thread_pool(3), 64 << 20};
    const Stage* last = nullptr;
    std::int64_t least = 0;
    for (int i = 0; i < 6; ++i) {
        last = planner.add(std::make_unique<Shift>(last, 10, computed));
        least += (2 * i + 1) * (2 * i + 1) * tile_samples;
    }
    Plane point{{-7, 3, 1, 1}};
    for (int round = 0; round < 2; ++round) {
        must(planner.fetch(*last, 0, {&point, 1}));
        EXPECT_EQ(*point.data(), -7 + 5 * 11);
        EXPECT_EQ(computed, least);
    }
}

TEST(Planner, ATooSmallBudgetNamesTheMinimum) {
    const std::string recipe = preset("island");
    const std::size_t least = world_of(recipe).info().least_memory;
    for (const std::size_t budget : {std::size_t{0}, std::size_t{9000}, least - 1}) {
        const Result<World> world = World::create(recipe, {.memory_bytes = budget});
        ASSERT_FALSE(world);
        EXPECT_EQ(world.error().kind, Error::Kind::memory);
        EXPECT_THAT(world.error().message,
                    HasSubstr("at least " + std::to_string(((least - 1) >> 20) + 1) + " MB"));
    }
}

TEST(Planner, ManyThreadsShareATightBudget) {
    const std::string recipe =
        "height = [{}, { amplitude = 5, mask = { slope = [5, 90], relative_height = [0.4, 1] } }]";
    const World roomy = world_of(recipe);
    const std::size_t budget = roomy.info().least_memory * 2;
    const World tight = world_of(recipe, {.jobs = thread_pool(4), .memory_bytes = budget});
    std::vector<std::thread> threads;
    threads.reserve(6);
    for (int t = 0; t < 6; ++t) {
        threads.emplace_back([&, t] {
            for (int i = 0; i < 5; ++i) {
                const Area area{t * 50 - i * 90, i * 31, 150, 120};
                EXPECT_EQ(must(tight.hash(area)), must(roomy.hash(area)));
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_LE(tight.memory_in_use(), budget);
}

TEST(Planner, PinsTakeFromTheBudgetUntilTheyGoAndLeaveRoomForQueries) {
    const World world = world_of("height = [{}]", {.memory_bytes = 3 << 20});
    Pin pin = must(world.pin({0, 0, 500, 500}));
    EXPECT_THAT(error_of(world.pin({5000, 0, 500, 500})), HasSubstr("memory budget"));
    EXPECT_TRUE(world.read({-4000, 0, 700, 700}));
    pin.reset();
    EXPECT_TRUE(world.pin({5000, 0, 500, 500}));
}

TEST(Planner, ProgressRisesOnTheCallingThreadAndCanCancel) {
    const World world = world_of("height = [{}]", {.jobs = thread_pool(4)});
    std::vector<double> seen;
    must(world.read({0, 0, 600, 600}, {}, [&, caller = std::this_thread::get_id()](double fraction) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        seen.push_back(fraction);
        return true;
    }));
    EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
    EXPECT_EQ(seen.back(), 1);
    const Area other{-900, 0, 600, 600};
    EXPECT_EQ(world.read(other, {}, [](double fraction) { return fraction < 0.3; }).error().kind,
              Error::Kind::cancelled);
    EXPECT_EQ(must(world.hash(other)), must(world_of("height = [{}]").hash(other)));
}

TEST(Planner, AJobSystemThatNeverRunsAnythingDelaysNothing) {
    const World world = world_of("height = [{}]", {.jobs = {8, [](const std::function<void()>&) {}}});
    EXPECT_EQ(must(world.read({0, 0, 300, 300})).heights.size(), 90'000U);
}

}  // namespace
}  // namespace esker::test
