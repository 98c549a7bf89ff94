// Whether what C was given is what C++ has.
#pragma once

#include "capi/handles.hpp"
#include "esker/mesh.hpp"

namespace esker::test {

inline Position position_of(const EskerPosition& position) {
    return {position.x, position.y, position.z};
}
inline Direction direction_of(const EskerDirection& direction) {
    return {direction.x, direction.y, direction.z};
}
inline Box box_of(const EskerBox& box) {
    return {position_of(box.low), position_of(box.high)};
}

inline std::vector<Object> objects_of(std::span<const EskerObject> objects) {
    std::vector<Object> list;
    for (const EskerObject& object : objects) {
        const auto [x, y, z, w] = object.rotation;
        list.push_back({object.id, position_of(object.position), Rotation{x, y, z, w}, object.yaw,
                        object.scale, Trunk{object.trunk_radius, object.trunk_height}, object.kind,
                        object.rule, object.group});
    }
    return list;
}

inline void expect_same(const EskerMeshData& data, const Mesh& mesh) {
    EXPECT_EQ((TileIndex{data.x, data.z, data.level}), mesh.tile);
    EXPECT_EQ(position_of(data.origin), mesh.origin);
    EXPECT_EQ(box_of(data.bounds), mesh.bounds);
    EXPECT_EQ(data.spacing, mesh.spacing);
    EXPECT_EQ(data.side, mesh.side);
    EXPECT_TRUE(same_bytes(data.layers, mesh.layers));
    ASSERT_EQ(data.vertex_count, mesh.vertices.size());
    ASSERT_EQ(data.index_count, mesh.indices->size());
    EXPECT_TRUE(same_bytes(data.vertices, mesh.vertices));
    EXPECT_TRUE(same_bytes(data.indices, *mesh.indices));
}

inline void expect_same(const EskerColliderData& data, const Collider& collider) {
    EXPECT_EQ((ChunkIndex{data.x, data.z}), collider.chunk);
    EXPECT_EQ(position_of(data.origin), collider.origin);
    EXPECT_EQ(box_of(data.bounds), collider.bounds);
    EXPECT_EQ(data.spacing, collider.spacing);
    ASSERT_EQ(data.side, collider.side);
    ASSERT_EQ(data.holes == nullptr, collider.holes.empty());
    EXPECT_TRUE(same_bytes(data.heights, collider.heights));
    EXPECT_TRUE(same_bytes(data.layers, collider.layers));
    EXPECT_TRUE(same_bytes(data.holes, collider.holes));
    EXPECT_EQ(objects_of({data.solids, data.solid_count}), collider.solids);
}

/// One world in each language, with the same hole.
struct TwinWorlds {
    TwinWorlds() {
        apply_one(c, brush(ESKER_HOLE, {20, 20}, 3));
        must(cpp.apply(Hole{{20, 20}, 3}));
    }

    OwnedWorld c = c_world();
    World cpp = world_of(meadow);
};

}  // namespace esker::test
