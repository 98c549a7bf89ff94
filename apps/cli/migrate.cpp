#include "esker/migrate.hpp"

#include "commands.hpp"

namespace esker::cli {
namespace {

Status migrate_in_database(Session& session) {
    const Arguments& arguments = session.arguments;
    const Result<Recipe> recipe = load_recipe(arguments.recipe);
    ESKER_TRY(recipe);
    const DatabaseWorld place = world_in(arguments.database, arguments.input);
    ESKER_TRY(
        migrate_save(place, *recipe, session.host, arguments.migration, session.terminal.bar("Migrating")));
    session.print(concat("Wrote ", in_quotes(place.name), " to the database, on ", arguments.recipe, "\n"));
    return {};
}

}  // namespace

Status run_migrate(Session& session) {
    const Arguments& arguments = session.arguments;
    if (names_a_server(arguments.input)) {
        return bad_input(arguments.input,
                         " is a server, whose recipe no client may change; migrate the world that it serves");
    }
    const bool from_file = arguments.database.empty();
    if (!from_file && arguments.output.empty()) return migrate_in_database(session);
    if (from_file && !is_save(arguments.input))
        return bad_input(arguments.input,
                         " is not a save, whose name ends in .esker; esker convert makes one");
    const std::string& output = arguments.output.empty() ? arguments.input : arguments.output;
    std::error_code absent;
    const bool in_place = from_file && std::filesystem::equivalent(arguments.input, output, absent);
    if (!in_place) ESKER_TRY(session.check_new_save(output));
    const Result<Recipe> recipe = load_recipe(arguments.recipe);
    ESKER_TRY(recipe);
    // As its writer, so that no edit reaches the file between reading and replacing it.
    const Result<World> old = session.open_world(in_place ? Access::write : Access::read);
    ESKER_TRY(old);
    const Result<World> world =
        migrate(*old, *recipe, session.host, arguments.migration, session.terminal.bar("Migrating"));
    ESKER_TRY(world);
    ESKER_TRY(session.write_save(output, *world, in_place || arguments.force));
    session.print(concat("Wrote ", output, " on ", arguments.recipe, "\n"));
    return {};
}

}  // namespace esker::cli
