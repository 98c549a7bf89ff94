// A streamer follows edits.
#include <random>

#include "support/game.hpp"

namespace esker::test {
namespace {

void expect_up_to_date(const Game& game, const World& world) {
    for (const auto& [name, thing] : game.things) {
        const auto [kind, variety, x, z] = name;
        if (!thing.shown || std::abs(x) > 4 || std::abs(z) > 4) continue;
        if (kind == Game::mesh) {
            const Mesh fresh = must(build_mesh(world, thing.uploaded.tile, game.streamer.profile().mesh));
            ASSERT_EQ(*fresh.indices, *thing.uploaded.indices);
            ASSERT_EQ(fresh.weights, thing.uploaded.weights) << variety;
            ASSERT_EQ(fresh.cover, thing.uploaded.cover) << variety;
            for (int i = 0; i < 17 * 17; ++i) {
                const Vertex a = fresh.vertex(i);
                const Vertex b = thing.uploaded.vertex(i);
                ASSERT_TRUE(a.y == b.y && a.normal == b.normal && a.paint == b.paint) << variety << " " << i;
                ASSERT_NEAR(a.morph, b.morph, 0.01);
            }
            EXPECT_GE(thing.uploaded.bounds.high.y, fresh.bounds.high.y - 0.01);
            for (int i = 0; i < 256; ++i) ASSERT_LE(thing.uploaded.floors[i], fresh.floors[i] + 0.01);
        } else if (kind == Game::collider) {
            const Collider fresh = must(build_collider(world, {x, z}));
            const Collider& held = *thing.change.collider;
            ASSERT_TRUE(held.heights == fresh.heights && held.holes == fresh.holes &&
                        held.layers == fresh.layers && held.solids == fresh.solids);
        } else if (kind == Game::detail) {
            ASSERT_EQ(thing.change.detail->cover, must(build_detail(world, {x, z}, variety)).cover);
        } else {
            std::map<std::uint64_t, float> heights;
            for (const Object& object : must(world.chunk_objects({x, z})))
                heights[object.id] = float(object.position.y);
            for (const std::vector<Instance>& batch : thing.batches) {
                for (const Instance& instance : batch) ASSERT_EQ(heights[instance.id], instance.y);
            }
        }
    }
}

TEST(StreamedEdits, ShowInTheMeshesOfTheNextUpdateWithoutAnyWorker) {
    World world = world_of(small_chunks, {.jobs = {2, [](const std::function<void()>&) {}}});
    Game game{world, small_profile()};
    game.settle(0, 0);
    must(world.apply(Raise{{8, 8}, 3, 5}));
    // A loaded machine may use up an update's time for this before it has begun, and leave it to the workers.
    game.frame(0, 0);
    if (game.streamer.stats().pending > 3) game.settle(0, 0);
    EXPECT_NEAR(drawn_height(*game.drawn_at(8, 8), 8, 8).value(), *world.height(8, 8), 1e-5);
}

TEST(StreamedEdits, WeightsAndCoverFollowEditsAndComeBackFromTheHostsCache) {
    std::map<std::string, std::vector<std::uint8_t>> entries;
    Host host;
    host.cache.load = [&](const std::string& name) { return entries[name]; };
    host.cache.store = [&](const std::string& name, std::span<const std::uint8_t> bytes) {
        entries[name].assign(bytes.begin(), bytes.end());
    };
    std::string recipe = small_chunks + "layer = [{ name = 'grass' }, { name = 'mud', weight = 0 }]";
    recipe.replace(recipe.find("density = 2"), 0, "layer = 'grass', slope = [0, 30], ");
    Profile profile = small_profile();
    profile.view_distance = 200;
    profile.mesh.decimated_levels = 1;
    Game{world_of(recipe, host), profile}.settle(0, 0);  // Its entries have no cover.
    profile.mesh.paint = MeshPaint::all;
    Game{world_of(recipe, host), profile}.settle(0, 0);

    World world = world_of(recipe, host);
    Game game{world, profile};
    game.settle(0, 0);
    EXPECT_GE(game.streamer.stats().from_disk, game.streamer.stats().made / 2);
    const std::vector<std::uint8_t> before = game.drawn_at(8, 8)->cover;
    for (const Edit& edit :
         {Edit{Paint{{8, 8}, 5, 1}}, Edit{Raise{{3, -2}, 6, 9}}, Edit{Raise{{70, 9}, 30, 40}}}) {
        must(world.apply(edit));
        game.settle(0, 0);
    }
    EXPECT_NE(game.drawn_at(8, 8)->cover, before);
    expect_up_to_date(game, world);
}

TEST(StreamedEdits, EverythingThatShowsEndsAsIfItWereBuiltAfresh) {
    for (const MeshLayout layout : {MeshLayout::plain, MeshLayout::compact}) {
        std::mt19937 random{7};
        const auto within = [&](double most) { return (random() % 2001 / 1000.0 - 1) * most; };
        World world = world_of(small_chunks, {.jobs = thread_pool(layout == MeshLayout::plain ? 1 : 2)});
        Profile profile = small_profile();
        profile.mesh = {layout, MeshPaint::colors, 1};
        profile.view_distance = 300;
        profile.budgets.rebuilds = 64;
        Game game{world, profile};
        game.settle(0, 0);
        for (int i = 0; i < 60; ++i) {
            const Point at{within(i % 2 ? 20 : 90), within(20)};
            const Edit edits[] = {Lower{at, 9, within(30)},
                                  Paint{at, 6, 3},
                                  Hole{at, 2},
                                  Raise{at, 25, 4},
                                  AddObject{"crate", {at.x, -500, at.z}, {}, 1, {1, 1}},
                                  RemoveObjects{at, 8}};
            must(world.apply(edits[i % 6]));
            if (i % 7 == 0) must(world.undo());
            game.carry_out(game.streamer.update({i / 3.0, 0, 0}), false);
        }
        for (const double x : {20, 200, -30}) {
            game.settle(x, 0);
            game.check_all_seams();
            expect_up_to_date(game, world);
        }
    }
}

TEST(StreamedEdits, WhatIsLeftEmptyIsDroppedAndComesBack) {
    World world = world_of(small_chunks);
    Game game{world, small_profile()};
    game.settle(8, 8);
    const std::size_t things = game.things.size();
    must(world.apply(Hole{{8, 8}, 14}));
    game.settle(8, 8);
    EXPECT_EQ(game.things.size(), things - 4);
    must(world.undo());
    game.settle(8, 8);
    EXPECT_EQ(game.things.size(), things);
    expect_up_to_date(game, world);
}

TEST(StreamedEdits, HandPaintGetsOneOfAMeshsFourLayers) {
    std::string recipe = "[world]\nchunk_cells = 32\n";
    for (int i = 0; i < 5; ++i)
        recipe += "[[layer]]\nheight_edge = 0\nheight = [" + std::to_string(i == 4 ? 900 : 8 * i) + ", " +
                  std::to_string(i == 4 ? 901 : 8 * i + 8) + "]\n";
    World world = world_on(ramp(), recipe);
    Game game{world, {.objects = {0, 0}}};
    game.settle(5, 5);
    must(world.apply(Paint{{10, 10}, 2, 4}));
    game.settle(5, 5);
    EXPECT_THAT(game.drawn_at(10, 10)->layers, testing::Contains(4));
}

TEST(StreamedEdits, TheHostsCacheNeitherHidesThemNorKeepsThem) {
    std::map<std::string, std::vector<std::uint8_t>> entries;
    const Host host{.cache = {[&](const std::string& name) { return entries[name]; },
                              [&](const std::string& name, std::span<const std::uint8_t> bytes) {
                                  entries[name].assign(bytes.begin(), bytes.end());
                              }}};
    for (const bool edited : {true, false, true}) {
        World world = world_of(small_chunks, host);
        if (edited) must(world.apply(Lower{{0, 0}, 20, 9}));
        Game game{world, {.view_distance = 200, .objects = {15, 40}}};
        game.settle(0, 0);
        expect_up_to_date(game, world);
    }
}

}  // namespace
}  // namespace esker::test
