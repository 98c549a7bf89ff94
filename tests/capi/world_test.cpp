#include <atomic>
#include <thread>

#include "capi/twins.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

TEST(CLibrary, NamesItsVersionFeaturesAndPresets) {
    EXPECT_EQ(esker_version(), version());
    EXPECT_EQ(esker_features(),
              ESKER_HAS_FILES | ESKER_HAS_SAVES | ESKER_HAS_SYNC | ESKER_HAS_WEBSOCKET | ESKER_HAS_THREADS);
    int index = 0;
    for (const Preset& known : presets()) {
        const char* name = esker_preset_name(index++);
        EXPECT_EQ(name, known.name);
        EXPECT_EQ(esker_preset(name), known.text);
    }
    EXPECT_EQ(esker_preset_name(index), nullptr);
    EXPECT_EQ(esker_preset_name(-1), nullptr);
    EXPECT_EQ(esker_preset("atlantis"), nullptr);
    EXPECT_EQ(esker_preset(nullptr), nullptr);
}

TEST(CLibrary, EachThreadKeepsItsOwnMessageUntilItsNextFailure) {
    EXPECT_EQ(refusal(esker_undo(nullptr)), "world is NULL");
    std::thread{[] {
        EXPECT_STREQ(esker_message(), "");
        EXPECT_EQ(refusal(esker_authority_update(nullptr)), "authority is NULL");
    }}.join();
    c_world();
    EXPECT_STREQ(esker_message(), "world is NULL");
}

TEST(CLibrary, ALongMessageIsCutBetweenCharacters) {
    for (std::string path : {"", "x"}) {
        const std::size_t plain = path.size();
        for (int i = 0; i < 3000; ++i) path += "é";
        const EskerWorldOptions options{.size = sizeof options, .path = path.c_str()};
        OwnedWorld world;
        const std::string message = refusal(esker_world_create("?", &options, world.out()));
        EXPECT_EQ(message, path.substr(0, 2046 + plain));
    }
}

TEST(CWorld, IsDescribedAsInCpp) {
    const TwinWorlds twins;
    const WorldInfo& known = twins.cpp.info();
    const EskerWorldInfo info = info_of(twins.c);
    EXPECT_EQ(std::tuple(info.seed, info.spacing, info.chunk_cells, info.sea_level),
              std::tuple(7, 2.0, 16, -3.0));
    EXPECT_EQ(std::tuple(info.layers, info.biomes, info.object_kinds, info.detail_kinds),
              std::tuple(2, 0, 1, 1));
    EXPECT_EQ(info.paint_spacing, known.paint_spacing);
    EXPECT_EQ((Range{info.lowest, info.highest}), known.height_range);
    EXPECT_EQ((Area{info.bounds.x, info.bounds.z, info.bounds.columns, info.bounds.rows}), known.bounds);
    EXPECT_EQ(info.recipe_hash, known.recipe_hash);
    EXPECT_EQ(info.revision, 1);
    EXPECT_EQ(info.edits_hash, twins.cpp.edits_hash());
    std::uint64_t hash = 0;
    ok(esker_world_hash(twins.c, &info.bounds, &hash));
    EXPECT_EQ(hash, must(twins.cpp.hash(*known.bounds)));

    const auto layer = filled<EskerLayer>(esker_world_layer, twins.c, 1);
    const Layer& rock = known.layers[1];
    EXPECT_STREQ(layer.name, "rock");
    EXPECT_EQ(layer.material, rock.material.name);
    EXPECT_EQ(std::tuple(layer.friction, layer.bounce),
              std::tuple(rock.material.friction, rock.material.bounce));
    EXPECT_THAT(layer.color, testing::ElementsAre(rock.color.r, rock.color.g, rock.color.b, 255));
    const char* name = nullptr;
    ok(esker_world_name(twins.c, ESKER_OBJECT_KIND_NAME, 0, &name));
    EXPECT_STREQ(name, "pine");
    ok(esker_world_name(twins.c, ESKER_DETAIL_KIND_NAME, 0, &name));
    EXPECT_STREQ(name, "tufts");
    EXPECT_EQ(refusal(esker_world_name(twins.c, ESKER_BIOME_NAME, 0, &name)),
              "index is 0, but there are none");
    EXPECT_EQ(name, nullptr);
}

TEST(CWorld, AnEndlessOneHasNoBoundsAndNoSea) {
    const EskerWorldInfo info = info_of(c_world("[[height]]\nstep = 'noise'"));
    EXPECT_EQ(info.bounds.columns, 0);
    EXPECT_TRUE(std::isnan(info.sea_level));
}

TEST(CWorld, ABadRecipeGivesItsPlaceAndNoHandle) {
    const char* recipe = "[[height]]\nstep = 'nose'";
    const EskerWorldOptions options{.size = sizeof options, .path = "hills.toml"};
    const OwnedWorld other = c_world();
    EskerWorld* world = other;
    EXPECT_EQ(refusal(esker_world_create(recipe, &options, &world)),
              error_of(Recipe::parse(recipe, "hills.toml")));
    EXPECT_EQ(world, nullptr);
}

TEST(CWorld, TooSmallABudgetIsALackOfMemory) {
    const EskerWorldOptions options{.size = sizeof options, .memory_bytes = 1000};
    OwnedWorld world;
    EXPECT_EQ(esker_world_create(meadow.c_str(), &options, world.out()), ESKER_MEMORY);
    EXPECT_EQ(esker_message(), error_of(World::create(meadow, {.memory_bytes = 1000})));
}

TEST(CWorld, FromHeightsHasThemNorthernRowFirstWithVoids) {
    std::vector<float> heights(25);
    for (int i = 0; i < 25; ++i) heights[i] = static_cast<float>(i);
    heights[24] = NAN;
    OwnedWorld world;
    ok(esker_world_from_heights(heights.data(), 5, 5, 10, nullptr, world.out()));
    EXPECT_EQ(height_at(world, -20, -20), 0);
    EXPECT_EQ(height_at(world, 5, -10), 7.5);
    float height = 0;
    EXPECT_EQ(esker_height(world, 19, 19, &height), ESKER_NOTHING);

    heights[3] = INFINITY;
    EXPECT_EQ(esker_world_from_heights(heights.data(), 5, 5, 10, nullptr, world.out()), ESKER_BAD_INPUT);
    heights.assign(25, NAN);
    EXPECT_EQ(refusal(esker_world_from_heights(heights.data(), 5, 5, 10, nullptr, world.out())),
              "every height is NaN");
}

TEST(CWorld, TheGamesJobsMayRunAtOnceOrAfterItsEnd) {
    using Queue = std::vector<std::pair<void (*)(void*), void*>>;
    Queue queue;
    const auto later = [](void* user, void (*run)(void*), void* job) {
        static_cast<Queue*>(user)->emplace_back(run, job);
    };
    const auto now = [](void*, void (*run)(void*), void* job) { run(job); };
    const std::string recipe = "[[height]]\nstep = 'noise'";
    const std::uint64_t expected = must(world_of(recipe).hash({0, 0, 600, 600}));
    for (const auto submit : {+later, +now}) {
        const EskerArea area{0, 0, 600, 600};
        std::uint64_t hash = 0;
        ok(esker_world_hash(c_world(recipe, {.threads = 4, .user = &queue, .submit = submit}), &area, &hash));
        EXPECT_EQ(hash, expected);
    }
    EXPECT_FALSE(queue.empty());
    for (const auto& [run, job] : queue) run(job);
}

TEST(CWorld, AnExceptionFromACallbackBecomesAStatus) {
    const auto throwing = [](void*, std::int32_t, const char*) { throw std::runtime_error{"from the game"}; };
    const OwnedWorld world = c_world(meadow, {.threads = 1, .log = throwing});
    OwnedStreamer streamer;
    const EskerStreamOptions options{.size = sizeof options, .view_distance = -1};
    EXPECT_LT(esker_streamer_create(world, &options, streamer.out()), 0);
    EXPECT_THAT(esker_message(), testing::AnyOf(HasSubstr("from the game"), HasSubstr("view_distance")));
}

TEST(CWorld, ThreadsShareOne) {
    const OwnedWorld world = c_world(meadow, {.threads = 2});
    std::atomic<int> wrong = 0;
    const auto ask = [&](std::size_t count) {
        const std::vector<EskerPoint> points(count, {-90, static_cast<double>(count)});
        std::vector<float> heights(count);
        for (int i = 0; i < 300; ++i) {
            wrong += esker_heights(world, points.data(), count, heights.data()) != ESKER_OK;
            wrong += heights.back() != height_at(world, points[0].x, points[0].z);
        }
    };
    std::thread first{ask, 3}, second{ask, 70};
    for (int i = 0; i < 50; ++i) apply_one(world, brush(ESKER_RAISE));
    first.join();
    second.join();
    EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace esker::test
