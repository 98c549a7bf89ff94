// The colours that are drawn, and whole pictures.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include "base/text.hpp"
#include "render/stage.hpp"
#include "support/files.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

Grid level_ground() {
    return grid_of([](double, double) { return 0; });
}

/// Four squares, red and blue.
std::string write_checker(const TempFolder& folder) {
    Picture checker{64, 64};
    for (int i = 0; i < 64 * 64; ++i) {
        const bool red = (i % 64 < 32) == (i / 64 < 32);
        checker.pixels.insert(checker.pixels.end(),
                              {std::uint8_t(red ? 220 : 20), 20, std::uint8_t(red ? 20 : 220)});
    }
    must(write_picture(checker, folder / "checker.png"));
    return (folder / "checker.png").string();
}

/// The mean metres of ground from one change of colour to the next, along rows or along columns.
double square_width(const Shot& shot, int across, int down) {
    const auto red = [&](int column, int row) {
        return shot.color(column, row).r > shot.color(column, row).b;
    };
    double metres = 0;
    int changes = 0;
    for (int row = 0; row + 1 < shot.height; ++row) {
        for (int column = 0; column + 1 < shot.width; ++column) {
            const Position from = shot.point(column, row);
            const Position to = shot.point(column + across, row + down);
            metres += std::hypot(to.x - from.x, to.y - from.y, to.z - from.z);
            changes += red(column, row) != red(column + across, row + down);
        }
    }
    return metres / changes;
}

TEST(RenderLayers, ACliffsTextureIsNotStretched) {
    const TempFolder folder;
    const std::string layer = "[[layer]]\ntextures.albedo = '" + write_checker(folder) + "'";
    Stage stage{world_on(level_ground(), layer), {128, 128}};
    stage.settings.scales = {{{4, 1}, {16, 0}, {64, 0}}};
    const auto expect_two_metres = [&](const Camera& camera, const char* ground) {
        const Shot shot = stage.shoot(camera);
        EXPECT_NEAR(square_width(shot, 1, 0), 2, 0.35) << ground;
        EXPECT_NEAR(square_width(shot, 0, 1), 2, 0.35) << ground;
    };
    expect_two_metres(from_above({0.7, 0.7}, 28), "level");
    // Projected from above, these squares would be 12 m long.
    stage.change_world(world_on(grid_of([](double x, double) { return 6 * x; }), layer));
    expect_two_metres({{-28, 4.7, 0.7}, {0, 0, 0.7}}, "facing west");
    stage.change_world(world_on(grid_of([](double, double z) { return -6 * z; }), layer));
    expect_two_metres({{0.7, 4.7, 28}, {0.7, 0, 0}}, "facing south");
}

TEST(RenderAir, AContinentShowsFromSpace) {
    Stage stage{
        world_of("world = { size = 2e6, spacing = 2e4 }\nheight = [{ step = 'constant', value = 0 }]\n"
                 "layer = [{ color = '#30a030' }]"),
        {32, 18},
        {.view_distance = 1e7}};
    stage.settings.haze = 1;
    const Shot shot = stage.shoot({.eye = {0, 2e6, 3e6}, .target = {0, 0, 0}, .near_plane = 1e4});
    const glm::dvec3 land = shot.color(16, 9);
    const glm::dvec3 sky = shot.color(0, 0);
    EXPECT_GT(land.g, land.r + 20);
    EXPECT_GT(land.g, land.b + 20);
    EXPECT_GT(sky.b, 100);
}

double hue_of(const glm::dvec3& color) {
    return glm::degrees(std::atan2(std::sqrt(3.0) * (color.g - color.b), 2 * color.r - color.g - color.b));
}

TEST(RenderLayers, TwelveShowInOneChunk) {
    std::string layers;
    for (int layer = 0; layer < 12; ++layer) {
        const auto channel = [&](int peak) {
            return std::lround(110 + 80 * std::cos(glm::radians(30.0 * layer - peak)));
        };
        layers += concat("[[layer]]\ncolor = [", channel(0), ", ", channel(120), ", ", channel(240), "]\n");
    }
    World world = world_on(level_ground(), layers);
    for (int layer = 0; layer < 12; ++layer)
        must(world.apply(Paint{{8.0 + 4 * layer, 32}, 0, layer, 1, BrushBox{{4, 40}}}));
    Stage stage{world, {240, 40}};
    stage.settings.sun_elevation = 70;
    Camera camera = from_above({30, 32}, 4 / std::tan(glm::radians(5.0)));  // 5 pixels to a metre.
    camera.field_of_view = 10;
    const Shot shot = stage.shoot(camera);
    for (int layer = 0; layer < 12; ++layer) {
        glm::dvec3 sum{};
        for (int row = 0; row < shot.height; ++row) sum += shot.color(20 * layer + 8, row);
        EXPECT_NEAR(std::remainder(hue_of(sum) - 30 * layer, 360), 0, 14) << "layer " << layer;
    }
}

TEST(RenderLayers, EachScaleSettingAndTheTransitionChangeTheNextFrame) {
    Stage stage{world_on(level_ground(), "[[layer]]\nname = 'grass'\n[[layer]]\nname = 'rock'\nweight = 0")};
    must(stage.world.apply(Paint{{0, 0}, 40, 1, 0.5}));
    const Camera camera = from_above({0, 0}, 10);
    const Shot usual = stage.shoot(camera);
    for (int setting = 0; setting < 7; ++setting) {
        RenderSettings& settings = stage.settings = bare_ground();
        TextureScale& scale = settings.scales[setting % 3];
        (setting < 3 ? scale.metres : setting < 6 ? scale.weight : settings.transition) *= 4;
        EXPECT_GT(difference(stage.draw(camera), usual), 0.5) << "setting " << setting;
    }
    stage.settings = bare_ground();
    EXPECT_EQ(difference(stage.draw(camera), usual), 0);
}

TEST(RenderLight, ShadowsFallWhereARayToTheSunIsStopped) {
    const Grid hill = grid_of([](double x, double z) { return 25 * std::exp(-(x * x + z * z) / 120); });
    Stage stage{world_on(hill, "[[layer]]\ncolor = '#909090'")};
    for (const double azimuth : {235.0, 100.0}) {
        stage.settings.sun_azimuth = azimuth;
        stage.settings.shadow_size = 0;
        const Camera camera{{5, 75, 45}, {0, 0, 0}};
        const Shot open = stage.shoot(camera);
        stage.settings.shadow_size = 1024;
        const Shot shaded = stage.draw(camera);

        const double rise = 200 * std::tan(glm::radians(stage.settings.sun_elevation));
        const Point way{200 * std::sin(glm::radians(azimuth)), -200 * std::cos(glm::radians(azimuth))};
        int in_shadow = 0;
        int wrong = 0;
        for (int pixel = 0; pixel < open.width * open.height; pixel += 3) {
            const int column = pixel % open.width;
            const int row = pixel / open.width;
            if (!std::isfinite(open.distance(column, row))) continue;
            const Position at = open.point(column, row);
            if (at.y > 0.5) continue;  // The hill's far side is dark either way.
            int stopped = 0;           // Of four rays, so that the soft edge is left out.
            for (const auto [x, z] : {Point{-1.5, 0}, {1.5, 0}, {0, -1.5}, {0, 1.5}}) {
                const Position from{at.x + x, 1, at.z + z};
                stopped += stage.world.raycast(from, {from.x + way.x, rise, from.z + way.z}).has_value();
            }
            const double light = shaded.color(column, row).r / open.color(column, row).r;
            in_shadow += stopped == 4;
            wrong += (stopped == 4 && light > 0.85) || (stopped == 0 && light < 0.95);
        }
        EXPECT_GT(in_shadow, 30) << azimuth;
        EXPECT_LE(wrong, 2) << azimuth;
    }
}

/// A wooded shore, with a bit of everything.
constexpr char shore[] = R"(
world = { size = 512, sea_level = 0, height_range = [-10, 70] }
height = [{ frequency = 0.004, amplitude = 20 }, { step = 'constant', value = 15 }, { step = 'island', floor = -12 }]
scatter = [{ name = 'pine', layer = 'grass', density = 0.15, min_spacing = 6 }]
detail = [{ name = 'grass', layer = 'grass' }]
)";

TEST(RenderPaths, LookTheSameWithoutTessellationAndOnGles) {
    const World world = world_of(shore);
    const Camera camera{world.lift({20, -100, 90}, 1.7), *world.ground({14, 0, 100})};
    const auto dress = [](Stage& stage) { stage.settings = {.shadow_size = 512}; };
    Stage desktop{world};
    dress(desktop);
    const Shot tessellated = desktop.shoot(camera);
    desktop.settings.tessellation = false;
    const Shot plain = desktop.draw(camera);
    EXPECT_LT(difference(tessellated, plain), 2.5);
    {
        Stage embedded{world, {.width = 160, .height = 90, .gles = true}};
        dress(embedded);
        EXPECT_THAT(embedded.canvas.device(), HasSubstr("OpenGL ES"));
        EXPECT_LT(difference(embedded.shoot(camera), plain), 1);
    }
    EXPECT_EQ(difference(desktop.draw(camera), plain), 0) << "the first context is current again";
}

Picture read_png(const std::filesystem::path& path) {
    Picture picture;
    stbi_uc* pixels = stbi_load(path.c_str(), &picture.width, &picture.height, nullptr, 3);
    if (pixels == nullptr) throw std::runtime_error{"cannot read " + path.string()};
    picture.pixels.assign(pixels, pixels + 3 * picture.width * picture.height);
    stbi_image_free(pixels);
    return picture;
}

TEST(RenderPicture, IsLikeTheReference) {
    std::vector<double> told;
    const PictureOptions options{.canvas = {.width = 256, .height = 144, .software = true},
                                 .settings = {.shadow_size = 1024},
                                 .samples = 2};
    const Picture picture = must(render_picture(world_of(shore), options, [&](double fraction) {
        told.push_back(fraction);
        return true;
    }));
    const char* reference = "tests/render/reference.png";
    if (std::getenv("ESKER_UPDATE_DOCS") != nullptr) must(write_picture(picture, reference));
    EXPECT_LT(difference(picture, read_png(reference)), 1.5)
        << "if that is meant, run with ESKER_UPDATE_DOCS=1";
    EXPECT_TRUE(std::ranges::is_sorted(told));
    EXPECT_DOUBLE_EQ(told.back(), 1);
}

TEST(RenderPicture, NamesWhatIsWrongOrMissing) {
    const World world = world_on(level_ground());
    const OffscreenOptions canvas{.width = 16, .height = 16, .software = true};
    const auto error_for = [&](const std::string& recipe) {
        return error_of(render_picture(world_on(level_ground(), recipe), {canvas}));
    };
    EXPECT_THAT(error_for("[[layer]]\ntextures.albedo = 'lost.png'"), HasSubstr("lost.png"));
    EXPECT_THAT(error_for("[[scatter]]\nmodel = 'lost.glb'"), HasSubstr("lost.glb"));
    EXPECT_THAT(error_of(render_picture(world, {.samples = 0})), HasSubstr("samples"));
    EXPECT_THAT(error_of(render_picture(world, {.detail = NAN})), HasSubstr("detail"));
    EXPECT_THAT(error_of(render_picture(world, {canvas, Camera{}})), HasSubstr("where it stands"));
    EXPECT_THAT(error_of(Offscreen::create({0, 5})), HasSubstr("0 x 5"));
    EXPECT_THAT(error_of(write_picture({1, 1, {0, 0, 0}}, "a.gif")), HasSubstr(".png or .jpg"));
    EXPECT_EQ(error_of(render_picture(world, {canvas}, [](double) { return false; })), "cancelled");
}

TEST(RenderPicture, FramesAllOfAFiniteWorldAndSomeSkyOfAnEndlessOne) {
    const World finite = world_of("world = { size = [900, 300], origin = [5000, 70] }\nheight = [{}]");
    for (const double aspect : {0.5, 2.0}) {
        const auto sees_corners = [&](double zoom) {
            Camera camera = frame_land(finite, aspect);
            camera.field_of_view /= zoom;
            int seen = 0;
            for (const auto [x, z] : {Point{4550, -80}, {5450, -80}, {4550, 220}, {5450, 220}}) {
                const Position corner = *finite.ground({x, 0, z});
                seen += must(View::create(camera)).sees({corner, corner});
            }
            return seen == 4;
        };
        EXPECT_TRUE(sees_corners(1)) << aspect;
        EXPECT_FALSE(sees_corners(1.3)) << aspect;
    }

    const World endless = world_of("height = [{ frequency = 0.001, amplitude = 200 }]");
    const Shot view{{16, 9, {}, frame_land(endless, 16.0 / 9)}};
    const Position eye = view.camera.eye;
    EXPECT_GT(eye.y, *endless.height(eye.x, eye.z) + 10);
    EXPECT_FALSE(endless.raycast(eye, view.along(8, 0, 2000)));
    EXPECT_TRUE(endless.raycast(eye, view.along(8, 8, 2000)));
}

}  // namespace
}  // namespace esker::test
