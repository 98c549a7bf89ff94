#include "esker/culling.hpp"

#include "base/hash.hpp"
#include "support/dice.hpp"
#include "support/sight.hpp"
#include "support/worlds.hpp"

namespace esker::test::sight {
namespace {

using testing::HasSubstr;

Position somewhere_around(Dice& dice, const Position& centre, double reach) {
    return step(centre, {dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)}, reach);
}

/// Tiles of 32 cells, within 256 cells of `centre`, which get finer toward it.
struct Landscape {
    Landscape(const World& world, const Point& centre, MeshLayout layout = MeshLayout::plain) {
        const double chunk = 32 * world.info().spacing;
        const std::function<void(TileIndex)> cover = [&](const TileIndex& tile) {
            const double size = chunk * (1 << tile.level);
            const double away = std::max(std::abs((tile.x + 0.5) * size - centre.x),
                                         std::abs((tile.z + 0.5) * size - centre.z));
            if (tile.level == 0 || away > size * 1.2)
                return tiles.push_back(must(build_mesh(world, tile, {layout})));
            for (int i = 0; i < 4; ++i) cover({tile.x * 2 + i % 2, tile.z * 2 + i / 2, tile.level - 1});
        };
        const std::int64_t x = std::llround(centre.x / chunk / 4);
        const std::int64_t z = std::llround(centre.z / chunk / 4);
        for (int i = 0; i < 16; ++i) cover({x - 2 + i % 4, z - 2 + i / 4, 2});
        for (const Mesh& tile : tiles) shown.push_back(&tile);
    }

    std::vector<Mesh> tiles;
    std::vector<const Mesh*> shown;
};

World holed_world(const HeightAt& height, const std::function<bool(double x, double z)>& is_hole,
                  int reach = 256) {
    const auto fill = [&](int row, std::span<float> heights, std::span<float> voids) {
        for (int i = 0; i <= 2 * reach; ++i) {
            heights[i] = height(i - reach, row - reach);
            voids[i] = is_hole(i - reach, row - reach) ? 1 : 0;
        }
        return Status{};
    };
    return world_on(must(Grid::from_rows({2 * reach + 1, 2 * reach + 1, 1, true}, fill)),
                    "voids = 'holes'\n[world]\nchunk_cells = 32\n");
}

/// Checks points of all that random cameras cull. Returns how many were in a frustum, and so behind ground.
int check_random_cameras(std::span<const Mesh* const> shown, const HeightAt& height, const Point& centre,
                         double reach, double morph) {
    const Scene scene{shown, morph};
    Dice dice;
    Culler culler;
    int blocked = 0;
    for (int round = 0; round < 240; ++round) {
        const auto on_ground = [&](double within, double above) {
            const Position at = somewhere_around(dice, {centre.x, 0, centre.z}, within);
            return Position{at.x, height(at.x, at.z) + above, at.z};
        };
        Camera camera{.eye = on_ground(reach, round % 6 == 0 ? dice.between(-20, 0) : dice.between(0, 6))};
        camera.target = step(camera.eye, somewhere_around(dice, {}, 1), 1);
        if (round % 2 == 0) camera.target.y = camera.eye.y;
        const Position up = somewhere_around(dice, {}, 1);
        camera.up = {static_cast<float>(up.x), static_cast<float>(up.y), static_cast<float>(up.z)};
        camera.field_of_view = dice.between(30, 130);
        camera.near_plane = round % 7 == 0 ? 40 : 0.1;
        camera.far_plane = 2000;
        const Projection projection{camera, static_cast<Lens>(round % 5),
                                    somewhere_around(dice, camera.eye, 50)};
        const View view = must(View::create(projection.matrix, projection.depth, projection.origin));
        std::vector<Box> boxes(40);
        for (Box& box : boxes) {
            box.low = on_ground(250, dice.between(-3, 15));
            box.high = step(box.low, somewhere_around(dice, {1, 1, 1}, 1), 3);
        }
        const Visibility visible = must(culler.cull({&view, 1}, shown, boxes));

        const auto check = [&](const Position& point) {
            if (!projection.holds(point)) return;
            ++blocked;
            EXPECT_TRUE(scene.blocks(projection, camera.eye, point))
                << "round " << round << ": " << point.x << ", " << point.y << ", " << point.z;
        };
        for (std::size_t i = 0; i < shown.size(); ++i) {
            const std::vector<Position>& corners = scene.corners(i);
            if (visible.meshes[i] != 0 || corners.empty()) continue;
            for (int sample = 0; sample < 6; ++sample) {
                // High points are the likeliest to show.
                Position best = corners[dice.below(corners.size())];
                for (int tries = 0; tries < sample * sample; ++tries) {
                    const Position& other = corners[dice.below(corners.size())];
                    if (other.y > best.y) best = other;
                }
                check(best);
            }
        }
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const auto& [low, high] = boxes[i];
            for (int corner = 0; corner < 4 && visible.boxes[i] == 0; ++corner)
                check({corner % 2 == 0 ? low.x : high.x, high.y, corner / 2 == 0 ? low.z : high.z});
        }
    }
    return blocked;
}

double waves(double x, double z) {
    return 14 * std::sin(x / 19) * std::cos(z / 23) + 6 * std::sin((x + z) / 11);
}

TEST(Culling, WhatIsCulledInHillsFarOutIsOutOfViewOrBehindTriangles) {
    const World world = world_of(
        "[world]\nchunk_cells = 32\n[[height]]\nstep = 'noise'\nfrequency = 0.008\noctaves = 4\namplitude = "
        "35\n");
    const Point centre{1e7, -1e7};
    const Landscape land{world, centre, MeshLayout::compact};
    const auto height = [&](double x, double z) { return *world.height(x, z); };
    for (const double morph : {0, 1})
        EXPECT_GT(check_random_cameras(land.shown, height, centre, 60, morph), 1000);
}

TEST(Culling, NothingIsLostThroughHolesOrUnderTheWorldsEdge) {
    const World world = holed_world(
        waves, [](double x, double z) { return std::sin(x / 13) * std::sin(z / 17) > 0.85; }, 200);
    const Landscape land{world, {}};
    EXPECT_GT(check_random_cameras(land.shown, waves, {}, 240, 0), 100);
}

TEST(Culling, NothingIsLostWhereTilesAreMissing) {
    Landscape land{holed_world(waves, [](double, double) { return false; }), {}};
    std::erase_if(land.shown, [dice = Dice{}](const Mesh*) mutable { return dice.below(5) == 0; });
    EXPECT_GT(check_random_cameras(land.shown, waves, {}, 100, 0), 200);
}

/// Level ground, with a ridge 30 m high along z = 64.
double ridge(double, double z) {
    return std::max(0.0, 30 - std::abs(z - 64));
}

const Camera before_ridge{.eye = {5, 2, 5}, .target = {5, 2, 100}};
const Box behind_ridge{{0, 0, 150}, {10, 10, 160}};

bool is_shown(const Box& box, const Camera& camera, std::span<const Mesh* const> meshes) {
    const View view = must(View::create(camera));
    EXPECT_TRUE(view.sees(box));
    return must(Culler{}.cull({&view, 1}, meshes, {&box, 1})).boxes[0] != 0;
}

TEST(Culling, ARidgeHidesWhatIsBehindItFromTheCameraButNotFromTheSun) {
    const Landscape land{holed_world(ridge, [](double, double) { return false; }), {}};
    const Projection sun{
        {.eye = {5, 20, 5}, .target = {5, 20, 100}, .far_plane = 500}, Lens::orthographic, {}};
    Camera rolled = before_ridge;
    rolled.up = {1, 0.3F, 0};
    rolled.target.y = 25;
    const View views[] = {must(View::create(before_ridge)), must(View::create(sun.matrix, sun.depth)),
                          must(View::create(rolled))};
    Culler culler;
    const Visibility visible = must(culler.cull(views, land.shown));
    int hidden = 0;
    for (std::size_t i = 0; i < land.tiles.size(); ++i) {
        const Box& bounds = land.tiles[i].bounds;
        EXPECT_EQ((visible.meshes[i] & 2) != 0, views[1].sees(bounds));
        if (bounds.low.x == 0 && bounds.low.z >= 0 && bounds.low.z < 64) EXPECT_EQ(visible.meshes[i] & 1, 1U);
        if (bounds.low.z < 96) continue;
        EXPECT_EQ(visible.meshes[i] & 5, 0U) << bounds.low.x << ", " << bounds.low.z;
        hidden += views[0].sees(bounds) ? 1 : 0;
    }
    EXPECT_GE(hidden, 4);

    // The crest is 28 m above the eye and 59 m from it, so at z = 150 the line of sight is 71 m high.
    EXPECT_FALSE(is_shown({{0, 0, 150}, {10, 60, 160}}, before_ridge, land.shown));
    EXPECT_TRUE(is_shown({{0, 0, 150}, {10, 72, 160}}, before_ridge, land.shown));
    EXPECT_TRUE(is_shown({{4, 0, 25}, {6, 1, 27}}, before_ridge, land.shown));
    EXPECT_TRUE(is_shown({{0, 0, 150}, {10, NAN, 160}}, before_ridge, land.shown));
}

TEST(Culling, ARidgeHidesNothingFromRaysThatGetInsideIt) {
    Landscape land{holed_world(ridge, [](double, double) { return false; }), {}};
    ASSERT_FALSE(is_shown(behind_ridge, before_ridge, land.shown));
    EXPECT_TRUE(is_shown(behind_ridge, {.eye = {5, 2, 50}, .target = {5, 2, 100}}, land.shown));
    EXPECT_TRUE(is_shown(behind_ridge, {.eye = {5, -9, -300}, .target = {5, 2, 100}}, land.shown));
    EXPECT_TRUE(
        is_shown(behind_ridge, {.eye = {5, 2, 5}, .target = {5, 2, 100}, .near_plane = 50}, land.shown));
    std::erase_if(land.shown, [](const Mesh* mesh) { return mesh->tile == TileIndex{0, 1, 0}; });
    EXPECT_TRUE(is_shown(behind_ridge, before_ridge, land.shown));

    const Landscape tunnel{
        holed_world(ridge, [](double x, double z) { return std::abs(x - 5) < 3 && z > 33 && z < 42; }), {}};
    EXPECT_TRUE(is_shown(behind_ridge, before_ridge, tunnel.shown));
    EXPECT_FALSE(is_shown({{60, 0, 150}, {70, 10, 160}}, before_ridge, tunnel.shown));
}

TEST(View, AgreesWithClipSpaceForEveryKindOfMatrixAndForACamera) {
    Dice dice;
    for (int round = 0; round < 60; ++round) {
        Camera camera{.eye = somewhere_around(dice, {}, 1e7),
                      .field_of_view = dice.between(40, 150),
                      .aspect = dice.between(0.5, 2),
                      .near_plane = 20,
                      .far_plane = 200};
        camera.target = somewhere_around(dice, camera.eye, 10);
        const auto lens = static_cast<Lens>(round % 6);
        const Projection projection{camera, lens, somewhere_around(dice, camera.eye, 100)};
        const View view = must(View::create(projection.matrix, projection.depth, projection.origin));
        const View plain = must(View::create(camera));
        int inside = 0;
        for (int i = 0; i < 500; ++i) {
            const Position point = somewhere_around(dice, camera.eye, i % 2 == 0 ? 50 : 300);
            ASSERT_EQ(view.sees({point, point}), projection.holds(point)) << round;
            if (lens == Lens::gl) ASSERT_EQ(plain.sees({point, point}), projection.holds(point)) << round;
            if (!projection.holds(point)) continue;
            ++inside;
            ASSERT_TRUE(view.sees({step(point, somewhere_around(dice, {1, 1, 1}, 1), -200),
                                   step(point, somewhere_around(dice, {1, 1, 1}, 1), 200)}));
        }
        EXPECT_GT(inside, 0) << round;
    }
}

TEST(View, NamesWhatIsWrong) {
    const auto error_with = [](const std::function<void(Camera&)>& change) {
        Camera camera = before_ridge;
        change(camera);
        return error_of(View::create(camera));
    };
    EXPECT_THAT(error_with([](Camera& c) { c.eye.x = NAN; }), HasSubstr("eye is not finite"));
    EXPECT_THAT(error_with([](Camera& c) { c.target.y = 1e300; }), HasSubstr("too far out"));
    EXPECT_THAT(error_with([](Camera& c) { c.target = c.eye; }), HasSubstr("target is at its eye"));
    EXPECT_THAT(error_with([](Camera& c) { c.up = {0, 0, 1}; }), HasSubstr("up must"));
    EXPECT_THAT(error_with([](Camera& c) { c.field_of_view = 180; }), HasSubstr("field_of_view"));
    EXPECT_THAT(error_with([](Camera& c) { c.aspect = -1; }), HasSubstr("aspect"));
    EXPECT_THAT(error_with([](Camera& c) { c.far_plane = NAN; }), HasSubstr("far_plane"));

    std::array<float, 16> matrix{};
    EXPECT_THAT(error_of(View::create(matrix, ClipDepth::zero_to_one)), HasSubstr("singular"));
    EXPECT_THAT(error_of(View::create(matrix, ClipDepth::zero_to_one, {NAN, 0, 0})), HasSubstr("origin"));
    matrix[7] = INFINITY;
    EXPECT_THAT(error_of(View::create(matrix, ClipDepth::zero_to_one)), HasSubstr("element 7"));
}

TEST(Culling, TakesUpTo32ViewsAndOnlyRealMeshes) {
    Culler culler;
    std::vector<View> views(32, must(View::create(before_ridge)));
    EXPECT_EQ(must(culler.cull(views, {}, {&behind_ridge, 1})).boxes[0], 0xFFFFFFFFU);
    const Mesh blank;
    const Mesh* const meshes[] = {nullptr, &blank};
    EXPECT_THAT(error_of(culler.cull(views, meshes)), HasSubstr("mesh 0 is null"));
    EXPECT_THAT(error_of(culler.cull(views, {meshes + 1, 1})), HasSubstr("mesh 0 has no valid side"));
    views.push_back(views[0]);
    EXPECT_THAT(error_of(culler.cull(views, {})), HasSubstr("at most 32 views"));
}

}  // namespace
}  // namespace esker::test::sight
