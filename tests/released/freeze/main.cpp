// esker-freeze FOLDER: writes a release's fixtures, other than its programs.
#include <iostream>
#include <list>

#include "esker/store.hpp"
#include "esker/sync.hpp"
#include "golden/scenes.hpp"
#include "released/fixtures.hpp"
#include "support/postgres.hpp"

namespace esker::test::released {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view recipe = R"(version = 1
world = { size = [240, 180], spacing = 3, paint_spacing = 2, height_range = [-30, 60], bedrock_depth = 5 }
height = [{ step = "file", path = "bowl.tif", scale = 0.2 }, { frequency = 0.01, amplitude = 20, blend = "add" }]
layer = [{ name = "grass" }, { slope = [35, 90] }, { dug_depth = [1, inf] }, { name = "path" }]
scatter = [{ name = "pine", density = 1, slope = [0, 35], lean = 0.5, trunk = {} }]
)";

void write(const fs::path& path, std::string_view text) {
    if (!(std::ofstream{path, std::ios::binary} << text))
        throw std::runtime_error{"cannot write " + path.string()};
}

void freeze_recipes(const fs::path& folder) {
    create_directories(folder / "recipes");
    std::ostringstream table;
    for (const Preset& preset : presets()) {
        const Area area{-520, -310, 120, 80};
        write(folder / "recipes" / (std::string{preset.name} + ".toml"), preset.text);
        table << preset.name << ' ' << area.x << ' ' << area.z << ' ' << area.columns << ' ' << area.rows
              << ' ' << hex_text(must(must(World::create(preset.text)).hash(area))) << '\n';
    }
    write(folder / "recipes.txt", table.str());
}

struct Guest {
    Guest(Authority& authority, const std::string& name) : client({.token = name}) {
        const auto id = authority.connect({.send = [this](auto message) {
            heard += hex_line(message);
            client.receive(message);
        }});
        client.follow({&Client::everywhere, 1});
        client.connect({.send = [this, &authority, id](auto message) {
            sent += hex_line(message);
            authority.receive(id, message);
        }});
    }

    std::string sent, heard;
    Client client;
};

void freeze_edits(const fs::path& folder, World& world) {
    std::list<Guest> guests;
    Authority authority = must(Authority::create(world));
    const auto settle = [&] {
        for (int round = 0; round < 20; ++round) {
            must(authority.update());
            for (Guest& guest : guests) guest.client.update();
        }
    };
    Guest& builder = guests.emplace_back(authority, "builder");
    settle();
    World own = builder.client.world().value();
    must(own.apply(Splat{{-100, -80, -70, -60}, 2, {0, 3}, {255, 0, 0, 255, 100, 100, 0, 9}}));
    settle();
    const Guest& observer = guests.emplace_back(authority, "observer");
    settle();
    must(golden::edit_in_every_way(own));
    must(own.apply(Raise{{90, 60}, 9, 5}));
    settle();
    must(own.undo());
    settle();
    write(folder / "client.hex", builder.sent);
    write(folder / "server.hex", observer.heard);
}

void freeze_world(const fs::path& folder) {
    World world = must(World::create(recipe, {.load_grid = golden::made_up_grid}));
    const std::string before = whole_hash(world);
    freeze_edits(folder, world);
    write(folder / "world.txt", before + " " + whole_hash(world) + "\n");
    must(Save::create(folder / "world.esker", world, {.backup = true}));

    const Postgres database;
    must(Save::create(DatabaseWorld{database.url(), "frozen"}, world, {.backup = true}));
    // Without the lines that only newer versions of psql know.
    const std::string command = (Postgres::programs() / "pg_dump").string() + " --no-owner '" +
                                database.url() + "' | grep -Ev '^(--|\\\\(un)?restrict|$)'";
    const TempFolder scratch;
    if (std::system((command + " > '" + (scratch / "dump").string() + "'").c_str()) != 0)
        throw std::runtime_error{"pg_dump failed"};
    write(folder / "world.sql", read_file(scratch / "dump"));
}

}  // namespace
}  // namespace esker::test::released

int main(int count, char** words) try {
    if (count != 2) throw std::runtime_error{"Usage: esker-freeze FOLDER"};
    if (std::filesystem::exists(std::filesystem::path{words[1]} / "world.esker"))
        throw std::runtime_error{"That folder is frozen already."};
    esker::test::released::freeze_recipes(words[1]);
    esker::test::released::freeze_world(words[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
