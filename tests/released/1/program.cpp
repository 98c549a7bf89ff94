// A small game: it queries, streams, digs, saves, and shares a world.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <esker/codec.hpp>
#include <esker/store.hpp>
#include <esker/streamer.hpp>
#include <esker/sync.hpp>

static void expect(bool holds, const char* what) {
    if (holds) return;
    std::printf("This no longer holds: %s\n", what);
    std::exit(1);
}

static void query(const esker::World& world) {
    expect(world.height(3.5, -7) == 10 && !world.height(999, 0), "heights inside and outside");
    expect(world.surface(0, 0).value_or(esker::Surface{}).weights[0] == 1,
           "the first layer covers the ground");
    const auto hit = world.raycast({0, 30, 0}, {40, -10, 0});
    expect(hit && hit->position.x == 20 && hit->normal.y == 1, "a ray");
    const auto chunk = world.chunk({-1, 0});
    expect(chunk && chunk->heights.size() == 33UL * 33 && chunk->heights[chunk->index(-5, 7)] == 10,
           "a chunk");
    const auto trees = world.objects({-50, -50, 50, 50});
    expect(trees && trees->size() > 50 && world.kind_name(trees->front().kind) == "pine", "objects");
}

static void stream(const esker::World& world) {
    esker::Streamer streamer{world, esker::Profile::desktop()};
    const esker::Viewer viewer{.position = {0, 12, 0}};
    int meshes = 0;
    for (const esker::Change& change : streamer.wait_for_all(viewer))
        meshes += change.action == esker::Change::show && change.mesh != nullptr ? 1 : 0;
    expect(meshes > 0 && streamer.ready(0, 0) && streamer.status().ok(), "streaming");
}

static void dig_and_save(esker::World& world) {
    const auto edit =
        esker::decode_edit(esker::encode(esker::Lower{.centre = {4, 4}, .radius = 3, .metres = 1}));
    expect(edit.ok(), "an edit as bytes");
    const auto dug = world.apply(*edit);
    expect(dug && dug->volume_by_layer[0] > 5 && world.height(4, 4) == 9, "digging");
    expect(world.undo() && world.height(4, 4) == 10 && world.redo(), "undo and redo");
    const auto path =
        std::filesystem::temp_directory_path() / ("game-" + std::to_string(getpid()) + ".esker");
    expect(esker::Save::create(path, world, {.replace = true, .backup = true}).ok(), "saving");
    {
        const auto save = esker::Save::open(path);
        expect(save && save->world().height(4, 4) == 9, "opening");
    }
    std::filesystem::remove(path);
}

static void share(const esker::World& world) {
    esker::Client client{{.token = "builder"}};
    auto authority = esker::Authority::create(world);
    expect(authority.ok(), "an authority");
    const auto id = authority->connect({.send = [&](auto message) { client.receive(message); }});
    client.connect({.send = [&](auto message) { authority->receive(id, message); }});
    client.follow({&esker::Client::everywhere, 1});
    for (int frame = 0; frame < 20; ++frame) {
        expect(authority->update().ok(), "its update");
        client.update();
        if (auto own = client.world(); own && frame == 10)
            expect(own->apply(esker::Raise{{-9, 0}, 3, 2}).ok(), "a client's edit");
    }
    expect(client.unanswered() == 0 && world.height(-9, 0) == 12, "it arrives");
}

int main() {
    auto world = esker::World::create(R"(
        version = 1
        world = { size = [128, 128], chunk_cells = 32 }
        height = [{ step = "constant", value = 10 }]
        layer = [{ name = "grass" }]
        scatter = [{ name = "pine", density = 1 }])",
                                      {.memory_bytes = 64 << 20});
    expect(world.ok(), "a recipe");
    expect(esker::World::create("nonsense = 1").error().kind == esker::Error::Kind::bad_input, "an error");
    query(*world);
    stream(*world);
    dig_and_save(*world);
    share(*world);
}
