#include "capi/twins.hpp"

namespace esker::test {
namespace {

using testing::Each;
using testing::HasSubstr;

/// Three on the ground, one in the hole, and two outside.
const std::vector<EskerPoint> probes{{0.3, -7.7}, {-101.5, 64}, {90, 90}, {20, 20}, {5000, 0}, {NAN, 0}};

void expect_surface(const EskerSurface& surface, const std::optional<Surface>& expected) {
    ASSERT_EQ(std::isnan(surface.height), !expected);
    if (!expected) return;
    EXPECT_EQ(
        std::tuple(surface.height, surface.slope, surface.depth, surface.layer, surface.biome),
        std::tuple(expected->height, expected->slope, expected->depth, expected->layer, expected->biome));
    EXPECT_EQ(direction_of(surface.normal), expected->normal);
    EXPECT_TRUE(same_bytes(surface.weights, expected->weights));
}

TEST(CQueries, PointsAreAsInCppAloneAndInBatches) {
    const TwinWorlds twins;
    std::vector<float> heights(probes.size());
    std::vector<EskerSurface> surfaces(probes.size());
    ok(esker_heights(twins.c, probes.data(), probes.size(), heights.data()));
    ok(esker_surfaces(twins.c, probes.data(), probes.size(), surfaces.data()));
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const auto [x, z] = probes[i];
        const EskerStatus status = i < 3 ? ESKER_OK : ESKER_NOTHING;
        float height = 0;
        EskerSurface surface{};
        EXPECT_EQ(esker_height(twins.c, x, z, &height), status);
        EXPECT_EQ(esker_surface(twins.c, x, z, &surface), status);
        EXPECT_THAT((std::array{height, heights[i]}),
                    Each(testing::NanSensitiveFloatEq(twins.cpp.height(x, z).value_or(NAN))));
        expect_surface(surface, twins.cpp.surface(x, z));
        expect_surface(surfaces[i], twins.cpp.surface(x, z));
    }
    EXPECT_EQ(esker_heights(twins.c, nullptr, 0, nullptr), ESKER_OK);
}

TEST(CQueries, RaysAreAsInCppAloneAndInBatches) {
    const TwinWorlds twins;
    const std::array<EskerRay, 3> rays{
        {{{-50, 80, 3}, {60, -80, -40}}, {{20, 99, 20}, {20, -99, 20}}, {{0, 90, 0}, {50, 95, 0}}}};
    std::array<EskerHit, 3> hits{};
    ok(esker_raycasts(twins.c, rays.data(), rays.size(), hits.data()));
    for (std::size_t i = 0; i < rays.size(); ++i) {
        EskerHit alone{.found = 7};
        EXPECT_EQ(esker_raycast(twins.c, &rays[i], &alone), i == 0 ? ESKER_OK : ESKER_NOTHING);
        const auto expected = twins.cpp.raycast(position_of(rays[i].from), position_of(rays[i].to));
        for (const EskerHit& hit : {alone, hits[i]}) {
            ASSERT_EQ(hit.found, expected.has_value());
            if (!expected) continue;
            EXPECT_EQ(position_of(hit.position), expected->position);
            EXPECT_EQ(direction_of(hit.normal), expected->normal);
            EXPECT_EQ(hit.distance, expected->distance);
        }
    }
}

/// Room for all that a read gives, filled with what none does.
struct ReadRoom {
    ReadRoom(std::size_t samples, std::size_t layers)
        : heights(samples, NAN),
          slopes(heights),
          flow(heights),
          sediment(heights),
          normals(samples),
          voids(samples, 99),
          biomes(voids),
          weights(samples * layers, 99) {}

    EskerRead at_level(int level) {
        return {sizeof(EskerRead), level,         heights.size(), weights.size(),
                heights.data(),    voids.data(),  normals.data(), slopes.data(),
                weights.data(),    biomes.data(), flow.data(),    sediment.data()};
    }

    std::vector<float> heights, slopes, flow, sediment;
    std::vector<EskerDirection> normals;
    std::vector<std::uint8_t> voids, biomes, weights;
};

ReadRoom expect_read_as_in_cpp(const EskerWorld* world, const World& twin, const EskerRect& rect, int level) {
    EskerArea area{};
    ok(esker_area_of(world, &rect, level, &area));
    const Area expected = must(twin.area_of({rect.x0, rect.z0, rect.x1, rect.z1}, level));
    EXPECT_EQ((Area{area.x, area.z, area.columns, area.rows}), expected);
    ReadRoom room(expected.count(), twin.info().layers.size());
    const EskerRead into = room.at_level(level);
    ok(esker_read(world, &area, &into));
    const Patch patch = must(twin.read(expected, {level, true, true, true, true, true}));
    EXPECT_EQ(std::tie(room.heights, room.slopes, room.flow, room.sediment, room.weights),
              std::tie(patch.heights, patch.slopes, patch.flow, patch.sediment, patch.weights));
    EXPECT_TRUE(same_bytes(room.normals.data(), patch.normals));
    EXPECT_TRUE(same_bytes(room.voids.data(), patch.voids));
    EXPECT_TRUE(same_bytes(room.biomes.data(), patch.biomes));
    return room;
}

TEST(CReads, AreAsInCppAndFillWhatCppLeavesEmpty) {
    const TwinWorlds twins;
    EXPECT_THAT(expect_read_as_in_cpp(twins.c, twins.cpp, {5, 11, 30, 25}, 0).voids, testing::Contains(1));
    const ReadRoom whole = expect_read_as_in_cpp(twins.c, twins.cpp, {-90, -70, -20, -33}, 2);
    EXPECT_THAT(whole.voids, Each(0));
    EXPECT_THAT(whole.biomes, Each(255));
}

TEST(CReads, GiveBiomesAndErosion) {
    const std::string recipe =
        "[world]\nspacing = 4\n[[height]]\nstep = 'biomes'\n[[height]]\nstep = 'noise'\n[[height]]\nstep = "
        "'hydraulic'";
    const OwnedWorld world = c_world(recipe);
    const World twin = world_of(recipe);
    const ReadRoom room = expect_read_as_in_cpp(world, twin, {0, 0, 100, 100}, 0);
    EXPECT_NE(room.flow, room.sediment);
    const char* name = nullptr;
    ok(esker_world_name(world, ESKER_BIOME_NAME, room.biomes[0], &name));
    EXPECT_EQ(name, twin.info().biomes.at(room.biomes[0]));
}

TEST(CReads, ArraysThatAreTooShortAreRefusedUntouched) {
    const OwnedWorld world = c_world();
    ReadRoom room(12, 1);
    const EskerRead into = room.at_level(0);
    EskerArea area{0, 0, 4, 4};
    EXPECT_EQ(refusal(esker_read(world, &area, &into)), "samples is 12, but an area of 4 x 4 needs 16");
    area.rows = 3;
    EXPECT_THAT(refusal(esker_read(world, &area, &into)), HasSubstr("weights_bytes is 12"));
    area = {0, 0, std::int64_t{1} << 32, std::int64_t{1} << 32};  // Their product wraps to 0.
    EXPECT_THAT(refusal(esker_read(world, &area, &into)), HasSubstr("samples is 12"));
    EXPECT_THAT(room.voids, Each(99));
}

TEST(CObjects, AreAsInCppAndCountedBeyondTheRoom) {
    const TwinWorlds twins;
    const EskerRect rect{-60, -40, 50, 70};
    std::size_t count = 0;
    ok(esker_objects(twins.c, &rect, nullptr, 0, &count));
    ASSERT_GT(count, 20);
    std::vector<EskerObject> found(count);
    ok(esker_objects(twins.c, &rect, found.data(), 3, &count));
    EXPECT_EQ(count, found.size());
    EXPECT_EQ(found[3].id, 0);
    ok(esker_objects(twins.c, &rect, found.data(), found.size(), &count));
    EXPECT_EQ(objects_of(found), must(twins.cpp.objects({-60, -40, 50, 70})));

    ok(esker_objects_near(twins.c, 10, -5, 25, found.data(), found.size(), &count));
    EXPECT_GT(count, 2);
    EXPECT_THAT(objects_of({found.data(), count}),
                testing::UnorderedElementsAreArray(must(twins.cpp.objects_near({10, -5}, 25))));
}

TEST(CMeshes, AreAsInCppAndOutliveTheWorld) {
    TwinWorlds twins;
    OwnedMesh holed, coloured;
    OwnedCollider fine, coarse;
    const EskerMeshOptions options{sizeof options, 1, 8};
    ok(esker_mesh_build(twins.c, 0, 0, 0, nullptr, holed.out()));
    ok(esker_mesh_build(twins.c, -1, 0, 1, &options, coloured.out()));
    ok(esker_collider_build(twins.c, 0, 0, 1, fine.out()));
    ok(esker_collider_build(twins.c, -2, 1, 4, coarse.out()));
    twins.c.reset();

    expect_same(filled<EskerMeshData>(esker_mesh_data, holed), must(build_mesh(twins.cpp, {0, 0, 0})));
    expect_same(filled<EskerMeshData>(esker_mesh_data, coloured),
                must(build_mesh(twins.cpp, {-1, 0, 1}, {.paint = MeshPaint::colors, .uv_metres = 8})));
    const auto data = filled<EskerColliderData>(esker_collider_data, fine);
    EXPECT_NE(data.holes, nullptr);
    EXPECT_GT(data.solid_count, 0);
    expect_same(data, must(build_collider(twins.cpp, {0, 0})));
    expect_same(filled<EskerColliderData>(esker_collider_data, coarse),
                must(build_collider(twins.cpp, {-2, 1}, 4)));
}

}  // namespace
}  // namespace esker::test
