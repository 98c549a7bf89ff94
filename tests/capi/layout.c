/* The numbers that bindings are built on. It only has to compile. A line here may be added, but never
 * changed, except that a struct with a `size` may grow beyond its old end. */
#include <esker/esker.h>

#define HOLDS(name, condition) typedef char name[(condition) ? 1 : -1]
#define BY_POINTER(of_64_bits, of_32_bits) (sizeof(void*) == 8 ? (of_64_bits) : (of_32_bits))
#define VALUE(name, value) HOLDS(value_of_##name, (name) == (value))
#define BYTES(type, bytes) HOLDS(size_of_##type, sizeof(type) == (bytes))
#define FIELD(type, field, offset, bytes) \
    HOLDS(type##_##field, offsetof(type, field) == (offset) && sizeof(((type*)0)->field) == (bytes))
#define POINTER(type, field, offset) FIELD(type, field, offset, sizeof(void*))

BYTES(EskerStatus, 4);
VALUE(ESKER_OK, 0);
VALUE(ESKER_NOTHING, 1);
VALUE(ESKER_BAD_INPUT, -1);
VALUE(ESKER_IO, -2);
VALUE(ESKER_MEMORY, -3);
VALUE(ESKER_CANCELLED, -4);
VALUE(ESKER_UNSUPPORTED, -5);
VALUE(ESKER_INTERNAL, -6);
VALUE(ESKER_HAS_FILES, 1);
VALUE(ESKER_HAS_SAVES, 2);
VALUE(ESKER_HAS_SYNC, 4);
VALUE(ESKER_HAS_WEBSOCKET, 8);
VALUE(ESKER_HAS_THREADS, 16);
VALUE(ESKER_NOTE, 0);
VALUE(ESKER_WARNING, 1);
VALUE(ESKER_ERROR, 2);
VALUE(ESKER_BIOME_NAME, 0);
VALUE(ESKER_OBJECT_KIND_NAME, 1);
VALUE(ESKER_DETAIL_KIND_NAME, 2);
VALUE(ESKER_MAX_LAYERS, 32);
VALUE(ESKER_RAISE, 1);
VALUE(ESKER_LOWER, 2);
VALUE(ESKER_FLATTEN, 3);
VALUE(ESKER_SMOOTH, 4);
VALUE(ESKER_PAINT, 5);
VALUE(ESKER_ERASE_PAINT, 6);
VALUE(ESKER_HOLE, 7);
VALUE(ESKER_FILL, 8);
VALUE(ESKER_STAMP, 9);
VALUE(ESKER_ERODE, 10);
VALUE(ESKER_LAY_ROAD, 11);
VALUE(ESKER_ADD_OBJECT, 12);
VALUE(ESKER_REMOVE_OBJECT, 13);
VALUE(ESKER_REMOVE_OBJECTS, 14);
VALUE(ESKER_REBAKE, 15);
VALUE(ESKER_SPLAT, 16);
VALUE(ESKER_STAMP_ADD, 0);
VALUE(ESKER_STAMP_REPLACE, 1);
VALUE(ESKER_STAMP_MAX, 2);
VALUE(ESKER_STAMP_MIN, 3);
VALUE(ESKER_ERODE_HYDRAULIC, 0);
VALUE(ESKER_ERODE_THERMAL, 1);
VALUE(ESKER_DRY_RUN, 1);
VALUE(ESKER_CHANGED_HEIGHTS, 1);
VALUE(ESKER_CHANGED_PAINT, 2);
VALUE(ESKER_CHANGED_HOLES, 4);
VALUE(ESKER_CHANGED_OBJECTS, 8);
VALUE(ESKER_DESKTOP, 0);
VALUE(ESKER_SERVER, 1);
VALUE(ESKER_WEB, 2);
VALUE(ESKER_NO_MESHES, 1);
VALUE(ESKER_NO_COLLIDERS, 2);
VALUE(ESKER_NO_OBJECTS, 4);
VALUE(ESKER_NO_DETAIL, 8);
VALUE(ESKER_ADD, 0);
VALUE(ESKER_SHOW, 1);
VALUE(ESKER_HIDE, 2);
VALUE(ESKER_REPLACE, 3);
VALUE(ESKER_DROP, 4);
VALUE(ESKER_MESH, 0);
VALUE(ESKER_COLLIDER, 1);
VALUE(ESKER_REGION, 2);
VALUE(ESKER_DETAIL, 3);
VALUE(ESKER_NO_WAIT, 0);
VALUE(ESKER_WAIT_FOR_GROUND, 1);
VALUE(ESKER_WAIT_FOR_ALL, 2);
VALUE(ESKER_VIEWER, 0);
VALUE(ESKER_BUILDER, 1);
VALUE(ESKER_ADMIN, 2);
VALUE(ESKER_JOINED, 0);
VALUE(ESKER_SYNCED, 1);
VALUE(ESKER_ACCEPTED, 2);
VALUE(ESKER_REFUSED, 3);
VALUE(ESKER_CLOSED, 4);

BYTES(EskerPoint, 16);
FIELD(EskerPoint, x, 0, 8);
FIELD(EskerPoint, z, 8, 8);

BYTES(EskerPosition, 24);
FIELD(EskerPosition, x, 0, 8);
FIELD(EskerPosition, y, 8, 8);
FIELD(EskerPosition, z, 16, 8);

BYTES(EskerDirection, 12);
FIELD(EskerDirection, x, 0, 4);
FIELD(EskerDirection, y, 4, 4);
FIELD(EskerDirection, z, 8, 4);

BYTES(EskerRotation, 16);
FIELD(EskerRotation, x, 0, 4);
FIELD(EskerRotation, y, 4, 4);
FIELD(EskerRotation, z, 8, 4);
FIELD(EskerRotation, w, 12, 4);

BYTES(EskerRect, 32);
FIELD(EskerRect, x0, 0, 8);
FIELD(EskerRect, z0, 8, 8);
FIELD(EskerRect, x1, 16, 8);
FIELD(EskerRect, z1, 24, 8);

BYTES(EskerBox, 48);
FIELD(EskerBox, low, 0, 24);
FIELD(EskerBox, high, 24, 24);

BYTES(EskerArea, 32);
FIELD(EskerArea, x, 0, 8);
FIELD(EskerArea, z, 8, 8);
FIELD(EskerArea, columns, 16, 8);
FIELD(EskerArea, rows, 24, 8);

BYTES(EskerWorldOptions, BY_POINTER(48, 32));
FIELD(EskerWorldOptions, size, 0, 4);
FIELD(EskerWorldOptions, threads, 4, 4);
FIELD(EskerWorldOptions, memory_bytes, 8, 8);
POINTER(EskerWorldOptions, path, 16);
POINTER(EskerWorldOptions, user, BY_POINTER(24, 20));
POINTER(EskerWorldOptions, log, BY_POINTER(32, 24));
POINTER(EskerWorldOptions, submit, BY_POINTER(40, 28));

BYTES(EskerWorldInfo, 144);
FIELD(EskerWorldInfo, size, 0, 4);
FIELD(EskerWorldInfo, chunk_cells, 4, 4);
FIELD(EskerWorldInfo, seed, 8, 8);
FIELD(EskerWorldInfo, spacing, 16, 8);
FIELD(EskerWorldInfo, paint_spacing, 24, 8);
FIELD(EskerWorldInfo, lowest, 32, 8);
FIELD(EskerWorldInfo, highest, 40, 8);
FIELD(EskerWorldInfo, sea_level, 48, 8);
FIELD(EskerWorldInfo, bounds, 56, 32);
FIELD(EskerWorldInfo, north_is_positive_z, 88, 4);
FIELD(EskerWorldInfo, layers, 92, 4);
FIELD(EskerWorldInfo, biomes, 96, 4);
FIELD(EskerWorldInfo, object_kinds, 100, 4);
FIELD(EskerWorldInfo, detail_kinds, 104, 4);
FIELD(EskerWorldInfo, recipe_hash, 112, 8);
FIELD(EskerWorldInfo, revision, 120, 8);
FIELD(EskerWorldInfo, edits_hash, 128, 8);
FIELD(EskerWorldInfo, memory_in_use, 136, 8);

BYTES(EskerLayer, BY_POINTER(40, 32));
FIELD(EskerLayer, size, 0, 4);
FIELD(EskerLayer, color, 4, 4);
FIELD(EskerLayer, friction, 8, 8);
FIELD(EskerLayer, bounce, 16, 8);
POINTER(EskerLayer, name, 24);
POINTER(EskerLayer, material, BY_POINTER(32, 28));

BYTES(EskerSurface, 160);
FIELD(EskerSurface, height, 0, 4);
FIELD(EskerSurface, normal, 4, 12);
FIELD(EskerSurface, slope, 16, 4);
FIELD(EskerSurface, depth, 20, 4);
FIELD(EskerSurface, layer, 24, 4);
FIELD(EskerSurface, biome, 28, 4);
FIELD(EskerSurface, weights, 32, 128);

BYTES(EskerRay, 48);
FIELD(EskerRay, from, 0, 24);
FIELD(EskerRay, to, 24, 24);

BYTES(EskerHit, 48);
FIELD(EskerHit, position, 0, 24);
FIELD(EskerHit, distance, 24, 8);
FIELD(EskerHit, normal, 32, 12);
FIELD(EskerHit, found, 44, 4);

BYTES(EskerRead, BY_POINTER(88, 56));
FIELD(EskerRead, size, 0, 4);
FIELD(EskerRead, level, 4, 4);
FIELD(EskerRead, samples, 8, 8);
FIELD(EskerRead, weights_bytes, 16, 8);
POINTER(EskerRead, heights, 24);
POINTER(EskerRead, voids, BY_POINTER(32, 28));
POINTER(EskerRead, normals, BY_POINTER(40, 32));
POINTER(EskerRead, slopes, BY_POINTER(48, 36));
POINTER(EskerRead, weights, BY_POINTER(56, 40));
POINTER(EskerRead, biomes, BY_POINTER(64, 44));
POINTER(EskerRead, flow, BY_POINTER(72, 48));
POINTER(EskerRead, sediment, BY_POINTER(80, 52));

BYTES(EskerObject, 80);
FIELD(EskerObject, id, 0, 8);
FIELD(EskerObject, group, 8, 8);
FIELD(EskerObject, position, 16, 24);
FIELD(EskerObject, rotation, 40, 16);
FIELD(EskerObject, yaw, 56, 4);
FIELD(EskerObject, scale, 60, 4);
FIELD(EskerObject, trunk_radius, 64, 4);
FIELD(EskerObject, trunk_height, 68, 4);
FIELD(EskerObject, kind, 72, 4);
FIELD(EskerObject, rule, 76, 4);

BYTES(EskerEdit, BY_POINTER(216, 208));
FIELD(EskerEdit, size, 0, 4);
FIELD(EskerEdit, kind, 4, 4);
FIELD(EskerEdit, centre, 8, 16);
FIELD(EskerEdit, radius, 24, 8);
FIELD(EskerEdit, metres, 32, 8);
FIELD(EskerEdit, height, 40, 8);
FIELD(EskerEdit, strength, 48, 8);
FIELD(EskerEdit, extent, 56, 16);
FIELD(EskerEdit, angle, 72, 8);
FIELD(EskerEdit, edge, 80, 8);
FIELD(EskerEdit, talus, 88, 8);
FIELD(EskerEdit, width, 96, 8);
FIELD(EskerEdit, shoulder, 104, 8);
FIELD(EskerEdit, max_grade, 112, 8);
FIELD(EskerEdit, id, 120, 8);
FIELD(EskerEdit, group, 128, 8);
FIELD(EskerEdit, rotation, 136, 16);
FIELD(EskerEdit, scale, 152, 4);
FIELD(EskerEdit, trunk_radius, 156, 4);
FIELD(EskerEdit, trunk_height, 160, 4);
FIELD(EskerEdit, lean, 164, 4);
FIELD(EskerEdit, layer, 168, 4);
FIELD(EskerEdit, mode, 172, 4);
FIELD(EskerEdit, columns, 176, 4);
FIELD(EskerEdit, clear_objects, 180, 4);
FIELD(EskerEdit, seed, 184, 4);
FIELD(EskerEdit, count, 188, 4);
POINTER(EskerEdit, points, 192);
POINTER(EskerEdit, pixels, BY_POINTER(200, 196));
POINTER(EskerEdit, asset, BY_POINTER(208, 200));

BYTES(EskerEditReport, 344);
FIELD(EskerEditReport, size, 0, 4);
FIELD(EskerEditReport, changed, 4, 4);
FIELD(EskerEditReport, revision, 8, 8);
FIELD(EskerEditReport, rect, 16, 32);
FIELD(EskerEditReport, dug, 48, 8);
FIELD(EskerEditReport, piled, 56, 8);
FIELD(EskerEditReport, volume_by_layer, 64, 256);
FIELD(EskerEditReport, added_id, 320, 8);
FIELD(EskerEditReport, added, 328, 4);
FIELD(EskerEditReport, removed, 332, 4);
FIELD(EskerEditReport, moved, 336, 4);

BYTES(EskerChanged, 40);
FIELD(EskerChanged, rect, 0, 32);
FIELD(EskerChanged, what, 32, 4);
FIELD(EskerChanged, unused, 36, 4);

BYTES(EskerMeshOptions, 16);
FIELD(EskerMeshOptions, size, 0, 4);
FIELD(EskerMeshOptions, colors, 4, 4);
FIELD(EskerMeshOptions, uv_metres, 8, 8);

BYTES(EskerVertex, 40);
FIELD(EskerVertex, x, 0, 4);
FIELD(EskerVertex, y, 4, 4);
FIELD(EskerVertex, z, 8, 4);
FIELD(EskerVertex, normal, 12, 12);
FIELD(EskerVertex, u, 24, 4);
FIELD(EskerVertex, v, 28, 4);
FIELD(EskerVertex, morph, 32, 4);
FIELD(EskerVertex, paint, 36, 4);

BYTES(EskerMeshData, BY_POINTER(152, 144));
FIELD(EskerMeshData, size, 0, 4);
FIELD(EskerMeshData, level, 4, 4);
FIELD(EskerMeshData, x, 8, 8);
FIELD(EskerMeshData, z, 16, 8);
FIELD(EskerMeshData, origin, 24, 24);
FIELD(EskerMeshData, bounds, 48, 48);
FIELD(EskerMeshData, spacing, 96, 8);
FIELD(EskerMeshData, side, 104, 4);
FIELD(EskerMeshData, layers, 108, 16);
FIELD(EskerMeshData, morph, 124, 4);
FIELD(EskerMeshData, vertex_count, 128, 4);
FIELD(EskerMeshData, index_count, 132, 4);
POINTER(EskerMeshData, vertices, 136);
POINTER(EskerMeshData, indices, BY_POINTER(144, 140));

BYTES(EskerColliderData, BY_POINTER(144, 128));
FIELD(EskerColliderData, size, 0, 4);
FIELD(EskerColliderData, side, 4, 4);
FIELD(EskerColliderData, x, 8, 8);
FIELD(EskerColliderData, z, 16, 8);
FIELD(EskerColliderData, origin, 24, 24);
FIELD(EskerColliderData, bounds, 48, 48);
FIELD(EskerColliderData, spacing, 96, 8);
FIELD(EskerColliderData, solid_count, 104, 8);
POINTER(EskerColliderData, heights, 112);
POINTER(EskerColliderData, layers, BY_POINTER(120, 116));
POINTER(EskerColliderData, holes, BY_POINTER(128, 120));
POINTER(EskerColliderData, solids, BY_POINTER(136, 124));

BYTES(EskerStreamOptions, 96);
FIELD(EskerStreamOptions, size, 0, 4);
FIELD(EskerStreamOptions, profile, 4, 4);
FIELD(EskerStreamOptions, without, 8, 4);
FIELD(EskerStreamOptions, levels, 12, 4);
FIELD(EskerStreamOptions, colors, 16, 4);
FIELD(EskerStreamOptions, spawns, 20, 4);
FIELD(EskerStreamOptions, uv_metres, 24, 8);
FIELD(EskerStreamOptions, view_distance, 32, 8);
FIELD(EskerStreamOptions, near_chunks, 40, 8);
FIELD(EskerStreamOptions, collider_chunks, 48, 8);
FIELD(EskerStreamOptions, model_distance, 56, 8);
FIELD(EskerStreamOptions, landmark_distance, 64, 8);
FIELD(EskerStreamOptions, slice_ms, 72, 8);
FIELD(EskerStreamOptions, memory_bytes, 80, 8);
FIELD(EskerStreamOptions, world_bytes, 88, 8);

BYTES(EskerViewer, 32);
FIELD(EskerViewer, position, 0, 24);
FIELD(EskerViewer, blind, 24, 4);
FIELD(EskerViewer, unused, 28, 4);

BYTES(EskerChange, 12);
FIELD(EskerChange, action, 0, 4);
FIELD(EskerChange, thing, 4, 4);
FIELD(EskerChange, slot, 8, 4);

BYTES(EskerInstance, 40);
FIELD(EskerInstance, x, 0, 4);
FIELD(EskerInstance, y, 4, 4);
FIELD(EskerInstance, z, 8, 4);
FIELD(EskerInstance, scale, 12, 4);
FIELD(EskerInstance, rotation, 16, 16);
FIELD(EskerInstance, id, 32, 8);

BYTES(EskerBatchData, 104);
FIELD(EskerBatchData, size, 0, 4);
FIELD(EskerBatchData, kind, 4, 4);
FIELD(EskerBatchData, landmark, 8, 4);
FIELD(EskerBatchData, changed, 12, 4);
FIELD(EskerBatchData, origin, 16, 24);
FIELD(EskerBatchData, bounds, 40, 48);
FIELD(EskerBatchData, count, 88, 8);
POINTER(EskerBatchData, instances, 96);

BYTES(EskerDetailData, BY_POINTER(56, 48));
FIELD(EskerDetailData, size, 0, 4);
FIELD(EskerDetailData, kind, 4, 4);
FIELD(EskerDetailData, origin, 8, 24);
FIELD(EskerDetailData, spacing, 32, 8);
FIELD(EskerDetailData, side, 40, 4);
POINTER(EskerDetailData, cover, BY_POINTER(48, 44));

BYTES(EskerStreamStats, 40);
FIELD(EskerStreamStats, size, 0, 4);
FIELD(EskerStreamStats, pending, 4, 4);
FIELD(EskerStreamStats, used_bytes, 8, 8);
FIELD(EskerStreamStats, warm_bytes, 16, 8);
FIELD(EskerStreamStats, pooled_bytes, 24, 8);
FIELD(EskerStreamStats, made, 32, 8);

BYTES(EskerLink, BY_POINTER(32, 16));
FIELD(EskerLink, size, 0, 4);
POINTER(EskerLink, user, BY_POINTER(8, 4));
POINTER(EskerLink, send, BY_POINTER(16, 8));
POINTER(EskerLink, close, BY_POINTER(24, 12));

BYTES(EskerEvent, BY_POINTER(40, 32));
FIELD(EskerEvent, size, 0, 4);
FIELD(EskerEvent, kind, 4, 4);
FIELD(EskerEvent, request, 8, 8);
FIELD(EskerEvent, retry, 16, 4);
POINTER(EskerEvent, refusal, BY_POINTER(24, 20));
POINTER(EskerEvent, reason, BY_POINTER(32, 24));

BYTES(EskerClientInfo, 48);
FIELD(EskerClientInfo, size, 0, 4);
FIELD(EskerClientInfo, role, 4, 4);
FIELD(EskerClientInfo, synced, 8, 4);
FIELD(EskerClientInfo, unanswered, 12, 4);
FIELD(EskerClientInfo, revision, 16, 8);
FIELD(EskerClientInfo, last_request, 24, 8);
FIELD(EskerClientInfo, bytes_received, 32, 8);
FIELD(EskerClientInfo, bytes_sent, 40, 8);

BYTES(EskerAuthorityOptions, BY_POINTER(48, 40));
FIELD(EskerAuthorityOptions, size, 0, 4);
FIELD(EskerAuthorityOptions, connections, 4, 4);
FIELD(EskerAuthorityOptions, brush_radius, 8, 8);
FIELD(EskerAuthorityOptions, edits_per_second, 16, 8);
POINTER(EskerAuthorityOptions, user, 24);
POINTER(EskerAuthorityOptions, admit, BY_POINTER(32, 28));
POINTER(EskerAuthorityOptions, judge, BY_POINTER(40, 32));
