// The editor script for Unity, compiled against stubs and run under Mono.
#include <numbers>

#include "bake/engine_import.hpp"

namespace esker::test::engines {
namespace {

using Floats = std::vector<double>;

/// Checks one terrain against the world, and counts its holes.
int check_terrain(const World& world, const nlohmann::json& terrain) {
    const Floats at = terrain["position"];
    const Floats size = terrain["size"];
    const Floats heights = terrain["heights"];
    const Floats weights = terrain["weights"];
    const Floats solid = terrain["solid"].is_null() ? Floats(32 * 32, 1) : terrain["solid"].get<Floats>();
    // Shares of the terrain's sides, as a point of the world or of its repeated edge.
    const auto place = [&](double east, double north) {
        const Position point =
            in_world(Engine::unity, world.info().north, {at[0] + east * size[0], 0, at[2] + north * size[2]});
        const Area& bounds = *world.info().bounds;
        return Point{std::clamp(point.x, 2.0 * bounds.x, 2.0 * (bounds.end_x() - 1)),
                     std::clamp(point.z, 2.0 * bounds.z, 2.0 * (bounds.end_z() - 1))};
    };
    double height_error = 0;
    int holes = 0;
    for (int z = 0; z <= 32; ++z) {
        for (int x = 0; x <= 32; ++x) {
            const Point point = place(x / 32.0, z / 32.0);
            if (const auto height = world.height(point.x, point.z))
                height_error =
                    std::max(height_error, std::abs(at[1] + size[1] * heights.at(z * 33 + x) - *height));
            if (x == 32 || z == 32) continue;
            const Point middle = place((x + 0.5) / 32, (z + 0.5) / 32);
            EXPECT_EQ(solid[z * 32 + x] != 0, world.height(middle.x, middle.z).has_value());
            holes += solid[z * 32 + x] == 0 ? 1 : 0;
        }
    }
    EXPECT_LT(height_error, 1e-3);
    const int side = static_cast<int>(64 / world.info().paint_spacing);
    EXPECT_EQ(weights.size(), side * side * 6);
    double weight_error = 0;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const Point point = place(i % side / (side - 1.0), row / (side - 1.0));
        const std::optional<Weights> truth = world.weights(point.x, point.z);
        for (int layer = 0; truth && layer < 6; ++layer)
            weight_error = std::max(weight_error, std::abs(weights.at(6 * i + layer) - (*truth)[layer]));
    }
    EXPECT_LT(weight_error, 1.01 / 255);
    return holes;
}

void check_trees(const World& world, const nlohmann::json& terrain, std::vector<Object>& unseen) {
    const Floats at = terrain["position"];
    const Floats size = terrain["size"];
    for (const auto& tree : terrain["trees"]) {
        const Floats share = tree[0];
        const Position base =
            in_world(Engine::unity, world.info().north,
                     {at[0] + share[0] * size[0], at[1] + share[1] * size[1], at[2] + share[2] * size[2]});
        const auto object = std::find_if(unseen.begin(), unseen.end(), [&](const Object& each) {
            return std::hypot(each.position.x - base.x, each.position.y - base.y, each.position.z - base.z) <
                   1e-3;
        });
        ASSERT_NE(object, unseen.end());
        const double yaw = world.info().north == North::positive_z ? object->yaw : -object->yaw;
        EXPECT_NEAR(std::remainder(tree[1].get<double>() * 180 / std::numbers::pi - yaw, 360), 0, 1e-3);
        EXPECT_FLOAT_EQ(tree[2], object->scale);
        EXPECT_EQ(tree[3], object->rule < 0 ? "Assets/Esker/Prefabs/%3Dold%2C%20%22oak%22%2F%2E%2E.prefab"
                                            : "Assets/Esker/Prefabs/pine.prefab");
        unseen.erase(object);
    }
}

TEST(UnityScript, BuildsTheWorldsTerrainsLayersHolesTreesAndNeighbours) {
    const TempFolder out;
    if (!succeeds(out, "command -v mcs && command -v mono")) GTEST_SKIP() << "Mono is not installed";
    const auto run = [&](const std::string& name) {
        return succeeds(out, "rm -rf Assets && mono scene.exe " + name + "/manifest.json");
    };
    for (const std::string north : {"-z", "+z"}) {
        const World world = landmarks(north, north == "+z" ? ", paint_spacing = 1" : "");
        must(bake(world, out / "land", {.engine = Engine::unity, .tile_cells = 32}));
        if (!exists(out / "scene.exe")) {
            std::filesystem::copy("tests/bake/unity", out.path());
            ASSERT_TRUE(
                succeeds(out, "mcs -warnaserror -d:UNITY_EDITOR -out:scene.exe *.cs land/EskerImporter.cs"))
                << read_file(out / "said");
        }
        ASSERT_TRUE(run("land")) << read_file(out / "said");
        const auto terrains = nlohmann::json::parse(read_file(out / "said"));
        ASSERT_EQ(terrains.size(), 6);
        std::vector<Object> unseen = must(world.objects({-99, -99, 99, 99}));
        int holes = 0;
        for (const auto& terrain : terrains) {
            holes += check_terrain(world, terrain);
            check_trees(world, terrain, unseen);
        }
        EXPECT_GT(holes, 8);
        EXPECT_TRUE(unseen.empty());
        EXPECT_EQ(terrains[1]["neighbours"],
                  (nlohmann::json{"height_00_01", "", "height_02_01", "height_01_00"}));
        EXPECT_EQ(terrains[0]["layers"][0], (nlohmann::json{"Assets/Esker/land/00_grass.asset", 1, 4}));
    }

    const std::string picture = out.write("moss.PNG", "pixels").string();
    const World mossy = world_of("world.size = 8\n[[layer]]\nname = '\"; //'\n[layer.textures]\nalbedo = '" +
                                 picture + "'\nnormal = 'lost.png'\ntile_size = 7");
    must(bake(mossy, out / "moss", {.engine = Engine::unity}));
    ASSERT_TRUE(run("moss")) << read_file(out / "said");
    EXPECT_EQ(nlohmann::json::parse(read_file(out / "said"))[0]["layers"][0],
              (nlohmann::json{"Assets/Esker/moss/texture_0_albedo.png", 0, 7}));
    EXPECT_EQ(read_file(out / "Assets/Esker/moss/texture_0_albedo.png"), "pixels");

    std::filesystem::remove(out / "moss/holes.png");
    EXPECT_FALSE(run("moss"));
    EXPECT_THAT(read_file(out / "said"), testing::HasSubstr("holes.png is missing"));
    EXPECT_FALSE(exists(out / "Assets"));
}

}  // namespace
}  // namespace esker::test::engines
