#include "esker/mesh.hpp"

#include <cmath>
#include <set>

#include "support/meshes.hpp"
#include "support/worlds.hpp"

namespace esker::test {
namespace {

using testing::HasSubstr;

const std::string rough_land = R"(
    world = { chunk_cells = 16, spacing = 2 }
    height = [{ step = 'noise', frequency = 0.01, amplitude = 60, octaves = 6 }, { step = 'thermal' }]
)";
const MeshOptions compact{.layout = MeshLayout::compact};

TEST(Mesh, DecimatedTilesKeepTheHeightsAndNormalsOfFullDetail) {
    const World world = world_of(rough_land, {.jobs = thread_pool(2)});
    for (int level = 0; level <= 3; ++level) {
        const Mesh mesh = must(build_mesh(world, {-1, 2, level}));
        ASSERT_EQ(mesh.side, 17);
        EXPECT_EQ(mesh.source_level, 0);
        EXPECT_EQ(mesh.origin, (Position{-32.0 * (1 << level), 0, 64.0 * (1 << level)}));
        for (int i = 0; i < 17 * 17; ++i) {
            const Vertex& vertex = mesh.vertices[i];
            const Point at{mesh.origin.x + vertex.x, mesh.origin.z + vertex.z};
            ASSERT_EQ(vertex.y, world.height(at.x, at.z));
            ASSERT_EQ(vertex.normal,
                      must(world.read(must(world.area_of({at.x, at.z, at.x, at.z})), {.normals = true}))
                          .normals[0]);
        }
    }
}

TEST(Mesh, LargerTilesComeFromTheCoarseLevels) {
    const World world = world_of(rough_land);
    const Mesh mesh = must(build_mesh(world, {1, -1, 5}));
    const Patch patch = must(world.read({16, -16, 17, 17}, {.level = 5}));
    EXPECT_EQ(mesh.source_level, 5);
    for (int i = 0; i < 17 * 17; ++i) ASSERT_EQ(mesh.vertices[i].y, patch.heights[i]);
}

TEST(Mesh, TheMorphEndsOnTheParentsTriangles) {
    const World world = world_of(rough_land);
    for (int level = 0; level <= 5; ++level) {
        const Mesh mesh = must(build_mesh(world, {-1, 1, level}));
        const Mesh parent = must(build_mesh(world, {-1, 0, level + 1}));
        float most = 0;
        for (int i = 0; i < 17 * 17; ++i) {
            const Vertex& vertex = mesh.vertices[i];
            const auto below = drawn_height(parent, mesh.origin.x + vertex.x, mesh.origin.z + vertex.z);
            ASSERT_NEAR(vertex.y + vertex.morph, below.value(), 1e-4) << level;
            most = std::max(most, std::abs(vertex.morph));
        }
        EXPECT_EQ(mesh.error, most);
    }
}

TEST(Mesh, SkirtsAreAsDeepAsTheRealError) {
    // The edge x = 0 runs 0, 1000, 0, 1000, 0, and the land is flat from 3 m off it.
    const Grid saw =
        grid_of([](double x, double z) { return std::abs(x) < 3 && int(z) % 2 != 0 ? 1000 : 0; }, 256);
    const World world = world_on(saw, "[world]\nchunk_cells = 8");
    const Mesh fine = must(build_mesh(world, {-1, 0, 0}));
    EXPECT_NEAR(fine.skirts[high_x], 1000, 1);
    EXPECT_LT(fine.skirts[low_x], 0.1);
    for (int level = 1; level <= 3; ++level)
        EXPECT_EQ(widest_gap(fine, must(build_mesh(world, {0, 0, level}))), 0) << level;
    for (int level = 4; level <= 5; ++level) {
        Mesh near = fine;
        Mesh far = must(build_mesh(world, {0, 0, level}));
        fit_skirt(near, far);
        fit_skirt(far, near);
        EXPECT_EQ(widest_gap(near, far), 0) << level;
    }
}

TEST(Mesh, FittedSkirtsCloseTheGapBetweenAnyTwoLevels) {
    const World world = world_of(rough_land);
    int deepened = 0;
    for (const MeshOptions& options : {MeshOptions{}, compact}) {
        for (int level = 0; level <= 5; ++level) {
            for (const int other : {level, level + 1, level + 2}) {
                Mesh near = must(build_mesh(world, {0, -1, level}, options));
                Mesh far = must(build_mesh(world, {0, 0, other}, options));
                if (other <= 2) EXPECT_EQ(widest_gap(near, far), 0);
                deepened += int(fit_skirt(near, far)) + int(fit_skirt(far, near));
                EXPECT_EQ(widest_gap(near, far), 0) << level << " beside " << other;
                EXPECT_FALSE(fit_skirt(near, far));
            }
        }
    }
    EXPECT_GT(deepened, 0);
}

TEST(Mesh, QueryMeshAndColliderSplitACellAlike) {
    const World world =
        world_on(grid_of([](double x, double z) { return x + z == 1 ? 2 : 0; }), "[world]\nchunk_cells = 8");
    EXPECT_EQ(world.height(0.5, 0.5), 0);
    EXPECT_EQ(drawn_height(must(build_mesh(world, {})), 0.5, 0.5), 0);
    EXPECT_EQ(drawn_height(must(build_mesh(world, {}, compact)), 0.5, 0.5), 0);
    const Collider collider = must(build_collider(world, {}));
    EXPECT_EQ(height_on(collider.positions(), collider.indices(), 0.5, 0.5), 0);
    EXPECT_EQ(height_on(collider.positions(), collider.indices(), 0.75, 0.25), 1);
}

TEST(Mesh, TrianglesFaceOutOfTheGround) {
    const Mesh mesh = must(build_mesh(world_of(rough_land), {}));
    ASSERT_EQ(mesh.indices->size(), 6 * (16 * 16 + 4 * 16));
    for (std::size_t i = 0; i < mesh.indices->size(); i += 3) {
        const Vertex a = mesh.vertex((*mesh.indices)[i]);
        const Vertex b = mesh.vertex((*mesh.indices)[i + 1]);
        const Vertex c = mesh.vertex((*mesh.indices)[i + 2]);
        const double x = (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y);
        const double y = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
        const double z = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        ASSERT_GT(i < 6 * 16 * 16 ? y : x * (a.x - 16) + z * (a.z - 16), 0) << i;
    }
}

TEST(Mesh, NoTriangleCoversAHoleAndTheBoundsAreTight) {
    const auto row = [](int z, std::span<float> heights, std::span<float> voids) {
        for (int x = 0; x < 101; ++x) {
            heights[x] = float(x + 2 * z);
            voids[x] = x == 53 && z == 55 ? 1 : 0;
        }
        return Status{};
    };
    const World world =
        world_on(must(Grid::from_rows({101, 101, 1, true}, row)), "[world]\nchunk_cells = 32");
    ASSERT_FALSE(world.height(3, 5));
    for (int level = 0; level <= 3; ++level) {
        const Mesh mesh = must(build_mesh(world, {0, 0, level}));
        for (const double x : {2.1, 3.9}) {
            for (const double z : {4.1, 5.9}) EXPECT_FALSE(drawn_height(mesh, x, z));
        }
        EXPECT_NEAR(drawn_height(mesh, 20, 20).value(), 210, 1e-3);
        EXPECT_FALSE(drawn_height(mesh, 50.5, 20));

        Box box{{1e9, 1e9, 1e9}, {-1e9, -1e9, -1e9}};
        for (const std::uint32_t index : *mesh.indices) {
            const Vertex v = mesh.vertex(index);
            box.low = {std::min<double>(box.low.x, v.x), std::min<double>({box.low.y, v.y, v.y + v.morph}),
                       std::min<double>(box.low.z, v.z)};
            box.high = {std::max<double>(box.high.x, v.x), std::max<double>({box.high.y, v.y, v.y + v.morph}),
                        std::max<double>(box.high.z, v.z)};
        }
        EXPECT_EQ(mesh.bounds, box) << level;
        EXPECT_TRUE(std::isinf(mesh.floors[(5 * 16 / (32 << level)) * 16 + 3 * 16 / (32 << level)]));
    }
    const Collider collider = must(build_collider(world, {}));
    EXPECT_EQ(std::count(collider.holes.begin(), collider.holes.end(), 1), 4);
    EXPECT_EQ(collider.indices().size(), 6 * (32 * 32 - 4));
    EXPECT_TRUE(must(build_mesh(world, {9, 9, 0})).indices->empty());
}

TEST(Mesh, ACompactChunkIsSmallAndSaysTheSame) {
    const World world = world_of("height = [{ step = 'noise', frequency = 0.01, amplitude = 60 }]");
    const Mesh small = must(build_mesh(world, {3, -2, 0}, compact));
    const Mesh plain = must(build_mesh(world, {3, -2, 0}));
    EXPECT_LE(small.bytes(), 200'000);
    EXPECT_EQ(small.indices, must(build_mesh(world, {0, 0, 6}, compact)).indices);
    for (std::uint32_t i = 0; i < plain.vertices.size(); ++i) {
        const Vertex a = small.vertex(i);
        const Vertex b = plain.vertex(i);
        ASSERT_TRUE(a.x == b.x && a.z == b.z && a.paint == b.paint);
        ASSERT_NEAR(a.y, b.y, i < 129 * 129 ? 0 : 1e-3);
        ASSERT_NEAR(a.morph, b.morph, plain.error / 30000);
        ASSERT_GT(a.normal.x * b.normal.x + a.normal.y * b.normal.y + a.normal.z * b.normal.z,
                  0.99985);  // 1 degree.
    }
}

TEST(Mesh, PaintKeepsTheFourStrongestLayersOrBlendsAllColours) {
    std::string layers = "[world]\nchunk_cells = 32\n";
    const int ends[] = {-100, 2, 8, 9, 17, 24, 100};
    const char* colors[] = {"#0000f0", "#00ff00", "#f00000", "#ff0000", "#0000ff", "#ffffff"};
    for (int i = 0; i < 6; ++i) {
        layers += "[[layer]]\nname = 'l" + std::to_string(i) + "'\ncolor = '" + colors[i] + "'\nheight = [" +
                  std::to_string(ends[i] + 0.5) + ", " + std::to_string(ends[i + 1] + 0.5) +
                  "]\nheight_edge = 0\n";
    }
    const World world = world_on(ramp(), layers);
    const Mesh mesh = must(build_mesh(world, {}));
    EXPECT_EQ(std::set(mesh.layers.begin(), mesh.layers.end()), (std::set{1, 3, 4, 5}));
    const auto layer_at = [&](int x) {
        const auto& paint = mesh.vertices[x].paint;
        return mesh.layers.at(std::find(paint.begin(), paint.end(), 255) - paint.begin());
    };
    EXPECT_EQ(layer_at(5), 1);
    EXPECT_EQ(layer_at(1), 4);  // A weak layer turns into the one that looks most like it.
    EXPECT_EQ(layer_at(9), 3);
    const Mesh colored = must(build_mesh(world, {}, {.paint = MeshPaint::colors}));
    EXPECT_THAT(colored.vertices[9].paint, testing::ElementsAre(0xf0, 0, 0, 255));
}

const std::string wooded_land = R"(
    world = { chunk_cells = 32, sea_level = -12, height_range = [-60, 60] }
    height = [{ step = 'noise', frequency = 0.002, amplitude = 60, octaves = 2 },
              { step = 'pad', circle = { centre = [380, 130], radius = 60 } }]
    layer = [{ name = 'grass' }, { name = 'snow', height = [25, 99] }, { name = 'mud', noise = { frequency = 0.02 } }]
    [[scatter]]
    name = 'oak'
    density = 4
    layer = 'grass'
    clearing = [{ circle = { centre = [100, 100], radius = 70 } }]
    [[scatter]]
    name = 'bush'
    density = 0.1
    [[scatter]]
    name = 'pine'
    density = 3
    slope = [0, 10]
    noise = { frequency = 0.01, range = [-0.1, 1] }
)";

TEST(Mesh, AllPaintHasEveryLayerAndTheCoverThatTheRealLandmarksHave) {
    const World world = world_of(wooded_land);
    for (const int level : {0, 2, 4}) {
        const int tiles = 16 >> level;
        std::array<double, 3> expected{};
        for (int i = 0; i < tiles * tiles; ++i) {
            const Mesh mesh =
                must(build_mesh(world, {i % tiles, i / tiles, level}, {.paint = MeshPaint::all}));
            ASSERT_EQ(mesh.cover.size(), 2 * 33 * 33);
            for (int vertex = 0; vertex < 33 * 33; ++vertex) {
                if (vertex % 33 == 32 || vertex / 33 == 32) continue;
                const double hundreds = mesh.spacing * mesh.spacing / 100;
                expected[0] += mesh.cover[vertex] / 255.0 * 4 * hundreds;
                expected[2] += mesh.cover[33 * 33 + vertex] / 255.0 * 3 * hundreds;
            }
        }
        std::array<int, 3> counts{};
        for (const Object& object : must(world.objects({0, 0, 512, 512}))) ++counts[object.rule];
        for (const int rule : {0, 2}) {
            EXPECT_THAT(counts[rule], testing::AllOf(testing::Gt(300), testing::Lt(6000)));
            EXPECT_NEAR(expected[rule], counts[rule], counts[rule] * 0.07) << level << " " << rule;
        }
    }
    const Mesh mesh = must(build_mesh(world, {3, 5}, {.paint = MeshPaint::all}));
    const Mesh lean = must(build_mesh(world, {3, 5}));
    EXPECT_EQ(mesh.weights, must(world.chunk({3, 5}, {.weights = true})).weights);
    EXPECT_TRUE(lean.weights.empty() && lean.cover.empty());
    EXPECT_EQ(mesh.bytes() - lean.bytes(), (3 + 2) * 33 * 33);
}

TEST(Mesh, ARulesModelIsJoinedToTheRecipesFolderAndChangesNoHash) {
    const std::string rule = "[[scatter]]\nname = 'oak'\n";
    const World world = must(World::create(
        must(Recipe::parse(rule + "model = 'trees/oak.gltf'\nmodel_height = 14", "maps/a.toml"))));
    EXPECT_EQ(world.info().scatter[0].model, "maps/trees/oak.gltf");
    EXPECT_EQ(world.info().scatter[0].height, 14);
    EXPECT_EQ(world.info().recipe_hash, world_of(rule).info().recipe_hash);
}

TEST(Mesh, TextureSpaceFollowsTheWorldAndStaysPreciseFarOut) {
    const World world = world_of(rough_land);
    const Mesh mesh = must(build_mesh(world, {312'501, -1, 0}, {.uv_metres = 8}));
    EXPECT_EQ(mesh.vertices[1].u, std::fmod((312'501 * 32 + 2) / 8.0, 4096));
    EXPECT_EQ(mesh.vertices[17].v, 4096 - 30 / 8.0);
}

TEST(Collider, HasItsOwnResolutionTheStrongestLayersAndTheTrunks) {
    const World world = world_of(
        rough_land +
        "scatter = [{ name = 'oak', density = 2, trunk = { radius = 0.3, height = 4 } }, { name = 'fern' }]");
    const Collider collider = must(build_collider(world, {-2, 1}, 4));
    ASSERT_EQ(collider.side, 5);
    for (int i = 0; i < 25; ++i) {
        const auto [x, y, z] = collider.positions()[i];
        const Surface surface = world.surface(collider.origin.x + x, collider.origin.z + z).value();
        EXPECT_EQ(y, surface.height);
        EXPECT_EQ(collider.layers[i], surface.layer);
    }
    std::vector<Object> oaks = must(world.chunk_objects({-2, 1}));
    std::erase_if(oaks, [](const Object& object) { return object.rule != 0; });
    EXPECT_FALSE(oaks.empty());
    EXPECT_EQ(collider.solids, oaks);
}

TEST(Mesh, BadArgumentsAreNamed) {
    const World world = world_of(rough_land);
    EXPECT_THAT(error_of(build_mesh(world, {0, 0, -1})), HasSubstr("level -1"));
    EXPECT_THAT(error_of(build_mesh(world, {INT64_MAX, 0, 0})), HasSubstr("farther"));
    EXPECT_THAT(error_of(build_mesh(world, {}, {.decimated_levels = 4})), HasSubstr("decimated_levels is 4"));
    EXPECT_THAT(error_of(build_mesh(world, {}, {.uv_metres = NAN})), HasSubstr("uv_metres"));
    EXPECT_THAT(error_of(build_collider(world, {}, 3)), HasSubstr("step is 3"));
    EXPECT_THAT(error_of(build_mesh(world_of("world.chunk_cells = 33"), {})), HasSubstr("multiple of 8"));
}

}  // namespace
}  // namespace esker::test
