// A server as a command's WORLD.
#include "base/area.hpp"
#include "commands.hpp"

namespace esker::cli {
namespace {

/// Nothing if the command may read anywhere.
std::optional<Rect> area_read(const Arguments& arguments) {
    if (arguments.command == run_recipe) return Rect{};
    if (!arguments.points.empty()) {
        const auto [x, z] = arguments.points.front();
        Rect around{x, z, x, z};
        for (const Point& point : arguments.points) around = stretched_to(around, point);
        return around;
    }
    // An engine's export widens the area to a size of its own, and `convert` copies everything.
    const bool keeps_to_area = arguments.command != run_convert && arguments.bake.engine == Engine::any;
    return keeps_to_area ? arguments.bake.area : std::nullopt;
}

}  // namespace

Result<World> Session::open_server() {
    const Result<FetchedWorld> fetched = fetch_world({arguments.input, token_from_environment(), host},
                                                     area_read(arguments), terminal.bar("Fetching"));
    terminal.clear_bar();
    Terminal::pass_on_interrupt();
    ESKER_TRY(fetched);
    server_revision = fetched->revision;
    return fetched->world;
}

Result<std::shared_ptr<ServerLine>> Session::join_server(const std::string& address) {
    Result<std::shared_ptr<ServerLine>> line = ServerLine::open(
        {address, token_from_environment(), host}, {&Client::everywhere, 1}, terminal.bar("Fetching"));
    terminal.clear_bar();
    Terminal::pass_on_interrupt();
    return line;
}

}  // namespace esker::cli
