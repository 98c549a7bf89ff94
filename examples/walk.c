/* Makes a world, digs a pit where a ray lands, and streams the ground around it. */
#include <esker/esker.h>
#include <stdio.h>
#include <stdlib.h>

/* ESKER_NOTHING, such as a ray's miss, is no failure. */
static int found(EskerStatus status) {
    if (status >= 0) return status == ESKER_OK;
    fprintf(stderr, "%s\n", esker_message());
    exit(1);
}

static void dig(EskerWorld* world, EskerPosition at) {
    EskerEdit pit;
    found(esker_edit_init(&pit, sizeof pit, ESKER_LOWER));
    pit.centre = (EskerPoint){at.x, at.z};
    pit.radius = 6;
    pit.metres = 2;
    EskerEditReport report = {.size = sizeof report};
    found(esker_apply(world, &pit, 1, 0, &report));

    float height = 0;
    if (found(esker_height(world, at.x, at.z, &height)))
        printf("Dug %.0f cubic metres, and the ground sank by %.1f m.\n", report.dug, at.y - height);
}

static void stream(const EskerWorld* world, EskerPosition at) {
    const EskerStreamOptions options = {.size = sizeof options, .profile = ESKER_WEB};
    EskerStreamer* streamer = NULL;
    found(esker_streamer_create(world, &options, &streamer));

    /* A game does this once a frame, with ESKER_NO_WAIT. */
    const EskerViewer viewer = {.position = at};
    const EskerChange* changes = NULL;
    size_t count = 0;
    found(esker_streamer_update(streamer, &viewer, 1, ESKER_WAIT_FOR_ALL, &changes, &count));
    unsigned long triangles = 0;
    for (size_t i = 0; i < count; ++i) {
        if (changes[i].thing != ESKER_MESH || changes[i].action != ESKER_ADD) continue;
        EskerMeshData mesh = {.size = sizeof mesh};
        found(esker_streamer_mesh(streamer, changes[i].slot, &mesh));
        triangles += mesh.index_count / 3; /* Upload mesh.vertices and mesh.indices here. */
    }
    printf("Streamed %lu triangles.\n", triangles);
    esker_streamer_destroy(streamer);
}

int main(void) {
    EskerWorld* world = NULL;
    found(esker_world_create("[[height]]\nstep = 'noise'\namplitude = 200", NULL, &world));

    const EskerRay down = {{120, 1000, -40}, {120, -1000, -40}};
    EskerHit hit;
    if (found(esker_raycast(world, &down, &hit))) {
        dig(world, hit.position);
        stream(world, hit.position);
    }
    esker_world_destroy(world);
    return 0;
}
