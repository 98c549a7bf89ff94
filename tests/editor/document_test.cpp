// The editor's document, tools and camera, without a window.
#include "editor/document/document.hpp"

#include <cmath>
#include <thread>

#include "editor/view/tools.hpp"
#include "esker/formats.hpp"
#include "esker/render.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/unturned.hpp"

namespace esker::editor {
namespace {

using test::error_of;
using test::must;
using test::read_file;
using ::testing::HasSubstr;

std::string level_at(int height, const std::string& world = "") {
    return "# Mine.\n[world]\nsize = 128\n" + world +
           "\n[[height]]\nstep = 'constant'\nvalue = " + std::to_string(height) + "  # metres\n";
}

class EditorDocument : public ::testing::Test {
protected:
    std::unique_ptr<Document> open(const std::string& name, const ImportSettings& import = {}) {
        return must(Document::open({.path = folder / name, .import = import}, with_disk_access({})));
    }

    /// Two looks at the recipe's file, and all that follows from them.
    void pass_time(double seconds = 1) {
        for (int look = 0; look < 2; ++look) document->update(clock += seconds);
        document->finish();
    }

    void dig() {
        document->apply({Lower{.radius = 8, .metres = 3}});
        document->finish();
    }

    void retype(const std::string& text) {
        document->set_recipe_text(text);
        document->finish();
    }

    std::optional<float> height() const { return document->world().height(0, 0); }

    test::TempFolder folder;
    std::filesystem::path recipe = folder.write("land.toml", level_at(10));
    std::unique_ptr<Document> document = open("land.toml");
    double clock = 0;
};

TEST_F(EditorDocument, EditsOnARecipeGoToASaveBesideIt) {
    dig();
    retype(level_at(50));
    EXPECT_TRUE(document->modified());
    must(document->save());
    EXPECT_FALSE(document->modified());
    EXPECT_EQ(read_file(recipe), level_at(50));

    dig();
    retype(level_at(60));
    must(document->save());
    document.reset();
    document = open("land.esker");
    EXPECT_EQ(height(), 54);
    EXPECT_EQ(document->recipe_text(), level_at(60));
}

TEST_F(EditorDocument, TilesAndMeshesOpenAndAreAutosavedBesideThemselves) {
    for (const char* name : {"tiles 1.2/land_x0_y0.r32", "tiles 1.2/land_x1_y0.r32"}) {
        std::string level;
        for (int i = 0; i < 17 * 17; ++i) level += test::game::packed(10.0F);
        folder.write(name, level);
    }
    folder.write("plate.obj", "v -16 10 -16\nv -16 10 16\nv 16 10 16\nv 16 10 -16\nf 1 2 3 4\n");
    for (const std::string name : {"tiles 1.2/", "tiles 1.2/.", "plate.obj"}) {
        auto opened = Document::open({.path = folder / name, .import = {.spacing = 1}}, with_disk_access({}));
        if (!opened && opened.error().message.find("built without") != std::string::npos) continue;
        document = must(std::move(opened));
        dig();
        must(document->autosave());
        EXPECT_TRUE(std::filesystem::exists(
            folder / (name == "plate.obj" ? "plate.autosave.esker" : "tiles 1.2.autosave.esker")))
            << name;
        const std::string save = "kept.esker";
        must(document->save_as(folder / save));
        document.reset();
        EXPECT_EQ(open(save)->world().height(0, 0), 7) << name;
        std::filesystem::remove(folder / save);
    }
}

TEST_F(EditorDocument, AnUnturnedMapIsEditedButNeverWrittenTo) {
    test::game::Files files = test::game::awkward_map();
    files["Level.hierarchy"] = test::game::hierarchy_of({{1, 2}});
    const std::filesystem::path map = test::game::write_map(folder, files);
    document = open("map/Level.dat");
    const float before = document->world().height(0, 0).value_or(0);
    EXPECT_NEAR(before, 64, 0.02);
    dig();
    retype(document->recipe_text() + "[[scatter]]\nname = 'rock'\n");
    EXPECT_EQ(document->recipe_error(), "");
    EXPECT_THAT(error_of(document->save_as(map / "mine.esker")), HasSubstr("never written to"));
    must(document->autosave());
    must(document->save_as(folder / "map.esker"));
    document.reset();
    EXPECT_EQ(open("map.esker")->world().height(0, 0), before - 3);
    EXPECT_TRUE(test::game::files_in(map) == files);
}

TEST_F(EditorDocument, ASaveOfTheSameNameIsNeverReplacedUnasked) {
    folder.write("land.esker", "earlier work");
    dig();
    EXPECT_TRUE(document->needs_name());
    EXPECT_THAT(error_of(document->save()), HasSubstr("Save as"));
    EXPECT_EQ(read_file(folder / "land.esker"), "earlier work");
    EXPECT_THAT(error_of(document->save_as(folder / "absent/land.esker")), HasSubstr("absent"));
    EXPECT_TRUE(document->modified());
    must(document->save_as(folder / "other.esker"));
    EXPECT_FALSE(document->modified());
}

TEST_F(EditorDocument, ARecipeSavedThroughALinkKeepsTheLinkAndThePermissions) {
    using std::filesystem::perms;
    std::filesystem::permissions(recipe, perms::owner_read | perms::owner_write);
    std::filesystem::create_symlink(recipe, folder / "link.toml");
    document = open("link.toml");
    retype(level_at(20));
    must(document->save());
    EXPECT_EQ(read_file(recipe), level_at(20));
    EXPECT_EQ(std::filesystem::status(recipe).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(EditorDocument, TheLatestRecipeWinsAndEditsMadeMeanwhileAreKept) {
    for (int value = 20; value <= 50; value += 10) {
        document->set_recipe_text(level_at(value));
        document->update(0);
        document->apply({Lower{.radius = 8, .metres = 1}});
    }
    document->finish();
    EXPECT_EQ(height(), 46);
}

TEST_F(EditorDocument, ARecipeThatWouldLoseEditsIsRefusedAndGoingBackRestoresTheHistory) {
    dig();
    retype(level_at(50));
    retype(level_at(70, "spacing = 2"));
    EXPECT_THAT(document->recipe_error(), HasSubstr("spacing"));
    EXPECT_EQ(height(), 47);
    retype(level_at(10));
    EXPECT_EQ(document->recipe_error(), "");
    document->undo();
    document->finish();
    EXPECT_EQ(height(), 10);
    EXPECT_FALSE(document->modified());
}

TEST_F(EditorDocument, ItFollowsTheFileAndKeepsItsWorldThroughAnError) {
    folder.write("land.toml", "");  // A text editor is half way through saving.
    document->update(++clock);
    EXPECT_EQ(document->recipe_text(), level_at(10));
    folder.write("land.toml", "[[height]]\nstep = 'constant'\nvalu = 3");
    pass_time();
    EXPECT_THAT(document->recipe_error(), HasSubstr("valu"));
    EXPECT_EQ(height(), 10);
    folder.write("land.toml", level_at(30));
    pass_time();
    EXPECT_EQ(document->recipe_error(), "");
    EXPECT_EQ(height(), 30);
    EXPECT_FALSE(document->modified());
}

TEST_F(EditorDocument, AConflictLosesNeitherSideUntilItIsResolved) {
    retype(level_at(20));
    folder.write("land.toml", level_at(30));
    EXPECT_THAT(error_of(document->save()), HasSubstr("has changed"));
    ASSERT_TRUE(document->has_conflict());
    EXPECT_EQ(height(), 20);
    EXPECT_EQ(read_file(recipe), level_at(30));
    document->resolve_conflict(false);
    must(document->save());
    EXPECT_EQ(read_file(recipe), level_at(20));

    retype(level_at(40));
    folder.write("land.toml", level_at(50));
    pass_time();
    document->resolve_conflict(true);
    document->finish();
    EXPECT_EQ(height(), 50);
}

TEST_F(EditorDocument, AnAutosaveBringsBackTheEditsAndTheRecipe) {
    dig();
    retype(level_at(50));
    const std::uint64_t edits = document->world().edits_hash();
    pass_time(Document::autosave_seconds);
    document.reset();

    document = open("land.toml");
    ASSERT_TRUE(document->can_recover());
    EXPECT_EQ(height(), 10);
    must(document->recover());
    EXPECT_EQ(height(), 47);
    EXPECT_EQ(document->world().edits_hash(), edits);
    EXPECT_TRUE(document->modified());
    must(document->save());
    document.reset();
    EXPECT_FALSE(open("land.esker")->can_recover());
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 2);
}

TEST_F(EditorDocument, ASaveOfAHeightFileRegeneratesWithTheFileGone) {
    const std::string name = "a \"b\".r16";
    folder.write(name, std::string(2 * 33 * 33, '\xff'));
    document =
        open(name, {.range = Range{0, 80}, .spacing = 2, .byte_order = ImportSettings::ByteOrder::big});
    EXPECT_EQ(height(), 80);
    must(document->save_as(folder / "dem.esker"));
    document.reset();
    std::filesystem::remove(folder / name);
    document = open("dem.esker");
    retype(document->recipe_text() + "[[height]]\nstep = 'constant'\nvalue = 5\n");
    EXPECT_EQ(document->recipe_error(), "");
    EXPECT_EQ(height(), 85);
}

TEST_F(EditorDocument, ADragIsOneStrokeAndDoesTheSameAtAnyFrameRate) {
    for (const Tool tool : {Tool::raise, Tool::flatten}) {
        std::vector<float> heights;
        for (const int frames : {2, 60}) {
            Tools tools;
            tools.settings.level = 20;
            tools.settings.strength = 0.2F;
            tools.press(*document, tool, {0, 10, 0});
            for (int frame = 0; frame < frames; ++frame) {
                tools.drag(*document, Position{0, 10, 0}, 0.8 / frames);
                for (; document->editing(); std::this_thread::yield()) document->update(0);
            }
            tools.release(*document);
            document->finish();
            heights.push_back(height().value_or(0));
            document->undo();
            document->finish();
            EXPECT_FALSE(document->modified());
        }
        EXPECT_GT(heights[0], 12);
        EXPECT_NEAR(heights[0], heights[1], 0.01);
    }
}

TEST_F(EditorDocument, EveryToolLeavesItsMark) {
    retype(
        "[world]\nsize = 128\n[[height]]\namplitude = 20\nfrequency = 0.05\n"
        "[[scatter]]\nname = 'pine'\ndensity = 3\nslope = [0, 40]\ntrunk = { radius = 0.5 }");
    ASSERT_EQ(document->recipe_error(), "");
    Tools tools;
    tools.settings.layer = 1;
    tools.settings.asset = "pine";
    const std::string picture = std::string(18, '\0') + std::string(14, '\xff');
    must(load_stamp(folder.write("step.r16", picture), {}, tools.settings));
    for (const ToolInfo& info : tool_list()) {
        const std::uint64_t before = document->world().edits_hash();
        tools.press(*document, info.tool, {3, 0, 3});
        tools.release(*document);
        if (info.tool == Tool::road) {
            tools.press(*document, info.tool, {40, 0, 20});
            tools.lay_road(*document);
        }
        document->finish();
        EXPECT_NE(document->world().edits_hash(), before) << info.name;
        if (info.tool != Tool::place) continue;
        const std::vector<Object> placed = must(document->world().objects_near({3, 3}, 0.01));
        ASSERT_EQ(placed.size(), 1);
        EXPECT_NEAR(placed[0].position.y, document->world().height(3, 3).value_or(NAN), 1e-3);
        EXPECT_FLOAT_EQ(placed[0].trunk.radius, 0.5F * placed[0].scale);
    }
}

TEST(EditorPilot, ThePointerFindsTheGroundAndTheFloorOfAHole) {
    const Ground ground = [](double x, double z) {
        return std::hypot(x, z) < 5 ? std::nullopt : std::optional{10.0F};
    };
    Pilot pilot;
    pilot.look({.eye = {0, 110, 100}, .target = {0, 10, 0}, .field_of_view = 90});
    const Position nowhere{NAN, NAN, NAN};
    EXPECT_NEAR(pilot.pick(0, 0, ground, {}).value_or(nowhere).z, 0, 0.01);
    // Half the picture's height to the right is as far as the target is from the eye.
    EXPECT_NEAR(pilot.pick(1, 0, ground, {}).value_or(nowhere).x, 100 * std::sqrt(2), 0.01);
    EXPECT_FALSE(pilot.pick(1, 0, ground, Rect{-50, -50, 50, 50}));
    EXPECT_FALSE(pilot.pick(0, 1.1, ground, {}));

    pilot.walking = true;
    pilot.move({.forward = 1}, 2, ground);
    EXPECT_NEAR(pilot.eye().z, 92, 1e-6);
    EXPECT_NEAR(pilot.eye().y, 10 + Pilot::eye_height, 1e-6);
}

TEST(EditorPilot, RightIsRightInThePictureWhicheverWayNorthIs) {
    const Ground ground = [](double, double) { return std::optional{0.0F}; };
    for (const North north : {North::negative_z, North::positive_z}) {
        Pilot pilot;
        pilot.north = north;
        pilot.look({.eye = {0, 100, 0}, .target = {70, 0, 100}});
        const Position drawn = ray_through({pilot.camera(), 200, 100}, north, 125, 50, 100).to;
        const auto gap = [&](const Position& at) { return std::hypot(at.x - drawn.x, at.z - drawn.z); };
        EXPECT_LT(gap(pilot.along(0.5, 0, 100)), 1e-6);

        const double before = gap(pilot.along(0, 0, 100));
        Pilot stepped = pilot;
        stepped.move({.right = 1}, 0.05, ground);
        EXPECT_LT(gap(stepped.along(0, 0, 100)), before);
        pilot.turn(5, 0);
        EXPECT_LT(gap(pilot.along(0, 0, 100)), before);
    }
}

TEST(EditorPilot, ThePointerReachesAllOfAWideWorld) {
    Pilot pilot;
    pilot.look({.eye = {0, 2e5, 4e5}, .target = {0, 0, 0}});
    EXPECT_TRUE(pilot.pick(
        0, 0, [](double, double) { return std::optional{0.0F}; }, Rect{-1e5, -1e5, 1e5, 1e5}));
}

}  // namespace
}  // namespace esker::editor
