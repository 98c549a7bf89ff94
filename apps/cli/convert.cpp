#include "bake/output_folder.hpp"
#include "commands.hpp"
#include "esker/splat.hpp"
#include "formats/height_formats.hpp"

namespace esker::cli {
namespace {

Status paint_splats(const Session& session, World& world) {
    std::vector<SplatFile> files;
    for (const std::string& word : session.arguments.splats) {
        const std::size_t sign = word.find('=');
        std::error_code unknown;
        const bool named = sign != std::string::npos && !std::filesystem::exists(word, unknown);
        files.push_back(named ? SplatFile{word.substr(sign + 1), word.substr(0, sign)} : SplatFile{word});
    }
    if (files.empty()) return {};
    if (!session.arguments.bake.area && !world.info().bounds)
        return bad_input("the world is endless, so --splat needs --area X0,Z0,X1,Z1");
    return paint_splat_images(world, files, session.arguments.bake.area, session.host);
}

Status convert_to_save(Session& session) {
    const Arguments& arguments = session.arguments;
    ESKER_TRY(session.check_new_save(arguments.output));
    Result<World> world = session.open_world();
    ESKER_TRY(world);
    ESKER_TRY(paint_splats(session, *world));
    ESKER_TRY(session.write_save(arguments.output, *world, arguments.force));
    session.print(concat("Wrote ", arguments.output, "\n"));
    return {};
}

Status convert_to_database(Session& session) {
    const Arguments& arguments = session.arguments;
    const DatabaseWorld place = world_in(arguments.to_database, arguments.output);
    const Result<std::vector<std::string>> names = database_worlds(place.url);
    ESKER_TRY(names);
    if (!arguments.force && std::count(names->begin(), names->end(), place.name) != 0)
        return bad_input(in_quotes(place.name),
                         " is in the database already; --force replaces it, and its edits");
    Result<World> world = session.open_world();
    ESKER_TRY(world);
    ESKER_TRY(paint_splats(session, *world));
    ESKER_TRY(Save::create(place, *world, {.replace = arguments.force, .origin = session.save.get()}));
    session.print(concat("Wrote ", in_quotes(place.name), " to the database\n"));
    return {};
}

/// Where a mesh has no ground, a file that can say so does, unless the user chose otherwise.
ImportSettings settings_to_convert(const Arguments& arguments) {
    ImportSettings settings = arguments.import;
    const Result<OutputFormat> format = output_format(arguments.output);
    if (!arguments.voids_chosen && is_mesh_file(arguments.input) && format && !format->sixteen_bit)
        settings.voids = ImportSettings::Voids::holes;
    return settings;
}

}  // namespace

Status run_convert(Session& session) {
    const Arguments& arguments = session.arguments;
    for (const std::filesystem::path& path : arguments.meshes) {
        if (!is_mesh_file(path))
            return bad_input(path.string(),
                             " is not a mesh, and only meshes can be joined; give tiles as their folder");
    }
    if (!arguments.to_database.empty()) return convert_to_database(session);
    if (names_a_server(arguments.output))
        return bad_input(arguments.output, " is a server, and the output has to be a file");
    if (is_save(arguments.output)) return convert_to_save(session);
    if (!arguments.database.empty())
        return bad_input(
            "a world in a database converts to a save (.esker), or with --to-database to another world");
    if (!arguments.splats.empty())
        return bad_input("only a save holds hand paint, so --splat needs an output that ends in .esker");
    if (!map_named_by(arguments.input).empty()) {
        return bad_input(
            arguments.input,
            " is an Unturned map, which converts to a save (.esker); esker bake writes its heights");
    }
    if (names_a_server(arguments.input)) {
        return bad_input(
            arguments.input,
            " is a server, whose world converts to a save (.esker); esker bake writes its heights");
    }
    if (!arguments.tables.empty()) return bad_input("--tables does not apply to a height file");
    if (is_save(arguments.input))
        return bad_input(arguments.input, " is a save, not a height file; esker bake writes its heights");
    if (arguments.seed) session.terminal.say(LogLevel::warning, "--seed has no effect on a height file");
    OutputFolder folder;
    ESKER_TRY(folder.make(std::filesystem::path{arguments.output}.parent_path()));
    const Progress bar = session.terminal.bar("Converting");
    const ImportSettings settings = settings_to_convert(arguments);
    const Result<ConvertedFile> file =
        arguments.meshes.empty()
            ? convert_height_file(arguments.input, arguments.output, settings, session.host, bar)
            : convert_meshes(arguments.meshes, arguments.output, settings, session.host, bar);
    ESKER_TRY(file);
    std::string text =
        concat("Wrote ", arguments.output, ": ", file->source.width, " x ", file->source.height, " samples");
    if (file->range)
        text += concat("; 0 and 65535 stand for --range ", file->range->low, ",", file->range->high);
    session.print(text + "\n");
    return {};
}

}  // namespace esker::cli
