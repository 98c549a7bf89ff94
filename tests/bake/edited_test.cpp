#include "esker/bake.hpp"
#include "support/baked.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

TEST(EditedBake, TheMapsFollowEditsAndAHoleBringsItsMap) {
    World world = world_of("world.size = 80");
    must(world.apply(Raise{{0, 0}, 0, 20, BrushBox{{10, 10}}}));
    const TempFolder out;
    must(bake(world, out.path()));
    EXPECT_FALSE(exists(out / "holes.png"));
    EXPECT_EQ(read_floats(out / "height.r32").at(40 * 81 + 40), 20);
    // The tower's shadow falls to the south-east.
    const Picture preview = read_picture(out / "preview.png");
    EXPECT_LT(preview.at(52, 52, 1), preview.at(28, 28, 1) * 0.9);

    must(world.apply(Hole{{-30, -20}, 2}));
    must(bake(world, out.path()));
    EXPECT_EQ(read_picture(out / "holes.png").at(10, 20), 255);
    EXPECT_EQ(read_picture(out / "holes.png").at(20, 10), 0);
    EXPECT_EQ(std::stoull(read_manifest(out.path())["edits_hash"].get<std::string>(), nullptr, 16),
              world.edits_hash());
}

TEST(EditedBake, AddedObjectsAreListedOnceAndTheirNamesStayText) {
    for (const std::string north : {"-z", "+z"}) {
        World world = world_of("world = { size = 64, north = '" + north + "' }");
        must(world.apply(AddObject{"=SUM(1,\"2\")", {0, 0, 0}}));
        must(world.apply(AddObject{"corner", {32, 0, 32}}));
        const TempFolder out;
        must(bake(world, out.path()));
        const std::string table = read_file(out / "objects.csv");
        EXPECT_THAT(table, HasSubstr("\n\"'=SUM(1,\"\"2\"\")\",0,0,0,"));
        EXPECT_THAT(table, HasSubstr("\ncorner,32,0,32,"));
        EXPECT_EQ(std::count(table.begin(), table.end(), '\n'), 3);
        EXPECT_EQ(read_manifest(out.path())["object_kinds"], (nlohmann::json{"=SUM(1,\"2\")", "corner"}));
    }
}

TEST(EditedBake, AnAddedObjectWithNoRuleLooksLikeItsBuiltInModel) {
    for (const std::string north : {"-z", "+z"}) {
        World world = world_of("world = { size = 64, north = '" + north +
                               "' }\nlayer = [{ name = 'ash', color = '#f0f' }]");
        must(world.apply(AddObject{"tree_7", {0, 0, 0}}));
        must(world.apply(AddObject{"Boulder", {20, 0, 0}}));
        const TempFolder out;
        must(bake(world, out.path()));
        const Picture preview = read_picture(out / "preview.png");
        EXPECT_GT(preview.at(32, 32, 1), preview.at(32, 32, 0) + 15);
        EXPECT_NEAR(preview.at(52, 32, 1), preview.at(52, 32, 0), 20);
    }
}

TEST(EditedBake, AnAddedObjectOfARecipesKindLooksLikeIt) {
    World world =
        world_of("world.size = 64\nscatter = [{ name = 'oak', color = '#f00', size = 8, height = [5, 9] }]");
    must(world.apply(AddObject{"oak", {0, 0, 0}}));
    const TempFolder out;
    must(bake(world, out.path()));
    EXPECT_EQ(read_picture(out / "preview.png").at(32, 32, 1), 0);
    EXPECT_EQ(read_manifest(out.path())["object_kinds"].size(), 1U);
}

}  // namespace
}  // namespace esker::test
