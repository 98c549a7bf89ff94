// Areas of the terrain: reading, hashing and pinning them, and hearing which have changed.
#include "base/area.hpp"
#include "lua/call.hpp"
#include "world/places.hpp"

namespace esker::scripting {
namespace {

// Samples a side. A patch lies outside both Lua's memory limit and the world's budget.
constexpr std::int64_t widest_heights = 2049;
constexpr std::int64_t widest_patch = 1025;
constexpr std::int64_t widest_sweep = 4097;
constexpr std::size_t most_pins = 64;

int level_asked(const Call& call) {
    return static_cast<int>(call.argument(3, "level").whole(0, 30, 0));
}

Area no_larger(const Area& area, std::int64_t most_side) {
    if (static_cast<double>(area.columns) * static_cast<double>(area.rows) >
        static_cast<double>(most_side * most_side)) {
        refuse("the area has ", area.columns, " x ", area.rows, " samples, but may have at most ", most_side,
               " x ", most_side);
    }
    return area;
}

Area area_asked(Call& call, int level, std::int64_t most_side) {
    return no_larger(granted(call.world().area_of(rect_asked(call), level)), most_side);
}

void set_heights(lua_State* lua, const Patch& patch) {
    std::size_t at = 0;
    push_list(lua, patch.heights, [&](float height) {
        const bool is_void = !patch.voids.empty() && patch.voids[at++] != 0;
        is_void ? push(lua, false) : push(lua, height);
    });
    lua_setfield(lua, -2, "heights");
}

void set_weights(Call& call, const Patch& patch) {
    const auto count = static_cast<std::size_t>(patch.area.count());
    const std::vector<Layer>& layers = call.terrain().layers;
    lua_newtable(call.lua);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        push_list(call.lua, std::span{patch.weights}.subspan(i * count, count),
                  [&](std::uint8_t weight) { push(call.lua, weight / 255.0); });
        lua_setfield(call.lua, -2, layers[i].name.c_str());
    }
    lua_setfield(call.lua, -2, "weights");
}

/// With those lists that it has.
int push_patch(Call& call, const Patch& patch) {
    lua_State* lua = call.lua;
    lua_newtable(lua);
    set_field(lua, "columns", patch.area.columns);
    set_field(lua, "rows", patch.area.rows);
    set_field(lua, "spacing", patch.spacing);
    const Rect extent = extent_of(patch.area, patch.spacing);
    set_field(lua, "corner", Position{extent.x0, 0, extent.z0});
    if (!patch.heights.empty()) set_heights(lua, patch);
    if (!patch.weights.empty()) set_weights(call, patch);
    if (!patch.normals.empty()) set_field(lua, "normals", patch.normals);
    for (const auto& [name, list] : {std::pair{"slopes", &patch.slopes},
                                     {"flow", &patch.flow},
                                     {"sediment", &patch.sediment},
                                     {"wear", &patch.wear}}) {
        if (!list->empty()) set_field(lua, name, *list);
    }
    if (patch.biomes.empty()) return 1;
    push_list(lua, patch.biomes, [&](std::uint8_t biome) { push(lua, call.world().info().biomes[biome]); });
    lua_setfield(lua, -2, "biomes");
    return 1;
}

int read(Call& call) {
    const int level = level_asked(call);
    const Value wanted =
        call.argument(4, "options").with_keys({"normals", "slopes", "weights", "erosion", "biomes"});
    const ReadOptions options{.level = level,
                              .normals = wanted["normals"].flag(),
                              .slopes = wanted["slopes"].flag(),
                              .weights = wanted["weights"].flag(),
                              .erosion = wanted["erosion"].flag(),
                              .biomes = wanted["biomes"].flag()};
    const Area area = area_asked(call, level, wanted ? widest_patch : widest_heights);
    return push_patch(call, granted(call.world().read(area, options)));
}

int read_paint(Call& call) {
    const int level = level_asked(call);
    const Rect rect = rect_asked(call);
    granted(call.world().area_of(rect, level));  // Refuses what is out of reach.
    const Area area =
        no_larger(snap_outward(rect, level_spacing(call.world().info().paint_spacing, level)), widest_patch);
    call.charge(static_cast<double>(area.count()));
    return push_patch(call, granted(call.world().read_paint(area, level)));
}

int hash(Call& call) {
    const std::optional<Area>& bounds = call.world().info().bounds;
    if (call.argument(1, "from"))
        return call.results(hex_text(granted(call.world().hash(area_asked(call, 0, widest_sweep)))));
    if (!bounds) refuse("an endless world needs two corners");
    call.charge(static_cast<double>(bounds->count()));
    return call.results(hex_text(granted(call.world().hash(*bounds))));
}

/// Only the owner may, since a pin takes from the budget that all share.
int pin(Call& call) {
    const int level = level_asked(call);
    std::map<std::int64_t, Pin>& pins = call.own_terrain().pins;
    if (pins.size() == most_pins) refuse("there are ", most_pins, " pins already; terrain.unpin frees one");
    Pin held = granted(call.world().pin(area_asked(call, level, widest_sweep), level));
    pins[++call.state.last_pin] = std::move(held);
    return call.results(call.state.last_pin);
}

int unpin(Call& call) {
    const std::int64_t number = call.argument(1, "pin").whole(1, INT64_MAX);
    if (call.own_terrain().pins.erase(number) == 0) refuse("there is no pin ", number);
    return call.results(true);
}

/// Scripts poll, since a listener would be called on whichever thread edits.
int changes(Call& call) {
    const World& world = call.world();
    const auto [heard, is_first] = call.terrain().changes.try_emplace(call.script.name, world);
    std::array<EditedArea, ChangedAreas::most> areas;
    if (is_first)
        areas[0] = {extent_of(samples_of_world(world.info()), world.info().spacing), true, true, true, true};
    const std::size_t count = is_first ? 1 : heard->second.take(areas);
    lua_State* lua = call.lua;
    push_list(lua, std::span{areas}.first(count), [lua](const EditedArea& area) {
        lua_newtable(lua);
        set_field(lua, "from", Position{area.rect.x0, 0, area.rect.z0});
        set_field(lua, "to", Position{area.rect.x1, 0, area.rect.z1});
        set_field(lua, "heights", area.heights);
        set_field(lua, "paint", area.paint);
        set_field(lua, "holes", area.holes);
        set_field(lua, "objects", area.objects);
    });
    return 1;
}

}  // namespace

Functions area_functions() {
    static constexpr Function all[] = {
        {"read", read},
        {"readPaint", read_paint},
        {"hash", hash},
        {"pin", pin},
        {"unpin", unpin},
        {"changes", changes},
        {"revision", [](Call& call) { return call.results(call.world().revision()); }},
        {"editsHash", [](Call& call) { return call.results(hex_text(call.world().edits_hash())); }}};
    return all;
}

}  // namespace esker::scripting
