// Built-in models, glTF files, impostors and stand-ins.
#include <sys/stat.h>

#include <cstring>
#include <numbers>
#include <set>

#include "models/impostor.hpp"
#include "render/objects/stand_ins.hpp"
#include "stage.hpp"
#include "support/files.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view level_field =
    "version = 1\n[world]\nspacing = 4\nchunk_cells = 32\n"
    "[[height]]\nstep = 'constant'\nvalue = 0\n";

World field_with(const std::string& scatter, const Host& host = {}) {
    return must(World::create(std::string{level_field} + scatter, host));
}

Stage object_stage(const World& world, const ObjectQuality& quality = {},
                   const OffscreenOptions& canvas = {160, 90}) {
    Stage stage{world, canvas, {.view_distance = 2000, .colliders = false, .objects = quality}};
    stage.settings.objects = true;
    stage.settings.wind_speed = 0;
    return stage;
}

/// What stands above the field.
struct Silhouette {
    int pixels = 0;
    glm::dvec3 color{0};
    double distance = 0;
};

Silhouette silhouette_in(const Shot& shot) {
    Silhouette found;
    for (int row = 0; row < shot.height; ++row) {
        for (int column = 0; column < shot.width; ++column) {
            if (std::isinf(shot.distance(column, row)) || shot.point(column, row).y < 0.3) continue;
            ++found.pixels;
            found.color += shot.color(column, row);
            found.distance += shot.distance(column, row);
        }
    }
    found.color /= found.pixels;
    found.distance /= found.pixels;
    return found;
}

/// A unit square in the plane z = 0, without normals, twice as large under a node 5 m along x.
const std::string square_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"translation": [5, 0, 0], "children": [1]}, {"scale": [2, 2, 2], "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 1]}}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 6}],
    "buffers": [{"uri": "square.bin", "byteLength": 56}]})";

std::string square_bytes() {
    constexpr float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    std::string bytes(sizeof corners, '\0');
    std::memcpy(bytes.data(), corners, sizeof corners);
    return bytes + std::string{0, 1, 2, 2, 1, 3, 0, 0};
}

std::string with_change(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string as_glb(std::string json, const std::string& bytes) {
    const auto word = [](std::size_t value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8), 0, 0};
    };
    json.resize((json.size() + 3) / 4 * 4, ' ');
    return "glTF" + word(2) + word(28 + json.size() + bytes.size()) + word(json.size()) + "JSON" + json +
           word(bytes.size()) + std::string{'B', 'I', 'N', 0} + bytes;
}

TEST(Models, EverySpeciesFitsItsRule) {
    const ScatterRule rule{.color = {60, 110, 50}, .size = 4};
    std::set<double> tops;
    for (const char* kind :
         {"Old Pine", "fir", "oak", "birch", "willow", "palm", "cactus", "shrub", "reed", "stump", "rock"}) {
        SCOPED_TRACE(kind);
        const models::Model model = models::built_in_model(kind, &rule);
        tops.insert(model.heights().high);
        EXPECT_LE(model.indices.size() / 3, 2100U);
        EXPECT_NEAR(2 * model.radius(), 4.8, 1.7) << "with the clear corners of its cards";
        EXPECT_LT(model.heights().low, 0) << "or it would float on a slope";
        for (const models::ModelVertex& vertex : model.vertices)
            ASSERT_NEAR(glm::length(vertex.normal), 1, 1e-3);
    }
    EXPECT_EQ(tops.size(), 11U) << "each is a model of its own";
}

TEST(Models, FoliageKeepsItsCoverageAtADistance) {
    const std::vector<models::Image> levels = models::mipmaps(models::built_in_model("pine").images[0]);
    ASSERT_GT(levels[0].coverage(), 0.15);
    ASSERT_LT(levels[0].coverage(), 0.6);
    for (const models::Image& level : levels) {
        if (level.width < 8) continue;
        EXPECT_NEAR(level.coverage(), levels[0].coverage(), 0.03) << level.width;
    }
}

TEST(Models, ReadsGltfAndGlbWithTheirNodes) {
    const TempFolder folder;
    folder.write("square.bin", square_bytes());
    const std::string glb = as_glb(with_change(square_gltf, R"("uri": "square.bin",)", ""), square_bytes());
    for (const auto& path : {folder.write("a.gltf", square_gltf), folder.write("b.glb", glb)}) {
        const models::Model model = must(models::load_model(path.string()));
        ASSERT_EQ(model.indices.size(), 6U);
        EXPECT_EQ(model.vertices.back().position, glm::vec3(7, 2, 0));
        EXPECT_EQ(model.vertices.back().normal, glm::vec3(0, 0, 1));
        EXPECT_EQ(model.vertices.back().finish.color, glm::vec3(1, 0.5, 0.25));
        EXPECT_EQ(must(models::load_model(path.string(), 9)).heights(), (Range{0, 9}));
    }
}

TEST(Models, ADamagedFileIsNamedWithItsFault) {
    const TempFolder folder;
    folder.write("square.bin", square_bytes());
    ASSERT_EQ(mkfifo((folder / "pipe.bin").c_str(), 0600), 0);
    const std::array<std::string, 3> faults[] = {
        {R"("count": 4)", R"("count": 5)", "accessor 0: it reaches past the end of buffer view 0"},
        {R"("count": 4)", R"("count": 3)", "names vertex 3 of only 3"},
        {R"("byteOffset": 48)", R"("byteOffset": 52)", "past the end of its buffer"},
        {R"("POSITION": 0)", R"("POSITION": 7)", "there is no accessor 7"},
        {R"("material": 0)", R"("material": 1)", "there is no material 1"},
        {R"("children": [1])", R"("children": [0])", "node 0 is in its scene twice"},
        {R"("children": [1])", R"("children": [])", "no triangles"},
        {"square.bin", "lost.bin", "lost.bin"},
        {"square.bin", ".", "not found : ."},
        {"square.bin", "pipe.bin", "not found : pipe.bin"},
        {R"("scenes")", "scenes", "cannot be read as glTF"},
        {R"("scenes")", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scenes")",
         "without compression"},
        {R"("baseColorFactor": [1, 0.5, 0.25, 1]}}],)",
         R"("baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "lost.png"}],)",
         R"("lost.png" is missing)"},
    };
    for (const auto& [from, to, message] : faults) {
        const std::string path = folder.write("tree.gltf", with_change(square_gltf, from, to)).string();
        EXPECT_THAT(error_of(models::load_model(path)), testing::AllOf(HasSubstr(path), HasSubstr(message)));
    }
}

TEST(Models, ReadsRealFiles) {
    const std::filesystem::path path = data_folder() / "models/tree_single_A.gltf";
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "no test data";
    const models::Model model = must(models::load_model(path.string()));
    // The file's own counts and bounds.
    EXPECT_EQ(model.indices.size(), 150U);
    EXPECT_NEAR(model.heights().low, -0.102607, 1e-6);
    EXPECT_NEAR(model.heights().high, 1.093841, 1e-6);
    const glm::vec3 color = models::mean_color(models::bake_impostor(model).images[0]);
    EXPECT_GT(color.g, 2 * color.r) << "its texture makes it green";
}

TEST(Models, StandInsFollowTheCoverAndStayBetweenLevels) {
    const World world = field_with(
        "[[scatter]]\nname = 'pine'\ndensity = 2\n"
        "rectangle = { centre = [0, 0], size = [192, 1000] }\n");
    const auto planted = [&](int level) {
        const Mesh mesh = must(build_mesh(world, {0, 0, level}, for_renderer().mesh));
        std::set<std::pair<float, float>> places;
        for (const auto& one : render::plant_stand_ins(mesh, {0, 0, 128, 128}, {0, 2, {1, 1}}, 0, 1)) {
            EXPECT_LT(one.position.x, 96 + mesh.spacing);
            if (one.position.x < 80) places.emplace(one.position.x, one.position.z);
        }
        return places;
    };
    EXPECT_NEAR(planted(0).size(), 80 * 128 * 0.02, 12);
    EXPECT_EQ(planted(0), planted(1));
}

TEST(RenderObjects, AnImpostorLooksLikeItsModel) {
    World world = field_with("");
    must(world.apply(AddObject{"oak", {0, 0, 0}, {0, 0.6F, 0, 0.8F}}));
    // Through a long lens, the tree is large enough for its mesh.
    const std::vector<Camera> cameras{{.eye = {30, 6, 100}, .target = {0, 6, 0}, .field_of_view = 4},
                                      {.eye = {-60, 60, 50}, .target = {0, 6, 0}, .field_of_view = 4},
                                      {.eye = {10, 100, 5}, .target = {0, 6, 0}, .field_of_view = 4}};
    Stage stage = object_stage(world);
    for (const Camera& camera : cameras) {
        Profile profile = stage.streamer.profile();
        std::vector<Shot> shots;
        for (const double model_distance : {200, 5}) {
            profile.objects.model_distance = model_distance;
            must(stage.streamer.set_profile(profile));
            shots.push_back(stage.shoot(camera));
        }
        ASSERT_GT(shots[0].stats.triangles, shots[1].stats.triangles + 1000);
        const Silhouette mesh = silhouette_in(shots[0]), card = silhouette_in(shots[1]);
        EXPECT_NEAR(card.pixels, mesh.pixels, 0.15 * mesh.pixels);
        EXPECT_NEAR(card.distance, mesh.distance, 0.6);
        EXPECT_LT(glm::distance(card.color, mesh.color), 12);
    }
}

TEST(RenderObjects, AForestReachesPastTheStreamersObjectsWithoutARing) {
    // From straight above, crowns cover the same share of the ground at any distance from the viewer.
    Stage stage =
        object_stage(field_with("[[scatter]]\nname = 'oak'\ndensity = 0.5\n"), {50, 200}, {256, 256, true});
    const Shot shot = stage.shoot(from_above({0, 0}, 500));
    std::array<double, 3> covered{}, all{};
    for (int row = 0; row < shot.height; ++row) {
        for (int column = 0; column < shot.width; ++column) {
            const Position point = shot.point(column, row);
            const double away = std::hypot(point.x, point.z);
            if (away > 280) continue;
            const int ring = away < 150 ? 0 : away < 210 ? 1 : 2;
            ++all[ring];
            covered[ring] += point.y > 1;
        }
    }
    const double crowns = 0.005 * std::numbers::pi * 4.5 * 4.5;
    for (int ring = 0; ring < 3; ++ring) EXPECT_NEAR(covered[ring] / all[ring], crowns, 0.08) << ring;
}

TEST(RenderObjects, KeepTheirPlaceTenThousandKilometresOut) {
    World world = field_with("");
    Stage stage = object_stage(world);
    std::vector<Silhouette> seen;
    for (const double x : {0.3, 10'002'432.3}) {
        must(world.apply(AddObject{"rock", {x, 0, 7}}));
        seen.push_back(silhouette_in(stage.shoot({.eye = {x + 0.4, 1, 10}, .target = {x, 0.5, 7}})));
    }
    // They have their own proportions, but a float would be half a metre off.
    ASSERT_GT(seen[0].pixels, 300);
    EXPECT_NEAR(seen[1].distance, seen[0].distance, 0.1);
}

TEST(RenderObjects, AMissingModelStopsARecipeButNotASave) {
    std::string warning;
    World world = field_with("", {.log = [&](LogLevel, std::string_view text) { warning = text; }});
    must(world.apply(AddObject{"lost/statue.glb", {0, 0, 0}}));
    Stage stage = object_stage(world);
    const Camera camera{.eye = {0, 2, 15}, .target = {0, 3, 0}};
    const int pixels = silhouette_in(stage.shoot(camera)).pixels;
    EXPECT_GT(pixels, 300);
    EXPECT_THAT(warning, HasSubstr("lost/statue.glb"));

    EXPECT_THAT(error_of(stage.renderer.set_world(
                    field_with("[[scatter]]\nname = 'elm'\nmodel = 'lost/elm.gltf'\n"))),
                testing::AllOf(HasSubstr("scatter \"elm\""), HasSubstr("lost/elm.gltf")));
    EXPECT_EQ(silhouette_in(stage.shoot(camera)).pixels, pixels);
}

}  // namespace
}  // namespace esker::test
