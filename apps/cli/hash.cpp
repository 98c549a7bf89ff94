#include "commands.hpp"

namespace esker::cli {

Status run_hash(Session& session) {
    const Result<World> world = session.open_world();
    ESKER_TRY(world);
    const Result<Area> area = area_to_bake(*world, session.arguments.bake.area);
    ESKER_TRY(area);
    const Result<std::uint64_t> hash = world->hash(*area, session.terminal.bar("Hashing"));
    ESKER_TRY(hash);
    session.print(hex_text(*hash) + "\n");
    return {};
}

}  // namespace esker::cli
