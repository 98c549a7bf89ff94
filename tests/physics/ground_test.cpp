// Where the colliders are, and what they feel like.
#include <cmath>

#include "base/hash.hpp"
#include "physics/game.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

std::vector<Engine> engines() {
    std::vector<Engine> all;
#ifdef ESKER_HAS_BULLET
    all.push_back({"Bullet", bullet_scene});
#endif
#ifdef ESKER_HAS_JOLT
    all.push_back({"Jolt", jolt_scene});
#endif
    return all;
}

INSTANTIATE_TEST_SUITE_P(Engines, Physics, testing::ValuesIn(engines()));

/// From -1 to 1, and exact as a float.
double scattered(std::uint64_t counter) {
    return static_cast<double>(mix_bits(counter) % 65536) / 32768 - 1;
}

TEST_P(Physics, SplitsACellAsQueriesDo) {
    const auto saddle = [](double x, double z) { return (x == 1 && z == 0) || (x == 0 && z == 1) ? 2 : 0; };
    start(world_on(grid_of(saddle, 16), small_chunks));
    for (const bool holed : {false, true}) {
        if (holed) edit_at_once(Hole{.centre = {9, 9}, .radius = 0.5});
        EXPECT_NEAR(collider_height(0.5, 0.5), 0, scene->tolerance(2));
        EXPECT_NEAR(collider_height(0.75, 0.25), 1, scene->tolerance(2));
    }
}

TEST_P(Physics, ABrushOnACornerOfFourChunksTearsNoBorder) {
    start(world_of(small_chunks + "spacing = 2\n"));
    edit_at_once(Raise{.centre = {0, 0}, .radius = 6, .metres = 5});
    constexpr double hair = 1e-4;
    for (const double x : {-hair, hair}) {
        for (const double z : {-hair, hair}) EXPECT_NEAR(collider_height(x, z), 5, scene->tolerance(5));
        for (double along = -7.5; along < 8; ++along) {
            EXPECT_NEAR(collider_height(x, along), *world->height(0, along), scene->tolerance(5));
            EXPECT_NEAR(collider_height(along, x), *world->height(along, 0), scene->tolerance(5));
        }
    }
}

TEST_P(Physics, RaysAgreeWithTheWorldNearAndFarOut) {
    for (const Position origin : {Position{}, Position{1e7, 5, -1e7}}) {
        start(world_of(small_chunks + rough_hills, {.jobs = thread_pool(2)}), {.origin = origin});
        edit_at_once(Hole{.centre = {origin.x + 5, origin.z + 6}, .radius = 2});
        int holes = 0;
        for (std::uint64_t i = 1; i < 2000; i += 2) {
            const Point at{origin.x + 15.9 * scattered(i), origin.z + 15.9 * scattered(i + 1)};
            const std::optional<float> height = world->height(at.x, at.z);
            holes += height ? 0 : 1;
            if (!height) ASSERT_TRUE(std::isnan(collider_height(at.x, at.z))) << i;
            if (height) ASSERT_NEAR(collider_height(at.x, at.z), *height, scene->tolerance(24)) << i;
        }
        EXPECT_GT(holes, 10);
    }
}

TEST_P(Physics, SlantedRaysHitWhatTheWorldsDo) {
    start(world_of(small_chunks + rough_hills));
    for (std::uint64_t i = 1; i < 800; i += 4) {
        const Position from{15 * scattered(i), 13, 15 * scattered(i + 1)};
        const Position to{15 * scattered(i + 2), -13, i % 5 == 0 ? from.z : 15 * scattered(i + 3)};
        const Position expected = world->raycast(from, to).value().position;
        const Position hit = scene->cast(from, to).value_or(from);
        ASSERT_NEAR(std::hypot(hit.x - expected.x, hit.y - expected.y, hit.z - expected.z), 0, 0.05) << i;
    }
}

TEST_P(Physics, AFiniteWorldEndsInsideAChunk) {
    start(world_on(grid_of([](double, double) { return 3; }, 5), small_chunks));
    EXPECT_NEAR(collider_height(4.9, -4.9), 3, scene->tolerance(0));
    EXPECT_TRUE(std::isnan(collider_height(5.1, 0.5)));
    EXPECT_TRUE(ground->ready(500, 0));
}

TEST_P(Physics, ABallFallsThroughAHoleAndRestsBesideIt) {
    start(world_of(meadow));
    edit_at_once(Hole{.centre = {0, 8}, .radius = 1});
    const int over = scene->add({{0, 1, 8}});
    const int beside = scene->add({{3, 1, 8}});
    play(120);
    EXPECT_LT(scene->position(over).y, -10);
    EXPECT_NEAR(scene->position(beside).y, ball_radius, 0.03);
}

TEST_P(Physics, ABallSlidesAsFarAsItsLayerAllows) {
    int early_calls = 0;
    int late_calls = 0;
    scene->count_contacts(early_calls);
    start(world_of(meadow));
    edit_at_once(Paint{.centre = {0, 12}, .layer = ice, .box = BrushBox{{40, 6}}});
    constexpr double speed = 5;
    for (const double z : {1.5, 4.5}) {
        const int on_soil = scene->add({{-6, ball_radius, z}, {speed, 0, 0}, false});
        const int on_ice = scene->add({{-6, ball_radius, z + 9}, {speed, 0, 0}, false});
        play(220);
        for (const auto& [ball, friction] : {std::pair{on_soil, 0.8}, std::pair{on_ice, 0.16}}) {
            const double expected = speed * speed / (2 * scene->combined_friction(friction) * gravity);
            EXPECT_NEAR(scene->position(ball).x + 6, expected, 0.15 * expected);
        }
        // The game's callbacks work too, whether they were set before the ground was made or after.
        scene->count_contacts(late_calls);
    }
    EXPECT_GT(early_calls, 0);
    EXPECT_GT(late_calls, 0);
}

TEST_P(Physics, ABallBouncesAsHighAsItsLayerAllows) {
    start(world_of(meadow));
    edit_at_once(Paint{.centre = {11, 4}, .radius = 4, .layer = rubber});
    const int on_soil = scene->add({{3.3, 2 + ball_radius, 4.6}});
    const int on_rubber = scene->add({{11.3, 2 + ball_radius, 4.6}});
    play(65);  // A fall of 2 m takes 38 frames, and the rebound 27.
    EXPECT_LT(scene->position(on_soil).y - ball_radius, 0.05);
    EXPECT_NEAR(scene->position(on_rubber).y - ball_radius, 2 * 0.7 * 0.7, 0.15);
}

TEST_P(Physics, ATrunkStopsABallUntilItIsFelled) {
    start(world_of(meadow));
    edit_at_once(AddObject{.asset = "oak", .position = {8, 0, 4.5}, .trunk = {0.4, 5}});
    EXPECT_NEAR(collider_height(8, 4.5), 5, 0.01);
    const int stopped = scene->add({{4, ball_radius, 4.5}, {4, 0, 0}});
    play(120);
    EXPECT_LT(scene->position(stopped).x, 8 - 0.4 - ball_radius + 0.05);

    edit_at_once(RemoveObjects{.centre = {8, 4.5}, .radius = 1});
    const int passing = scene->add({{10, ball_radius, 4.5}, {-4, 0, 0}});
    play(55);
    EXPECT_LT(scene->position(passing).x, 8 + 0.4);  // Where the trunk was.
}

TEST_P(Physics, TrunksLeanAndMayBeShorterThanTheyAreWide) {
    start(world_of(meadow));
    const auto half = static_cast<float>(std::sqrt(0.5));
    edit_at_once(
        AddObject{.asset = "log", .position = {8, 2, 4}, .rotation = {0, 0, half, half}, .trunk = {0.5, 5}});
    edit_at_once(AddObject{.asset = "boulder", .position = {8, 0, 12}, .trunk = {2, 1}});
    EXPECT_NEAR(collider_height(4, 4), 2.5, 0.01);  // The log points along -x.
    EXPECT_NEAR(collider_height(2.9, 4), 0, 0.01);
    EXPECT_NEAR(collider_height(8, 12), 1, 0.01);
}

TEST_P(Physics, ScatteredTrunksRiseWithTheGround) {
    start(world_of(meadow +
                   "[[scatter]]\nname = 'pine'\ndensity = 2\nmin_spacing = 4\ntrunk = { height = 6 }\n"));
    edit_at_once(Raise{.centre = {0, 0}, .radius = 15, .metres = 3});
    const std::vector<Object> pines = must(world->objects({-15, -15, 15, 15}));
    ASSERT_GT(pines.size(), 5);
    for (const Object& pine : pines)
        EXPECT_NEAR(collider_height(pine.position.x, pine.position.z), pine.position.y + pine.trunk.height,
                    0.02);
}

TEST_P(Physics, GroundFollowsTheViewersAndLeavesNothingBehind) {
    start(world_of(meadow));
    EXPECT_EQ(scene->bodies(), 9);
    const Viewer two[] = {{{1000, 0, 8}}, {{-1000, 0, 8}}};
    EXPECT_FALSE(ground->ready(1000, 8));
    must(ground->wait_for_ground(two));
    for (const Viewer& one : two) {
        EXPECT_TRUE(ground->ready(one.position.x, 8));
        EXPECT_NEAR(collider_height(one.position.x, 8), 0, scene->tolerance(0));
    }
    must(ground->catch_up());
    EXPECT_EQ(scene->bodies(), 18);
    EXPECT_FALSE(ground->ready(0, 0));
    ground.reset();
    EXPECT_EQ(scene->bodies(), 0);
}

TEST_P(Physics, TheOriginShiftsGroundAndTrunks) {
    start(world_of(meadow), {.origin = {1e7, 0, 1e7}});
    edit_at_once(AddObject{.asset = "oak", .position = {1e7 + 8.25, 0, 1e7 + 4}, .trunk = {0.1, 5}});
    edit_at_once(Paint{.centre = {1e7 + 4, 1e7 + 11}, .radius = 4, .layer = rubber});
    must(ground->set_origin({1e7 + 100, -20, 1e7 - 50}));
    EXPECT_NEAR(scene->cast({-91.75, 40, 54}, {-91.75, 0, 54}).value().y, 25, 0.01);
    const int ball = scene->add({{-95.7, 22 + ball_radius, 61.6}});
    play(65);
    EXPECT_NEAR(scene->position(ball).y - ball_radius, 20 + 2 * 0.7 * 0.7, 0.15);
}

TEST_P(Physics, TwoGroundsShareAnEngineAndEndInAnyOrder) {
    int calls = 0;
    scene->count_contacts(calls);
    start(world_of(meadow));
    edit_at_once(Paint{.centre = {11, 4}, .radius = 4, .layer = rubber});
    ground = must(scene->add_ground(*world, {}));
    must(ground->wait_for_ground(viewer));
    const int ball = scene->add({{11.3, 2 + ball_radius, 4.6}});
    play(65);
    EXPECT_GT(scene->position(ball).y, 1);

    ground.reset();
    calls = 0;
    Position touching = scene->position(ball);
    touching.x += ball_radius;
    scene->add({touching});
    scene->step();
    EXPECT_GT(calls, 0);
}

TEST_P(Physics, BadInputIsRefusedAndChangesNothing) {
    start(world_of(meadow));
    EXPECT_THAT(error_of(scene->add_ground(*world, {.origin = {NAN, 0, 0}})), HasSubstr("origin"));
    EXPECT_THAT(error_of(scene->add_ground(*world, {.collider_chunks = 1e9})), HasSubstr("collider_chunks"));
    EXPECT_THAT(error_of(scene->add_ground(*world, {.quiet_seconds = -1})), HasSubstr("quiet_seconds"));
    EXPECT_THAT(error_of(scene->add_ground(*world, {.longest_seconds = NAN})), HasSubstr("longest_seconds"));
    for (const double seconds : {-1.0, double{NAN}, double{INFINITY}})
        EXPECT_THAT(error_of(ground->update(viewer, seconds)), HasSubstr("time step"));
    EXPECT_THAT(error_of(ground->set_origin({0, 1e300, 0})), HasSubstr("origin"));
    const Box inside_out[] = {{{1, 1, 1}, {0, 0, 0}}};
    EXPECT_THAT(error_of(ground->set_underground(inside_out)), HasSubstr("box 0"));
    const Viewer one_lost[] = {{viewer}, {{NAN, 0, 0}}};
    EXPECT_THAT(error_of(ground->update(one_lost, 0)), HasSubstr("viewer 1"));
    EXPECT_EQ(scene->bodies(), 9);
    EXPECT_NEAR(collider_height(3.5, 2), 0, scene->tolerance(0));
}

}  // namespace
}  // namespace esker::test
