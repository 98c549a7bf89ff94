#include "arguments.hpp"

#include "bake/engines/engines.hpp"
#include "bake/request.hpp"
#include "base/area.hpp"
#include "commands.hpp"
#include "formats/environment.hpp"
#include "options.hpp"
#include "render_options.hpp"
#include "serve_options.hpp"
#include "tile_options.hpp"

namespace esker::cli {
namespace {

void add_import_options(CLI::App& app, ImportSettings& import) {
    for (CLI::Option* option : {
             add_numbers(app, "--range", "MIN,MAX",
                         "The metres that an integer image's zero and full scale stand for",
                         [&](const Numbers& ends) {
                             import.range = {ends[0], ends[1]};
                         }),
             add_numbers(app, "--spacing", "METRES", "Between the file's samples",
                         [&](const Numbers& one) { import.spacing = one[0]; }),
             add_whole(app, "--width", 1, Grid::max_side, "Samples in a row of a headerless file",
                       [&](std::int64_t width) { import.width = static_cast<int>(width); }),
             add_choice(app, "--byte-order", import.byte_order, {"detect", "little", "big"},
                        "Of a headerless file"),
             app.add_flag("--flip", import.flip, "The file's first row is the southern one"),
             add_numbers(app, "--nodata", "VALUE", "The stored value that marks a void",
                         [&](const Numbers& one) { import.nodata = one[0]; }),
             add_choice(app, "--encoding", import.encoding, {"detect", "grey", "terrain-rgb", "terrarium"},
                        "Of a colour picture"),
             add_choice(app, "--voids", import.voids, {"fill", "holes"}, "What becomes of missing samples"),
             app.add_flag("--smooth", import.smooth,
                          "Round off the terraces that whole-number heights leave"),
         }) {
        option->group("Reading a height file");
    }
    for (CLI::Option* option : {
             add_whole(app, "--supersample", 1, 32,
                       "A sample is the mean of N x N rays; 8 by default, and 1 is exact at vertices",
                       [&](std::int64_t rays) { import.supersample = static_cast<int>(rays); }),
             add_choice(app, "--up", import.up, {"detect", "y", "z"}, "The axis that points to the sky"),
             app.add_option("--node", import.nodes, "Only this node and those under it; may be repeated")
                 ->type_name("NAME")
                 ->allow_extra_args(false),
             app.add_flag("--pad", import.pad, "Widen the grid to a square of 2^n + 1 samples"),
         }) {
        option->group("Reading a mesh");
    }
}

void add_machine_options(CLI::App& app, Arguments& arguments) {
    add_whole(app, "--threads", 0, 1024, "Threads to use; by default, or with 0, one for each core",
              [&](std::int64_t threads) { arguments.threads = static_cast<int>(threads); });
    add_whole(
        app, "--memory", 1, 1 << 24, "The budget for generated ground; 256 by default",
        [&](std::int64_t megabytes) { arguments.memory_bytes = static_cast<std::size_t>(megabytes) << 20; })
        ->type_name("MB");
}

CLI::Option* add_url(CLI::App& app, const std::string& name, std::string& url, const std::string& help) {
    return app.add_option(name, url, help)->type_name("URL")->check([](const std::string& given) {
        return given.empty() ? "the URL is empty" : "";
    });
}

/// Before anything else can quote it, password and all.
void refuse_stray_database(const std::vector<std::string>& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (!words[i].starts_with("postgresql://") && !words[i].starts_with("postgres://")) continue;
        if (i > 0 && (words[i - 1] == "--database" || words[i - 1] == "--to-database")) continue;
        throw CLI::ValidationError{
            "a database's URL goes after --database or --to-database, and a world in it is given by its "
            "name"};
    }
}

/// It would otherwise be reported as a file that is missing.
void refuse_misspelt_server(const Arguments& arguments) {
    const std::string& world = arguments.input;
    if (std::error_code unknown; !arguments.database.empty() || std::filesystem::exists(world, unknown))
        return;
    const std::size_t colon = world.rfind(':');
    const bool host_and_port = colon != world.npos && colon + 1 < world.size() &&
                               world.find('/') == world.npos &&
                               world.find_first_not_of("0123456789", colon + 1) == world.npos;
    if (host_and_port || world.starts_with("http://") || world.starts_with("https://"))
        throw CLI::ValidationError{
            concat(in_quotes(world), " is no file, and a server's address starts with ws:// or wss://")};
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", concat("esker ", version()));
        app_.footer(
            "Example:\n  esker new island -o world.toml\n  esker bake world.toml -o out/world\n\n"
            "ESKER_SIMD=scalar|sse4|avx2|avx512 caps the vector path. Every path gives the same bits.");
        app_.require_subcommand(0, 1);
        add_machine_options(app_, arguments_);

        CLI::App& fresh =
            command("new", run_new, "Write a commented recipe, or list the presets", "island -o world.toml");
        CLI::Option* preset = fresh.add_option("PRESET", arguments_.input, "Which recipe");
        fresh
            .add_option("-o,--output", arguments_.output, "Where to write it; by default to standard output")
            ->needs(preset);
        add_seed(fresh)->needs(preset);
        fresh.add_flag("--force", arguments_.force, "Replace a file that holds something else");

        CLI::App& bake =
            world_command("bake", run_bake, "Write heights, normals, splat maps, objects and a preview",
                          "world.toml -o out/world --area -512,-512,512,512");
        bake.add_option("-o,--output", arguments_.output, "The folder to write into")
            ->required()
            ->check([](const std::string& path) { return path.empty() ? "the folder's name is empty" : ""; });
        add_area(bake);
        add_maps(bake);
        bake.add_option_function<std::string>(
                "--source-map", [this](const std::string& path) { arguments_.bake.source_map = path; },
                "For unturned: the map that a save was made from")
            ->type_name("FOLDER");
        add_tile_options(bake, arguments_);
        add_numbers(bake, "--normal-strength", "FACTOR", "Multiplies the gradient in the normal map",
                    [this](const Numbers& one) { arguments_.bake.normal_strength = one[0]; });
        add_choice(bake, "--for", arguments_.bake.engine, engine_names(), "Write what this program imports");
        add_numbers(bake, "--max-error", "METRES", "For gltf: an adaptive mesh, this close to every sample",
                    [this](const Numbers& one) { arguments_.bake.max_error = one[0]; });

        add_json(world_command("info", run_info, "Show a world's extent, spacing, range, layers and edits",
                               "dem.tif --json"));

        CLI::App& recipe = command("recipe", run_recipe, "Print the recipe of a save or a server",
                                   "world.esker > world.toml");
        recipe.add_option("WORLD", arguments_.input, "A save (.esker), a server (ws://...) or a recipe")
            ->required();
        add_database(recipe);
        add_seed(recipe);

        CLI::App& query =
            world_command("query", run_query, "Show the ground at some points", "world.toml 0,0 -120.5,40");
        const auto take_points = [this](const std::vector<std::string>& texts) {
            for (const std::string& text : texts) {
                const Numbers point = numbers_in("a point", text, "X,Z");
                arguments_.points.push_back({point[0], point[1]});
            }
        };
        query
            .add_option_function<std::vector<std::string>>("POINTS", take_points,
                                                           "Without any, one a line from standard input")
            ->type_name("X,Z");
        add_json(query);

        add_area(world_command("hash", run_hash, "Print a hash of the ground, the same on every machine",
                               "world.toml --area 0,0,256,256"));

        add_render_options(world_command("render", run_render, "Draw a picture, with no window or GPU needed",
                                         "world.toml -o land.png\n  esker render world.toml -o walk.jpg "
                                         "--camera 0,+2,0 --look-at 300,+20,-400"),
                           arguments_);

        add_size(world_command("edit", run_edit, "Open the editor on a world, or on a preset by its name",
                               "world.toml"),
                 arguments_.window_width, arguments_.window_height,
                 "Of the window; by default most of the screen");

        add_convert();
        add_migrate();
        add_check();
        add_run();
        add_serve_options(
            command("serve", run_serve, "Share a world with players; its secret is in ESKER_SECRET",
                    "world.esker --listen 127.0.0.1:7447"),
            arguments_);
        add_token_options(command("token", run_token, "Print a token for a server, signed with ESKER_SECRET",
                                  "--user ada --role builder"),
                          arguments_.token);
    }

    std::variant<Arguments, ExitCode> parse(std::vector<std::string> words) {
        try {
            refuse_stray_database(words);
            refuse_unknown_command(words);
            for (std::string& word : words) {
                if (word.starts_with("-.")) word.insert(1, "0");  // CLI11 would take -.5 for an option.
            }
            std::reverse(words.begin(), words.end());
            app_.parse(words);
            refuse_misspelt_server(arguments_);
            const Result<Simd> simd = simd_from_environment();
            if (!simd) throw CLI::ValidationError{simd.error().message};
            arguments_.simd = *simd;
            if (arguments_.bake.engine == Engine::unturned) arguments_.bake.tables = arguments_.tables;
        } catch (const CLI::Success& asked) {
            app_.exit(asked);
            return success;
        } catch (const CLI::ParseError& error) {
            const std::string name =
                app_.get_subcommands().empty() ? "" : app_.get_subcommands()[0]->get_name() + " ";
            std::cerr << "error: " << error.what() << "\nSee esker " << name << "--help.\n";
            return bad_usage;
        }
        if (arguments_.command != nullptr) return arguments_;
        std::cerr << app_.help();
        return bad_usage;
    }

private:
    CLI::App& command(const std::string& name, Status (*run)(Session&), const std::string& help,
                      const std::string& example) {
        CLI::App& added = *app_.add_subcommand(name, help);
        added.footer(concat("Example:\n  esker ", name, " ", example));
        added.callback([this, run] { arguments_.command = run; });
        add_machine_options(added, arguments_);
        return added;
    }

    CLI::App& world_command(const std::string& name, Status (*run)(Session&), const std::string& help,
                            const std::string& example) {
        CLI::App& added = command(name, run, help, example);
        added
            .add_option(
                "WORLD", arguments_.input,
                "A recipe, a save (.esker), a height file, a mesh, an Unturned map or a server (ws://...)")
            ->required();
        add_world_options(added);
        return added;
    }

    void add_database(CLI::App& app) {
        add_url(app, "--database", arguments_.database,
                "The world is the one of that name in this PostgreSQL database");
    }

    CLI::Option* add_seed(CLI::App& app) {
        return add_whole(app, "--seed", INT64_MIN, INT64_MAX, "Replaces the recipe's seed",
                         [this](std::int64_t seed) { arguments_.seed = seed; });
    }

    void add_world_options(CLI::App& app) {
        add_database(app);
        add_seed(app);
        app.add_option("--tables", arguments_.tables, "Names and GUIDs of Unturned's materials and trees")
            ->type_name("FILE");
        add_import_options(app, arguments_.import);
        app.get_option("--voids")->each(
            [this](const std::string& /*word*/) { arguments_.voids_chosen = true; });
    }

    void add_convert() {
        CLI::App& app = command("convert", run_convert,
                                "Write a height file or meshes as a height file, or any world as a save",
                                "dem.tif -o dem.exr\n  esker convert a.obj b.glb -o land.exr --spacing 2\n  "
                                "esker convert world.toml -o world.esker");
        const auto take_inputs = [this](const std::vector<std::string>& paths) {
            arguments_.input = paths[0];
            if (paths.size() > 1) arguments_.meshes.assign(paths.begin(), paths.end());
        };
        app.add_option_function<std::vector<std::string>>(
               "IN", take_inputs, "A height file, or any number of meshes; for a save, any world")
            ->required();
        app.add_option("-o,--output", arguments_.output,
                       "Ends in .esker, .r32, .r16, .raw, .png, .exr or .tif")
            ->required();
        add_url(app, "--to-database", arguments_.to_database,
                "The output is the name of a world in this database");
        app.add_flag("--force", arguments_.force, "Replace a save that is there");
        CLI::Option* splat =
            app.add_option("--splat", arguments_.splats,
                           "An image of layer weights, as a save's hand paint; repeat it for more layers")
                ->type_name("[LAYER=]FILE")
                ->allow_extra_args(false);
        add_numbers(app, "--area", "X0,Z0,X1,Z1",
                    "Where the splat images lie, in metres; by default on all of the world",
                    [this](const Numbers& edges) {
                        arguments_.bake.area = {edges[0], edges[1], edges[2], edges[3]};
                    })
            ->needs(splat);
        add_world_options(app);
    }

    void add_migrate() {
        CLI::App& app = command("migrate", run_migrate, "Move a save's edits onto a changed recipe",
                                "world.esker --recipe new.toml");
        app.add_option("SAVE", arguments_.input, "A saved world")->required();
        app.add_option("--recipe", arguments_.recipe, "The new recipe")->required();
        app.add_flag("--pin", arguments_.migration.pin,
                     "Sculpted ground stays where it was, and does not ride along");
        app.add_flag_callback(
            "--regenerate", [this] { arguments_.migration.keep_ground = false; },
            "Let larger bounds change the ground within the old ones");
        app.add_option("-o,--output", arguments_.output, "Write another save, and leave this one as it is")
            ->check(ending(".esker"));
        app.add_flag("--force", arguments_.force, "Replace another save that is there");
        add_database(app);
    }

    void add_check() {
        CLI::App& app = world_command("check", run_check,
                                      "Verify a save, and find where rock paint and walkable ground disagree",
                                      "world.esker -o walkable.png");
        app.add_option("-o,--output", arguments_.output, "A map of the disagreements, as PNG")
            ->check(ending(".png"));
        add_area(app);
        add_numbers(app, "--max-slope", "DEGREES", "The steepest walkable ground; 45 by default",
                    [this](const Numbers& one) { arguments_.max_slope = one[0]; });
        add_json(app);
    }

    void add_run() {
        CLI::App& app =
            command("run", run_lua, "Run a Lua script in a sandbox", "dig.lua --world world.esker");
        app.add_option("SCRIPT", arguments_.script, "It reaches only the files beside it")->required();
        app.add_option("--world", arguments_.input,
                       "A recipe, a save, a height file or a server, which the script owns");
        app.add_option("--allow-server", arguments_.allowed_servers,
                       "A server that terrain.open may join, with ESKER_TOKEN; may be repeated")
            ->type_name("ADDRESS")
            ->allow_extra_args(false)
            ->check([](const std::string& address) {
                return names_a_server(address) ? "" : "it starts with neither ws:// nor wss://";
            });
        add_whole(app, "--script-memory", 1, 1 << 24, "The limit on Lua's own values; 256 by default",
                  [this](std::int64_t megabytes) {
                      arguments_.script_memory_bytes = static_cast<std::size_t>(megabytes) << 20;
                  })
            ->type_name("MB");
        add_whole(app, "--instructions", 1, INT64_MAX, "The most that the script may run; 10^9 by default",
                  [this](std::int64_t count) { arguments_.instructions = count; });
        add_world_options(app);
        app.get_option("--database")->needs("--world");
    }

    void add_area(CLI::App& app) {
        add_numbers(app, "--area", "X0,Z0,X1,Z1",
                    "In metres; by default all of a finite world, or 2048 samples around 0,0",
                    [this](const Numbers& edges) {
                        arguments_.bake.area = {edges[0], edges[1], edges[2], edges[3]};
                    });
    }

    void add_maps(CLI::App& app) {
        const auto take = [this](const std::string& list) {
            for (const std::string& name : CLI::detail::split(list, ','))
                arguments_.bake.maps.push_back(CLI::detail::trim_copy(name));
            const Status known = check_map_names(arguments_.bake.maps);
            if (!known) throw CLI::ValidationError{"--maps", known.error().message};
        };
        app.add_option_function<std::string>(
               "--maps", take,
               "Some of raw,height,normal,splat,objects,preview (the default) and "
               "slope,flow,sediment,wear,biome,holes")
            ->type_name("LIST");
    }

    void add_json(CLI::App& app) { app.add_flag("--json", arguments_.json, "Print JSON"); }

    void refuse_unknown_command(const std::vector<std::string>& words) const {
        std::vector<std::string_view> names;
        for (const CLI::App* known : app_.get_subcommands({})) names.emplace_back(known->get_name());
        if (words.empty() || words[0].starts_with('-') ||
            std::count(names.begin(), names.end(), words[0]) != 0)
            return;
        throw CLI::ValidationError{
            concat("there is no command ", in_quotes(words[0]), "; choose from ", alternatives(names))};
    }

    CLI::App app_{"Esker: terrain for games, from a recipe or an elevation file.", "esker"};
    Arguments arguments_;
};

}  // namespace

std::variant<Arguments, ExitCode> parse_arguments(int count, char** words) {
    return Parser{}.parse({words + std::min(count, 1), words + count});
}

}  // namespace esker::cli
