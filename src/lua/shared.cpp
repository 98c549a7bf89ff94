// A terrain that a server keeps.
#include "lua/call.hpp"

namespace esker {

void Scripts::State::join_server(const SharedWorld& shared, const std::string& owner) {
    assert(shared.world);
    auto joined = std::make_shared<scripting::Terrain>(shared.world(), owner);
    joined->server = std::make_shared<scripting::Membership>(shared);
    replace_terrain(std::move(joined));
}

void Scripts::State::follow_server() {
    const std::shared_ptr<scripting::Terrain> old = terrain;  // A listener may remove it.
    if (!old || !old->server) return;
    const std::shared_ptr<scripting::Membership> server = old->server;
    const World current = server->shared.world();
    if (&current.state() == &old->world.state()) return;
    server->catch_up();  // Until then the new world lacks its edits.
    if (terrain != old) return;
    auto migrated = std::make_shared<scripting::Terrain>(current, old->owner);
    migrated->server = std::exchange(old->server, nullptr);
    for (; migrated->open_strokes < old->open_strokes; ++migrated->open_strokes)
        migrated->world.begin_stroke();
    replace_terrain(std::move(migrated));
}

void Scripts::State::leave_server() {
    if (!terrain || !terrain->server) return;
    const Status answered = std::exchange(terrain->server, nullptr)->settle();
    if (answered) return;
    const Error error = at_place("not all of the script's edits were accepted", answered.error());
    if (edits_lost) return edits_lost(error);
    log(game.host, LogLevel::error, error.message);
}

void Scripts::set_shared(const SharedWorld& shared, const std::string& owner) {
    state_->join_server(shared, owner);
}

}  // namespace esker
