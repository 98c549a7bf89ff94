// Meshes as terrain.
#include <cmath>

#include "esker/world.hpp"
#include "mesh_files.hpp"

namespace esker::test {
namespace {

class MeshImport : public testing::Test {
protected:
    void SetUp() override {
        if (error_of(import_height_file(folder_.write("empty.obj", ""))).find("built without") !=
            std::string::npos) {
            GTEST_SKIP() << "built without Assimp and Embree";
        }
    }

    static double tilt(double x, double z) { return 10 + x / 2 - z / 4; }
    static double bumps(double x, double z) { return std::fmod(x * x * 3 + z * 5 + x * z, 7) / 8; }
    static std::string slab(Point corner, int across, int down, double height) {
        return obj_text(sheet_mesh(corner, across, down, 1, [=](double, double) { return height; }));
    }

    const TempFolder folder_;
};

constexpr auto keep_holes = ImportSettings::Voids::holes;

TEST_F(MeshImport, EveryFormatGivesTheVerticesInTheirPlace) {
    const TestMesh mesh = sheet_mesh({-3, 20}, 5, 4, 1, bumps);
    folder_.write("my data/land.bin", gltf_buffer(mesh));
    const std::pair<std::string, std::string> files[] = {
        {"y.obj", obj_text(mesh)},
        {"z.OBJ", obj_text(with_z_up(mesh))},
        {"text.ply", ply_bytes(mesh, {})},
        {"little.ply", ply_bytes(with_z_up(mesh), std::endian::little)},
        {"big.ply", ply_bytes(mesh, std::endian::big)},
        {"text.stl", stl_bytes(with_z_up(mesh), false)},
        {"binary.stl", stl_bytes(with_z_up(mesh), true)},
        {"padded.stl", stl_bytes(mesh, true) + "\n"},
        {"a.gltf", gltf_text(mesh, "my%20data/land.bin", R"({"mesh":0})")},
        {"a.fbx", fbx_text(mesh)},
        {"a.dae", collada_text(mesh)}};
    for (const auto& [name, bytes] : files) {
        SCOPED_TRACE(name);
        const Imported file = import_path(folder_.write(name, bytes), {.spacing = 1, .supersample = 1});
        EXPECT_EQ(file.heights, tabulate(6, 5, bumps));
        EXPECT_EQ(file.shape.centre, (Point{-0.5, 22}));
    }
}

TEST_F(MeshImport, ReadsObjAsPeopleSaveIt) {
    const std::string text =
        "# C:\\land\\\r\nmtllib gone.mtl\r\no My Land\r\nv 0 1 0 0.5 0.5 0.5\r\nv\t0 +1,5 1\r\nv 1 2.5e0 1 # "
        "high\r\n"
        "v 1 \\\r\n 2 0\r\nvt 0 0\r\nusemtl none\r\nl 1 2\r\nf 1/1 2/1/9 3//9 4";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) wide += std::string{letter, '\0'};
    for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, wide}) {
        EXPECT_THAT(
            import_bytes("a.obj", bytes, {.spacing = 1, .up = ImportSettings::Up::y, .nodes = {"my land"}})
                .heights,
            ElementsAre(1, 2, 1.5, 2.5));
    }
}

TEST_F(MeshImport, AConcavePolygonKeepsItsNotch) {
    const std::string ell = "v 4 1 0\nv 0 1 0\nv 0 1 4\nv 1 1 4\nv 1 1 1\nv 4 1 1\nf 1 2 3 4 5 6\n";
    EXPECT_EQ(import_bytes("a.obj", ell, {.spacing = 1, .voids = keep_holes}).holes,
              tabulate(5, 5, [](int x, int z) { return x > 1 && z > 1; }));
}

TEST_F(MeshImport, KeepsItsPrecisionFarFromTheOrigin) {
    const auto ground = [](double x, double z) { return bumps(std::round(x * 10), std::round(z * 10)) / 10; };
    const TestMesh mesh = with_z_up(sheet_mesh({500000.1, -4100000.3}, 20, 16, 0.1, ground));
    for (const auto& [name, bytes] : {std::pair{"a.obj", obj_text(mesh)},
                                      {"a.stl", stl_bytes(mesh, false)},
                                      {"a.ply", ply_bytes(mesh, std::endian::little)}}) {
        const Imported file = import_bytes(name, bytes, {.supersample = 1});
        EXPECT_EQ(file.shape.spacing, 0.1);
        EXPECT_EQ(file.source.voids, 0);
        EXPECT_LT(
            largest_difference(file.heights, tabulate(21, 17, [](int x, int z) { return bumps(x, z) / 10; })),
            1e-6);
        EXPECT_NEAR(file.shape.centre.value().z, -4099999.5, 1e-6);
    }
}

TEST_F(MeshImport, SupersamplingNeitherBiasesNorVoidsTheBorder) {
    const std::string plane = obj_text(sheet_mesh({-0.3, -0.1}, 9, 7, 0.7, tilt));
    for (const int rays : {1, 2, 3, 8}) {
        const Imported file = import_bytes("a.obj", plane, {.spacing = 1, .supersample = rays});
        EXPECT_EQ(file.source.voids, 0);
        EXPECT_LT(largest_difference(file.heights,
                                     tabulate(7, 5, [](int x, int z) { return tilt(x + 0.3, z + 0.1); })),
                  2e-6);
    }
}

TEST_F(MeshImport, SupersamplingLowersTheErrorOnAFineMesh) {
    // Ripples far shorter than the grid's cells, whose mean is zero.
    const auto rippled = [](double x, double z) {
        return tilt(x, z) + std::sin(x * 2.3 + 1) * std::sin(z * 1.9 + 2);
    };
    const std::string fine = obj_text(sheet_mesh({}, 64, 64, 0.5, rippled));
    const auto error = [&](int rays) {
        const Imported file = import_bytes("a.obj", fine, {.spacing = 4, .supersample = rays});
        double squares = 0;
        for (int z = 1; z < 8; ++z) {
            for (int x = 1; x < 8; ++x) squares += std::pow(file.at(x, z) - tilt(4 * x, 4 * z), 2);
        }
        return std::sqrt(squares / 49);
    };
    EXPECT_GT(error(1), 0.3);
    EXPECT_LT(error(8), 0.03);
}

TEST_F(MeshImport, TheTopWinsAndNoRayLeaksThroughAnEdge) {
    // In floats, the roof's edges lie just to either side of the rays.
    const std::filesystem::path files[] = {
        folder_.write("floor.obj", slab({}, 4, 4, -5)),
        folder_.write(
            "roof.stl",
            stl_bytes(sheet_mesh({0.7, 0.7}, 23, 23, 0.1, [](double, double) { return 2; }), true))};
    const Grid grid =
        must(import_meshes(files, {.spacing = 0.05, .supersample = 1}, {.jobs = thread_pool(3)})).grid;
    Values heights(81 * 81);
    must(grid.read({0, 0, 81, 81}, heights));
    EXPECT_EQ(heights, tabulate(81, 81, [](int x, int z) {
                  return std::min(x, z) >= 14 && std::max(x, z) <= 60 ? 2 : -5;
              }));
}

TEST_F(MeshImport, MissesAndPaddingAreVoids) {
    const std::string apart = slab({0, 0}, 2, 2, 7) + slab({5, 0}, 1, 2, 7);
    const Imported file = import_bytes("a.obj", apart, {.spacing = 1, .voids = keep_holes, .pad = true});
    EXPECT_EQ(file.holes, tabulate(9, 9, [](int x, int z) { return x == 3 || x == 4 || x > 6 || z > 2; }));
    EXPECT_EQ(file.shape.centre, (Point{4, 4}));
    EXPECT_THAT(import_bytes("a.obj", apart, {.spacing = 1}).heights, Each(testing::FloatEq(7)));
}

TEST_F(MeshImport, ChoosesASpacingAndSaysSo) {
    const Imported regular = import_bytes("a.obj", obj_text(sheet_mesh({-25.5, 1}, 17, 3, 3, tilt)));
    EXPECT_EQ(regular.heights, tabulate(18, 4, [](int x, int z) { return tilt(3 * x, 3 * z); }));
    EXPECT_THAT(regular.log, HasSubstr("18 x 4 samples from -25.5,1 to 25.5,10, 3 m apart; --spacing"));
    EXPECT_EQ(import_bytes("a.obj", "v 0 0 0\nv 0 0 2\nv 700 0 0\nf 1 2 3\n").shape.spacing, 2);
}

TEST_F(MeshImport, TheUpAxisIsGuessedEvenOfCliffsAndCanBeSet) {
    const auto cliffs = [](double x, double z) { return 20 * bumps(x, z); };
    const TestMesh steep = sheet_mesh({}, 6, 6, 1, cliffs);
    for (const TestMesh& mesh : {steep, with_z_up(steep)}) {
        EXPECT_EQ(import_bytes("a.obj", obj_text(mesh), {.spacing = 1, .supersample = 1}).heights,
                  tabulate(7, 7, cliffs));
    }
    EXPECT_THAT(refusal("a.obj", slab({}, 2, 2, 1), {.up = ImportSettings::Up::z}), HasSubstr("check --up"));
}

TEST_F(MeshImport, NestedNodesMoveTheirMeshesAndCanBeChosen) {
    const TestMesh mesh = sheet_mesh({}, 2, 1, 1, [](double x, double) { return x; });
    folder_.write("a.bin", gltf_buffer(mesh));
    // A quarter turn about y takes +x to -z.
    const auto path = folder_.write(
        "a.gltf",
        gltf_text(
            mesh, "a.bin",
            R"({"translation":[4000000,1,0],"children":[1,3]},)"
            R"({"name":"Ground","rotation":[0,0.70710678,0,0.70710678],"scale":[2,3,2],"children":[2]},)"
            R"({"mesh":0,"translation":[0.125,0,0]},{"name":"House","mesh":0,"translation":[0,50,-2]})"));
    const Imported ground = import_path(path, {.spacing = 2, .nodes = {"Ground"}});
    EXPECT_LT(largest_difference(ground.heights, {7, 7, 4, 4, 1, 1}), 1e-5);
    EXPECT_NEAR(ground.shape.centre.value().x, 4000001, 1e-5);
    EXPECT_NEAR(ground.shape.centre.value().z, -2.25, 1e-5);
    EXPECT_GT(import_path(path, {.spacing = 1}).range.high, 50);
    EXPECT_THAT(error_of(import_height_file(path, {.nodes = {"Ground", "Hose"}})),
                HasSubstr(R"(no node "Hose"; there are "Ground", "House")"));
}

TEST_F(MeshImport, SideFilesStayWithinTheMeshsFolder) {
    const TestMesh mesh = sheet_mesh({}, 1, 1, 1, tilt);
    const auto outside = folder_.write("a.bin", gltf_buffer(mesh));
    const auto attempt = [&](const std::string& uri) {
        return error_of(
            import_height_file(folder_.write("in/a.gltf", gltf_text(mesh, uri, R"({"mesh":0})"))));
    };
    EXPECT_THAT(attempt("gone.bin"), HasSubstr("it needs \"gone.bin\""));
    std::filesystem::create_symlink(outside, folder_ / "in/link.bin");
    for (const std::string& uri : {std::string{"../a.bin"}, outside.string(), std::string{"link.bin"}}) {
        EXPECT_THAT(attempt(uri), HasSubstr("outside the mesh's folder"));
    }
}

TEST_F(MeshImport, BadFilesAndSettingsGetAMessage) {
    const TestMesh mesh = sheet_mesh({}, 1, 1, 4, tilt);
    const std::string good = obj_text(mesh);
    for (const char* name : {"a.obj", "a.stl", "a.ply", "a.gltf", "a.glb", "a.fbx", "a.dae"}) {
        EXPECT_THAT(refusal(name, ""), HasSubstr("the file is empty"));
        EXPECT_THAT(refusal(name, std::string(300, 'x')), HasSubstr(name));
    }
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 1\n"), HasSubstr("only points"));
    EXPECT_THAT(refusal("a.obj", good + "f 1 2 9\n"), HasSubstr("vertex 9, but there are only 4"));
    EXPECT_THAT(refusal("a.obj", good + "v 1 2\n"), HasSubstr("line 7: a vertex needs three numbers"));
    EXPECT_THAT(refusal("a.obj", good + "v 1e300 0 5\nf 1 2 5\n"), HasSubstr("the limit is"));
    EXPECT_THAT(refusal("a.obj", slab({}, 1, 1, 1e40), {.spacing = 1}), HasSubstr("heights must lie within"));
    EXPECT_THAT(refusal("a.obj", good, {.supersample = 0}), HasSubstr("from 1 to 32"));
    EXPECT_THAT(refusal("a.obj", slab({1, 1}, 1, 1, 0), {.spacing = 5}), HasSubstr("smaller --spacing"));
    EXPECT_THAT(refusal("a.obj", good + slab({900, 900}, 1, 1, 0), {.spacing = 0.001}),
                HasSubstr("larger --spacing"));
    EXPECT_THAT(refusal("a.r32", std::string(16, '\0'), {.pad = true}), HasSubstr("is not a mesh"));
    EXPECT_THAT(import_bytes("a.obj", good + "v nan 0 0\nf 1 2 5\n", {.spacing = 1}).log,
                HasSubstr("not finite"));
    const std::filesystem::path files[] = {folder_.write("a.obj", good), folder_ / "gone.glb"};
    EXPECT_THAT(error_of(convert_meshes(files, folder_ / "out.exr")), HasSubstr("gone.glb: "));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "out.exr"));
}

TEST_F(MeshImport, AnStlOverTheLimitIsRefusedByItsHeader) {
    constexpr std::uint32_t triangles = 100'000'001;
    std::string header(80, '\0');
    append_number(header, triangles, std::endian::little);
    const std::filesystem::path path = folder_.write("a.stl", header);
    std::filesystem::resize_file(path, header.size() + std::uint64_t{50} * triangles);  // It takes no room.
    EXPECT_THAT(error_of(import_height_file(path)), HasSubstr("the limit of 100000000 triangles"));
}

TEST_F(MeshImport, EveryTruncationOfPlyAndStlIsRefused) {
    const TestMesh mesh = sheet_mesh({}, 1, 1, 4, tilt);
    std::string text_ply = ply_bytes(mesh, {});
    text_ply.pop_back();  // The last line need not end.
    for (const auto& [name, bytes] : {std::pair{"a.ply", text_ply},
                                      {"a.ply", ply_bytes(mesh, std::endian::big)},
                                      {"a.stl", stl_bytes(mesh, false)},
                                      {"a.stl", stl_bytes(mesh, true)}}) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            const auto path = folder_.write(concat(size, name), bytes.substr(0, size));
            EXPECT_FALSE(import_height_file(path, {.spacing = 1})) << name << " cut at " << size;
            std::filesystem::remove(path);
        }
    }
}

TEST_F(MeshImport, ThePlaceSurvivesExrAndTiffAndReachesTheWorld) {
    const auto mesh = folder_.write("a.obj", obj_text(sheet_mesh({100, -40}, 5, 3, 2, bumps)));
    for (const std::string name : {"a.obj", "a.exr", "a.tif"}) {
        if (name != "a.obj")
            must(convert_height_file(mesh, folder_ / name, {.spacing = 2, .supersample = 1}));
        const std::string step =
            concat("[[height]]\nstep = 'file'\npath = '", (folder_ / name).string(), "'\n",
                   name == "a.obj" ? "spacing = 2\nsupersample = 1\nup = 'y'\n" : "");
        const Host host = with_disk_access({});
        const World world = must(World::create(step, host));
        const World mirrored = must(World::create("world.north = '+z'\n" + step, host));
        for (const auto& [x, z] : {std::pair{0, 0}, {10, 6}, {4, 2}}) {
            EXPECT_EQ(world.height(100 + x, -40 + z), bumps(x, z)) << name;
            EXPECT_EQ(mirrored.height(100 + x, 40 - z), bumps(x, z)) << name;
        }
        EXPECT_EQ(world.height(0, 0), std::nullopt);
        EXPECT_EQ(must(World::create(step + "centre = [0, 0]", host)).height(0, 0), bumps(6, 4));
    }
}

TEST(GridCentre, IsNotTakenFromAPlaceOnTheGlobe) {
    const std::string dem =
        tiff_bytes({.columns = 4, .cell = {2, 2}, .corner = {500000, 4100000}}, hills(4, 4));
    EXPECT_EQ(import_bytes("a.tif", dem).shape.centre, std::nullopt);
}

TEST_F(MeshImport, FourRealPiecesEqualTheirVertices) {
    std::vector<std::filesystem::path> pieces;
    for (const char* place : {"0_0", "0_1", "1_0", "1_1"})
        pieces.push_back(data_folder() / concat("mesh/scrawk_Terrain_", place, ".obj"));
    if (!std::filesystem::exists(pieces[0])) GTEST_SKIP() << "no real meshes in " << data_folder();
    const ImportedFile file = must(import_meshes(pieces, {.supersample = 1}));
    ASSERT_EQ(file.source.width, 257);
    ASSERT_EQ(file.source.height, 257);
    EXPECT_EQ(file.source.voids, 0);
    const World world = must(World::create(file.grid));
    int equal = 0;
    for (const std::filesystem::path& piece : pieces) {
        std::istringstream lines{read_file(piece)};
        for (std::string line; std::getline(lines, line);) {
            Position vertex;
            if (!line.starts_with("v ")) continue;
            std::istringstream{line.substr(2)} >> vertex.x >> vertex.y >> vertex.z;
            equal += world.height(vertex.x, vertex.z) == static_cast<float>(vertex.y);
        }
    }
    EXPECT_EQ(equal, 4 * 129 * 129);
}

TEST_F(MeshImport, ARealPrintAndARealSceneFillTheirBounds) {
    const std::filesystem::path folder = data_folder() / "mesh";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no real meshes in " << data_folder();
    const Imported print = import_path(folder / "hawaii_binary.stl", {.spacing = 1.25, .supersample = 1});
    EXPECT_EQ(print.shape.centre, (Point{100, -96.25}));
    EXPECT_EQ(print.source.voids, 0);
    EXPECT_GT(print.range.low, 0) << "a ray reached the bottom";
    EXPECT_NEAR(print.range.high, 9.596, 0.05);

    const Imported town = import_path(folder / "godot_truck_town.glb", {.spacing = 0.5, .supersample = 1});
    EXPECT_EQ(town.shape.centre, (Point{(-87 + 32) / 2.0, (-77 + 16.5) / 2}));
    EXPECT_NEAR(town.range.high, 12.396, 0.5);
}

}  // namespace
}  // namespace esker::test
