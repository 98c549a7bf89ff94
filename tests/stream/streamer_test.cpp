// Viewers, jobs, profiles and errors.
#include <atomic>
#include <thread>

#include "support/game.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

const std::string eroded_land = R"(
    world = { chunk_cells = 32, spacing = 4, height_range = [-90, 90] }
    height = [{ step = 'noise', amplitude = 80 }, { step = 'fluvial' }, { step = 'thermal' }]
    scatter = [{ name = 'oak', density = 0.1, trunk = { radius = 0.3, height = 4 } }]
)";

/// Each drawn object's id, and whether it is a landmark.
std::multimap<std::uint64_t, bool> drawn_objects(const Game& game) {
    std::multimap<std::uint64_t, bool> all;
    for (const auto& [name, thing] : game.things) {
        for (std::size_t i = 0; i < thing.batches.size(); ++i) {
            for (const Instance& instance : thing.batches[i])
                all.emplace(instance.id, thing.change.objects->batches[i].form == ObjectForm::landmark);
        }
    }
    return all;
}

// Two numbers would be taken for x and y, where other calls take x and z.
static_assert(!std::is_constructible_v<Viewers, double, double> && !std::is_constructible_v<Viewers, Point>);

TEST(Viewers, ComeAsAListAsOneOrAsNone) {
    const auto last_z = [](const Viewers& viewers) {
        return viewers.list().empty() ? -1 : viewers.list().back().position.z;
    };
    const Viewer pair[] = {{{1, 2, 3}}, {{4, 5, 6}}};
    EXPECT_EQ(last_z({}), -1);
    EXPECT_EQ(last_z(pair), 6);
    EXPECT_EQ(last_z(std::vector<Viewer>{pair[1], pair[0]}), 3);
    EXPECT_EQ(last_z(std::span{pair, 1}), 3);
    EXPECT_EQ(last_z(pair[1]), 6);
    EXPECT_EQ(last_z(pair[0].position), 3);
    EXPECT_EQ(last_z({7, 8, 9}), 9);
}

TEST(Streamer, WaitsUntilTheGroundUnderAViewerIsReady) {
    const World world = world_of(small_chunks);
    Game game{world, small_profile()};
    EXPECT_FALSE(game.streamer.ready(-70, 3));
    game.carry_out(game.streamer.wait_for_ground(std::array{Viewer{{-70, 0, 3}}}));
    EXPECT_TRUE(game.streamer.ready(-70, 3));
    EXPECT_EQ(game.drawn_at(-70, 3)->tile.level, 0);
    EXPECT_TRUE((game.things[{Game::collider, 0, -5, 0}].shown));
    EXPECT_EQ(game.streamer.height(-70.3, 3.9).value().level, 0);
    EXPECT_EQ(game.streamer.height(-70.3, 3.9).value().height, world.height(-70.3, 3.9));
    EXPECT_FALSE(game.streamer.ready(500, 3));
}

TEST(Streamer, MakesTheNearestFirstAndCancelsWhatIsNoLongerWanted) {
    Profile profile{.meshes = false,
                    .collider_chunks = 6,
                    .objects = {0, 0},
                    .detail_scale = 0,
                    .budgets = {.spawns = 1, .slice_ms = 0}};
    Streamer streamer{world_of(small_chunks), profile};
    std::vector<std::int64_t> rings;
    while (rings.size() < 30) {
        for (const Change& change : streamer.update({8, 0, 8})) {
            if (change.action == Change::add)
                rings.push_back(
                    std::max(std::abs(change.collider->chunk.x), std::abs(change.collider->chunk.z)));
        }
    }
    EXPECT_TRUE(rings.front() == 0 && rings.back() == 3 && std::is_sorted(rings.begin(), rings.end()));
    streamer.wait_for_all({});
    EXPECT_EQ(streamer.stats().made, 30);
    EXPECT_EQ(streamer.stats().cancelled, 13 * 13 - 30);
}

TEST(Streamer, AServerHasCollidersAroundHundredsOfViewersAndNoMeshes) {
    Profile profile = Profile::server();
    profile.objects.model_distance = 4;
    Game game{world_of(small_chunks, {.jobs = thread_pool(3)}), profile};
    std::vector<Viewer> viewers(200);
    for (int i = 0; i < 200; ++i) viewers[i] = {.position = {(i - i % 2) * 800 + 8.0, 0, 8}, .sees = i < 20};
    game.carry_out(game.streamer.wait_for_all(viewers));
    EXPECT_EQ(game.count(Game::collider), 100 * 9);  // Viewers that stand together share theirs.
    EXPECT_EQ(game.count(Game::objects), 10);
    EXPECT_EQ(game.count(Game::mesh) + game.count(Game::detail), 0);
}

TEST(Streamer, TheWebProfileHasNineNearChunksAndTwoLevels) {
    const World world = world_of(R"(
        height = [{ step = 'noise', amplitude = 10 }]
        scatter = [{ name = 'oak', density = 0.05, trunk = { radius = 0.3, height = 4 } }, { name = 'fern' }])");
    Game game{world, Profile::web()};
    game.settle(5, 123);
    for (const double x : {-127, 255}) {
        for (const double z : {-127, 255}) EXPECT_EQ(game.drawn_at(x, z)->tile.level, 0);
    }
    EXPECT_EQ(game.count(Game::collider), 9);
    std::map<int, int> levels;
    for (const Mesh* mesh : game.drawn()) ++levels[mesh->tile.level];
    EXPECT_THAT(levels, testing::ElementsAre(testing::Pair(0, 16), testing::Key(1)));
    const auto drawn = drawn_objects(game);
    int in_chunk = 0;
    for (const Object& object : must(world.chunk_objects({0, 0}))) {
        in_chunk += int(drawn.count(object.id));
        if (object.trunk.radius > 0) EXPECT_EQ(drawn.count(object.id), 1);
    }
    EXPECT_TRUE(in_chunk > 0 && in_chunk <= 20) << in_chunk;
}

TEST(Streamer, ObjectsFollowTheViewerAndAChangeOfQualityTakesSeveralFrames) {
    const World world = world_of(small_chunks);
    Profile profile = small_profile();
    Game game{world, profile};
    const auto expect_drawn_as_set = [&](double x) {
        const auto drawn = drawn_objects(game);
        for (const Object& object : must(world.objects({x - 80, -80, x + 80, 80}))) {
            const double distance = std::hypot(object.position.x - x, object.position.z);
            const double reach = std::max(profile.objects.model_distance,
                                          object.rule == 0 ? profile.objects.landmark_distance : 0);
            ASSERT_LE(drawn.count(object.id), distance > reach + 4 ? 0 : 1);
            if (distance > reach) continue;
            ASSERT_EQ(drawn.count(object.id), 1);
            if (std::abs(distance - profile.objects.model_distance - 2) > 2)
                ASSERT_EQ(drawn.find(object.id)->second, distance > profile.objects.model_distance);
        }
    };
    game.settle(0, 0);
    expect_drawn_as_set(0);
    EXPECT_GE(game.count(Game::detail), 4);
    for (int frame = 0; frame < 160; ++frame) game.frame(std::min(frame, 120) / 4.0, 0);
    expect_drawn_as_set(30);

    profile.objects.model_distance = 45;
    must(game.streamer.set_profile(profile));
    game.frame(30, 0);
    const std::size_t at_first = drawn_objects(game).size();
    for (int frame = 0; frame < 20; ++frame) game.frame(30, 0);
    EXPECT_LT(at_first, drawn_objects(game).size());
    expect_drawn_as_set(30);
}

TEST(Streamer, WithoutThreadsErosionIsSpreadOverFramesAndQueriesStillAnswer) {
    const World roomy = world_of(eroded_land);
    const World world = world_of(eroded_land, {.memory_bytes = roomy.info().least_memory});
    Game game{world, {.meshes = false, .collider_chunks = 0, .objects = {0, 0}, .budgets = {.slice_ms = 0}}};
    int frames = 0;
    for (; !game.streamer.ready(9000, 0) && frames < 100'000; ++frames) {
        game.frame(9000, 0);
        if (frames == 10) EXPECT_EQ(world.height(-9000, 0), roomy.height(-9000, 0));
    }
    EXPECT_GT(frames, 20);
    EXPECT_EQ(game.streamer.height(9000, 0).value().height, roomy.height(9000, 0));
}

TEST(Streamer, CopesWithJobsThatRunInPlaceOrAfterItsEnd) {
    const Host in_place{.jobs = {4, [](const std::function<void()>& job) { job(); }}};
    Game game{world_of(small_chunks, in_place),
              {.meshes = false, .objects = {0, 0}, .budgets = {.slice_ms = 0}}};
    game.frame(0, 0);
    EXPECT_EQ(game.streamer.stats().made, 0);
    for (int frame = 0; frame < 2000; ++frame) game.frame(0, 0);
    EXPECT_EQ(game.count(Game::collider), 9);

    std::vector<std::function<void()>> late;
    {
        const World world = world_of(
            small_chunks, {.jobs = {3, [&](std::function<void()> job) { late.push_back(std::move(job)); }}});
        late.clear();
        Streamer streamer{world, small_profile()};
        for (int frame = 0; frame < 5; ++frame) streamer.update({0, 0, 0});
    }
    EXPECT_EQ(late.size(), 2);
    for (const auto& job : late) job();
}

TEST(Streamer, ThreadsReadTheWorldWhileItStreams) {
    const World alone = world_of(eroded_land);
    const World world =
        world_of(eroded_land, {.jobs = thread_pool(3), .memory_bytes = alone.info().least_memory * 5});
    std::atomic<bool> streaming = true;
    const auto read = [&](double z) {
        for (int i = 0; streaming || i < 3; ++i) {
            const double x = i % 20 * 30;
            EXPECT_EQ(world.height(x, z), alone.height(x, z));
            EXPECT_TRUE(world.raycast({x, 500, z}, {x + 20, -500, z}));
            EXPECT_EQ(must(world.objects_near({x, z}, 40)), must(alone.objects_near({x, z}, 40)));
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    };
    std::thread first{read, 0};
    std::thread second{read, 300};
    {
        Game game{world, {.view_distance = 500, .near_chunks = 0.5, .objects = {100, 200}}};
        for (int frame = 0; frame < 200; ++frame) {
            game.frame(frame * 3, 0);
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        game.settle(600, 0);
        EXPECT_EQ(game.streamer.height(601, 1).value().height, alone.height(601, 1));
        EXPECT_EQ(error_of(game.streamer.status()), "(no error)");
        game.frame(1e5, 0);  // It ends with its workers busy.
    }
    streaming = false;
    first.join();
    second.join();
}

TEST(Streamer, ABadProfileIsNamedAndDoesNothing) {
    const World world = world_of(small_chunks);
    const auto error = [&](const Profile& profile) {
        Streamer streamer{world, profile};
        EXPECT_TRUE(streamer.update({0, 0, 0}).empty() &&
                    streamer.wait_for_all(std::array{Viewer{}}).empty());
        return error_of(streamer.status());
    };
    EXPECT_THAT(error({.view_distance = NAN}), HasSubstr("view_distance is nan"));
    EXPECT_THAT(error({.bands = {50, 40}}), HasSubstr("bands[1] is 40"));
    EXPECT_THAT(error({.collider_step = 3}), HasSubstr("step is 3"));
    EXPECT_THAT(error({.objects = {200, 5000}}), HasSubstr("chunk_cells"));
    EXPECT_THAT(error({.budgets = {.spawns = 0}}), HasSubstr("spawns is 0"));
    EXPECT_THAT(error({.world_bytes = 1000}), HasSubstr("at least"));

    Streamer streamer{world, small_profile()};
    EXPECT_THAT(error_of(streamer.set_profile({.collider_step = 2})), HasSubstr("cannot change"));
    EXPECT_THAT(error_of(streamer.set_profile({.levels = 0})), HasSubstr("levels is 0"));
    EXPECT_EQ(streamer.profile().view_distance, 900);
}

TEST(Streamer, ALostViewerIsReportedOnceAndTheOthersAreServed) {
    std::vector<std::string> heard;
    const World world =
        world_of(small_chunks, {.log = [&](LogLevel, std::string_view text) { heard.emplace_back(text); }});
    heard.clear();
    Game game{world, small_profile()};
    const std::array viewers{Viewer{{1e9, 0, -1e9}}, Viewer{{NAN, 0, 0}}};
    game.frame(viewers);
    game.carry_out(game.streamer.wait_for_ground(viewers));
    EXPECT_TRUE(game.streamer.ready(1e9, -1e9));
    EXPECT_THAT(heard, testing::ElementsAre(HasSubstr("viewer 1 is ignored")));
    EXPECT_FALSE(game.streamer.status());
    game.frame(0, 0);
    EXPECT_TRUE(game.streamer.status());
}

TEST(Streamer, AFailureIsReportedAndTriedAgain) {
    struct FlakyStore : GridStore {
        std::vector<float> all;
        bool broken = false;
        Status allocate(std::uint64_t count) override { return all.resize(count), Status{}; }
        Status write(std::uint64_t first, std::span<const float> values) override {
            return std::copy(values.begin(), values.end(), &all[first]), Status{};
        }
        Status read(std::uint64_t first, std::span<float> values) const override {
            if (broken) return Error{Error::Kind::io, "the disk is gone"};
            return std::copy_n(&all[first], values.size(), values.begin()), Status{};
        }
    };
    auto owned = std::make_unique<FlakyStore>();
    FlakyStore& store = *owned;
    const auto row = [](int, std::span<float> heights, std::span<float>) {
        return std::fill(heights.begin(), heights.end(), 7), Status{};
    };
    Game game{world_on(must(Grid::from_rows({65, 65}, row, std::move(owned))),
                       "[world]\nchunk_cells = 16\nheight_range = [0, 9]"),
              small_profile()};
    store.broken = true;
    game.carry_out(game.streamer.wait_for_ground(std::array{Viewer{}}));
    EXPECT_THAT(error_of(game.streamer.status()), HasSubstr("the disk is gone"));
    EXPECT_FALSE(game.streamer.ready(0, 0));
    store.broken = false;
    for (int frame = 0; frame < 200; ++frame) game.frame(0, 0);
    EXPECT_TRUE(game.streamer.status() && game.streamer.ready(0, 0));
}

}  // namespace
}  // namespace esker::test
