/* Queries, digs and streams a flat world. */
#include <esker/esker.h>
#include <stdio.h>
#include <stdlib.h>

static void expect(int holds, const char* what) {
    if (holds) return;
    printf("This no longer holds: %s. %s\n", what, esker_message());
    exit(1);
}

int main(void) {
    EskerWorld* world = NULL;
    expect(esker_world_create("nonsense = 1", NULL, &world) < 0 && world == NULL, "an error");
    const char* recipe = "version = 1\nworld.size = [128, 128]\nheight = [{ step = 'constant', value = 10 }]";
    expect(esker_world_create(recipe, NULL, &world) == ESKER_OK, "a recipe");

    float height = 0;
    expect(esker_height(world, 999, 0, &height) == ESKER_NOTHING, "no height outside");
    const EskerRay ray = {{0, 30, 0}, {40, -10, 0}};
    EskerHit hit;
    expect(esker_raycast(world, &ray, &hit) == ESKER_OK && hit.position.x == 20, "a ray");

    EskerEdit pit;
    expect(esker_edit_init(&pit, sizeof pit, ESKER_LOWER) == ESKER_OK, "an edit");
    pit.radius = 3;
    pit.metres = 1;
    EskerEditReport report = {.size = sizeof report};
    expect(esker_apply(world, &pit, 1, 0, &report) == ESKER_OK && report.dug > 5, "digging");
    expect(esker_height(world, 0, 0, &height) == ESKER_OK && height == 9, "the pit");
    expect(esker_undo(world) == ESKER_OK && esker_undo(world) == ESKER_NOTHING, "undo");

    EskerStreamer* streamer = NULL;
    expect(esker_streamer_create(world, NULL, &streamer) == ESKER_OK, "a streamer");
    const EskerViewer viewer = {.position = {0, 12, 0}};
    const EskerChange* changes = NULL;
    size_t count = 0;
    expect(esker_streamer_update(streamer, &viewer, 1, ESKER_WAIT_FOR_ALL, &changes, &count) == ESKER_OK,
           "an update");
    int meshes = 0;
    for (size_t i = 0; i < count; ++i) {
        if (changes[i].thing != ESKER_MESH || changes[i].action != ESKER_SHOW) continue;
        EskerMeshData mesh = {.size = sizeof mesh};
        expect(esker_streamer_mesh(streamer, changes[i].slot, &mesh) == ESKER_OK && mesh.vertices[0].y == 10,
               "a mesh");
        ++meshes;
    }
    expect(meshes > 0, "streaming");
    esker_streamer_destroy(streamer);
    esker_world_destroy(world);
    return 0;
}
