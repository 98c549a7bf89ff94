#include "esker/migrate.hpp"

#include "support/worlds.hpp"
#include "world/state.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

constexpr char first_hills[] = "height = [{ frequency = 0.02, amplitude = 10 }]\n";
constexpr char other_hills[] = "height = [{ frequency = 0.03, amplitude = 25 }]\n";
constexpr char pines[] = "scatter = [{ name = 'pine', density = 2, trunk = {}, height = [0, 1000] }]\n";
constexpr char isle[] =
    "height = [{ frequency = 0.02, amplitude = 10 }, { step = 'constant', value = 20 }, { step = 'island' "
    "}]\n";
constexpr Area middle{-40, -40, 81, 81};

Result<World> moved_to(const World& old, const std::string& recipe, const MigrateOptions& options = {}) {
    return migrate(old, must(Recipe::parse(recipe)), {}, options);
}

std::vector<float> heights_in(const World& world, const Area& area, int level = 0) {
    return must(world.read(area, {.level = level})).heights;
}

std::string sized(int metres, const std::string& rest) {
    return "world.size = " + std::to_string(metres) + "\n" + rest;
}

/// An edit of each sort, across the corner of four pages.
World handworked(const std::string& recipe) {
    World world = world_of(recipe);
    must(world.apply(Flatten{{0, 0}, 12, 33.3}));
    must(world.apply(Paint{{-2, 3}, 6, 1}));
    must(world.apply(Hole{{-20, 0}, 2}));
    must(world.apply(AddObject{"hut", {5, 33.3, -3}}));
    must(world.apply(RemoveObjects{{15, 15}, 12}));
    return world;
}

TEST(Migrate, TheOldWorldsGridStandsInOnlyForAFileThatIsGone) {
    const auto giving = [](const Result<Grid>& answer) {
        return Host{.load_grid = [answer](const std::string&, const ImportSettings&) { return answer; }};
    };
    const auto level_at = [](float y) { return Grid::from_heights(2, 2, 8, std::array{y, y, y, y}); };
    const std::string text = "[[height]]\nstep = 'file'\npath = 'dem.tif'\n";
    const World old = must(World::create(text, giving(level_at(5))));
    const Error gone{Error::Kind::io, "gone", true};
    const Recipe raised = must(Recipe::parse(text + "offset = 100"));

    EXPECT_EQ(must(migrate(old, raised, giving(level_at(7)))).height(0, 0), 107);
    EXPECT_EQ(must(migrate(old, raised, giving(gone))).height(0, 0), 105);
    const World without_files = must(migrate(old, raised));
    EXPECT_EQ(without_files.height(0, 0), 105);
    EXPECT_FALSE(without_files.state().host.load_grid);
    EXPECT_THAT(error_of(migrate(old, raised, giving(Error{Error::Kind::io, "full disk"}))),
                HasSubstr("full disk"));
    EXPECT_THAT(error_of(migrate(old, must(Recipe::parse(text + "flip = true")), giving(gone))),
                HasSubstr("other import settings"));
    EXPECT_THAT(error_of(moved_to(old, text + "flip = true")), HasSubstr("load_grid"));
}

TEST(Migrate, TheSameRecipeChangesNothing) {
    const std::string recipe = std::string{first_hills} + pines;
    const World old = handworked(recipe);
    for (const bool pin : {false, true}) {
        World world = must(moved_to(old, recipe, {.pin = pin}));
        EXPECT_EQ(world.edits_hash(), old.edits_hash());
        EXPECT_EQ(must(world.hash(middle)), must(old.hash(middle)));
        EXPECT_EQ(heights_in(world, {-4, -4, 9, 9}, 3), heights_in(old, {-4, -4, 9, 9}, 3));
        EXPECT_GT(world.revision(), old.revision());
        EXPECT_FALSE(must(world.undo()));
    }
}

TEST(Migrate, SculptingRidesAlongOrStaysPinned) {
    const World old = handworked(first_hills);
    const std::vector<float> edited = heights_in(old, middle);
    const std::vector<float> before = heights_in(world_of(first_hills), middle);
    const std::vector<float> after = heights_in(world_of(other_hills), middle);
    const std::vector<float> ridden = heights_in(must(moved_to(old, other_hills)), middle);
    const World pinned_world = must(moved_to(old, other_hills, {.pin = true}));
    const std::vector<float> pinned = heights_in(pinned_world, middle);
    for (std::size_t i = 0; i < edited.size(); ++i) {
        ASSERT_NEAR(ridden[i] - after[i], edited[i] - before[i], 1e-5);
        ASSERT_EQ(pinned[i], edited[i] == before[i] ? after[i] : edited[i]);
    }
    EXPECT_NEAR(heights_in(pinned_world, {0, 0, 1, 1}, 1)[0], 33.3, 1);
}

TEST(Migrate, HolesAddedObjectsAndFelledOnesStay) {
    const World world =
        must(moved_to(handworked(std::string{first_hills} + pines), std::string{other_hills} + pines));
    EXPECT_FALSE(world.height(-20, 0));
    const std::vector<Object> huts = must(world.objects_near({5, -3}, 0.01));
    ASSERT_EQ(huts.size(), 1U);
    EXPECT_EQ(world.kind_name(huts[0].kind), "hut");
    EXPECT_NEAR(huts[0].position.y, *world.height(5, -3), 1e-3);

    const std::string high = "height = [{ step = 'constant', value = 5 }]\n" + std::string{pines};
    const std::string higher = "height = [{ step = 'constant', value = 9 }]\n" + std::string{pines};
    EXPECT_FALSE(must(world_of(higher).objects_near({15, 15}, 12)).empty());
    EXPECT_TRUE(must(must(moved_to(handworked(high), higher)).objects_near({15, 15}, 12)).empty());
}

TEST(Migrate, PaintGoesByItsLayersName) {
    World old = world_of(
        "layer = [{ name = 'a' }, { name = 'b', height = [50, 60] }, { name = 'c', height = [50, 60] }]");
    must(old.apply(Paint{{0, 0}, 8, 1}));
    must(old.apply(Paint{{20, 0}, 8, 2}));
    const World world = must(moved_to(
        old,
        "layer = [{ name = 'd' }, { name = 'c', height = [50, 60] }, { name = 'b', height = [50, 60] }]"));
    EXPECT_EQ(world.surface(0, 0)->layer, 2);
    EXPECT_EQ(world.surface(20, 0)->layer, 1);
    EXPECT_THAT(must(world.read_paint({0, 0, 1, 1}, 2)).weights, testing::ElementsAre(0, 0, 255));
    EXPECT_THAT(error_of(moved_to(old, "layer = [{ name = 'a' }, { name = 'b' }]")),
                HasSubstr("no layer \"c\""));
}

TEST(Migrate, PagesKeepTheirAuthorAndTime) {
    World old = world_of(first_hills);
    must(old.apply(Raise{{20, 20}, 5, 1}, {.author = "ada"}));
    const auto page_of = [](const World& world) {
        return must(
            world.state().journal->snapshot().find({})->page(world.state().generator->planner.cache()));
    };
    Page aged = *page_of(old);
    aged.time = 1000;
    Snapshot snapshot = old.state().journal->snapshot();
    snapshot.set(std::make_shared<PageSlot>(std::make_shared<Page>(aged)));
    old.state().journal->publish(snapshot);
    const PagePointer page = page_of(must(moved_to(old, other_hills)));
    EXPECT_EQ(page->author, "ada");
    EXPECT_EQ(page->time, 1000);
}

TEST(Migrate, ANewSpacingIsRefused) {
    const World old = handworked(first_hills);
    EXPECT_THAT(error_of(moved_to(old, "world.spacing = 2")), HasSubstr("world.spacing is 2 m"));
    EXPECT_THAT(error_of(moved_to(old, "world.paint_spacing = 2")), HasSubstr("world.paint_spacing is 2 m"));
}

TEST(Migrate, BoundsMayShrinkButNotOverAnEdit) {
    const std::pair<Edit, const char*> edits[] = {{Raise{{40, 0}, 3, 1}, "sculpting"},
                                                  {Paint{{0, -40}, 3, 1}, "paint"},
                                                  {Hole{{-40, 0}, 1}, "hole"},
                                                  {AddObject{"hut", {0, 0, 40}}, "object at (0, 40)"}};
    for (const auto& [edit, name] : edits) {
        World old = world_of(first_hills);
        must(old.apply(edit));
        EXPECT_THAT(error_of(moved_to(old, sized(64, first_hills))), HasSubstr(name));
        EXPECT_EQ(must(moved_to(old, sized(90, first_hills))).edits_hash(), old.edits_hash());
    }
}

TEST(Migrate, GrowingKeepsTheOldGroundAndItsObjects) {
    const std::string recipe = std::string{isle} + pines;
    const World old = handworked(sized(80, recipe));
    const auto objects = [](const World& world) { return must(world.objects({-40, -40, 40, 40})); };
    ASSERT_NE(heights_in(world_of(sized(80, recipe)), middle),
              heights_in(world_of(sized(200, recipe)), middle));
    ASSERT_GT(objects(old).size(), 5U);
    World world = old;
    for (const std::string& larger :
         {sized(200, recipe), "world.origin = [30, 0]\n" + sized(300, recipe), recipe}) {
        world = must(moved_to(world, larger));
        EXPECT_EQ(heights_in(world, middle), heights_in(old, middle)) << larger;
        EXPECT_EQ(objects(world), objects(old)) << larger;
        for (const Object& object : must(world.objects({-90, -90, 90, 90}))) {
            if (std::max(std::abs(object.position.x), std::abs(object.position.z)) > 41)
                ASSERT_GT(object.position.y, -10) << larger;
        }
    }
}

TEST(Migrate, KeptGroundMeetsTheNewWithoutACliff) {
    World old = world_of(sized(80, isle));
    must(old.apply(Raise{{40, 0}, 20, 20}));
    const World world = must(moved_to(old, sized(400, isle)));
    const World fresh = world_of(sized(400, isle));
    EXPECT_GT(*fresh.height(-40, 0) - *old.height(-40, 0), 30);
    for (int x = 40; x < 90; ++x) {
        ASSERT_NEAR(*world.height(x, 0), *world.height(x + 1, 0), 4) << x;
        ASSERT_NEAR(*world.height(-x, 0), *world.height(-x - 1, 0), 4) << x;
    }
    EXPECT_EQ(world.height(73, 0), fresh.height(73, 0));
    EXPECT_EQ(must(moved_to(old, sized(400, isle), {.keep_ground = false})).height(0, 30),
              fresh.height(0, 30));
}

TEST(Migrate, GrowingKeepsTheIslandPreset) {
    const auto island = [](const std::string& size) {
        std::string text = preset("island");
        return text.replace(text.find("[4096, 4096]"), 12, size);
    };
    const World old = world_of(island("256"));
    const World world = must(moved_to(old, island("512")));
    EXPECT_EQ(heights_in(world, *old.info().bounds), heights_in(old, *old.info().bounds));
    EXPECT_NE(world.edits_hash(), 0U);
}

TEST(Migrate, GrowingStoresNothingWhereTheSizeDoesNotMatter) {
    const std::string recipe = "world.height_range = [-10, 10]\n" + std::string{first_hills} + pines;
    EXPECT_EQ(must(moved_to(world_of(sized(80, recipe)), sized(200, recipe))).edits_hash(), 0U);
}

TEST(Migrate, ItCanBeCancelled) {
    const Result<World> world = migrate(handworked(first_hills), must(Recipe::parse(other_hills)), {}, {},
                                        [](double done) { return done < 0.5; });
    ASSERT_FALSE(world);
    EXPECT_EQ(world.error().kind, Error::Kind::cancelled);
}

}  // namespace
}  // namespace esker::test
