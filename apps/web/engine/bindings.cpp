// What the module gives to the worker's script.
#include <emscripten/bind.h>

#include "web/engine/stage.hpp"
#include "web/engine/visit.hpp"

namespace esker::web {
namespace {

val preset_list() {
    val list = val::array();
    for (const Preset& preset : presets()) {
        val entry = val::object();
        entry.set("name", std::string{preset.name});
        entry.set("recipe", std::string{preset.text});
        list.call<void>("push", entry);
    }
    return list;
}

/// A recipe with an error stays as it is, and opening it names the error.
std::string with_seed(const std::string& text, int seed) {
    const Result<Recipe> recipe = Recipe::parse(text);
    return recipe ? recipe->with_seed(seed).text() : text;
}

}  // namespace

EMSCRIPTEN_BINDINGS(viewer) {
    emscripten::function("presets", &preset_list);
    emscripten::function("withSeed", &with_seed);
    emscripten::function("open", &Land::open);
    emscripten::class_<Land>("Land")
        .function("describe", &Land::describe)
        .function("apply", &Land::apply)
        .function("beginStroke", &Land::begin_stroke)
        .function("endStroke", &Land::end_stroke)
        .function("undo", &Land::undo)
        .function("redo", &Land::redo)
        .function("editsHash", &Land::edits_hash)
        .function("groundHash", &Land::ground_hash);
    emscripten::class_<Stage>("Stage")
        .constructor()
        .function("show", &Stage::show)
        .function("release", &Stage::release)
        .function("setQuality", &Stage::set_quality)
        .function("stream", &Stage::stream)
        .function("draw", &Stage::draw)
        .function("frame", &Stage::frame)
        .function("camera", &Stage::camera)
        .function("look", &Stage::look)
        .function("turn", &Stage::turn)
        .function("orbit", &Stage::orbit)
        .function("approach", &Stage::approach)
        .function("fly", &Stage::fly)
        .function("along", &Stage::along)
        .function("pick", &Stage::pick);
    emscripten::class_<Visit>("Visit")
        .constructor()
        .function("connect", &Visit::connect)
        .function("receive", &Visit::receive)
        .function("disconnect", &Visit::disconnect)
        .function("update", &Visit::update)
        .function("land", &Visit::land)
        .function("standing", &Visit::standing)
        .function("follow", &Visit::follow);
}

}  // namespace esker::web
