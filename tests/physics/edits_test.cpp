// How colliders and bodies follow edits.
#include <cmath>

#include "physics/game.hpp"

namespace esker::test {
namespace {

Raise block(const Point& centre, double metres, double width = 6) {
    return {.centre = centre, .metres = metres, .box = BrushBox{{width, width}}};
}

Lower pit(const Point& centre, double metres) {
    return {.centre = centre, .metres = metres, .box = BrushBox{{6, 6}}};
}

TEST_P(Physics, CollidersFollowAQuarterOfASecondAfterTheBrushStops) {
    // The time does not hang on how soon the workers are done.
    for (const int threads : {1, 2}) {
        start(world_of(meadow, {.jobs = thread_pool(threads)}));
        for (int dab = 0; dab < 3; ++dab) {
            play(10);
            must(world->apply(block({8, 8}, 1)));
        }
        play(14);
        EXPECT_NEAR(collider_height(8, 8), 0, 0.01);
        play(1);
        EXPECT_NEAR(collider_height(8, 8), 3, 0.01);
    }
}

TEST_P(Physics, CollidersFollowOnceASecondWhileTheBrushGoesOn) {
    start(world_of(meadow));
    for (int frame = 1; frame <= 150; ++frame) {
        must(world->apply(block({0, 8}, 0.1)));
        play(1);
        const int shown = frame - frame % 60;
        ASSERT_NEAR(collider_height(-0.5, 8), 0.1 * shown, 0.01) << frame;
        ASSERT_NEAR(collider_height(0.5, 8), 0.1 * shown, 0.01) << frame;
    }
}

TEST_P(Physics, CollidersFollowAtOnceOnRequestAndFollowAnUndo) {
    start(world_of(meadow));
    edit_at_once(block({8, 8}, 2));
    EXPECT_NEAR(collider_height(8, 8), 2, 0.01);
    must(world->apply(block({8, 8}, 2)));
    must(ground->wait_for_ground(viewer));
    EXPECT_NEAR(collider_height(8, 8), 4, 0.01);
    must(world->undo());
    must(ground->update(viewer, 0.25));
    EXPECT_NEAR(collider_height(8, 8), 2, 0.01);
}

TEST_P(Physics, ABrushElsewhereDoesNotHoldThemUp) {
    start(world_of(meadow));
    must(world->apply(block({8, 8}, 2)));
    for (int frame = 0; frame < 15; ++frame) {
        must(world->apply(block({500, 8}, 0.1)));
        play(1);
    }
    EXPECT_NEAR(collider_height(8, 8), 2, 0.01);
}

TEST_P(Physics, APitWakesTheBallOverItAndNoOther) {
    start(world_of(meadow));
    const int over = scene->add({{4.3, ball_radius, 4.6}});
    const int aside = scene->add({{13.3, ball_radius, 13.6}});
    play(200);
    ASSERT_TRUE(scene->is_asleep(over) && scene->is_asleep(aside));
    must(world->apply(pit({4, 4}, 2)));
    play(15);
    EXPECT_FALSE(scene->is_asleep(over));
    EXPECT_TRUE(scene->is_asleep(aside));
    play(90);
    EXPECT_NEAR(scene->position(over).y, ball_radius - 2, 0.05);
    EXPECT_NEAR(scene->position(aside).y, ball_radius, 0.03);
}

TEST_P(Physics, AHoleMayTakeAWholeChunkAndBeFilledAgain) {
    start(world_of(meadow));
    const int ball = scene->add({{8, ball_radius, 8}});
    scene->put_to_sleep(ball);
    must(world->apply(Hole{.centre = {8, 8}, .box = BrushBox{{18, 18}}}));
    play(90);
    EXPECT_LT(scene->position(ball).y, -3);
    edit_at_once(Fill{.centre = {8, 8}, .radius = 20});
    EXPECT_NEAR(collider_height(3.3, 3), 0, 0.01);
    EXPECT_NEAR(scene->position(ball).y, ball_radius, 0.03);
}

TEST_P(Physics, BuriedBallsAreLiftedUnlessTheyBelongUnderground) {
    const Position origin{1e7, -50, 1e7};
    const auto on_map = [&](double x, double z) { return Point{origin.x + x, origin.z + z}; };
    const Box cellar{{origin.x + 10, -10, origin.z + 2}, {origin.x + 14, -1, origin.z + 6}};
    start(world_of(meadow), {.origin = origin, .underground = {cellar}});
    edit_at_once(Hole{.centre = on_map(4, 12), .radius = 1});
    const int buried = scene->add({{4.3, 50 + ball_radius, 4.6}});
    const int in_cellar = scene->add({{12, 45, 4}});
    const int in_hole = scene->add({{4, 45, 12}});
    const int ghost = scene->add({.position = {12, 45, 12}, .is_ghost = true});
    const int flying = scene->add({{8, 70, 8}});
    scene->put_to_sleep(buried);

    edit_at_once(block(on_map(8, 8), 4, 14));
    EXPECT_NEAR(scene->position(buried).y, 54 + ball_radius, 0.01);
    EXPECT_FALSE(scene->is_asleep(buried));
    for (const int ball : {in_cellar, in_hole, ghost}) EXPECT_EQ(scene->position(ball).y, 45) << ball;
    EXPECT_EQ(scene->position(flying).y, 70);
    play(30);
    EXPECT_NEAR(scene->position(buried).y, 54 + ball_radius, 0.03);
}

TEST_P(Physics, ABallSleepsWhileTheViewerIsAwayAndMeetsTheEditsOnItsReturn) {
    start(world_of(meadow));
    const int ball = scene->add({{8.3, ball_radius, 8.6}});
    scene->put_to_sleep(ball);
    const Position home = std::exchange(viewer, {1000, 0, 0});
    must(ground->wait_for_ground(viewer));
    must(world->apply(block({8, 8}, 3)));
    play(30);
    EXPECT_TRUE(scene->is_asleep(ball));
    must(ground->wait_for_ground(home));
    EXPECT_NEAR(scene->position(ball).y, 3 + ball_radius, 0.01);
}

}  // namespace
}  // namespace esker::test
