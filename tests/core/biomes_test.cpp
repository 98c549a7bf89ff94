#include <set>

#include "base/area.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

std::string biome_at(const World& world, double x, double z = 0) {
    return world.info().biomes.at(world.surface(x, z).value().biome);
}

/// Level ground in one climate.
World level(double height, double temperature, double moisture, const std::string& rest = "") {
    return world_of(
        "world = { sea_level = 100, height_range = [0, 1] }\n[[height]]\nstep = 'constant'\nvalue = " +
        std::to_string(100 + height) +
        "\n[[height]]\nstep = 'biomes'\ntemperature_swing = 0\nmoisture_swing = 0\ntemperature = " +
        std::to_string(temperature) + "\nmoisture = " + std::to_string(moisture) + "\n" + rest);
}

TEST(Biomes, TheBuiltInOnesFollowClimateAndHeight) {
    EXPECT_EQ(biome_at(level(200, 12, 0.4), 0), "grassland");
    EXPECT_EQ(biome_at(level(200, 12, 0.6), 0), "forest");
    EXPECT_EQ(biome_at(level(200, 25, 0.1), 0), "desert");
    EXPECT_EQ(biome_at(level(900, 25, 0.1), 0), "mountain");
    EXPECT_EQ(biome_at(level(30, 20, 0.9), 0), "swamp");
    EXPECT_EQ(biome_at(level(2, 20, 0.9), 0), "coast");
    EXPECT_EQ(biome_at(level(100, 4, 0.4), 0), "grassland");
    EXPECT_EQ(biome_at(level(700, 4, 0.4), 0), "tundra");  // 4.55 degrees cooler.
}

TEST(Biomes, BringTheirLayersAndSpawnTablesUnlessTheRecipeHasItsOwn) {
    const World desert = level(200, 25, 0.1);
    EXPECT_EQ(desert.surface(0, 0).value().material->name, "sand");
    const std::vector<Object> objects = must(desert.objects({0, 0, 500, 500}));
    EXPECT_NEAR(objects.size(), 100, 30);
    for (const Object& object : objects) ASSERT_EQ(desert.info().object_kinds.at(object.kind), "cactus");

    const World own = level(200, 25, 0.1,
                            "[[layer]]\nname = 'a'\n[[layer]]\nname = 'b'\nbiome = ['swamp', "
                            "'desert']\n[[scatter]]\nbiome = 'forest'");
    EXPECT_EQ(own.info().layers.size(), 2U);
    EXPECT_EQ(own.weights(0, 0).value()[1], 1);
    EXPECT_TRUE(must(own.objects({0, 0, 200, 200})).empty());
}

TEST(Biomes, TheFirstMatchWinsAndGrasslandIsTheFallback) {
    const std::string own =
        "[[biome]]\nname = 'wet'\nmoisture = [0.5, 1]\nheight_scale = 2\n[[biome]]\nname = "
        "'warm'\ntemperature = [10, inf]\n"
        "[[biome]]\nname = 'tundra'\nroughness = 0\n";
    EXPECT_EQ(biome_at(level(50, 20, 0.9, own), 0), "wet");
    EXPECT_NEAR(level(50, 20, 0.9, own).height(0, 0).value(), 200, 1e-3);
    EXPECT_EQ(biome_at(level(50, 20, 0.1, own), 0), "warm");
    EXPECT_EQ(biome_at(level(50, -5, 0.1, own), 0), "tundra");  // By the built-in one's range.
    EXPECT_EQ(biome_at(level(50, 5, 0.1, own), 0), "grassland");
}

TEST(Biomes, ABorderBlendsOverItsWidthWithoutAStep) {
    const World world = world_on(
        grid_of([](double x, double) { return 100 + x / 100; }, 200, 2),
        "[[height]]\nstep = 'biomes'\nborder = 200\n[[biome]]\nname = 'high'\nheight = [100.01, inf]\n"
        "height_scale = 2\n[[biome]]\nname = 'grassland'\nheight_scale = 1");
    EXPECT_NEAR(world.height(-120, 0).value(), 98.8, 0.1);
    EXPECT_NEAR(world.height(8, 0).value(), 150, 1);
    EXPECT_NEAR(world.height(136, 0).value(), 202.7, 0.1);
    const Patch line = must(world.read({-100, 0, 200, 1}, {.biomes = true}));
    for (int i = 1; i < 200; ++i) ASSERT_LT(std::abs(line.heights[i] - line.heights[i - 1]), 2.1);
    for (int i = 0; i < 200; i += 3) ASSERT_EQ(line.biomes[i], world.surface(2 * (i - 100), 0).value().biome);
}

TEST(Biomes, TheContinentHasAllSeven) {
    const std::vector<std::uint8_t> biomes =
        must(world_of(preset("continent")).read({-100, -100, 200, 200}, {.level = 6, .biomes = true})).biomes;
    EXPECT_EQ(std::set(biomes.begin(), biomes.end()).size(), 7U);
}

TEST(Biomes, MistakesAreNamed) {
    EXPECT_THAT(error_of(World::create("[[layer]]\nbiome = 'forest'")), HasSubstr("step = \"biomes\""));
    EXPECT_THAT(error_of(World::create("[[biome]]\nname = 'forest'")), HasSubstr("step = \"biomes\""));
    EXPECT_THAT(error_of(World::create("height = [{ step = 'biomes' }]\nlayer = [{ biome = 'forrest' }]")),
                HasSubstr("\"forrest\""));
    EXPECT_THAT(
        error_of(World::create("height = [{ step = 'biomes' }]\nbiome = [{ name = 'a' }, { name = 'a' }]")),
        HasSubstr("two biomes"));
}

}  // namespace
}  // namespace esker::test
