// The layers' textures, and ground detail.
#include <cmath>
#include <glm/geometric.hpp>

#include "esker/picture.hpp"
#include "render/materials/layer_maps.hpp"
#include "render/materials/layer_textures.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using render::LayerMaps;
using render::Texel;
using testing::AllOf;
using testing::HasSubstr;

std::string material_of(const std::string& name, const std::string& material = "") {
    const std::string_view words = render::built_in_material({.name = name, .material = {material}}).words;
    return std::string{words.substr(0, words.find(' '))};
}

/// Uncompressed, with the bottom row first.
std::string tga(int width, int height, const std::function<Texel(int x, int y)>& texel) {
    std::string file(18, '\0');
    file[2] = 2;
    file[12] = static_cast<char>(width);
    file[13] = static_cast<char>(width >> 8);
    file[14] = static_cast<char>(height);
    file[16] = 32;
    file[17] = 8;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            for (const int channel : {2, 1, 0, 3}) file += static_cast<char>(texel(x, y)[channel]);
        }
    }
    return file;
}

TEST(Materials, AreChosenByTheLastKnownWordOfAName) {
    EXPECT_EQ(material_of("Alpine Meadow"), "grass");
    EXPECT_EQ(material_of("rocky_grass"), "grass");
    EXPECT_EQ(material_of("grassy_cliffs"), "rock");
    EXPECT_EQ(material_of("sandstone"), "sandstone");
    EXPECT_EQ(material_of("grass", "gravel"), "gravel");
    EXPECT_EQ(material_of("lava"), "");
}

TEST(Materials, BuiltInOnesHaveTheLayersColourAndNoSeam) {
    const Color color{150, 110, 70};
    const glm::vec3 light{0.3050, 0.1559, 0.0612};
    for (const render::BuiltInMaterial& material : render::built_in_materials()) {
        SCOPED_TRACE(material.words);
        const LayerMaps maps = render::coloured_maps(render::generate_maps(material), color);
        EXPECT_LT(glm::length(maps.mean_albedo / light - 1.0F), 0.02);

        // The heights change no more across the picture's edges than between its other rows and columns.
        const int side = maps.side();
        const Texel* texels = maps.albedo_height.texels.data();
        for (const auto& [along, across] : {std::pair{1, side}, std::pair{side, 1}}) {
            const auto change_before = [&, along = along, across = across](int line) {
                int sum = 0;
                for (int at = 0; at < side * along; at += along)
                    sum += std::abs(texels[at + line * across][3] -
                                    texels[at + (line + side - 1) % side * across][3]);
                return sum;
            };
            int most = 0;
            for (int line = 9; line < side; line += 9) most = std::max(most, change_before(line));
            EXPECT_GT(most, 0);
            EXPECT_LT(change_before(0), 1.3 * most);
        }
    }
}

TEST(Materials, AMasksChannelsGoToTheirPlaces) {
    const TempFolder folder;
    Layer layer;
    layer.textures.albedo = folder.write("a.tga", tga(12, 5, [](int, int) {
                                             return Texel{200, 100, 50, 255};
                                         }));
    layer.textures.normal = folder.write("n.tga", tga(4, 4, [](int, int) {
                                             return Texel{100, 160, 240, 255};
                                         }));
    layer.textures.mask =
        folder.write("m.tga", tga(16, 16, [](int, int y) {
                         return Texel{30, 220, static_cast<std::uint8_t>(y < 8 ? 0 : 100), 90};
                     }));
    const LayerMaps maps = must(render::read_maps(layer, 2048));
    ASSERT_EQ(maps.side(), 16);
    EXPECT_THAT(maps.albedo_height.texels.front(),
                testing::ElementsAre(200, 100, 50, testing::AnyOf(77, 78)));
    EXPECT_NEAR(maps.albedo_height.texels.back()[3], 177.5, 0.5);
    EXPECT_THAT(maps.normal_finish.texels, testing::Each(Texel{100, 160, 220, 90}));
    EXPECT_EQ(maps.metallic, std::vector<std::uint8_t>(256, 30));
}

TEST(Materials, AGreyMaskIsAHeightMapThatGivesTheNormals) {
    const TempFolder folder;
    Layer layer;
    layer.textures.mask = folder.write("m.tga", tga(16, 16, [](int, int y) {
                                           const auto height =
                                               static_cast<std::uint8_t>(200 - 20 * std::abs(y - 8));
                                           return Texel{height, height, height, 255};
                                       }));
    const LayerMaps maps = must(render::read_maps(layer, 2048));
    EXPECT_TRUE(maps.metallic.empty());
    EXPECT_LT(maps.normal_finish.texels[4 * 16][1], 100);  // Below the ridge it faces down.
    EXPECT_GT(maps.normal_finish.texels[12 * 16][1], 155);
    EXPECT_EQ(maps.normal_finish.texels[4 * 16][0], 128);
}

TEST(Materials, ShrinkingAveragesLight) {
    const TempFolder folder;
    Layer layer;
    layer.textures.albedo =
        folder.write("a.tga", tga(32, 32, [](int x, int) {
                         return x % 2 == 0 ? Texel{0, 0, 0, 255} : Texel{255, 255, 255, 255};
                     }));
    EXPECT_NEAR(must(render::read_maps(layer, 8)).albedo_height.texels[0][0], 188, 1);
}

TEST(Materials, ABadFileIsNamedAndChangesNothing) {
    const Offscreen screen = must(Offscreen::create({.width = 16, .height = 16}));
    const TempFolder folder;
    const std::string red = tga(64, 64, [](int, int) { return Texel{255, 0, 0, 255}; });
    Layer layer{.name = "field", .textures = {.albedo = folder.write("a.tga", red)}};
    render::LayerTextures textures;
    must(textures.load({&layer, 1}));
    const GLuint name = textures.albedo_height().name();

    const std::pair<std::string, std::string> cases[] = {
        {folder / "none.png", "none.png"},
        {folder.write("empty.png", ""), "empty"},
        {folder.write("text.png", "no picture"), "not a PNG, JPEG"},
        {folder.write("cut.tga", red.substr(0, 5000)), "cut short"},
        {folder.write("wide.tga", tga(9000, 1, [](int, int) { return Texel{}; })), "over the limit"}};
    for (const auto& [path, reason] : cases) {
        Layer bad = layer;
        bad.textures.normal = path;
        EXPECT_THAT(error_of(textures.load({&bad, 1})),
                    AllOf(HasSubstr("layer \"field\""), HasSubstr(path), HasSubstr(reason)));
    }
    must(textures.load({&layer, 1}));
    EXPECT_EQ(textures.albedo_height().name(), name);
    EXPECT_EQ(textures.mean_albedo(0), glm::vec3(1, 0, 0));

    folder.write("a.tga", tga(8, 8, [](int, int) { return Texel{0, 255, 0, 255}; }));
    must(textures.load({&layer, 1}));
    EXPECT_EQ(textures.mean_albedo(0), glm::vec3(0, 1, 0));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST(Materials, PhotographsAreRead) {
    const std::filesystem::path folder = data_folder() / "textures";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no test data";
    const Layer layer{.textures = {folder / "grass_albedo.jpg", folder / "grass_normal.jpg"}};
    const LayerMaps maps = must(render::read_maps(layer, 2048));
    EXPECT_EQ(maps.side(), 512);
    EXPECT_GT(maps.mean_albedo.g, std::max(maps.mean_albedo.r, maps.mean_albedo.b));
}

/// Rough ground with one kind of detail, seen from straight above.
class Meadow {
public:
    Meadow(const std::string& detail, double x)
        : world(world_of(
              "[world]\nchunk_cells = 16\nspacing = 2\n[[height]]\nstep = 'noise'\nfrequency = 0.08\n"
              "octaves = 2\namplitude = 2\n[[detail]]\nsize = 0.2\ndistance = 30\n" +
              detail)),
          x_(x) {}

    /// For each pixel that shows detail, how far that is above the ground.
    std::vector<double> heights() {
        const Position eye{x_, *world.height(x_, 0) + 5.0, 0};
        const Viewer viewer{eye};
        must(renderer_.take(streamer_.wait_for_all(viewer)));
        const Frame frame = screen_.frame({eye, {eye.x, eye.y - 1, eye.z}, {0, 0, -1}, 90});
        RenderSettings settings{.relief = 0, .shadow_size = 0, .ambient_occlusion = false, .grass = false};
        const RenderStats bare_stats = must(renderer_.draw(streamer_, frame, settings));
        const std::vector<float> bare = renderer_.read_distances();
        settings.grass = true;
        stats = must(renderer_.draw(streamer_, frame, settings));
        stats.triangles -= bare_stats.triangles;
        stats.draw_calls -= bare_stats.draw_calls;
        const std::vector<float> grown = renderer_.read_distances();

        std::vector<double> found;
        for (int at = 0; at < side * side; ++at) {
            if (grown[at] == bare[at]) continue;
            const int row = at / side;
            const glm::dvec3 ray{(at % side + 0.5) / side * 2 - 1, -1, (row + 0.5) / side * 2 - 1};
            const glm::dvec3 point = glm::normalize(ray) * double{grown[at]};
            found.push_back(eye.y + point.y - world.height(eye.x + point.x, point.z).value_or(-1000));
        }
        return found;
    }

    static constexpr int side = 96;
    World world;
    RenderStats stats;

private:
    static Profile profile() {
        Profile near = for_renderer();
        near.view_distance = 64;
        return near;
    }

    double x_;
    Offscreen screen_ = must(Offscreen::create({.width = side, .height = side}));
    Renderer renderer_ = must(Renderer::create(world));
    Streamer streamer_{world, profile()};
};

TEST(RenderGroundDetail, StandsOnTheGroundFarOutAndFollowsEdits) {
    constexpr double x = 1e7;
    Meadow meadow{"name = 'grass'\ndensity = 800", x};
    const auto on_the_ground =
        AllOf(testing::SizeIs(testing::Gt(300)), testing::Each(AllOf(testing::Gt(-0.02), testing::Lt(0.5))));
    EXPECT_THAT(meadow.heights(), on_the_ground);
    must(meadow.world.apply(Lower{{x, 0}, 9, 2}));
    EXPECT_THAT(meadow.heights(), on_the_ground);
    must(meadow.world.apply(Hole{{x + 3, 0}, 2}));
    const std::vector<double> heights = meadow.heights();
    const auto over_the_hole = std::ranges::count_if(heights, [](double height) { return height > 100; });
    EXPECT_LT(over_the_hole * 50, std::ssize(heights));  // Only tips that lean over its edge.
}

TEST(RenderGroundDetail, AnyDensityStaysWithinTheBudget) {
    Meadow meadow{"name = 'pebbles'\ndensity = 1e6\n[[detail]]\nname = 'flowers'\ndensity = 1e6", 0};
    EXPECT_GT(meadow.heights().size(), 3000);
    EXPECT_LT(meadow.stats.triangles, 700'000);
    EXPECT_LT(meadow.stats.draw_calls, 25);
}

}  // namespace
}  // namespace esker::test
