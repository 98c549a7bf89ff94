// Stated limits, at their edges and just past them.
#include "esker/streamer.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

TEST(Limits, ChunksOf1024CellsAreTheLargestWithMeshes) {
    const World largest = world_of("world.chunk_cells = 1024");
    EXPECT_GE(must(build_mesh(largest, {})).vertices.size(), 1025U * 1025);
    EXPECT_EQ(must(build_collider(largest, {})).heights.size(), 1025U * 1025);

    const World larger = world_of("world.chunk_cells = 1032");
    EXPECT_THAT(error_of(build_mesh(larger, {})), HasSubstr("up to 1024, but it is 1032"));
    EXPECT_THAT(error_of(build_collider(larger, {})), HasSubstr("up to 1024, but it is 1032"));
    EXPECT_THAT(error_of(Streamer{larger}.status()), HasSubstr("up to 1024, but it is 1032"));
}

TEST(Limits, AStreamerReaches64Chunks) {
    const World world = world_of(R"(
        world.chunk_cells = 16
        scatter = [{ name = 'oak' }]
        detail = [{ name = 'grass', distance = 64 }]
    )");
    const auto status_with = [&](const Profile& profile) { return Streamer{world, profile}.status(); };
    must(status_with({.collider_chunks = 64, .objects = {1024, 1024}, .detail_scale = 16}));
    EXPECT_THAT(error_of(status_with({.collider_chunks = 64.1})), HasSubstr("from 0 to 64"));
    EXPECT_THAT(error_of(status_with({.objects = {1025}})), HasSubstr("more than 64 chunks"));
    EXPECT_THAT(error_of(status_with({.detail_scale = 16.1})), HasSubstr("grass would be drawn"));
}

TEST(Limits, AReadPastItsLimitIsRefusedBeforeItAllocates) {
    const World world = world_of("");
    for (const Area& area : {Area{0, 0, (1 << 27) + 1, 1}, {0, 0, 16384, 8193}, {0, 0, 1 << 29, 1 << 29}}) {
        EXPECT_THAT(error_of(world.read(area)), HasSubstr("at most 134217728"));
        EXPECT_THAT(error_of(world.read_paint(area)), HasSubstr("at most 134217728"));
    }
}

}  // namespace
}  // namespace esker::test
