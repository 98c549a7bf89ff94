// Where the ground is drawn, held against the world's own answers.
#include <set>

#include "base/area.hpp"
#include "render/gl/api.hpp"
#include "render/overlays/overlays.hpp"
#include "render/stage.hpp"

namespace esker::test {
namespace {

/// To a level camera each column is an upright plane, in which no sky can lie below any ground.
int sky_below_ground(const Shot& shot) {
    int leaks = 0;
    for (int column = 0; column < shot.width; ++column) {
        bool ground_above = false;
        for (int row = 0; row < shot.height; ++row) {
            const bool ground = std::isfinite(shot.distance(column, row));
            leaks += ground_above && !ground;
            ground_above |= ground;
        }
    }
    return leaks;
}

int sky_pixels(const Shot& shot) {
    return std::ranges::count_if(shot.distances, [](float metres) { return !std::isfinite(metres); });
}

/// Of the tile that is shown at a point, however coarse.
double top_of_tile(const Streamer& streamer, const Point& at) {
    for (const Mesh* mesh : streamer.shown()) {
        const auto [low, high] = mesh->bounds;
        if (at.x >= low.x && at.x <= high.x && at.z >= low.z && at.z <= high.z) return high.y;
    }
    throw std::runtime_error{"no tile is shown there"};
}

TEST(RenderGround, NoSkyShowsThroughSteepGroundWhileItStreamsAndMorphs) {
    const World world = world_of(
        "world = { size = 2048, chunk_cells = 32 }\n"
        "height = [{ fractal = 'ridged', frequency = 0.005, octaves = 6, amplitude = 90 }]");
    Stage stage{
        world, {160, 90}, {.near_chunks = 1, .morph_frames = 5, .budgets = {.spawns = 6, .slice_ms = 1e5}}};
    stage.settings.relief = RenderSettings{}.relief;
    Point at{-200, -150};
    stage.settle({at.x, 0, at.z});
    int streaming = 0;
    int morphing = 0;
    std::set<int> levels;
    for (int step = 0; step < 24; ++step) {
        const double stride = step == 12 ? 200 : 4;
        at = {at.x + stride, at.z + 0.7 * stride};
        must(stage.renderer.take(stage.streamer.update({at.x, 0, at.z})));
        streaming += stage.streamer.stats().pending > 0;
        morphing += std::ranges::any_of(stage.streamer.shown(), [&](const Mesh* mesh) {
            levels.insert(mesh->tile.level);
            return stage.streamer.morph(*mesh) > 0 && stage.streamer.morph(*mesh) < 1;
        });
        stage.settings.pixel_error = step % 4 < 2 ? 1 : 6;
        const Position eye{at.x, top_of_tile(stage.streamer, at) + 2, at.z};
        if (step % 3 == 2) {
            const Camera down{{eye.x, eye.y + 16.0 * step, eye.z}, {eye.x + 20, -100, eye.z}};
            EXPECT_EQ(sky_pixels(stage.draw(down)), 0) << "step " << step;
            continue;
        }
        const Position ahead{eye.x + std::cos(2.4 * step), eye.y, eye.z + std::sin(2.4 * step)};
        const Shot shot = stage.draw({.eye = eye, .target = ahead, .field_of_view = 75});
        EXPECT_EQ(sky_below_ground(shot), 0) << "step " << step;
        EXPECT_LT(sky_pixels(shot), shot.width * shot.height * 0.7) << "step " << step;
    }
    EXPECT_GT(streaming, 8);
    EXPECT_GT(morphing, 8);
    EXPECT_GE(levels.size(), 4U);
}

/// The most that a drawn point lies off the world's triangles, at right angles to them.
double farthest_from_ground(const Shot& shot, const World& world) {
    double farthest = 0;
    for (int row = 0; row < shot.height; row += 2) {
        for (int column = row % 3; column < shot.width; column += 3) {
            if (!std::isfinite(shot.distance(column, row))) continue;
            const Position point = shot.point(column, row);
            if (const std::optional<Surface> ground = world.surface(point.x, point.z))
                farthest = std::max(farthest, std::abs(point.y - ground->height) * ground->normal.y);
        }
    }
    return farthest;
}

/// The share of pixels whose distance is not that of a ray, to a centimetre.
double share_unlike_rays(const Shot& shot, const World& world) {
    int unlike = 0;
    int rays = 0;
    for (int row = 0; row < shot.height; row += 2) {
        for (int column = row % 3; column < shot.width; column += 3, ++rays) {
            const std::optional<Hit> hit = world.raycast(shot.camera.eye, shot.along(column, row, 1000));
            const float drawn = shot.distance(column, row);
            unlike += hit ? !(std::abs(drawn - hit->distance) < 0.01 + 2e-4 * drawn) : std::isfinite(drawn);
        }
    }
    return static_cast<double>(unlike) / rays;
}

TEST(RenderGround, DepthIsThatOfRaysAlsoAfterEditsAndThroughHoles) {
    Stage stage{world_of("world = { size = 256 }\nheight = [{ frequency = 0.02, amplitude = 12 }]")};
    World& world = stage.world;
    const Camera air{{10, 70, 60}, {0, 0, 0}};
    const Camera walk{world.lift({3, -100, 5}, 1.7), *world.ground({-2, 0, -1})};
    for (const Camera& camera : {air, walk}) {
        const Shot shot = stage.shoot(camera);
        EXPECT_LT(share_unlike_rays(shot, world), 0.01);
        EXPECT_LT(farthest_from_ground(shot, world), 0.01);
    }

    stage.settings.relief = 0.3;
    for (const bool tessellation : {true, false}) {
        stage.settings.tessellation = tessellation;
        const double off = farthest_from_ground(stage.shoot(walk), world);
        EXPECT_GT(off, 0.01) << tessellation;
        EXPECT_LT(off, stage.settings.relief) << tessellation;
    }
    stage.settings.relief = 0;

    const Shot before = stage.shoot(air);
    must(world.apply(Raise{{-25, 0}, 20, 15}));
    EXPECT_GT(share_unlike_rays(before, world), 0.03);
    EXPECT_LT(share_unlike_rays(stage.shoot(air), world), 0.01);

    must(world.apply(Hole{{0, 0}, 14}));
    const Shot holed = stage.shoot(air);
    EXPECT_FALSE(std::isfinite(holed.distance(holed.width / 2, holed.height / 2)));
    EXPECT_LT(share_unlike_rays(holed, world), 0.01);
    EXPECT_TRUE(must(world.undo()) && must(world.undo()));
    EXPECT_EQ(difference(stage.shoot(air), before), 0);
}

TEST(RenderGround, NothingShakesTenThousandKilometresOut) {
    constexpr double far = 2442 * 4096;  // Textures repeat after 4096 m.
    const Grid grid = grid_of([](double x, double z) { return 2 * std::sin(x / 5) * std::cos(z / 7); });
    const auto walk = [](Stage& stage, double origin) {
        std::vector<Shot> shots;
        for (const double step : {0.0, 0.013, 0.31}) {  // A float is whole metres out there.
            const double x = origin + step;
            shots.push_back(stage.shoot({{x, 2, x}, {x + 4, 0, x - 6}}));
        }
        return shots;
    };
    Stage stage{world_on(grid)};
    stage.settings.relief = RenderSettings{}.relief;
    stage.settings.shadow_size = 512;
    const std::vector<Shot> home = walk(stage, 0);
    stage.change_world(world_on(grid, "[world]\norigin = [10002432, 10002432]"));
    const std::vector<Shot> away = walk(stage, far);
    for (std::size_t i = 0; i < home.size(); ++i) {
        EXPECT_LT(difference(home[i], away[i]), 0.3) << i;
        EXPECT_NEAR(home[i].distance(80, 60), away[i].distance(80, 60), 1e-3) << i;
    }
    EXPECT_GT(difference(away[0], away[2]), 1);
}

TEST(RenderGround, AFiniteWorldHasAllFourSides) {
    // Each edge lies one sample past the tiles' borders, which is less than a cell of any coarse tile.
    Stage stage{
        world_of("world = { size = 258, chunk_cells = 32 }\nheight = [{ step = 'constant', value = 0 }]"),
        {64, 36}};
    const Rect world = extent_of(stage.world.info().bounds.value_or(Area{}), 1);
    ASSERT_EQ(world, (Rect{-129, -129, 129, 129}));
    for (const Point& way : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
        // The ground itself is above this narrow view.
        const Shot shot =
            stage.shoot({.eye = {529 * way.x, -5, 529 * way.z}, .target = {0, -5, 0}, .field_of_view = 0.3});
        EXPECT_EQ(sky_pixels(shot), 0) << way.x << " " << way.z;
        EXPECT_NEAR(shot.distance(32, 18), 400, 0.05) << way.x << " " << way.z;
    }
}

TEST(RenderState, WhatAGameLeavesBoundChangesNothing) {
    const World world = world_of("world = { size = 64 }\nheight = [{ frequency = 0.02, amplitude = 12 }]");
    const Camera camera{{10, 50, 40}, {0, 0, 0}};
    Stage stage{world};
    const Shot plain = stage.shoot(camera);
    stage.change_world(world);

    const gl::Buffer staging;
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, staging.name());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    for (GLuint unit = 0; unit < 8; ++unit) glBindSampler(unit, sampler);
    EXPECT_EQ(difference(stage.shoot(camera), plain), 0);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST(RenderBudget, ThirtyKilometresTakeUnderTwoMillionTrianglesAnd300Draws) {
    const World world = world_of(
        "height = [{ fractal = 'ridged', frequency = 0.00012, octaves = 10, amplitude = 1200 }]\n"
        "scatter = [{ name = 'pine', sampler = 'grid', density = 0.3 }]\ndetail = [{ name = 'grass' }]\n"
        "world = { spacing = 2 }",
        {.jobs = thread_pool()});
    Stage stage{world, {1920, 1080}};
    const Position eye = world.lift({0, -1e4, 0}, 30);
    stage.settle(eye);
    double reach = 0;
    for (const Mesh* mesh : stage.streamer.shown()) reach = std::max(reach, mesh->bounds.high.x);
    EXPECT_GE(reach, 30'000);

    glEnable(GL_RASTERIZER_DISCARD);  // Only the counts matter.
    for (const double height : {eye.y, 1800.0}) {
        const Frame frame = stage.canvas.frame({{0, height, 0}, {4000, height - 600, 0}});
        const RenderStats stats = must(stage.renderer.draw(stage.streamer, frame));
        EXPECT_GT(stats.terrain_triangles, 20'000U);
        EXPECT_LT(stats.terrain_triangles, 2'000'000U);
        EXPECT_GT(stats.triangles, stats.terrain_triangles) << "shadows and trees count";
        EXPECT_LT(stats.draw_calls, 300);
    }
}

TEST(RenderOverlays, LinesFollowTheCollidersAndTheNavmesh) {
    World world = world_on(grid_of([](double x, double z) { return x * x / 50 + z / 4; }, 8));
    const std::vector<OverlayLine> edges = must(render::collision_lines(world, {0, 0}, 100));
    // Those of 16 x 16 cells with a diagonal each, and again where the four chunks meet.
    EXPECT_EQ(edges.size(), 2U * 16 * 17 + 16 * 16 + 2 * 16);
    const std::vector<Position> square = {{-7, 0, -7}, {7, 0, -7}, {7, 0, 7},
                                          {-7, 0, -7}, {7, 0, 7},  {-7, 0, 7}};
    const std::vector<OverlayLine> ways = render::navmesh_lines(world, square);
    double outline = 0;
    for (const auto& [from, to, color] : ways)
        outline += color == Color{255, 255, 255} ? std::hypot(to.x - from.x, to.z - from.z) : 0;
    EXPECT_NEAR(outline, 4 * 14, 1e-6);
    for (const std::vector<OverlayLine>& lines : {edges, ways}) {
        for (const OverlayLine& line : lines)
            EXPECT_NEAR(line.to.y, *world.height(line.to.x, line.to.z) + 0.05, 0.05);
    }

    must(world.apply(AddObject{.asset = "post", .position = {0, 0, 0}, .trunk = {0.5, 9}}));
    double top = 0;
    for (const OverlayLine& line : must(render::collision_lines(world, {0, 0}, 3))) {
        EXPECT_LE(std::hypot(line.to.x, line.to.z), 3);
        top = std::max(top, line.to.y);
    }
    EXPECT_NEAR(top, 9, 1e-3);
}

}  // namespace
}  // namespace esker::test
