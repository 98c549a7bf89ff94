// What every script may ask of the terrain.
#include <algorithm>

#include "lua/call.hpp"

namespace esker::scripting {
namespace {

/// From `x, z`, or from a `Vec`.
Point point_asked(const Call& call) {
    if (call.argument(1, "pos").is(LUA_TTABLE)) return call.argument(1, "pos").point();
    return {call.argument(1, "x").number(-farthest, farthest),
            call.argument(2, "z").number(-farthest, farthest)};
}

template <class Answer, std::optional<Answer> (World::*query)(double, double) const>
int at_point(Call& call) {
    const Point point = point_asked(call);
    return call.results((call.world().*query)(point.x, point.z));
}

int nothing(const Call& call) {
    lua_pushnil(call.lua);
    return 1;
}

int weights(Call& call) {
    const Point point = point_asked(call);
    const std::optional<Weights> shares = call.world().weights(point.x, point.z);
    if (!shares) return nothing(call);
    push_by_layer(call, [&](std::size_t layer) { return (*shares)[layer]; });
    return 1;
}

int surface(Call& call) {
    const Point point = point_asked(call);
    const std::optional<Surface> found = call.world().surface(point.x, point.z);
    if (!found) return nothing(call);
    lua_State* lua = call.lua;
    lua_newtable(lua);
    set_field(lua, "height", found->height);
    set_field(lua, "normal", found->normal);
    set_field(lua, "slope", found->slope);
    set_field(lua, "depth", found->depth);
    set_field(lua, "layer", call.terrain().layers[found->layer].name);
    if (found->biome >= 0) set_field(lua, "biome", call.world().info().biomes[found->biome]);
    push_by_layer(call, [&](std::size_t layer) { return found->weights[layer]; });
    lua_setfield(lua, -2, "weights");
    lua_newtable(lua);
    set_field(lua, "name", found->material->name);
    set_field(lua, "friction", found->material->friction);
    set_field(lua, "bounce", found->material->bounce);
    set_field(lua, "tags", found->material->tags);
    lua_setfield(lua, -2, "material");
    return 1;
}

int ground(Call& call) {
    const Point point = call.argument(1, "pos").point();
    return call.results(call.world().ground({point.x, 0, point.z}));
}

int raycast(Call& call) {
    const Ray ray{call.argument(1, "from").position(), call.argument(2, "to").position()};
    call.charge_area(std::abs(ray.to.x - ray.from.x) + std::abs(ray.to.z - ray.from.z),
                     call.world().info().spacing);
    std::optional<Hit> hit;
    granted(call.world().raycast({&ray, 1}, {&hit, 1}));
    return hit ? call.results(hit->position, hit->normal) : nothing(call);
}

Box box_between(const Value& from, const Value& to) {
    const Position a = from.position();
    const Position b = to.position();
    return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
}

int lift(Call& call) {
    const Position position = call.argument(1, "pos").position();
    const double clearance = call.argument(2, "clearance").number(0, highest, 0);
    std::vector<Box> allowed;
    if (const Value boxes = call.argument(3, "allowed")) {
        boxes.each(4096, [&](const Value& box) {
            allowed.push_back(box_between(box.field("from", 1), box.field("to", 2)));
        });
    }
    return call.results(call.world().lift(position, clearance, allowed));
}

/// The rectangle between the first two arguments.
Rect rect_asked(Call& call) {
    const Rect rect = rect_between(call.argument(1, "from"), call.argument(2, "to"));
    call.charge_area(rect.x1 - rect.x0, rect.z1 - rect.z0);
    return rect;
}

/// In the order of `World::objects`, so that a script does the same on every machine.
int sorted_objects(Call& call, std::vector<Object> found) {
    std::sort(found.begin(), found.end(), [](const Object& a, const Object& b) {
        return std::tie(a.position.z, a.position.x, a.id) < std::tie(b.position.z, b.position.x, b.id);
    });
    push_objects(call, found);
    return 1;
}

int objects(Call& call) {
    const Rect rect = rect_asked(call);
    return sorted_objects(call, granted(call.world().objects(rect)));
}

int objects_near(Call& call) {
    const Point centre = call.argument(1, "pos").point();
    const double radius = call.radius(call.argument(2, "radius"));
    call.charge_area(radius, radius);
    return sorted_objects(call, granted(call.world().objects_near(centre, radius)));
}

int objects_in(Call& call) {
    rect_asked(call);
    const Box box = box_between(call.argument(1, "from"), call.argument(2, "to"));
    return sorted_objects(call, granted(call.world().objects_in(box)));
}

Area area_asked(Call& call, int level, std::int64_t most_side) {
    const Area area = granted(call.world().area_of(rect_asked(call), level));
    if (area.count() > most_side * most_side) {
        refuse("the area has ", area.columns, " x ", area.rows, " samples, but may have at most ", most_side,
               " x ", most_side);
    }
    return area;
}

int read(Call& call) {
    const auto level = static_cast<int>(call.argument(3, "level").whole(0, 30, 0));
    const Patch patch = granted(call.world().read(area_asked(call, level, 2049), {.level = level}));
    lua_State* lua = call.lua;
    lua_newtable(lua);
    set_field(lua, "columns", patch.area.columns);
    set_field(lua, "rows", patch.area.rows);
    set_field(lua, "spacing", patch.spacing);
    set_field(lua, "corner",
              Position{static_cast<double>(patch.area.x) * patch.spacing, 0,
                       static_cast<double>(patch.area.z) * patch.spacing});
    std::size_t at = 0;
    push_list(lua, patch.heights, [&](float height) {
        const bool is_void = !patch.voids.empty() && patch.voids[at++] != 0;
        is_void ? push(lua, false) : push(lua, height);
    });
    lua_setfield(lua, -2, "heights");
    return 1;
}

int hash(Call& call) {
    const std::optional<Area>& bounds = call.world().info().bounds;
    if (call.argument(1, "from"))
        return call.results(hex_text(granted(call.world().hash(area_asked(call, 0, 4097)))));
    if (!bounds) refuse("an endless world needs two corners");
    call.charge(static_cast<double>(bounds->count()));
    return call.results(hex_text(granted(call.world().hash(*bounds))));
}

int chunk_at(Call& call) {
    const Point point = point_asked(call);
    const std::optional<ChunkCell> cell = call.world().chunk_at(point.x, point.z);
    return cell ? call.results(cell->chunk.x, cell->chunk.z, cell->x, cell->z) : nothing(call);
}

void push_object(lua_State* lua, const World& world, const Object& object) {
    lua_newtable(lua);
    set_field(lua, "id", object.id);
    set_field(lua, "model", world.kind_name(object.kind));
    set_field(lua, "pos", object.position);
    set_field(lua, "yaw", object.yaw);
    set_field(lua, "scale", object.scale);
    if (object.trunk.radius > 0) set_field(lua, "solid", 2 * object.trunk.radius);
    if (object.group != 0) set_field(lua, "group", object.group);
    lua_createtable(lua, 0, 4);
    set_field(lua, "x", object.rotation.x);
    set_field(lua, "y", object.rotation.y);
    set_field(lua, "z", object.rotation.z);
    set_field(lua, "w", object.rotation.w);
    lua_setfield(lua, -2, "rotation");
}

}  // namespace

void push_objects(Call& call, const std::vector<Object>& objects) {
    push_list(call.lua, objects, [&](const Object& object) { push_object(call.lua, call.world(), object); });
}

void push_by_layer(Call& call, const std::function<double(std::size_t layer)>& value) {
    const std::vector<Layer>& layers = call.terrain().layers;
    lua_newtable(call.lua);
    for (std::size_t i = 0; i < layers.size(); ++i) set_field(call.lua, layers[i].name.c_str(), value(i));
}

Functions query_functions() {
    static constexpr Function all[] = {
        {"height", at_point<float, &World::height>},
        {"normal", at_point<Direction, &World::normal>},
        {"slope", at_point<float, &World::slope>},
        {"depth", at_point<float, &World::depth>},
        {"weights", weights},
        {"surface", surface},
        {"ground", ground},
        {"raycast", raycast},
        {"lift", lift},
        {"objects", objects},
        {"objectsNear", objects_near},
        {"objectsIn", objects_in},
        {"read", read},
        {"hash", hash},
        {"chunkAt", chunk_at},
        {"revision", [](Call& call) { return call.results(call.world().revision()); }},
        {"editsHash", [](Call& call) { return call.results(hex_text(call.world().edits_hash())); }}};
    return all;
}

}  // namespace esker::scripting
