#include "session.hpp"

#include <cstdio>
#include <cstdlib>

#include "bake/output_folder.hpp"
#include "commands.hpp"

namespace esker::cli {
namespace {

/// Converting a map visits each tile once, so a larger cache would only fill with what is not needed again.
constexpr std::size_t memory_to_convert_a_map = std::size_t{16} << 20;

bool converts_a_map(const Arguments& arguments) {
    const bool converts = arguments.command == run_convert || arguments.bake.engine == Engine::unturned;
    return converts && (!map_named_by(arguments.input).empty() || !arguments.bake.source_map.empty());
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string world_name(const std::string& world) {
    const std::filesystem::path path{world};
    const std::string ending = lower_case(path.extension().string());
    if (ending == ".esker" || ending == ".toml") return path.stem().string();
    const std::string name = (path.has_filename() ? path : path.parent_path()).filename().string();
    return name.empty() ? world : name;  // In a token, an empty one would open every world.
}

DatabaseWorld world_in(const std::string& url, const std::string& world) {
    return {url, world_name(world)};
}

Session::Session(Arguments given) : arguments(std::move(given)) {
    host.jobs = thread_pool(arguments.threads);
    host.memory_bytes = arguments.memory_bytes;
    if (host.memory_bytes == Arguments{}.memory_bytes && converts_a_map(arguments))
        host.memory_bytes = memory_to_convert_a_map;
    host.simd = arguments.simd;
    host.log = [this](LogLevel level, std::string_view message) { terminal.say(level, message); };
    host.load_grid = [this](const std::string& path, const ImportSettings& settings) -> Result<Grid> {
        const Result<ImportedFile> file = import(path, settings);
        ESKER_TRY(file);
        return file->grid;
    };
    if (const char* folder = std::getenv("ESKER_CACHE"); folder != nullptr && *folder != 0) {
        if (const Result<Cache> cache = disk_cache(folder))
            host.cache = *cache;
        else
            terminal.say(LogLevel::warning, concat("ESKER_CACHE is not used: ", cache.error().message));
    }
}

Result<ImportedFile> Session::import(const std::string& path, const ImportSettings& settings) {
    files_read.push_back(path);
    const Progress bar = terminal.bar("Reading");
    Result<ImportedFile> file = arguments.meshes.empty()
                                    ? import_height_file(path, settings, host, bar)
                                    : import_meshes(arguments.meshes, settings, host, bar);
    terminal.clear_bar();
    Terminal::pass_on_interrupt();
    return file;
}

Result<World> Session::open_save(Access access) {
    const OpenSaveOptions options{.read_only = access == Access::read};
    Result<Save> opened = arguments.database.empty()
                              ? Save::open(arguments.input, host, options)
                              : Save::open(world_in(arguments.database, arguments.input), host, options);
    ESKER_TRY(opened);
    save = std::make_shared<Save>(*std::move(opened));
    return save->world();
}

Result<World> Session::open_map() {
    const std::filesystem::path folder = map_named_by(arguments.input);
    ESKER_TRY(check_outside_map(arguments.output, folder));
    Result<UnturnedMap> opened = open_unturned_map(folder, {arguments.tables}, host, terminal.bar("Reading"));
    terminal.clear_bar();
    Terminal::pass_on_interrupt();
    ESKER_TRY(opened);
    map = std::move(opened->info);
    // An export for the game keeps what the notes are about, and `info` lists them with the rest.
    if (arguments.command != run_info && arguments.bake.engine != Engine::unturned) {
        for (const std::string& note : map->notes) terminal.say(LogLevel::note, note);
    }
    return opened->world;
}

Result<World> Session::open_world(Access access) {
    if (!arguments.database.empty() && names_a_server(arguments.input))
        return bad_input(arguments.input, " is a server, so --database does not apply to it");
    const bool reads_tables = !arguments.tables.empty() && arguments.bake.engine != Engine::unturned;
    const std::string name = arguments.database.empty()
                                 ? arguments.input
                                 : world_in(arguments.database, arguments.input).name + ".esker";
    const Result<WorldKind> kind =
        kind_of_world(name, arguments.seed.has_value(), arguments.import, reads_tables);
    ESKER_TRY(kind);
    if (*kind == WorldKind::unturned_map) return open_map();
    if (*kind == WorldKind::server) return open_server();
    if (*kind == WorldKind::save) return open_save(access);
    if (*kind == WorldKind::heights) {
        if (arguments.seed) terminal.say(LogLevel::warning, "--seed has no effect on a height file");
        const Result<ImportedFile> file = import(arguments.input, arguments.import);
        ESKER_TRY(file);
        source = file->source;
        return World::create(file->grid, host);
    }
    const Result<Recipe> recipe = load_recipe(arguments.input);
    ESKER_TRY(recipe);
    return World::create(arguments.seed ? recipe->with_seed(*arguments.seed) : *recipe, host);
}

Status Session::check_new_save(const std::string& path) const {
    std::error_code unknown;
    if (arguments.force || !std::filesystem::exists(path, unknown)) return {};
    return bad_input(path, " is there already; --force replaces it, and its edits");
}

Status Session::write_save(const std::string& path, const World& world, bool replace) {
    OutputFolder folder;
    ESKER_TRY(folder.make(std::filesystem::path{path}.parent_path()));
    ESKER_TRY(Save::create(path, world, {.replace = replace, .origin = save.get()}));
    return {};
}

void Session::print(std::string_view text) {
    terminal.clear_bar();
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

}  // namespace esker::cli
