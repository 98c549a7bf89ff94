// esker-freeze FOLDER, run in the repository's root: writes a release's fixtures, other than its programs.
#include <iostream>
#include <list>

#include "esker/codec.hpp"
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

// A recipe's hash takes in every setting, so a save holds later releases to the names, the order and the
// defaults of all that its recipe has. This one has every table and step, and each default that goes by a
// name.
constexpr std::string_view recipe_of_all = R"(
world = { size = 96, spacing = 4, sea_level = 5, north = "+z", chunk_cells = 16, outline.circle = {} }
height = [
    {},
    { warp = {}, mask = { noise = {}, image = "mask.png", rectangle = {} } },
    { step = "file", path = "plain.tif" },
    { step = "file", path = 'maps\höhe.raw', range = [-0.00001, 1e5], spacing = 7.5, width = 70, nodata = -3.4028235e38, byte_order = "little", encoding = "terrain-rgb", voids = "holes", flip = true, smooth = true },
    { step = "file", path = "a.glb", byte_order = "big", encoding = "terrarium", supersample = 2, up = "z", nodes = ["a;b", "c"], pad = true },
    { step = "file", path = "a.glb", encoding = "grey", up = "y", nodata = inf },
    { step = "constant" }, { step = "curve" }, { step = "terrace" }, { step = "island" }, { step = "biomes" },
    { step = "fluvial" }, { step = "hydraulic" }, { step = "thermal" }, { step = "tidal" },
    { step = "pad", circle = { radius = 5 } }, { step = "road", points = [[-30, 0], [30, 9]] },
]
biome = [{ name = "own", layer = [{ name = "grass" }], scatter = [{ name = "fern" }] }]
layer = [
    { rule = [{}], textures = {}, material = {} }, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
    { name = "ice" }, { name = "moss" }, { name = "clay" }, { name = "path" }, { name = "mud" }, { name = "gravel" },
    { name = "forest" }, { name = "sand" }, { name = "snow" }, { name = "rock" }, { name = "dirt" }, { name = "Grass" },
]
scatter = [
    { trunk = {}, clearing = [{ circle.radius = 9 }], model = "tree.glb", model_height = 9 },
    { name = "rock" }, { name = "stone" }, { name = "boulder" }, { name = "bush" }, { name = "shrub" }, { name = "cactus" },
    { name = "reed" }, { name = "grass" }, { name = "pine" }, { name = "spruce" }, { name = "birch" }, { name = "palm" },
    { name = "oak" }, { name = "stump" }, { name = "willow" }, { name = "fir" },
]
detail = [{}]
)";

/// With a place of its own, as a mesh has.
Result<Grid> placed_grid(const std::string& path, const ImportSettings& settings) {
    if (!path.ends_with(".glb")) return golden::made_up_grid(path, settings);
    return Grid::from_rows({3, 2, 30, false, Point{4.5, -9}}, [&](int z, std::span<float> heights, auto) {
        std::fill(heights.begin(), heights.end(), static_cast<float>(z * settings.supersample));
        return Status{};
    });
}

void write(const fs::path& path, std::string_view text) {
    if (!(std::ofstream{path, std::ios::binary} << text))
        throw std::runtime_error{"cannot write " + path.string()};
}

void freeze_recipes(const fs::path& folder) {
    create_directories(folder / "recipes");
    std::ostringstream table;
    const auto freeze = [&](std::string name, std::string_view text, const Area& area) {
        std::replace(name.begin(), name.end(), ' ', '_');
        write(folder / "recipes" / (name + ".toml"), text);
        const World world = must(World::create(text, {.load_grid = golden::made_up_grid}));
        table << name << ' ' << area.x << ' ' << area.z << ' ' << area.columns << ' ' << area.rows << ' '
              << hex_text(must(world.hash(area))) << ' ' << hex_text(world.info().recipe_hash) << '\n';
    };
    for (const Preset& preset : presets())
        freeze(std::string{preset.name}, preset.text, {-520, -310, 120, 80});
    for (const golden::Scene& scene : golden::scenes) {
        if (!scene.recipe.empty()) freeze(std::string{scene.name}, scene.recipe, scene.area);
    }
    freeze("built-in biomes", "world.sea_level = 0\nheight = [{}, { step = 'biomes' }]\n", {0, 0, 40, 40});
    write(folder / "recipes.txt", table.str());
}

void freeze_settings(const fs::path& folder) {
    const World world = must(World::create(recipe_of_all, {.load_grid = placed_grid}));
    must(Save::create(folder / "settings.esker", world, {.backup = true}));
    write(folder / "settings.txt", whole_hash(world) + "\n");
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
    std::vector<Edit> standing;
    const auto note = [&](const Player&, std::span<const Edit> edits, const EditReport&) {
        standing.insert(standing.end(), edits.begin(), edits.end());
        if (edits.empty()) standing.pop_back();  // The undo.
    };
    Authority authority = must(Authority::create(world, {.applied = note}));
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
    std::string encoded;
    for (const Edit& edit : standing) encoded += hex_line(encode(edit));
    write(folder / "edits.hex", encoded);
    write(folder / "esker.proto", read_file("proto/esker.proto"));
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
    if (!std::filesystem::exists("proto/esker.proto"))
        throw std::runtime_error{"Run it in the repository's root."};
    esker::test::released::freeze_recipes(words[1]);
    esker::test::released::freeze_settings(words[1]);
    esker::test::released::freeze_world(words[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
