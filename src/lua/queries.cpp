// What every script may ask of the terrain at points, along rays and about objects.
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

int nothing(const Call& call) {
    lua_pushnil(call.lua);
    return 1;
}

template <class Answer>
void push_answer(Call& call, const Answer& answer) {
    push(call.lua, answer);
}

void push_answer(Call& call, const Weights& shares) {
    push_by_layer(call, [&](std::size_t layer) { return shares[layer]; });
}

void push_answer(Call& call, const Hit& hit) {
    lua_newtable(call.lua);
    set_field(call.lua, "pos", hit.position);
    set_field(call.lua, "normal", hit.normal);
    set_field(call.lua, "distance", hit.distance);
}

void push_answer(Call& call, const Surface& found) {
    lua_State* lua = call.lua;
    lua_newtable(lua);
    set_field(lua, "height", found.height);
    set_field(lua, "normal", found.normal);
    set_field(lua, "slope", found.slope);
    set_field(lua, "depth", found.depth);
    set_field(lua, "layer", call.terrain().layers[found.layer].name);
    if (found.biome >= 0) set_field(lua, "biome", call.world().info().biomes[found.biome]);
    push_answer(call, found.weights);
    lua_setfield(lua, -2, "weights");
    lua_newtable(lua);
    set_field(lua, "name", found.material->name);
    set_field(lua, "friction", found.material->friction);
    set_field(lua, "bounce", found.material->bounce);
    set_field(lua, "tags", found.material->tags);
    lua_setfield(lua, -2, "material");
}

template <class Answer, std::optional<Answer> (World::*query)(double, double) const>
int at_point(Call& call) {
    const Point point = point_asked(call);
    const std::optional<Answer> answer = (call.world().*query)(point.x, point.z);
    if (!answer) return nothing(call);
    push_answer(call, *answer);
    return 1;
}

int ground(Call& call) {
    const Point point = call.argument(1, "pos").point();
    return call.results(call.world().ground({point.x, 0, point.z}));
}

Ray ray_between(Call& call, const Value& from, const Value& to) {
    const Ray ray{from.position(), to.position()};
    call.charge_area(std::abs(ray.to.x - ray.from.x) + std::abs(ray.to.z - ray.from.z),
                     call.world().info().spacing);
    return ray;
}

int raycast(Call& call) {
    const Ray ray = ray_between(call, call.argument(1, "from"), call.argument(2, "to"));
    std::optional<Hit> hit;
    granted(call.world().raycast({&ray, 1}, {&hit, 1}));
    return hit ? call.results(hit->position, hit->normal) : nothing(call);
}

template <class Asked, class Answer,
          Status (World::*query)(std::span<const Asked>, std::span<std::optional<Answer>>) const>
int answer_list(Call& call) {
    constexpr std::size_t most_items = 65536;
    std::vector<Asked> asked;
    call.argument(2, "list").each(most_items, [&](const Value& item) {
        call.charge(16);
        if constexpr (std::is_same_v<Asked, Ray>) {
            asked.push_back(ray_between(call, item.field("from", 1), item.field("to", 2)));
        } else {
            const Point point = item.point();
            asked.push_back({.x = point.x, .z = point.z});
        }
    });
    std::vector<std::optional<Answer>> answers(asked.size());
    granted((call.world().*query)(asked, answers));
    push_list(call.lua, answers, [&](const std::optional<Answer>& answer) {
        answer ? push_answer(call, *answer) : push(call.lua, false);
    });
    return 1;
}

int batch(Call& call) {
    constexpr int (*forms[])(Call&) = {
        answer_list<Point, float, &World::height>,       answer_list<Point, Direction, &World::normal>,
        answer_list<Point, float, &World::slope>,        answer_list<Point, float, &World::depth>,
        answer_list<Point, Weights, &World::weights>,    answer_list<Point, Surface, &World::surface>,
        answer_list<Position, Position, &World::ground>, answer_list<Ray, Hit, &World::raycast>};
    const Value query = call.argument(1, "query");
    if (!query) query.wrong_type("a string");
    return forms[query.choice(
        {"height", "normal", "slope", "depth", "weights", "surface", "ground", "raycast"})](call);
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

Rect rect_asked(Call& call) {
    const Rect rect = rect_between(call.argument(1, "from"), call.argument(2, "to"));
    call.charge_area(rect.x1 - rect.x0, rect.z1 - rect.z0);
    return rect;
}

void push_objects(Call& call, const std::vector<Object>& objects) {
    push_list(call.lua, objects, [&](const Object& object) { push_object(call.lua, call.world(), object); });
}

void push_by_layer(Call& call, const std::function<double(std::size_t layer)>& value) {
    const std::vector<Layer>& layers = call.terrain().layers;
    lua_newtable(call.lua);
    for (std::size_t i = 0; i < layers.size(); ++i) set_field(call.lua, layers[i].name.c_str(), value(i));
}

Functions query_functions() {
    static constexpr Function all[] = {{"height", at_point<float, &World::height>},
                                       {"normal", at_point<Direction, &World::normal>},
                                       {"slope", at_point<float, &World::slope>},
                                       {"depth", at_point<float, &World::depth>},
                                       {"weights", at_point<Weights, &World::weights>},
                                       {"surface", at_point<Surface, &World::surface>},
                                       {"ground", ground},
                                       {"raycast", raycast},
                                       {"batch", batch},
                                       {"lift", lift},
                                       {"objects", objects},
                                       {"objectsNear", objects_near},
                                       {"objectsIn", objects_in},
                                       {"chunkAt", chunk_at}};
    return all;
}

}  // namespace esker::scripting
