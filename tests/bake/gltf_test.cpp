#include "esker/bake.hpp"
#include "support/glb.hpp"
#include "support/surface_check.hpp"
#include "support/worlds.hpp"

namespace esker::test::glb {
namespace {

using testing::HasSubstr;

constexpr char hills[] = "\nheight = [{ frequency = 0.02, amplitude = 12 }]\n";
constexpr char estate[] = R"(
height = [{ frequency = 0.02, amplitude = 4 },
          { step = "pad", circle = { centre = [30, -20], radius = 6 }, shoulder = 4, height = 9, layer = "yard" },
          { step = "road", points = [[-10, 22], [60, 22]], width = 4, layer = "lane" }]
layer = [{ name = "turf", color = "#206020" }, { name = "yard", color = "#ff0000", weight = 0 },
         { name = "lane", color = "#0000ff", weight = 0 }]
scatter = [{ name = "rock", density = 0.5, lean = 1 }]
)";

BakeOptions options_for(const Rect& area, std::optional<double> max_error = {}, int tile_cells = 0) {
    BakeOptions options{area};
    options.engine = Engine::gltf;
    options.max_error = max_error;
    options.tile_cells = tile_cells;
    return options;
}

int z_sign(const World& world) {
    return world.info().north == North::negative_z ? 1 : -1;
}

/// All files' chunks as one surface: at their finest, or each at another level.
void expect_surface(const World& world, const std::filesystem::path& folder, const BakeReport& baked,
                    bool mixed) {
    const Area& area = baked.area;
    const Patch patch = must(world.read(area, {.normals = true}));
    const int columns = area.columns, rows = area.rows, sign = z_sign(world);
    const auto at = [&](int x, int z) { return (sign > 0 ? z : rows - 1 - z) * columns + x; };
    const auto is_void = [&](int x, int z) { return !patch.voids.empty() && patch.voids[at(x, z)] != 0; };
    SurfaceCheck check{columns, rows, [&](int x, int z) { return patch.heights[at(x, z)]; },
                       [&](int x, int z) {
                           return is_void(x, z) || is_void(x + 1, z) || is_void(x, z + 1) ||
                                  is_void(x + 1, z + 1);
                       }};
    const double asked =
        read_manifest(folder)["max_error"].is_null() ? 0 : read_manifest(folder)["max_error"].get<double>();
    int turn = 0, coarse = 0, off_sample = 0, wrong_normals = 0;
    for (const std::string& name : baked.files) {
        if (!name.ends_with(".glb")) continue;
        const GlbFile file{folder / name};
        for (const GlbFile::Shown& shown : file.shown) {
            if (shown.group != "ground") continue;
            const nlohmann::json* node = shown.node;
            if (mixed && node->contains("extensions") && ++turn % 3 != 0) {
                const nlohmann::json& ids = (*node)["extensions"]["MSFT_lod"]["ids"];
                node = &file.item("nodes", ids[turn % ids.size()]);
                ++coarse;
                // A reader that imports every node must not show it.
                const nlohmann::json& parent = file.item("nodes", file.json["nodes"].size() - 2);
                EXPECT_EQ(parent["scale"], nlohmann::json::array({0, 0, 0}));
                EXPECT_EQ(std::ranges::count(parent["children"], ids[turn % ids.size()]), 1);
            }
            const double error = node == shown.node ? asked : (*node)["extras"]["max_error"].get<double>();
            const nlohmann::json& primitive = file.primitive_of(*node);
            const std::vector<double> places = file.numbers(primitive["attributes"]["POSITION"]);
            const std::vector<double> normals = file.numbers(primitive["attributes"]["NORMAL"]);
            for (const double index : file.numbers(primitive["indices"])) {
                const auto i = static_cast<std::size_t>(3 * index);
                const double x = (shown.translation[0] + places[i]) / patch.spacing - area.x;
                const double z = (shown.translation[2] + places[i + 2]) / patch.spacing -
                                 (sign > 0 ? area.z : 1 - area.end_z());
                const int column = std::lround(x), row = std::lround(z);
                off_sample += std::hypot(x - column, z - row) > 1e-3;
                const Direction& normal = patch.normals.at(at(column, row));
                wrong_normals += normals[i] != normal.x || normals[i + 2] != sign * normal.z;
                check.add_corner(column, row, shown.translation[1] + places[i + 1], error);
            }
        }
    }
    EXPECT_EQ(off_sample, 0);
    EXPECT_EQ(wrong_normals, 0);
    EXPECT_EQ(coarse > 0, mixed);
    check.expect_whole();
}

/// Of the ground's texture, at a sample of a full mesh of one chunk.
std::array<int, 3> colour_at(const GlbFile& file, double x, double z) {
    const nlohmann::json& primitive = file.primitive_of(*file.shown[0].node);
    const std::vector<double> places = file.numbers(primitive["attributes"]["POSITION"]);
    const std::vector<double> uvs = file.numbers(primitive["attributes"]["TEXCOORD_0"]);
    const nlohmann::json& surface = file.item("materials", primitive["material"])["pbrMetallicRoughness"];
    const int image = file.item("textures", surface["baseColorTexture"]["index"])["source"];
    const TempFolder scratch;
    const Picture picture =
        read_picture(scratch.write("a.png", file.view(file.item("images", image)["bufferView"])));
    for (std::size_t i = 0; i < uvs.size() / 2; ++i) {
        if (places[3 * i] != x || places[3 * i + 2] != z) continue;
        const double u = uvs[2 * i] * picture.width, v = uvs[2 * i + 1] * picture.height;
        EXPECT_NEAR(u - std::floor(u), 0.5, 1e-3);
        return {picture.at(u, v, 0), picture.at(u, v, 1), picture.at(u, v, 2)};
    }
    return {};
}

/// Where a rotation takes +z.
std::array<double, 3> facing(double x, double y, double z, double w) {
    return {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)};
}

void expect_objects(const World& world, const GlbFile& file, const Rect& rect) {
    std::vector<Object> objects = must(world.objects(rect));
    std::vector<const GlbFile::Shown*> shown;
    for (const GlbFile::Shown& one : file.shown) {
        if (one.group != "ground") shown.push_back(&one);
    }
    ASSERT_EQ(shown.size(), objects.size());
    // Within a kind they are in the world's order, as long as there is one chunk.
    std::ranges::stable_sort(objects, {}, [&](const Object& object) { return world.kind_name(object.kind); });
    const int sign = z_sign(world);
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const auto& [at, turn] = std::pair{objects[i].position, objects[i].rotation};
        const auto& [node, group, place, q, scale] = *shown[i];
        ASSERT_EQ(group, world.kind_name(objects[i].kind));
        ASSERT_LT(std::hypot(place[0] - at.x, place[1] - at.y, place[2] - sign * at.z), 1e-3);
        ASSERT_EQ(scale, objects[i].scale);
        const auto wanted = facing(turn.x, turn.y, turn.z, turn.w), got = facing(q[0], q[1], q[2], q[3]);
        ASSERT_LT(std::hypot(got[0] - wanted[0], got[1] - wanted[1], got[2] - sign * wanted[2]), 1e-5);
        ASSERT_NEAR(q[0] * q[0] + q[2] * q[2], turn.x * turn.x + turn.z * turn.z, 1e-5);  // It leans as far.
    }
}

TEST(GltfExport, ChunksTilesAndLevelsAreOneSurfaceWithinTheError) {
    for (const std::string north : {"-z", "+z"}) {
        World world = world_of("world.north = '" + north + "'" + hills);
        // On the border of two chunks, beside it, and across tiles.
        for (const Point centre : {Point{156, 8}, {158, 15}, {-80, 20}}) must(world.apply(Hole{centre, 1.2}));
        must(world.apply(Hole{{0, 12}, 16}));
        for (const auto& [error, tile] :
             {std::pair<std::optional<double>, int>{{}, 0}, {0.1, 0}, {0.05, 20}}) {
            SCOPED_TRACE(north + " " + std::to_string(error.value_or(-1)));
            const TempFolder out;
            const BakeReport baked =
                must(bake(world, out.path(), options_for({-100, 3, tile ? 30.0 : 170, 26}, error, tile)));
            EXPECT_EQ(baked.files.size(), tile ? 15 : 2);
            for (const bool mixed : {false, true}) expect_surface(world, out.path(), baked, mixed);
        }
    }
}

TEST(GltfExport, TheEndOfAWorldIsNoRim) {
    const TempFolder out;
    const World world = world_on(ramp());
    const BakeReport baked = must(bake(world, out.path(), options_for({-64, -64, 64, 64}, 0)));
    EXPECT_EQ(read_manifest(out.path())["files"]["terrain.glb"]["triangles"], 2);
    EXPECT_EQ(baked.heights, (Range{-64, 64}));
}

TEST(GltfExport, APadARoadAndATreeLineUp) {
    for (const std::string settings : {"north = '-z'", "north = '+z', paint_spacing = 0.5"}) {
        World world = world_of("world = { " + settings + " }" + estate);
        must(world.apply(AddObject{"stump", {30, 9, -20}, {0, 0.6, 0, 0.8}, 2}));
        const Rect rect{-10, -35, 50, 30};
        const TempFolder out;
        const BakeReport baked = must(bake(world, out.path(), options_for(rect)));
        const GlbFile file{out / "terrain.glb"};
        const double sign = z_sign(world);
        EXPECT_EQ(colour_at(file, 30, -20 * sign), (std::array{255, 0, 0}));
        EXPECT_EQ(colour_at(file, 5, 22 * sign), (std::array{0, 0, 255}));
        EXPECT_EQ(colour_at(file, 5, -22 * sign), (std::array{32, 96, 32}));
        EXPECT_EQ(file.shown.back().translation, (GlbFile::Vector{30, 9, -20 * sign}));
        EXPECT_EQ(read_manifest(out.path())["object_kinds"].back(), "stump");
        expect_objects(world, file, rect);
        expect_surface(world, out.path(), baked, false);
    }
}

TEST(GltfExport, IsAsExactTenThousandKilometresOut) {
    const World world =
        world_of(std::string{"world.spacing = 0.3\nscatter = [{ name = 'rock', density = 9 }]"} + hills);
    const TempFolder out;
    const BakeReport baked =
        must(bake(world, out.path(), options_for({1e7, -1e7, 1e7 + 15, -1e7 + 9}, 0.02)));
    expect_surface(world, out.path(), baked, false);
    expect_objects(world, GlbFile{out / "terrain.glb"},
                   {baked.area.x * 0.3, baked.area.z * 0.3, (baked.area.end_x() - 1) * 0.3,
                    (baked.area.end_z() - 1) * 0.3});
    EXPECT_THAT(baked.advice, HasSubstr("carries the world position"));
}

constexpr char scree[] = "world.spacing = 8\nscatter = [{ name = 'rock', density = 9 }]\nheight = [{}]";

TEST(GltfExport, ManyObjectsAreInstances) {
    const World world = world_of(scree);
    const TempFolder out;
    const Rect rect{0, 0, 496, 496};
    EXPECT_THAT(must(bake(world, out.path(), options_for(rect, 5))).advice,
                HasSubstr("EXT_mesh_gpu_instancing"));
    const GlbFile file{out / "terrain.glb"};
    EXPECT_LT(file.json["nodes"].size(), 10);
    expect_objects(world, file, rect);
}

TEST(GltfExport, TakesARecipesOwnModel) {
    const TempFolder model, out;
    must(bake(world_on(ramp()), model.path(), options_for({0, 0, 4, 4}, 0)));
    const std::string path = (model / "terrain.glb").string();
    const World world = world_of("scatter = [{ name = 'wedge', density = 5, model_height = 2, model = '" +
                                 path + "' }]" + hills);
    must(bake(world, out.path(), options_for({0, 0, 20, 20})));
    const GlbFile file{out / "terrain.glb"};
    EXPECT_EQ(
        file.item("accessors", file.primitive_of(*file.shown.back().node)["attributes"]["POSITION"])["max"],
        nlohmann::json({2, 2, 2}));
    std::filesystem::remove(path);
    EXPECT_THAT(error_of(bake(world, out.path(), options_for({0, 0, 20, 20}))),
                HasSubstr("wedge\": model " + path));
}

TEST(GltfExport, TheBytesDependOnNeitherThreadsNorShards) {
    const TempFolder alone, shared;
    BakeOptions options = options_for({0, 0, 600, 9}, 0.2, 300);
    const BakeReport baked = must(bake(world_of(estate), alone.path(), options));
    for (const int index : {1, 0}) {
        options.shard = {index, 2};
        must(bake(world_of(estate, {.jobs = thread_pool(3)}), shared.path(), options));
    }
    EXPECT_THAT(baked.files, testing::ElementsAre("terrain_x0_y0.glb", "terrain_x1_y0.glb", "manifest.json"));
    for (const std::string& name : baked.files)
        EXPECT_TRUE(read_file(alone / name) == read_file(shared / name)) << name;
}

TEST(GltfExport, WhatCannotBeWrittenLeavesNothing) {
    const World world = world_of(hills);
    const TempFolder out;
    const auto error = [&](const BakeOptions& options, const Progress& progress = {}) {
        return error_of(bake(world, out / "new", options, progress));
    };
    EXPECT_THAT(error(options_for({0, 0, 20000, 20000})),
                HasSubstr("at most 4 GB; choose smaller files with --tile"));
    EXPECT_THAT(error(options_for({0, 0, 30000, 30000}, {}, 16384)), HasSubstr("at most 4 GB"));
    EXPECT_THAT(error(options_for({0, 0, 9, 9}, -1)), HasSubstr("maximum error is -1"));
    EXPECT_THAT(error(options_for({0, 0, 9, 9}, NAN)), HasSubstr("maximum error"));
    EXPECT_THAT(error(options_for({0, 0, 9, 0})), HasSubstr("at least 2 x 2"));
    EXPECT_EQ(error(options_for({0, 0, 9, 9}), [](double done) { return done < 1; }), "cancelled");
    EXPECT_TRUE(std::filesystem::is_empty(out.path()));
}

TEST(GltfExport, KhronosValidatorFindsNoFault) {
    const char* chosen = std::getenv("ESKER_GLTF_VALIDATOR");
    const std::string validator = chosen != nullptr ? chosen : "build/npm/node_modules/gltf-validator";
    if (!std::filesystem::exists(validator)) GTEST_SKIP() << "npm's gltf-validator is not at " << validator;
    const TempFolder out;
    World world = world_of(std::string{"world.north = '+z'"} + estate);
    must(world.apply(Hole{{-50, -50}, 9}));
    must(world.apply(AddObject{"a \"pine\"", {3, 4, 5}}));
    must(bake(world, out / "full", options_for({-60, -60, 460, 9})));
    must(bake(world, out / "adaptive", options_for({-60, -60, 40, 40}, 0.1)));
    must(bake(world, out / "empty", options_for({-52, -52, -48, -48})));
    must(bake(world_of(scree), out / "instanced", options_for({0, 0, 496, 496}, 5)));
    std::string command = "node tests/bake/validate_gltf.cjs '" + validator + "'";
    for (const char* name : {"full", "adaptive", "empty", "instanced"})
        command += " '" + (out / name / "terrain.glb").string() + "'";
    EXPECT_EQ(std::system(command.c_str()), 0);
}

}  // namespace
}  // namespace esker::test::glb
