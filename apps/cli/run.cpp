#include "commands.hpp"
#ifdef ESKER_WITH_LUA
#include "esker/lua.hpp"
#endif

namespace esker::cli {

#ifdef ESKER_WITH_LUA
namespace {

/// Only a server that the user has named, since it is sent the user's token.
Result<SharedWorld> join_for_script(Session& session, const std::string& address) {
    const std::vector<std::string>& allowed = session.arguments.allowed_servers;
    const auto is_address = [&](const std::string& named) {
        return named == address || named + "/" == address || named == address + "/";
    };
    if (!is_address(session.arguments.input) && std::none_of(allowed.begin(), allowed.end(), is_address))
        return bad_input("the script may not reach ", in_quotes(address), "; --allow-server lets it");
    const Result<std::shared_ptr<ServerLine>> joined = session.join_server(address);
    ESKER_TRY(joined);
    const std::shared_ptr<ServerLine>& line = *joined;
    return SharedWorld{.world =
                           [line] {
                               line->update();
                               return line->world();
                           },
                       .wait = [line] { return line->wait({}); }};
}

}  // namespace

Status run_lua(Session& session) {
    const Arguments& arguments = session.arguments;
    RunScriptOptions options{.game = {.host = session.host},
                             .output = [&session](std::string_view text) { session.print(text); }};
    options.memory_bytes = arguments.script_memory_bytes.value_or(options.memory_bytes);
    options.instructions = arguments.instructions.value_or(options.instructions);
    options.game.connect = [&session](const std::string& address) {
        return join_for_script(session, address);
    };
    if (names_a_server(arguments.input) && arguments.database.empty()) {
        ESKER_TRY(kind_of_world(arguments.input, arguments.seed.has_value(), arguments.import,
                                !arguments.tables.empty()));
        Result<SharedWorld> shared = options.game.connect(arguments.input);
        ESKER_TRY(shared);
        options.shared = *std::move(shared);
    } else if (!arguments.input.empty()) {
        const Result<World> world = session.open_world(Access::write);
        ESKER_TRY(world);
        options.save = session.save;
        if (!session.save) options.world = *world;
    }
    Status status = run_script(arguments.script, options);
    if (session.save && session.save->has_unsaved_edits()) {
        session.terminal.say(LogLevel::warning, concat("the script left edits that are not in ",
                                                       arguments.input, "; terrain.save() writes them"));
    }
    return status;
}
#else
Status run_lua(Session& /*session*/) {
    return bad_input("this esker was built without Lua; install liblua5.4-dev and build it again");
}
#endif

}  // namespace esker::cli
