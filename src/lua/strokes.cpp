// Strokes, undo and redo.
#include "lua/call.hpp"

namespace esker::scripting {
namespace {

int begin_stroke(Call& call) {
    Terrain& terrain = call.own_terrain();
    terrain.world.begin_stroke();
    ++terrain.open_strokes;
    return call.results(true);
}

void end_one_stroke(Terrain& terrain) {
    if (terrain.open_strokes == 0) return;
    --terrain.open_strokes;
    terrain.world.end_stroke();
}

int end_stroke(Call& call) {
    if (call.own_terrain().open_strokes == 0) refuse("no stroke is open");
    end_one_stroke(call.terrain());
    return call.results(true);
}

int stroke(Call& call) {
    const Value body = call.argument(1, "body");
    if (!body.is(LUA_TFUNCTION)) body.wrong_type("a function");
    begin_stroke(call);
    lua_pushvalue(call.lua, 1);
    const int outcome = lua_pcall(call.lua, 0, 0, 0);
    end_one_stroke(call.terrain());
    return outcome == LUA_OK ? 1 : lua_error(call.lua);
}

template <Result<bool> (World::*step)()>
int retrace(Call& call) {
    Terrain& terrain = call.own_terrain();
    terrain.end_strokes();
    call.charge(4096);
    const std::shared_ptr<Membership> server = terrain.server;
    if (server) server->catch_up();  // So that a refusal below is of this request.
    const bool done = granted((terrain.world.*step)());
    if (server && server->shared.wait) granted(server->shared.wait());  // It shows only with its answer.
    return call.results(done);
}

}  // namespace

Functions stroke_functions() {
    static constexpr Function all[] = {{"beginStroke", begin_stroke},
                                       {"endStroke", end_stroke},
                                       {"stroke", stroke},
                                       {"undo", retrace<&World::undo>},
                                       {"redo", retrace<&World::redo>}};
    return all;
}

}  // namespace esker::scripting
