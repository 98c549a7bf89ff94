#include "esker/streamer.hpp"

#include <map>
#include <set>
#include <thread>

#include "capi/twins.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

OwnedStreamer c_streamer(const EskerWorld* world, EskerStreamOptions options = {}) {
    options.size = sizeof options;
    OwnedStreamer streamer;
    ok(esker_streamer_create(world, &options, streamer.out()));
    return streamer;
}

void expect_region(const EskerStreamer* streamer, int slot, const ObjectRegion& region) {
    int index = 0;
    for (const Batch& batch : region.batches) {
        const auto data = filled<EskerBatchData>(esker_streamer_batch, streamer, slot, index++);
        EXPECT_EQ(std::tuple(data.kind, data.landmark != 0, data.changed != 0),
                  std::tuple(batch.kind, batch.form == ObjectForm::landmark, batch.changed));
        EXPECT_EQ(position_of(data.origin), region.origin);
        EXPECT_EQ(box_of(data.bounds), region.bounds);
        ASSERT_EQ(data.count, batch.instances.size());
        EXPECT_TRUE(same_bytes(data.instances, batch.instances));
    }
    auto past = sized<EskerBatchData>();
    EXPECT_EQ(esker_streamer_batch(streamer, slot, index, &past), ESKER_NOTHING);
}

void expect_detail(const EskerDetailData& data, const Detail& detail) {
    ASSERT_EQ(std::tuple(data.kind, data.side, data.spacing),
              std::tuple(detail.kind, detail.side, detail.spacing));
    EXPECT_TRUE(same_bytes(data.cover, detail.cover));
}

/// A thing's kind, corner and level. The order in which things come, and so their slots, go by the clock.
using ThingPlace = std::tuple<int, double, double, int>;

ThingPlace place_of(const Change& change) {
    const auto at = [](int thing, const Position& origin, int level = 0) {
        return ThingPlace{thing, origin.x, origin.z, level};
    };
    if (change.mesh != nullptr) return at(ESKER_MESH, change.mesh->origin, change.mesh->tile.level);
    if (change.collider != nullptr) return at(ESKER_COLLIDER, change.collider->origin);
    if (change.objects != nullptr) return at(ESKER_REGION, change.objects->origin);
    return at(ESKER_DETAIL, change.detail->origin);
}

using ShownThings = std::map<ThingPlace, Change>;

void expect_shown(const EskerStreamer* streamer, int thing, int slot, const ShownThings& expected) {
    const auto twin = [&](const EskerPosition& origin, int level = 0) {
        return expected.at({thing, origin.x, origin.z, level});
    };
    if (thing == ESKER_MESH) {
        const auto data = filled<EskerMeshData>(esker_streamer_mesh, streamer, slot);
        expect_same(data, *twin(data.origin, data.level).mesh);
    } else if (thing == ESKER_COLLIDER) {
        const auto data = filled<EskerColliderData>(esker_streamer_collider, streamer, slot);
        expect_same(data, *twin(data.origin).collider);
    } else if (thing == ESKER_REGION) {
        const auto first = filled<EskerBatchData>(esker_streamer_batch, streamer, slot, 0);
        expect_region(streamer, slot, *twin(first.origin).objects);
    } else {
        const auto data = filled<EskerDetailData>(esker_streamer_detail, streamer, slot);
        expect_detail(data, *twin(data.origin).detail);
    }
}

TEST(CStreamer, ShowsWhatCppDoesThroughAWalkAndAnEdit) {
    TwinWorlds twins;
    const OwnedStreamer streamer = c_streamer(twins.c);
    Streamer twin{twins.cpp};
    std::set<int> actions, things;
    std::set<std::pair<int, int>> shown;
    ShownThings expected;
    const auto step = [&](double x) {
        const Viewer viewer{{x, 30, 0}};
        for (const Change& change : twin.wait_for_all(viewer)) {
            if (change.action == Change::show) expected[place_of(change)] = change;
            if (change.action == Change::hide) expected.erase(place_of(change));
        }
        for (const EskerChange& change : update(streamer, {x, 30, 0})) {
            if (change.action == ESKER_SHOW) shown.insert({change.thing, change.slot});
            if (change.action == ESKER_HIDE) shown.erase({change.thing, change.slot});
            actions.insert(change.action);
            things.insert(change.thing);
        }
        EXPECT_EQ(shown.size(), expected.size());
        for (const auto& [thing, slot] : shown) expect_shown(streamer, thing, slot, expected);
    };
    step(-100);
    step(0);
    apply_one(twins.c, brush(ESKER_RAISE));
    must(twins.cpp.apply(Raise{{4, 6}, 10, 3}));
    step(0);
    EXPECT_EQ(actions.size(), 5);
    EXPECT_EQ(things.size(), 4);

    EXPECT_EQ(esker_streamer_ready(streamer, 0, 0), ESKER_OK);
    float height = 0;
    std::int32_t level = -1;
    ok(esker_streamer_height(streamer, 4, 6, &height, &level));
    EXPECT_EQ(std::tuple(height, level), std::tuple(height_at(twins.c, 4, 6), 0));
    EXPECT_EQ(esker_streamer_height(streamer, 20, 20, &height, nullptr), ESKER_NOTHING);
    const auto stats = filled<EskerStreamStats>(esker_streamer_stats, streamer);
    EXPECT_EQ(std::tuple(stats.pending, stats.made), std::tuple(0, twin.stats().made));
    // Which pooled buffer a thing gets depends on the order in which threads finish.
    EXPECT_NEAR(stats.used_bytes, twin.stats().used_bytes, 0.1 * stats.used_bytes);
}

TEST(CStreamer, ASlotGivesItsOwnThingUntilTheUpdateAfterItsDrop) {
    const OwnedStreamer streamer = c_streamer(c_world(), {.profile = ESKER_SERVER});
    std::map<int, std::pair<std::int64_t, std::int64_t>> held;
    int drops = 0, dropped = -1, highest = 0;
    for (const double x : {-90, 90, -90, 90, -90, 90}) {
        for (const EskerChange& change : update(streamer, {x, 0, 0})) {
            if (change.thing != ESKER_COLLIDER) continue;
            const auto data = filled<EskerColliderData>(esker_streamer_collider, streamer, change.slot);
            if (change.action == ESKER_ADD) EXPECT_TRUE(held.insert({change.slot, {data.x, data.z}}).second);
            EXPECT_EQ(held.at(change.slot), std::pair(data.x, data.z));
            if (change.action == ESKER_DROP) drops += static_cast<int>(held.erase(dropped = change.slot));
            highest = std::max(highest, change.slot);
        }
    }
    EXPECT_EQ(drops, 5 * held.size());
    EXPECT_LT(highest, 2 * held.size());
    update(streamer, {90, 0, 0});
    auto data = sized<EskerColliderData>();
    EXPECT_THAT(refusal(esker_streamer_collider(streamer, dropped, &data)), HasSubstr("no collider in slot"));
}

TEST(CStreamer, TheWebProfileKeepsMeshesPackedAndGivesThemWhole) {
    TwinWorlds twins;
    const OwnedStreamer streamer =
        c_streamer(twins.c, {.profile = ESKER_WEB,
                             .without = ESKER_NO_COLLIDERS | ESKER_NO_OBJECTS | ESKER_NO_DETAIL,
                             .uv_metres = 3});
    std::size_t plain_bytes = 0;
    for (const EskerChange& change : update(streamer, {})) {
        if (change.action != ESKER_ADD) continue;
        const auto data = filled<EskerMeshData>(esker_streamer_mesh, streamer, change.slot);
        const Mesh plain = must(build_mesh(twins.cpp, {data.x, data.z, data.level}, {.uv_metres = 3}));
        ASSERT_EQ(data.vertex_count, plain.vertices.size());
        for (int i = 0; i < std::ssize(plain.vertices); ++i) {
            const EskerVertex& got = data.vertices[i];
            const Vertex& wanted = plain.vertices[i];
            ASSERT_EQ(std::tuple(got.x, got.z, got.u, got.v),
                      std::tuple(wanted.x, wanted.z, wanted.u, wanted.v));
            ASSERT_NEAR(got.normal.x, wanted.normal.x, 0.02);
            if (i < data.side * data.side) ASSERT_EQ(got.y, wanted.y);
        }
        float morph = -1;
        ok(esker_streamer_morph(streamer, change.slot, &morph));
        EXPECT_EQ(morph, data.morph);
        plain_bytes += plain.bytes();
    }
    EXPECT_LT(filled<EskerStreamStats>(esker_streamer_stats, streamer).used_bytes, plain_bytes / 2);
}

TEST(CStreamer, LeavesOutWhatItIsToldTo) {
    const OwnedWorld world = c_world();
    const std::array<std::uint32_t, 4> flags{ESKER_NO_MESHES, ESKER_NO_COLLIDERS, ESKER_NO_OBJECTS,
                                             ESKER_NO_DETAIL};
    for (int thing = ESKER_MESH; thing <= ESKER_DETAIL; ++thing) {
        const OwnedStreamer streamer = c_streamer(world, {.without = flags[thing]});
        std::set<int> things;
        for (const EskerChange& change : update(streamer, {})) things.insert(change.thing);
        EXPECT_EQ(things.size(), 3);
        EXPECT_FALSE(things.contains(thing));
    }
}

TEST(CStreamer, FramesKeepToTheBudgetAndOutliveTheWorld) {
    const OwnedStreamer streamer = c_streamer(c_world(meadow, {.threads = 2}), {.spawns = 1});
    EXPECT_EQ(esker_streamer_ready(streamer, 0, 0), ESKER_NOTHING);
    while (esker_streamer_ready(streamer, 0, 0) == ESKER_NOTHING) {
        const auto changes = update(streamer, {}, ESKER_NO_WAIT);
        EXPECT_LE(
            std::count_if(changes.begin(), changes.end(), [](auto& c) { return c.action == ESKER_ADD; }), 1);
        std::this_thread::yield();
    }
    EXPECT_EQ(esker_streamer_ready(streamer, 0, 0), ESKER_OK);
}

TEST(CStreamer, MayBeTheLastToEndWhileItsThreadsWork) {
    for (int round = 0; round < 40; ++round) {
        const OwnedStreamer streamer = c_streamer(c_world(meadow, {.threads = 3}));
        update(streamer, {}, ESKER_NO_WAIT);
        EXPECT_GT(filled<EskerStreamStats>(esker_streamer_stats, streamer).pending, 0);
        std::this_thread::sleep_for(std::chrono::microseconds{round * 20});
    }
}

TEST(CStreamer, ALostViewerIsToldOfAndALogCannotUpdateWithin) {
    struct Heard {
        EskerStreamer* streamer = nullptr;
        std::string message, nested;
    } heard;
    const auto log = [](void* user, std::int32_t level, const char* message) {
        Heard& own = *static_cast<Heard*>(user);
        if (level != ESKER_ERROR) return;
        own.message = message;
        const EskerChange* changes = nullptr;
        std::size_t count = 0;
        own.nested =
            refusal(esker_streamer_update(own.streamer, nullptr, 0, ESKER_NO_WAIT, &changes, &count));
    };
    const OwnedStreamer streamer = c_streamer(c_world(meadow, {.threads = 1, .user = &heard, .log = log}));
    heard.streamer = streamer;
    EXPECT_TRUE(update(streamer, {NAN, 0, 0}).empty());
    EXPECT_THAT(heard.message, HasSubstr("viewer 0 is ignored"));
    EXPECT_THAT(heard.nested, HasSubstr("within an update"));
    EXPECT_EQ(refusal(esker_streamer_ready(streamer, 0, 0)), heard.message);
    update(streamer, {}, ESKER_WAIT_FOR_GROUND);
    EXPECT_EQ(esker_streamer_ready(streamer, 0, 0), ESKER_OK);
}

}  // namespace
}  // namespace esker::test
