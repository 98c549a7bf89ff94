#include "generate/planner/errand.hpp"

#include "generate/generator.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using State = Errand::State;

/// Every kind of erosion, on few levels.
const std::string all_erosion = R"(
world = { sea_level = 0.0, spacing = 3.0, height_range = [-90, 90] }
height = [{ frequency = 0.004, amplitude = 80 }, { step = "fluvial", scale = 16 },
          { step = "hydraulic", size = 24, detail = 16 }, { step = "thermal", distance = 8 },
          { step = "tidal", width = 20 }])";
const std::string scree =
    "world.height_range = [-90, 90]\nheight = [{ amplitude = 80 }, { step = 'thermal' }]";

std::unique_ptr<Generator> generator_of(const std::string& recipe, std::size_t budget = 256 << 20) {
    return must(Generator::create(must(Recipe::parse(recipe)), {.memory_bytes = budget}));
}

std::unique_ptr<Generator> tightest(const std::string& recipe) {
    return generator_of(recipe, generator_of(recipe)->least_memory);
}

/// An errand that adds the heights to a plane of zeros, so that a block that is used twice shows.
struct Reading {
    Reading(Generator& generator, const Area& area)
        : heights(area, 0),
          errand(generator.planner, {area,
                                     [&](const Area& part, Needs& needs) {
                                         needs.push_back({generator.heights.stage, 0, part});
                                     },
                                     [&](const Area& block, const Tiles& tiles) {
                                         const Plane plane = tiles.read(generator.heights, 0, block);
                                         for (const Area& one : split(block, 1, 1))
                                             *heights.at(one.x, one.z) += *plane.at(one.x, one.z);
                                         ++blocks;
                                         return Status{};
                                     }}) {}

    State step() { return must(errand.step()); }

    /// Returns the steps that did work.
    int finish() {
        int steps = 1;
        for (State state = step(); state != State::done; state = step()) steps += state == State::working;
        return steps;
    }

    bool matches(const World& world) const {
        const std::vector<float> expected = must(world.read(heights.area())).heights;
        return std::memcmp(expected.data(), heights.data(), expected.size() * sizeof(float)) == 0;
    }

    Plane heights;
    int blocks = 0;
    Errand errand;
};

float generated_height(Generator& generator, std::int64_t x, std::int64_t z) {
    Plane point{{x, z, 1, 1}};
    must(generator.planner.fetch(*generator.heights.stage, 0, {&point, 1}));
    return *point.data();
}

TEST(Errand, GivesTheBitsOfABlockingReadUnderAnyBudget) {
    const World world = world_of(all_erosion);
    for (const auto& generator : {generator_of(all_erosion), tightest(all_erosion)}) {
        Reading reading{*generator, {-70, 31, 300, 67}};
        const TileCache& cache = generator->planner.cache();
        int steps = 0;
        for (; reading.step() != State::done; ++steps) ASSERT_LE(cache.bytes_in_use(), cache.budget());
        EXPECT_GT(steps, 300);
        EXPECT_TRUE(reading.matches(world));
        EXPECT_EQ(reading.step(), State::done);
    }
}

TEST(Errand, DroppedAtAnyStepItHoldsNothing) {
    for (const auto& [recipe, stride] : {std::pair{scree, 1}, {all_erosion, 97}}) {
        const auto generator = generator_of(recipe);
        TileCache& cache = generator->planner.cache();
        State state = State::working;
        for (int steps = 0; state != State::done; steps += stride) {
            {
                Reading reading{*generator, {5, 5, 9, 9}};
                for (int i = 0; i < steps; ++i) state = reading.step();
            }
            cache.set_budget(0);
            ASSERT_EQ(cache.bytes_in_use(), 0U) << steps;
            cache.set_budget(64 << 20);
            ASSERT_EQ(cache.room_for(64 << 20), TileCache::Room::now) << steps;
        }
    }
}

TEST(Errand, YieldsToABlockingRequestAtAnyStepAndUsesNoBlockTwice) {
    const World world = world_of(scree);
    const Area area{3, 3, 70, 70};
    const int steps = Reading{*generator_of(scree), area}.finish();
    int revoked_among_blocks = 0;
    for (int pause = 1; pause < steps; ++pause) {
        const auto generator = generator_of(scree);
        TileCache& cache = generator->planner.cache();
        Reading reading{*generator, area};
        for (int i = 0; i < pause; ++i) reading.step();
        const std::size_t least = Planner::cold_bytes({{generator->heights.stage, 0, {9000, 0, 1, 1}}});
        cache.set_budget(least);
        ASSERT_EQ(cache.room_for(least), TileCache::Room::later);
        EXPECT_EQ(generated_height(*generator, 9000, 0), must(world.read({9000, 0, 1, 1})).heights[0]);
        revoked_among_blocks += reading.blocks > 0;
        cache.set_budget(64 << 20);
        reading.finish();
        ASSERT_TRUE(reading.matches(world)) << pause;
    }
    EXPECT_EQ(revoked_among_blocks, 3);
}

TEST(Errand, OneThatNobodyStepsBlocksNoOtherForEver) {
    const auto generator = tightest(all_erosion);
    Reading left{*generator, {0, 0, 2, 2}};
    for (int i = 0; i < 20; ++i) left.step();
    Reading other{*generator, {5000, 0, 2, 2}};
    EXPECT_EQ(other.step(), State::blocked);
    other.finish();
    left.finish();
    const World world = world_of(all_erosion);
    EXPECT_TRUE(left.matches(world));
    EXPECT_TRUE(other.matches(world));
}

TEST(Errand, NeighboursInLockstepShareTheCostlyWork) {
    const Area area{0, 0, 40, 40};
    const int alone = Reading{*generator_of(all_erosion), area}.finish();
    const auto generator = generator_of(all_erosion);
    Reading first{*generator, area};
    Reading second{*generator, area};
    int together = 0;
    for (int done = 0; done < 2;) {
        const State states[] = {first.step(), second.step()};
        done = std::count(states, states + 2, State::done);
        together += std::count(states, states + 2, State::working);
    }
    EXPECT_LT(together, alone * 1.4);
    EXPECT_TRUE(second.matches(world_of(all_erosion)));
}

TEST(Errand, OneThatCanNeverFitSaysSo) {
    const auto generator = generator_of(scree);
    generator->planner.cache().set_budget(50'000);
    Reading reading{*generator, {0, 0, 129, 129}};
    Result<State> state = State::working;
    while (state && *state == State::working) state = reading.errand.step();
    ASSERT_FALSE(state);
    EXPECT_EQ(state.error().kind, Error::Kind::memory);
}

TEST(Errand, ManyRunBesideBlockingReadersInATightBudget) {
    const World world = world_of(scree);
    const auto generator = generator_of(scree, generator_of(scree)->least_memory * 2);
    std::vector<std::thread> threads;
    threads.reserve(5);
    for (int t = 0; t < 5; ++t) {
        threads.emplace_back([&, t] {
            for (int i = 0; i < 4; ++i) {
                const Area area{t * 40 + i * 700, 0, 70, 50};
                if (t < 2) {
                    EXPECT_EQ(generated_height(*generator, area.x, 900),
                              must(world.read({area.x, 900, 1, 1})).heights[0]);
                    continue;
                }
                Reading reading{*generator, area};
                while (reading.step() != State::done) std::this_thread::yield();
                EXPECT_TRUE(reading.matches(world));
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
}

TEST(Generator, TheUnerodedLevelIsTheFirstThatErosionLeavesAlone) {
    const std::string plain =
        "world.height_range = [-90, 90]\nheight = [{ frequency = 0.004, amplitude = 80 }";
    EXPECT_EQ(generator_of(plain + "]")->uneroded_level, 0);
    const std::string eroded =
        plain + ", { step = 'fluvial', scale = 8 }, { step = 'thermal', distance = 2 }]";
    ASSERT_EQ(generator_of(eroded)->uneroded_level, 4);
    const auto heights = [](const std::string& recipe, int level) {
        return must(world_of(recipe).read({0, 0, 20, 20}, {level})).heights;
    };
    EXPECT_EQ(heights(eroded, 4), heights(plain + "]", 4));
    EXPECT_NE(heights(eroded, 3), heights(plain + "]", 3));
}

TEST(Generator, EveryPresetFitsTheBudgetOfTheWebAtOneMetre) {
    for (const Preset& known : presets()) {
        std::string recipe{known.text};
        recipe.replace(recipe.find("\nspacing = ") + 11, 1, "1");
        const auto generator = generator_of(recipe);
        ASSERT_EQ(generator->layout.spacing, 1);
        EXPECT_LE(generator->least_memory, 22U << 20) << known.name;
    }
}

}  // namespace
}  // namespace esker::test
