/* Esker for C, and for any language that can call it. The shared library esker::c, libesker.
 *
 * - A function that can fail returns an EskerStatus, and esker_message() then says why.
 * - A struct that starts with `size` may grow. Set that to its sizeof, and zero the rest: 0 is every option's
 *   default. The library reads and writes no more than `size` bytes. Other structs never change.
 * - Text is UTF-8. What the library points to is its own, for as long as the comment says.
 * - Each destroy function takes NULL. Handles keep what they need, so they may end in any order.
 * - A callback must return, and not destroy a handle. It may be called until the last handle that came
 *   from its options has ended.
 * - Lengths are metres and angles degrees; y is up and x east. Grids run along x, then along z.
 */
#ifndef ESKER_H
#define ESKER_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(ESKER_BUILDING_C)
#define ESKER_API __declspec(dllexport)
#elif defined(_WIN32)
#define ESKER_API __declspec(dllimport)
#elif defined(__GNUC__)
#define ESKER_API __attribute__((visibility("default")))
#else
#define ESKER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t EskerStatus;
enum {
    ESKER_OK = 0,
    ESKER_NOTHING = 1, /* No failure: a hole, the outside, a miss, or nothing to undo. */
    ESKER_BAD_INPUT = -1,
    ESKER_IO = -2,
    ESKER_MEMORY = -3,
    ESKER_CANCELLED = -4,
    ESKER_UNSUPPORTED = -5, /* This build lacks the part: see esker_features. */
    ESKER_INTERNAL = -6
};

enum {
    ESKER_HAS_FILES = 1,
    ESKER_HAS_SAVES = 2,
    ESKER_HAS_SYNC = 4,
    ESKER_HAS_WEBSOCKET = 8,
    ESKER_HAS_THREADS = 16
};

/* Of this thread's last failure, until its next one. Never NULL. */
ESKER_API const char* esker_message(void);
ESKER_API const char* esker_version(void);
ESKER_API uint32_t esker_features(void);
/* The built-in recipes. NULL past the last, and for an unknown name. */
ESKER_API const char* esker_preset_name(int32_t index);
ESKER_API const char* esker_preset(const char* name);

typedef struct EskerPoint {
    double x, z;
} EskerPoint;
typedef struct EskerPosition {
    double x, y, z;
} EskerPosition;
typedef struct EskerDirection {
    float x, y, z;
} EskerDirection;
typedef struct EskerRotation {
    float x, y, z, w;
} EskerRotation;
typedef struct EskerRect {
    double x0, z0, x1, z1;
} EskerRect;
typedef struct EskerBox {
    EskerPosition low, high;
} EskerBox;
/* Sample (x, z) of level L lies at (x, z) * 2^L * spacing. */
typedef struct EskerArea {
    int64_t x, z, columns, rows;
} EskerArea;

/* ---- Worlds. Any thread may use one, and waits until its ground is generated. */

typedef struct EskerWorld EskerWorld;

enum { ESKER_NOTE, ESKER_WARNING, ESKER_ERROR };

typedef struct EskerWorldOptions {
    uint32_t size;
    int32_t threads;       /* 0 for one a core; 1 starts none. */
    uint64_t memory_bytes; /* 256 MiB. */
    const char* path;      /* Names the recipe in messages. Its files are relative to this one's folder. */
    void* user;
    /* Hears notes and warnings, on any thread that works for the world. */
    void (*log)(void* user, int32_t level, const char* message);
    /* In place of threads of its own: has one of the game's `threads` call run(job), once. */
    void (*submit)(void* user, void (*run)(void* job), void* job);
} EskerWorldOptions;

typedef struct EskerWorldInfo {
    uint32_t size;
    int32_t chunk_cells;
    int64_t seed;
    double spacing, paint_spacing;
    double lowest, highest; /* What relative heights 0 and 1 mean. The ground may pass them. */
    double sea_level;       /* NaN without a sea. */
    EskerArea bounds;       /* No columns in an endless world. */
    int32_t north_is_positive_z;
    int32_t layers, biomes, object_kinds, detail_kinds;
    uint64_t recipe_hash, revision, edits_hash, memory_in_use;
} EskerWorldInfo;

/* Its text lives as long as the world. */
typedef struct EskerLayer {
    uint32_t size;
    uint8_t color[4]; /* sRGB, and 255. */
    double friction, bounce;
    const char* name;
    const char* material;
} EskerLayer;

enum { ESKER_BIOME_NAME, ESKER_OBJECT_KIND_NAME, ESKER_DETAIL_KIND_NAME };

/* Options may be NULL, here and everywhere. */
ESKER_API EskerStatus esker_world_create(const char* recipe, const EskerWorldOptions* options,
                                         EskerWorld** world);
/* From `columns` x `rows` heights, northern row first, with the default layers. NaN is a void. */
ESKER_API EskerStatus esker_world_from_heights(const float* heights, int32_t columns, int32_t rows,
                                               double spacing, const EskerWorldOptions* options,
                                               EskerWorld** world);
/* A recipe, a height file or a save. A save stays open for esker_world_save. */
ESKER_API EskerStatus esker_world_open(const char* path, const EskerWorldOptions* options,
                                       EskerWorld** world);
/* Returns once the edits are durable. With a NULL path they go to the world's own save. Another path becomes
 * its save; a file that is there is refused, unless `replace`. */
ESKER_API EskerStatus esker_world_save(EskerWorld* world, const char* path, int32_t replace);
/* It does not save. */
ESKER_API void esker_world_destroy(EskerWorld* world);

ESKER_API EskerStatus esker_world_info(const EskerWorld* world, EskerWorldInfo* info);
ESKER_API EskerStatus esker_world_layer(const EskerWorld* world, int32_t index, EskerLayer* layer);
/* The name lives as long as the world. */
ESKER_API EskerStatus esker_world_name(const EskerWorld* world, int32_t list, int32_t index,
                                       const char** name);
/* Of the heights, weights, holes and objects there: what `esker hash` prints. */
ESKER_API EskerStatus esker_world_hash(const EskerWorld* world, const EskerArea* area, uint64_t* hash);

/* ---- Queries, on the triangles of the full-detail mesh. */

enum { ESKER_MAX_LAYERS = 32 };

typedef struct EskerSurface {
    float height; /* NaN without ground. */
    EskerDirection normal;
    float slope, depth;
    int32_t layer, biome;
    float weights[ESKER_MAX_LAYERS];
} EskerSurface;

typedef struct EskerRay {
    EskerPosition from, to;
} EskerRay;

typedef struct EskerHit {
    EskerPosition position;
    double distance;
    EskerDirection normal;
    int32_t found;
} EskerHit;

ESKER_API EskerStatus esker_height(const EskerWorld* world, double x, double z, float* height);
ESKER_API EskerStatus esker_surface(const EskerWorld* world, double x, double z, EskerSurface* surface);
ESKER_API EskerStatus esker_raycast(const EskerWorld* world, const EskerRay* ray, EskerHit* hit);
/* Many at once, on the world's threads. A height without ground is NaN. */
ESKER_API EskerStatus esker_heights(const EskerWorld* world, const EskerPoint* points, size_t count,
                                    float* heights);
ESKER_API EskerStatus esker_surfaces(const EskerWorld* world, const EskerPoint* points, size_t count,
                                     EskerSurface* surfaces);
ESKER_API EskerStatus esker_raycasts(const EskerWorld* world, const EskerRay* rays, size_t count,
                                     EskerHit* hits);

/* ---- Areas. */

/* The caller's arrays. Those that are NULL are left out. */
typedef struct EskerRead {
    uint32_t size;
    int32_t level;
    uint64_t samples;       /* What each array has room for. */
    uint64_t weights_bytes; /* What `weights` has room for: samples times layers. */
    float* heights;         /* Finite, also at voids. */
    uint8_t* voids;         /* 1 in a hole or outside. */
    EskerDirection* normals;
    float* slopes;
    uint8_t* weights; /* All of the first layer's samples, then the second's. A sample's sum to 255. */
    uint8_t* biomes;  /* 255 in a world without any. */
    float* flow;
    float* sediment;
} EskerRead;

/* The samples of a level that enclose a rectangle. */
ESKER_API EskerStatus esker_area_of(const EskerWorld* world, const EskerRect* rect, int32_t level,
                                    EskerArea* area);
ESKER_API EskerStatus esker_read(const EskerWorld* world, const EskerArea* area, const EskerRead* into);

/* ---- Objects. */

typedef struct EskerObject {
    uint64_t id;
    uint64_t group;
    EskerPosition position;
    EskerRotation rotation;
    float yaw, scale, trunk_radius, trunk_height;
    int32_t kind; /* For ESKER_OBJECT_KIND_NAME. */
    int32_t rule; /* -1 if an edit added it. */
} EskerObject;

/* These write up to `room` objects, and set `count` to how many there are. */
ESKER_API EskerStatus esker_objects(const EskerWorld* world, const EskerRect* rect, EskerObject* objects,
                                    size_t room, size_t* count);
ESKER_API EskerStatus esker_objects_near(const EskerWorld* world, double x, double z, double radius,
                                         EskerObject* objects, size_t room, size_t* count);

/* ---- Edits. */

enum {
    ESKER_RAISE = 1,     /* centre, radius, metres */
    ESKER_LOWER,         /* centre, radius, metres */
    ESKER_FLATTEN,       /* centre, radius, height, strength */
    ESKER_SMOOTH,        /* centre, radius, strength */
    ESKER_PAINT,         /* centre, radius, layer, strength */
    ESKER_ERASE_PAINT,   /* centre, radius, layer or -1 for all, strength */
    ESKER_HOLE,          /* centre, radius */
    ESKER_FILL,          /* centre, radius */
    ESKER_STAMP,         /* centre, extent, angle, metres, columns, pixels, edge, mode, height as its base */
    ESKER_ERODE,         /* centre, radius, strength, mode, talus, seed */
    ESKER_LAY_ROAD,      /* points, width, shoulder, max_grade, layer or -1 for none, clear_objects */
    ESKER_ADD_OBJECT,    /* asset, centre, height, rotation, scale, trunk_radius, trunk_height, lean, group */
    ESKER_REMOVE_OBJECT, /* id, centre, asset as its stump */
    ESKER_REMOVE_OBJECTS, /* centre, radius, group or -1 for all, asset as their stump */
    ESKER_REBAKE,         /* centre, extent */
    ESKER_SPLAT           /* centre, extent. Only a judge meets it, and cannot change it. */
};
enum { ESKER_STAMP_ADD, ESKER_STAMP_REPLACE, ESKER_STAMP_MAX, ESKER_STAMP_MIN };
enum { ESKER_ERODE_HYDRAULIC, ESKER_ERODE_THERMAL };

/* Start from esker_edit_init, since 0 is a value here and not a default. */
typedef struct EskerEdit {
    uint32_t size;
    int32_t kind;
    EskerPoint centre;
    double radius, metres, height, strength;
    EskerPoint extent; /* If not 0, a box of these sides, turned by `angle`, takes the place of a radius. */
    double angle, edge, talus, width, shoulder, max_grade;
    uint64_t id;
    int64_t group;
    EskerRotation rotation;
    float scale, trunk_radius, trunk_height, lean;
    int32_t layer, mode, columns, clear_objects;
    uint32_t seed;
    uint32_t count; /* Of points, or of pixels. */
    const EskerPoint* points;
    const uint16_t* pixels;
    const char* asset;
} EskerEdit;

typedef struct EskerEditReport {
    uint32_t size;
    int32_t changed; /* The ESKER_CHANGED_* bits: 0 if nothing changed. */
    uint64_t revision;
    EskerRect rect;    /* Around all that changed. */
    double dug, piled; /* Cubic metres. */
    double volume_by_layer[ESKER_MAX_LAYERS];
    uint64_t added_id; /* Of the last object that was added. */
    uint32_t added, removed, moved;
} EskerEditReport;

enum { ESKER_DRY_RUN = 1 };
enum {
    ESKER_CHANGED_HEIGHTS = 1,
    ESKER_CHANGED_PAINT = 2,
    ESKER_CHANGED_HOLES = 4,
    ESKER_CHANGED_OBJECTS = 8
};

/* Sets `size`, `kind` and that kind's defaults. */
ESKER_API EskerStatus esker_edit_init(EskerEdit* edit, size_t size, int32_t kind);
/* In order, as one revision, and all or none. The edits lie the first one's `size` apart. `report` may be
 * NULL. */
ESKER_API EskerStatus esker_apply(EskerWorld* world, const EskerEdit* edits, size_t count, uint32_t flags,
                                  EskerEditReport* report);
ESKER_API EskerStatus esker_begin_stroke(EskerWorld* world);
ESKER_API EskerStatus esker_end_stroke(EskerWorld* world);
ESKER_API EskerStatus esker_undo(EskerWorld* world);
ESKER_API EskerStatus esker_redo(EskerWorld* world);

typedef struct EskerChanged {
    EskerRect rect;
    uint32_t what;
    uint32_t unused;
} EskerChanged;

/* Takes up to `room` of the areas that have changed since this handle was made or last asked, by whomever.
 * Areas are merged rather than lost. */
ESKER_API EskerStatus esker_take_changed(EskerWorld* world, EskerChanged* areas, size_t room, size_t* count);

/* ---- Meshes and colliders. */

typedef struct EskerMesh EskerMesh;
typedef struct EskerCollider EskerCollider;

typedef struct EskerMeshOptions {
    uint32_t size;
    int32_t colors;   /* If not 0, `paint` is the blend of the layers' colours as sRGB, and 255. */
    double uv_metres; /* 1. */
} EskerMeshOptions;

typedef struct EskerVertex {
    float x, y, z; /* From the mesh's origin. */
    EskerDirection normal;
    float u, v;
    float morph;      /* Added to y, it puts the vertex on the parent tile's triangles. */
    uint8_t paint[4]; /* The shares of the mesh's `layers`. */
} EskerVertex;

typedef struct EskerMeshData {
    uint32_t size;
    int32_t level;
    int64_t x, z; /* The tile. */
    EskerPosition origin;
    EskerBox bounds;
    double spacing;
    int32_t side; /* The vertices are side x side, and then the feet of the skirts. */
    int32_t layers[4];
    float morph; /* From a streamer: how much of each vertex's morph to add in this frame. */
    uint32_t vertex_count, index_count;
    const EskerVertex* vertices;
    const uint32_t* indices;
} EskerMeshData;

typedef struct EskerColliderData {
    uint32_t size;
    int32_t side;
    int64_t x, z; /* The chunk. */
    EskerPosition origin;
    EskerBox bounds;
    double spacing;
    uint64_t solid_count;
    const float* heights;  /* side x side. */
    const uint8_t* layers; /* The strongest at each sample. */
    const uint8_t* holes;  /* 1 for each cell without ground. NULL if there is none. */
    const EskerObject* solids;
} EskerColliderData;

ESKER_API EskerStatus esker_mesh_build(const EskerWorld* world, int64_t x, int64_t z, int32_t level,
                                       const EskerMeshOptions* options, EskerMesh** mesh);
/* The arrays live as long as the mesh. */
ESKER_API EskerStatus esker_mesh_data(const EskerMesh* mesh, EskerMeshData* data);
ESKER_API void esker_mesh_destroy(EskerMesh* mesh);
/* `step` is 1, 2, 4 or 8 cells of the world. */
ESKER_API EskerStatus esker_collider_build(const EskerWorld* world, int64_t x, int64_t z, int32_t step,
                                           EskerCollider** collider);
ESKER_API EskerStatus esker_collider_data(const EskerCollider* collider, EskerColliderData* data);
ESKER_API void esker_collider_destroy(EskerCollider* collider);

/* ---- Streaming. A streamer is for one thread at a time. */

typedef struct EskerStreamer EskerStreamer;

enum { ESKER_DESKTOP, ESKER_SERVER, ESKER_WEB };
enum { ESKER_NO_MESHES = 1, ESKER_NO_COLLIDERS = 2, ESKER_NO_OBJECTS = 4, ESKER_NO_DETAIL = 8 };

/* 0 leaves a setting as the profile has it. */
typedef struct EskerStreamOptions {
    uint32_t size;
    int32_t profile;
    uint32_t without;
    int32_t levels;
    int32_t colors; /* As for a mesh. */
    int32_t spawns; /* The most things that one update adds. */
    double uv_metres, view_distance, near_chunks, collider_chunks, model_distance, landmark_distance;
    double slice_ms; /* How long an update generates ground when there are no threads. */
    uint64_t memory_bytes, world_bytes;
} EskerStreamOptions;

typedef struct EskerViewer {
    EskerPosition position;
    int32_t blind; /* If not 0, it needs only colliders. */
    int32_t unused;
} EskerViewer;

enum { ESKER_ADD, ESKER_SHOW, ESKER_HIDE, ESKER_REPLACE, ESKER_DROP };
enum { ESKER_MESH, ESKER_COLLIDER, ESKER_REGION, ESKER_DETAIL };
enum { ESKER_NO_WAIT, ESKER_WAIT_FOR_GROUND, ESKER_WAIT_FOR_ALL };

typedef struct EskerChange {
    int32_t action;
    int32_t thing;
    int32_t slot; /* Small, counted for each kind of thing, and used again in an update after its drop. */
} EskerChange;

typedef struct EskerInstance {
    float x, y, z; /* From the region's origin. */
    float scale;
    EskerRotation rotation;
    uint64_t id;
} EskerInstance;

/* One instanced draw of a region. */
typedef struct EskerBatchData {
    uint32_t size;
    int32_t kind;
    int32_t landmark; /* If not 0, the cheap form for far away. */
    int32_t changed;  /* By the region's last update. */
    EskerPosition origin;
    EskerBox bounds;
    uint64_t count;
    const EskerInstance* instances;
} EskerBatchData;

typedef struct EskerDetailData {
    uint32_t size;
    int32_t kind;
    EskerPosition origin;
    double spacing;
    int32_t side;
    const uint8_t* cover; /* side x side, from 0 to 255. NULL if nothing grows. */
} EskerDetailData;

typedef struct EskerStreamStats {
    uint32_t size;
    int32_t pending;
    uint64_t used_bytes, warm_bytes, pooled_bytes, made;
} EskerStreamStats;

ESKER_API EskerStatus esker_streamer_create(const EskerWorld* world, const EskerStreamOptions* options,
                                            EskerStreamer** streamer);
ESKER_API void esker_streamer_destroy(EskerStreamer* streamer);
/* Once a frame. Carry out all the changes in order. They, and the arrays below, live until the next update.
 * A viewer that is nowhere is left out, and esker_streamer_ready tells of it. */
ESKER_API EskerStatus esker_streamer_update(EskerStreamer* streamer, const EskerViewer* viewers,
                                            size_t viewer_count, int32_t wait, const EskerChange** changes,
                                            size_t* count);
/* ESKER_WEB keeps meshes packed: this unpacks one, whose vertices last only until it is called again. */
ESKER_API EskerStatus esker_streamer_mesh(const EskerStreamer* streamer, int32_t slot, EskerMeshData* data);
/* That mesh's `morph` alone, for each frame. */
ESKER_API EskerStatus esker_streamer_morph(const EskerStreamer* streamer, int32_t slot, float* morph);
ESKER_API EskerStatus esker_streamer_collider(const EskerStreamer* streamer, int32_t slot,
                                              EskerColliderData* data);
/* ESKER_NOTHING past the region's last batch. */
ESKER_API EskerStatus esker_streamer_batch(const EskerStreamer* streamer, int32_t slot, int32_t index,
                                           EskerBatchData* data);
ESKER_API EskerStatus esker_streamer_detail(const EskerStreamer* streamer, int32_t slot,
                                            EskerDetailData* data);
/* ESKER_OK once the full-detail mesh and the collider there are shown, ESKER_NOTHING before, or why they
 * fail. */
ESKER_API EskerStatus esker_streamer_ready(const EskerStreamer* streamer, double x, double z);
/* From whatever ground is in memory, of that level. It never generates. */
ESKER_API EskerStatus esker_streamer_height(const EskerStreamer* streamer, double x, double z, float* height,
                                            int32_t* level);
ESKER_API EskerStatus esker_streamer_stats(const EskerStreamer* streamer, EskerStreamStats* stats);

/* ---- Multiplayer. The game carries the messages, whole and in order, or esker_client_dial does. */

typedef struct EskerClient EskerClient;
typedef struct EskerAuthority EskerAuthority;

enum { ESKER_VIEWER, ESKER_BUILDER, ESKER_ADMIN };
enum { ESKER_JOINED, ESKER_SYNCED, ESKER_ACCEPTED, ESKER_REFUSED, ESKER_CLOSED };

/* Its functions must not wait. `close` may be NULL. */
typedef struct EskerLink {
    uint32_t size;
    void* user;
    void (*send)(void* user, const uint8_t* message, size_t bytes);
    void (*close)(void* user);
} EskerLink;

/* Its text lives until the client's next poll. */
typedef struct EskerEvent {
    uint32_t size;
    int32_t kind;
    uint64_t request;
    int32_t retry;       /* After ESKER_CLOSED: whether connecting again may help. */
    const char* refusal; /* Such as "too_fast". */
    const char* reason;
} EskerEvent;

typedef struct EskerClientInfo {
    uint32_t size;
    int32_t role, synced, unanswered;
    uint64_t revision, last_request, bytes_received, bytes_sent;
} EskerClientInfo;

ESKER_API EskerStatus esker_client_create(const char* token, const EskerWorldOptions* options,
                                          EskerClient** client);
/* A client with a WebSocket of its own, which connects again when it drops. Returns once it has joined. */
ESKER_API EskerStatus esker_client_dial(const char* address, const char* token,
                                        const EskerWorldOptions* options, EskerClient** client);
ESKER_API void esker_client_destroy(EskerClient* client);
ESKER_API EskerStatus esker_client_connect(EskerClient* client, const EskerLink* link);
ESKER_API EskerStatus esker_client_receive(EskerClient* client, const uint8_t* message, size_t bytes);
ESKER_API EskerStatus esker_client_disconnect(EskerClient* client);
ESKER_API EskerStatus esker_client_set_token(EskerClient* client, const char* token);
ESKER_API EskerStatus esker_client_follow(EskerClient* client, const EskerRect* areas, size_t count,
                                          double horizon);
/* Takes in what has arrived, and gives the next event. Each frame, on one thread, call it until
 * ESKER_NOTHING. */
ESKER_API EskerStatus esker_client_poll(EskerClient* client, EskerEvent* event);
/* A new handle, to destroy. ESKER_NOTHING before it has joined. Its edits become requests. */
ESKER_API EskerStatus esker_client_world(const EskerClient* client, EskerWorld** world);
ESKER_API EskerStatus esker_client_info(const EskerClient* client, EskerClientInfo* info);

/* Its functions run within esker_authority_update. They return NULL, or a reason to refuse. */
typedef struct EskerAuthorityOptions {
    uint32_t size;
    int32_t connections; /* 1024. */
    double brush_radius, edits_per_second;
    void* user;
    /* Names the holder of a token, in `name_room` bytes. Without it anybody is a builder, named by the token.
     */
    const char* (*admit)(void* user, const char* token, char* name, size_t name_room, int32_t* role);
    /* It may change the edit's numbers. */
    const char* (*judge)(void* user, const char* player, int32_t role, EskerEdit* edit);
} EskerAuthorityOptions;

/* If the world has a save, an edit is answered once it is durable there. */
ESKER_API EskerStatus esker_authority_create(EskerWorld* world, const EskerAuthorityOptions* options,
                                             EskerAuthority** authority);
ESKER_API void esker_authority_destroy(EskerAuthority* authority);
ESKER_API EskerStatus esker_authority_connect(EskerAuthority* authority, const EskerLink* link,
                                              uint64_t* connection);
ESKER_API EskerStatus esker_authority_receive(EskerAuthority* authority, uint64_t connection,
                                              const uint8_t* message, size_t bytes);
ESKER_API EskerStatus esker_authority_disconnect(EskerAuthority* authority, uint64_t connection);
/* At least ten times a second. */
ESKER_API EskerStatus esker_authority_update(EskerAuthority* authority);

#ifdef __cplusplus
}
#endif
#endif
