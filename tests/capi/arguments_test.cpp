#include "capi/every_edit.hpp"
#include "capi/sweep.hpp"
#include "capi/table.hpp"
#include "esker/net.hpp"
#include "support/files.hpp"

namespace esker::test {
namespace {

/// A live handle of each kind, and room for what calls make.
struct CArguments : testing::Test {
    CArguments() {
        ok(esker_mesh_build(world, 0, 0, 0, nullptr, mesh.out()));
        ok(esker_collider_build(world, 0, 0, 1, collider.out()));
        ok(esker_streamer_create(world, nullptr, streamer.out()));
        update(streamer, {});
    }

    void tidy() {
        esker_world_destroy(std::exchange(new_world, nullptr));
        esker_mesh_destroy(std::exchange(new_mesh, nullptr));
        esker_collider_destroy(std::exchange(new_collider, nullptr));
        esker_streamer_destroy(std::exchange(new_streamer, nullptr));
        esker_client_destroy(std::exchange(new_client, nullptr));
        esker_authority_destroy(std::exchange(new_authority, nullptr));
    }
    EskerStatus tidied(EskerStatus status) {
        tidy();
        return status;
    }

    void sweep_worlds(Sweep& sweep);
    void sweep_queries(Sweep& sweep);
    void sweep_meshes(Sweep& sweep);
    void sweep_edits(Sweep& sweep);
    void sweep_sync(Sweep& sweep);

    OwnedWorld world = c_world();
    OwnedMesh mesh;
    OwnedCollider collider;
    OwnedStreamer streamer;

    EskerWorld* new_world = nullptr;
    EskerMesh* new_mesh = nullptr;
    EskerCollider* new_collider = nullptr;
    EskerStreamer* new_streamer = nullptr;
    EskerClient* new_client = nullptr;
    EskerAuthority* new_authority = nullptr;

    EskerWorldOptions options{.size = sizeof options, .threads = 1};
    EskerArea area{0, 0, 2, 2};
    EskerRect rect{0, 0, 9, 9};
    EskerRay ray{{0, 90, 0}, {5, -90, 5}};
    std::array<float, 4> heights{};
    EskerRead into{.size = sizeof into, .samples = 4, .heights = heights.data()};
    EskerHit hit{};
    EskerObject object{};
    std::uint64_t number = 0;
    std::size_t count = 0;
};

/// A struct for a call to fill. It lives to the end of the statement.
template <class T>
T* blank(T&& value = sized<T>()) {
    return &value;
}

#define SWEEP(function, ...) sweep.run(#function, {}, function, __VA_ARGS__)
#define SWEEP_BUT(optional, function, ...) sweep.run(#function, std::set<int> optional, function, __VA_ARGS__)

void CArguments::sweep_worlds(Sweep& sweep) {
    const TempFolder folder;
    const char* name = nullptr;
    SWEEP_BUT(({1}), esker_world_create, meadow.c_str(), &options, &new_world);
    SWEEP_BUT(({4}), esker_world_from_heights, heights.data(), 2, 2, 1, &options, &new_world);
    SWEEP_BUT(({1}), esker_world_open, folder.write("a.toml", meadow).c_str(), &options, &new_world);
    SWEEP_BUT(({1}), esker_world_save, c_world(), (folder / "a.esker").c_str(), 0);
    SWEEP(esker_world_info, world, blank<EskerWorldInfo>());
    SWEEP(esker_world_layer, world, 0, blank<EskerLayer>());
    SWEEP(esker_world_name, world, ESKER_OBJECT_KIND_NAME, 0, &name);
    SWEEP(esker_world_hash, world, &area, &number);
}

void CArguments::sweep_queries(Sweep& sweep) {
    const EskerPoint point{};
    EskerSurface surface{};
    EskerArea found{};
    SWEEP(esker_height, world, 0, 0, heights.data());
    SWEEP(esker_surface, world, 0, 0, &surface);
    SWEEP(esker_raycast, world, &ray, &hit);
    SWEEP(esker_heights, world, &point, 1, heights.data());
    SWEEP(esker_surfaces, world, &point, 1, &surface);
    SWEEP(esker_raycasts, world, &ray, 1, &hit);
    SWEEP(esker_area_of, world, &rect, 0, &found);
    SWEEP(esker_read, world, &area, &into);
    SWEEP(esker_objects, world, &rect, &object, 1, &count);
    SWEEP(esker_objects_near, world, 0, 0, 20, &object, 1, &count);
}

void CArguments::sweep_meshes(Sweep& sweep) {
    const EskerViewer viewer{};
    const EskerChange* changes = nullptr;
    std::int32_t level = 0;
    SWEEP_BUT(({4}), esker_mesh_build, world, 0, 0, 0, blank<EskerMeshOptions>(), &new_mesh);
    SWEEP(esker_mesh_data, mesh, blank<EskerMeshData>());
    SWEEP(esker_collider_build, world, 0, 0, 1, &new_collider);
    SWEEP(esker_collider_data, collider, blank<EskerColliderData>());
    SWEEP_BUT(({1}), esker_streamer_create, world, blank<EskerStreamOptions>(), &new_streamer);
    SWEEP(esker_streamer_mesh, streamer, 0, blank<EskerMeshData>());
    SWEEP(esker_streamer_morph, streamer, 0, heights.data());
    SWEEP(esker_streamer_collider, streamer, 0, blank<EskerColliderData>());
    SWEEP(esker_streamer_batch, streamer, 0, 0, blank<EskerBatchData>());
    SWEEP(esker_streamer_detail, streamer, 0, blank<EskerDetailData>());
    SWEEP(esker_streamer_ready, streamer, 0, 0);
    SWEEP_BUT(({4}), esker_streamer_height, streamer, 0, 0, heights.data(), &level);
    SWEEP(esker_streamer_stats, streamer, blank<EskerStreamStats>());
    SWEEP(esker_streamer_update, streamer, &viewer, 1, ESKER_NO_WAIT, &changes, &count);
}

void CArguments::sweep_edits(Sweep& sweep) {
    const EskerEdit edit = brush(ESKER_RAISE);
    EskerChanged changed{};
    SWEEP(esker_edit_init, blank<EskerEdit>(), sizeof edit, ESKER_RAISE);
    SWEEP_BUT(({4}), esker_apply, world, &edit, 1, 0, blank<EskerEditReport>());
    SWEEP(esker_begin_stroke, world);
    SWEEP(esker_end_stroke, world);
    SWEEP(esker_undo, world);
    SWEEP(esker_redo, world);
    SWEEP(esker_take_changed, world, &changed, 1, &count);
}

void CArguments::sweep_sync(Sweep& sweep) {
    Table table;
    const Seat& seat = table.join("ann");
    const EskerLink link{sizeof link, nullptr, [](void*, const std::uint8_t*, std::size_t) {}};
    const std::uint8_t noise[] = {0xFF, 0xFF, 0xFF};
    SWEEP_BUT(({0, 1}), esker_client_create, "ann", &options, &new_client);
    SWEEP(esker_client_world, seat.client, &new_world);
    SWEEP(esker_client_follow, seat.client, &rect, 1, 0);
    SWEEP(esker_client_receive, seat.client, noise, 3);
    SWEEP(esker_client_poll, seat.client, blank<EskerEvent>());
    SWEEP(esker_client_info, seat.client, blank<EskerClientInfo>());
    SWEEP_BUT(({1}), esker_client_set_token, seat.client, "bob");
    SWEEP(esker_client_connect, seat.client, &link);
    SWEEP(esker_client_disconnect, seat.client);
    SWEEP_BUT(({1}), esker_authority_create, world, blank<EskerAuthorityOptions>(), &new_authority);
    SWEEP(esker_authority_connect, table.authority, &link, &number);
    SWEEP(esker_authority_receive, table.authority, number, noise, 3);
    SWEEP(esker_authority_disconnect, table.authority, seat.connection);
    SWEEP(esker_authority_update, table.authority);

    const Server server = must(Server::start(world_of(meadow), {.port = 0}));
    const std::string address = "ws://127.0.0.1:" + std::to_string(server.port());
    SWEEP_BUT(({1, 2}), esker_client_dial, address.c_str(), "ann", &options, &new_client);
    EXPECT_EQ(refusal(esker_client_connect(seat.client, blank<EskerLink>())), "the link's send is NULL");
}

TEST_F(CArguments, EveryFunctionSurvivesEachOneSpoiled) {
    Sweep sweep{world, mesh};
    sweep.tidy = [this] { tidy(); };
    sweep_worlds(sweep);
    sweep_queries(sweep);
    sweep_meshes(sweep);
    sweep_edits(sweep);
    sweep_sync(sweep);

    // The functions without a status have tests of their own.
    std::istringstream symbols{read_file("tests/capi/symbols.txt")};
    std::set<std::string> left;
    for (std::string name; symbols >> name;) {
        if (!sweep.swept.contains(name) && !name.ends_with("_destroy")) left.insert(name);
    }
    EXPECT_THAT(left, testing::ElementsAre("esker_features", "esker_message", "esker_preset",
                                           "esker_preset_name", "esker_version"));
}

TEST_F(CArguments, DestroyingAHandleAsAnotherKindDoesNothing) {
    void* other = static_cast<EskerWorld*>(world);
    esker_mesh_destroy(static_cast<EskerMesh*>(other));
    esker_collider_destroy(static_cast<EskerCollider*>(other));
    esker_streamer_destroy(static_cast<EskerStreamer*>(other));
    esker_client_destroy(static_cast<EskerClient*>(other));
    esker_authority_destroy(static_cast<EskerAuthority*>(other));
    esker_world_destroy(reinterpret_cast<EskerWorld*>(static_cast<EskerMesh*>(mesh)));
    EXPECT_EQ(info_of(world).seed, 7);
    EXPECT_EQ(filled<EskerMeshData>(esker_mesh_data, mesh).side, 17);
}

TEST_F(CArguments, QueriesSurviveAnyNumberInAStruct) {
    EskerArea found{};
    spoil_fields([&] { return esker_world_hash(world, &area, &number); }, area.x, area.z, area.columns,
                 area.rows);
    spoil_fields([&] { return esker_read(world, &area, &into); }, area.x, area.z, area.columns, area.rows,
                 into.level, into.samples);
    spoil_fields([&] { return esker_area_of(world, &rect, 0, &found); }, rect.x0, rect.z1);
    spoil_fields([&] { return esker_objects(world, &rect, &object, 1, &count); }, rect.x0, rect.z1);
    spoil_fields([&] { return esker_raycast(world, &ray, &hit); }, ray.from.x, ray.from.y, ray.to.y,
                 ray.to.z);
    spoil_fields([&] { return esker_raycasts(world, &ray, 1, &hit); }, ray.from.x, ray.from.y, ray.to.y,
                 ray.to.z);
}

TEST_F(CArguments, OptionsSurviveAnyNumber) {
    spoil_fields([&] { return tidied(esker_world_create(meadow.c_str(), &options, &new_world)); },
                 options.threads, options.memory_bytes);
    auto look = sized<EskerMeshOptions>();
    spoil_fields([&] { return tidied(esker_mesh_build(world, 0, 0, 0, &look, &new_mesh)); }, look.colors,
                 look.uv_metres);
    auto limits = sized<EskerAuthorityOptions>();
    const auto rule = [&] {
        const EskerStatus status = esker_authority_create(world, &limits, &new_authority);
        return tidied(status == ESKER_OK ? esker_authority_update(new_authority) : status);
    };
    spoil_fields(rule, limits.connections, limits.brush_radius, limits.edits_per_second);

    auto view = sized<EskerStreamOptions>();
    EskerViewer viewer{};
    const auto stream = [&] {
        const EskerChange* changes = nullptr;
        EskerStatus status = esker_streamer_create(world, &view, &new_streamer);
        for (const int wait : {ESKER_NO_WAIT, ESKER_WAIT_FOR_GROUND}) {
            if (status == ESKER_OK)
                status = esker_streamer_update(new_streamer, &viewer, 1, wait, &changes, &count);
        }
        return tidied(status);
    };
    spoil_fields(stream, view.profile, view.without, view.levels, view.spawns, view.uv_metres,
                 view.view_distance, view.near_chunks, view.collider_chunks, view.model_distance,
                 view.landmark_distance, view.slice_ms, view.memory_bytes, view.world_bytes,
                 viewer.position.x, viewer.position.y, viewer.blind);
}

TEST_F(CArguments, EveryKindOfEditSurvivesAnyNumberAndLeavesFiniteGround) {
    for (TwinEdits& twins : every_edit(far_tree())) {
        EskerEdit& edit = twins.c;
        SCOPED_TRACE(edit.kind);
        const auto apply = [&] {
            const EskerStatus status = esker_apply(world, &edit, 1, 0, nullptr);
            if (status != ESKER_OK) EXPECT_EQ(info_of(world).edits_hash, 0);
            const EskerArea centre{2, 3, 2, 2};
            ok(esker_read(world, &centre, &into));
            EXPECT_TRUE(std::isfinite(heights[0]));
            esker_undo(world);
            return status;
        };
        spoil_fields(apply, edit.kind, edit.centre.x, edit.radius, edit.metres, edit.height, edit.strength,
                     edit.extent.z, edit.angle, edit.edge, edit.talus, edit.width, edit.shoulder,
                     edit.max_grade, edit.id, edit.group, edit.rotation.y, edit.scale, edit.trunk_radius,
                     edit.trunk_height, edit.lean, edit.layer, edit.mode, edit.columns, edit.seed,
                     edit.count);
        edit.points = nullptr;
        edit.pixels = nullptr;
        edit.asset = nullptr;
        expect_survived(apply());
    }
}

}  // namespace
}  // namespace esker::test
