#include "capi/meshes.hpp"

#include "capi/world.hpp"
#include "mesh/texture_space.hpp"

using namespace esker;
using namespace esker::capi;

struct EskerMesh : Tagged<HandleKind::mesh> {
    Mesh mesh;
};

struct EskerCollider : Tagged<HandleKind::collider> {
    Collider collider;
    std::vector<EskerObject> solids;
};

namespace esker::capi {

static_assert(offsetof(Vertex, normal) == offsetof(EskerVertex, normal) &&
              offsetof(Vertex, morph) == offsetof(EskerVertex, morph));

MeshOptions mesh_options_from(MeshOptions options, std::int32_t colors, double uv_metres) {
    options.paint = colors != 0 ? MeshPaint::colors : MeshPaint::layers;
    if (uv_metres != 0) options.uv_metres = uv_metres;
    return options;
}

void copy_solids(const Collider& collider, std::vector<EskerObject>& solids) {
    solids.clear();
    for (const Object& solid : collider.solids) solids.push_back(to_c(solid));
}

void unpack_vertices(const Mesh& compact, double uv_metres, std::vector<Vertex>& vertices) {
    const TextureSpace texture{compact, uv_metres};
    const auto index_of = [&](float metres) {
        return static_cast<int>(std::lround(metres / compact.spacing));
    };
    vertices.resize(compact.samples.size() + 4 * static_cast<std::size_t>(compact.side));
    for (std::uint32_t i = 0; i < vertices.size(); ++i) {
        Vertex& vertex = vertices[i] = compact.vertex(i);
        vertex.u = texture.u(index_of(vertex.x));
        vertex.v = texture.v(index_of(vertex.z));
    }
}

EskerMeshData mesh_data(const Mesh& mesh, const std::vector<Vertex>& vertices, float morph) {
    return {.level = mesh.tile.level,
            .x = mesh.tile.x,
            .z = mesh.tile.z,
            .origin = to_c(mesh.origin),
            .bounds = to_c(mesh.bounds),
            .spacing = mesh.spacing,
            .side = mesh.side,
            .layers = {mesh.layers[0], mesh.layers[1], mesh.layers[2], mesh.layers[3]},
            .morph = morph,
            .vertex_count = static_cast<std::uint32_t>(vertices.size()),
            .index_count = static_cast<std::uint32_t>(mesh.indices ? mesh.indices->size() : 0),
            .vertices = as_twins<EskerVertex, Vertex>(vertices).data(),
            .indices = mesh.indices ? mesh.indices->data() : nullptr};
}

EskerColliderData collider_data(const Collider& collider, const std::vector<EskerObject>& solids) {
    return {.side = collider.heights.empty() ? 0 : collider.side,
            .x = collider.chunk.x,
            .z = collider.chunk.z,
            .origin = to_c(collider.origin),
            .bounds = to_c(collider.bounds),
            .spacing = collider.spacing,
            .solid_count = solids.size(),
            .heights = data_or_null(collider.heights),
            .layers = data_or_null(collider.layers),
            .holes = data_or_null(collider.holes),
            .solids = data_or_null(solids)};
}

}  // namespace esker::capi

EskerStatus esker_mesh_build(const EskerWorld* world, int64_t x, int64_t z, int32_t level,
                             const EskerMeshOptions* options, EskerMesh** mesh) {
    return shielded([&] {
        EskerMesh*& made = cleared(mesh, "mesh");
        const EskerMeshOptions given = read_options(options);
        const MeshOptions wanted = mesh_options_from({}, given.colors, given.uv_metres);
        made = new EskerMesh{{}, granted(build_mesh(opened(world).world, {x, z, level}, wanted))};
    });
}

EskerStatus esker_mesh_data(const EskerMesh* mesh, EskerMeshData* data) {
    return shielded([&] {
        const Mesh& built = opened(mesh).mesh;
        SizedOutput{data, "data"}.write(mesh_data(built, built.vertices, 0));
    });
}

void esker_mesh_destroy(EskerMesh* mesh) {
    destroy(mesh);
}

EskerStatus esker_collider_build(const EskerWorld* world, int64_t x, int64_t z, int32_t step,
                                 EskerCollider** collider) {
    return shielded([&] {
        EskerCollider*& made = cleared(collider, "collider");
        EskerCollider built{{}, granted(build_collider(opened(world).world, {x, z}, step))};
        copy_solids(built.collider, built.solids);
        made = new EskerCollider{std::move(built)};
    });
}

EskerStatus esker_collider_data(const EskerCollider* collider, EskerColliderData* data) {
    return shielded([&] {
        const EskerCollider& built = opened(collider);
        SizedOutput{data, "data"}.write(collider_data(built.collider, built.solids));
    });
}

void esker_collider_destroy(EskerCollider* collider) {
    destroy(collider);
}
