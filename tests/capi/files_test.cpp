#include "support/files.hpp"
#include "capi/handles.hpp"
#include "esker/store.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

OwnedWorld opened_world(const std::filesystem::path& path) {
    OwnedWorld world;
    ok(esker_world_open(path.c_str(), nullptr, world.out()));
    return world;
}

TEST(CFiles, RecipesAndHeightFilesOpen) {
    const TempFolder folder;
    const std::string grid = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2 3\n4 5 6\n7 8 9\n";
    const std::string recipe = "[[height]]\nstep = 'file'\npath = 'höhe.asc'";
    EXPECT_EQ(height_at(opened_world(folder.write("höhe.asc", grid)), 0, 0), 5);
    const std::filesystem::path path = folder.write("world.toml", recipe);
    EXPECT_EQ(height_at(opened_world(path), 0, 0), 5);
    EXPECT_EQ(height_at(c_world(recipe, {.path = path.c_str()}), 0, 0), 5);
}

TEST(CFiles, WhatIsNoWorldIsNamed) {
    const TempFolder folder;
    OwnedWorld world;
    for (const char* name : {"lost.toml", "lost.esker", "lost.png"}) {
        EXPECT_LT(esker_world_open((folder / name).c_str(), nullptr, world.out()), 0);
        EXPECT_THAT(esker_message(), HasSubstr(name));
        EXPECT_EQ(esker_world_open(folder.write(name, "no such thing").c_str(), nullptr, world.out()),
                  ESKER_BAD_INPUT);
        EXPECT_THAT(esker_message(), HasSubstr(name));
    }
}

TEST(CSaves, PassBetweenCAndCpp) {
    const TempFolder folder;
    const std::filesystem::path path = folder / "höhe.esker";
    OwnedWorld world = c_world();
    EXPECT_THAT(refusal(esker_world_save(world, nullptr, 0)), HasSubstr("no save yet"));
    ok(esker_world_save(world, path.c_str(), 0));
    apply_one(world, brush(ESKER_RAISE));
    ok(esker_world_save(world, nullptr, 0));
    apply_one(world, brush(ESKER_HOLE));
    ok(esker_world_save(world, (folder / "./höhe.esker").c_str(), 0));
    std::uint64_t hash = info_of(world).edits_hash;
    apply_one(world, brush(ESKER_LOWER, {50, 50}));  // Never saved.
    world.reset();
    {
        Save save = must(Save::open(path));
        EXPECT_EQ(save.world().edits_hash(), hash);
        must(save.world().apply(Paint{{0, 0}, 9, 1}));
        must(save.save());
        hash = save.world().edits_hash();
    }
    EXPECT_EQ(info_of(opened_world(path)).edits_hash, hash);
}

TEST(CSaves, AFileIsReplacedOnlyOnRequestAndThenIsTheWorldsOwn) {
    const TempFolder folder;
    const std::filesystem::path first = folder / "a.esker", second = folder / "b.esker";
    ok(esker_world_save(c_world(), second.c_str(), 0));
    const OwnedWorld world = c_world();
    ok(esker_world_save(world, first.c_str(), 0));
    apply_one(world, brush(ESKER_RAISE));
    EXPECT_LT(esker_world_save(world, second.c_str(), 0), 0);
    EXPECT_EQ(must(check_save(second)).edits_hash, 0);
    EXPECT_THAT(refusal(esker_world_save(world, (folder / "a.txt").c_str(), 1)), HasSubstr(".esker"));
    EXPECT_EQ(esker_world_save(world, (folder.write("file", "") / "a.esker").c_str(), 1), ESKER_IO);

    ok(esker_world_save(world, second.c_str(), 1));
    apply_one(world, brush(ESKER_HOLE));
    ok(esker_world_save(world, nullptr, 0));
    EXPECT_EQ(must(check_save(second)).edits_hash, info_of(world).edits_hash);
    EXPECT_EQ(info_of(opened_world(first)).edits_hash, 0);
}

TEST(CSaves, AStreamerReadsOnAfterItsSavedWorldHasEnded) {
    const TempFolder folder;
    const std::filesystem::path path = folder / "a.esker";
    OwnedWorld world = c_world();
    apply_one(world, brush(ESKER_RAISE));
    const float raised = height_at(world, 4, 6);
    ok(esker_world_save(world, path.c_str(), 0));
    world.reset();

    OwnedStreamer streamer;
    ok(esker_streamer_create(opened_world(path), nullptr, streamer.out()));
    update(streamer, {});
    float height = 0;
    ok(esker_streamer_height(streamer, 4, 6, &height, nullptr));
    EXPECT_EQ(height, raised);
}

}  // namespace
}  // namespace esker::test
