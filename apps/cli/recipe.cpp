#include "commands.hpp"

namespace esker::cli {

Status run_recipe(Session& session) {
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    if (session.source || session.map)
        return bad_input(session.arguments.input, " has no recipe; esker new writes one to start from");
    session.print(world->recipe().text());
    return {};
}

}  // namespace esker::cli
