// Which meshes a streamer shows.
#include <random>

#include "support/game.hpp"

namespace esker::test {
namespace {

Profile meshes_only() {
    Profile profile = small_profile();
    profile.colliders = false;
    profile.objects = {0, 0};
    profile.detail_scale = 0;
    return profile;
}

void expect_ground_all_round(const Game& game, double x, double z, double distance) {
    for (int i = 0; i < 40; ++i) {
        const double far = distance * (i + 1) / 40;
        ASSERT_NE(game.drawn_at(x + far * std::cos(i * 2.4), z + far * std::sin(i * 2.4)), nullptr) << far;
    }
}

TEST(StreamedTiles, ReachTheHorizonAndGrowWithDistance) {
    Profile profile = meshes_only();
    profile.view_distance = 32'000;
    Game game{world_of(small_chunks), profile};
    game.settle(-5, 1000);
    expect_ground_all_round(game, -5, 1000, 32'000);
    for (int level = 0; level <= 9; ++level) {
        const double band = 24 << level;
        EXPECT_LE(game.drawn_at(-5 + band - 1, 1001 - band)->tile.level, level);
        EXPECT_GT(game.drawn_at(-5 + 2.5 * band, 1000)->tile.level, level);
    }
    for (const Mesh* mesh : game.drawn())
        EXPECT_EQ(mesh->source_level, mesh->tile.level <= 3 ? 0 : mesh->tile.level);
    EXPECT_EQ(game.streamer.stats().pending, 0);
}

TEST(StreamedTiles, EqualThoseThatAreBuiltAtOnce) {
    const World world =
        world_of("world.chunk_cells = 64\nheight = [{ step = 'noise' }, { step = 'thermal' }]");
    Profile profile = meshes_only();
    profile.near_chunks = 0;
    profile.view_distance = 600;
    Game game{world, profile};
    game.settle(100, 100);
    for (const Mesh* mesh : game.drawn()) {
        if (mesh->tile.x != 0 || mesh->tile.z > 1) continue;
        const Mesh plain = must(build_mesh(world, mesh->tile));
        for (int i = 0; i < 65 * 65; ++i) {
            const Vertex& a = plain.vertices[i];
            const Vertex& b = mesh->vertices[i];
            ASSERT_TRUE(a.y == b.y && a.normal == b.normal && a.morph == b.morph && a.paint == b.paint);
        }
    }
}

TEST(StreamedTiles, StayWholeThroughWalksSprintsAndTeleports) {
    for (const MeshLayout layout : {MeshLayout::plain, MeshLayout::compact}) {
        std::mt19937 random{static_cast<unsigned>(layout)};
        const auto within = [&](double most) { return (random() % 2001 / 1000.0 - 1) * most; };
        Profile profile = meshes_only();
        profile.mesh.layout = layout;
        profile.view_distance = 400;
        profile.near_chunks = layout == MeshLayout::plain ? 1.5 : 0.3;
        profile.budgets = {.spawns = 6, .despawns = 3, .rebuilds = 1, .slice_ms = 1};
        Game game{world_of(small_chunks), profile};
        std::array<Viewer, 2> viewers{};
        for (int leg = 0; leg < 12; ++leg) {
            const double jump = leg % 3 == 0 ? 600 : 0;
            for (Viewer& viewer : viewers)
                viewer.position = {viewer.position.x + within(jump), 0, viewer.position.z + within(jump)};
            const Point pace{within(4), within(4)};
            for (int frame = 0; frame < 40 && !HasFailure(); ++frame) {
                viewers[0].position.x += pace.x;
                viewers[0].position.z += pace.z;
                game.frame(viewers);
                // With one rebuild a frame, a new root may have to wait for the skirts of its four
                // neighbours.
                if (frame > 4 || jump == 0)
                    ASSERT_NE(game.drawn_at(viewers[0].position.x, viewers[0].position.z), nullptr);
            }
        }
        game.carry_out(game.streamer.wait_for_all(viewers));
        for (const Viewer& viewer : viewers)
            expect_ground_all_round(game, viewer.position.x, viewer.position.z, 400);
        game.carry_out(game.streamer.wait_for_all({}));
        EXPECT_TRUE(game.things.empty());
        EXPECT_EQ(game.streamer.stats().used_bytes, 0);
    }
}

TEST(StreamedTiles, ATeleportShowsCoarseGroundInItsFirstFrameAndSaysSo) {
    // The jobs never run, so all that appears was made within the update.
    const Host idle{.jobs = {2, [](const std::function<void()>&) {}}};
    Game game{world_of(preset("hills"), idle), Profile::desktop()};
    for (const double x : {0.0, 1e7}) {
        game.frame(x, 50);
        ASSERT_NE(game.drawn_at(x, 50), nullptr);
        EXPECT_FALSE(game.streamer.ready(x, 50));
        const ResidentHeight height = game.streamer.height(x, 50).value();
        EXPECT_GT(height.level, 3);
        EXPECT_NEAR(height.height, drawn_height(*game.drawn_at(x, 50), x, 50).value(), 1e-3);
    }
}

TEST(StreamedTiles, ChildrenGrowOutOfTheirParentAndSinkBack) {
    Game game{world_of(small_chunks), meshes_only()};
    const auto morphs_at = [&](double viewer_x) {
        std::vector<float> morphs;
        for (int frame = 0; frame < 30; ++frame) {
            game.frame(viewer_x, 8);
            const Mesh* mesh = game.drawn_at(40, 8);
            const float morph = mesh->tile.level == 0 ? game.streamer.morph(*mesh) : 1;
            if (morphs.empty() || morphs.back() != morph) morphs.push_back(morph);
        }
        return morphs;
    };
    game.settle(2, 8);
    EXPECT_THAT(morphs_at(10), testing::ElementsAre(1, 0.75, 0.5, 0.25, 0));
    EXPECT_THAT(morphs_at(2), testing::ElementsAre(0.25, 0.5, 0.75, 1));
    EXPECT_EQ(game.drawn_at(40, 8)->tile.level, 1);
}

TEST(StreamedTiles, BandsMayBeGivenInMetres) {
    Profile profile = meshes_only();
    profile.bands = {70, 100};
    Game game{world_of(small_chunks), profile};
    game.settle(0, 0);
    EXPECT_EQ(game.drawn_at(69, 0)->tile.level, 0);
    EXPECT_EQ(game.drawn_at(99, 0)->tile.level, 1);
    EXPECT_EQ(game.drawn_at(199, 0)->tile.level, 2);
}

TEST(StreamedTiles, ByScreenErrorRoughGroundGetsMoreOfThem) {
    const auto tiles = [](double amplitude, double pixels, double height) {
        Profile profile = meshes_only();
        profile.screen_error = pixels;
        Game game{world_of("world.chunk_cells = 16\nheight = [{ step = 'noise', amplitude = " +
                           std::to_string(amplitude) + " }]"),
                  profile};
        game.carry_out(game.streamer.wait_for_all(std::array{Viewer{{0, height, 0}}}));
        EXPECT_EQ(game.drawn_at(20, 20)->tile.level, 0);
        return game.drawn().size();
    };
    const std::size_t rough = tiles(100, 4, 0);
    EXPECT_LT(tiles(0.1, 4, 0), rough);
    EXPECT_LT(tiles(100, 40, 0), rough);
    EXPECT_LT(tiles(100, 4, 5000), rough);
}

TEST(StreamedTiles, AFiniteWorldIsCoveredToItsEdgeAndSeenFromOutside) {
    const World world = world_of(
        "world = { chunk_cells = 16, size = [100, 70], origin = [30, 0] }\nheight = [{ step = 'noise' }]");
    Game game{world, small_profile()};
    game.settle(79, 34);
    for (const Mesh* mesh : game.drawn()) EXPECT_FALSE(mesh->indices->empty());
    EXPECT_NEAR(drawn_height(*game.drawn_at(79.9, 34.9), 79.9, 34.9).value(), *world.height(79.9, 34.9),
                1e-4);
    EXPECT_EQ(game.streamer.height(80, 35).value().height, world.height(80, 35));
    EXPECT_FALSE(game.streamer.height(80.1, 35));
    game.settle(700, 0);
    EXPECT_TRUE(drawn_height(*game.drawn_at(30, 0), 30, 0));
    EXPECT_TRUE(game.streamer.ready(700, 0));
    game.settle(7000, 0);
    EXPECT_TRUE(game.things.empty());
}

TEST(StreamedTiles, TheViewDistanceMayChange) {
    Profile profile = meshes_only();
    Game game{world_of(small_chunks), profile};
    game.settle(0, 0);
    for (const double distance : {5000, 100}) {
        profile.view_distance = distance;
        must(game.streamer.set_profile(profile));
        for (int frame = 0; frame < 150; ++frame) {
            game.frame(0, 0);
            ASSERT_EQ(game.drawn_at(1, 1)->tile.level, 0) << frame;
        }
        expect_ground_all_round(game, 0, 0, distance);
        EXPECT_EQ(game.drawn_at(3 * distance, 0), nullptr);
    }
    profile.view_distance = 4000;
    must(game.streamer.set_profile(profile));
    game.frame(9000, 9000);
    EXPECT_NE(game.drawn_at(9000, 9000), nullptr);
}

}  // namespace
}  // namespace esker::test
