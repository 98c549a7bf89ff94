#include "commands.hpp"
#ifdef ESKER_WITH_LUA
#include "esker/lua.hpp"
#endif

namespace esker::cli {

#ifdef ESKER_WITH_LUA
Status run_lua(Session& session) {
    const Arguments& arguments = session.arguments;
    RunOptions options{.game = {.host = session.host},
                       .output = [&session](std::string_view text) { session.print(text); }};
    options.memory_bytes = arguments.script_memory_bytes.value_or(options.memory_bytes);
    options.instructions = arguments.instructions.value_or(options.instructions);
    if (!arguments.input.empty()) {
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
