/* The shared hash from C99. Its argument is the folder tests/everywhere. */
#include <esker/esker.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_ROOM = 4096 };

static void fail(const char* what, const char* why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

static void check(EskerStatus status) {
    if (status != ESKER_OK) fail("Esker", esker_message());
}

static void read_text(const char* folder, const char* name, char text[TEXT_ROOM]) {
    char path[TEXT_ROOM];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE* file = fopen(path, "r");
    if (file == NULL) fail(path, "cannot be opened");
    const size_t length = fread(text, 1, TEXT_ROOM, file);
    fclose(file);
    if (length == TEXT_ROOM) fail(path, "is too long");
    text[length] = '\0';
}

static int32_t kind_named(const char* name) {
    static const struct {
        const char* name;
        int32_t kind;
    } kinds[] = {{"raise", ESKER_RAISE},   {"lower", ESKER_LOWER}, {"flatten", ESKER_FLATTEN},
                 {"smooth", ESKER_SMOOTH}, {"paint", ESKER_PAINT}, {"hole", ESKER_HOLE},
                 {"fill", ESKER_FILL},     {"erode", ESKER_ERODE}, {"clear", ESKER_REMOVE_OBJECTS}};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; ++i) {
        if (strcmp(kinds[i].name, name) == 0) return kinds[i].kind;
    }
    return 0;
}

static void apply_line(EskerWorld* world, const char* line) {
    char name[16];
    double x = 0, z = 0, radius = 0, value = 0;
    if (sscanf(line, "%15s %lf %lf %lf %lf", name, &x, &z, &radius, &value) < 4) fail(line, "is no edit");

    EskerEdit edit;
    check(esker_edit_init(&edit, sizeof edit, kind_named(name)));
    edit.centre = (EskerPoint){x, z};
    edit.radius = radius;
    if (edit.kind == ESKER_RAISE || edit.kind == ESKER_LOWER) edit.metres = value;
    if (edit.kind == ESKER_FLATTEN) edit.height = value;
    if (edit.kind == ESKER_PAINT) edit.layer = (int32_t)value;

    EskerEditReport report = {.size = sizeof report};
    check(esker_apply(world, &edit, 1, 0, &report));
    if (report.changed == 0) fail(line, "changed nothing");
}

int main(int argc, char** argv) {
    if (argc != 2) fail("Usage", "everywhere_c FOLDER");
    static char recipe[TEXT_ROOM], edits[TEXT_ROOM], expected[TEXT_ROOM];
    read_text(argv[1], "world.toml", recipe);
    read_text(argv[1], "edits.txt", edits);
    read_text(argv[1], "hash.txt", expected);

    EskerWorld* world = NULL;
    check(esker_world_create(recipe, NULL, &world));
    for (char* line = strtok(edits, "\r\n"); line != NULL; line = strtok(NULL, "\r\n"))
        apply_line(world, line);

    EskerWorldInfo info = {.size = sizeof info};
    uint64_t hash = 0;
    check(esker_world_info(world, &info));
    check(esker_world_hash(world, &info.bounds, &hash));
    esker_world_destroy(world);

    printf("%016" PRIx64 "\n", hash);
    if (hash != strtoull(expected, NULL, 16)) fail("The hash should be", expected);
    return 0;
}
