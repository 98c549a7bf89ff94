// Brushes and object edits.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/maths.hpp"
#include "formats/file.hpp"
#include "formats/splat/splat_image.hpp"
#include "lua/call.hpp"

namespace esker::scripting {
namespace {

constexpr std::int64_t most_group = std::numeric_limits<std::uint32_t>::max();
constexpr std::int64_t most_picture_side = 4097;  ///< Of a picture.

/// Gives `true` and a report.
int apply_edit(Call& call, const Edit& edit, const Value& options) {
    const EditOptions how{.dry_run = options["dryRun"].flag(), .author = call.script.name};
    const EditReport report = granted(call.own_terrain().world.apply(edit, how));
    lua_State* lua = call.lua;
    push(lua, true);
    lua_newtable(lua);
    set_field(lua, "revision", report.revision);
    set_field(lua, "changed", !report.areas.empty());
    set_field(lua, "dug", report.dug);
    set_field(lua, "piled", report.piled);
    push_by_layer(call, [&](std::size_t layer) {
        return layer < report.volume_by_layer.size() ? report.volume_by_layer[layer] : 0;
    });
    lua_setfield(lua, -2, "volumes");
    for (const auto& [name, objects] :
         {std::pair{"added", &report.added}, {"removed", &report.removed}, {"moved", &report.moved}}) {
        push_objects(call, *objects);
        lua_setfield(lua, -2, name);
    }
    return 2;
}

double angle_of(const Value& value) {
    return std::fmod(value.number(-1e9, 1e9, 0), 360);
}

/// From the first two arguments: a place, and a radius or a box.
template <class Brush>
Brush brush_at(Call& call) {
    Brush brush;
    brush.centre = call.argument(1, "pos").point();
    const Value reach = call.argument(2, "radius");
    call.own_terrain();
    if (reach.is(LUA_TTABLE)) {
        const Value box = call.argument(2, "box").with_keys({"x", "z", "angle"});
        const Point size{call.radius(box.field("x", 1)), call.radius(box.field("z", 2))};
        brush.box = BrushBox{size, angle_of(box["angle"])};
        call.charge_area(size.x, size.z);
    } else {
        brush.radius = call.radius(reach);
        call.charge_area(2 * brush.radius, 2 * brush.radius);
    }
    return brush;
}

template <class Brush>
int apply_with_strength(Call& call, Brush& brush, int place) {
    const Value options = call.argument(place, "options").with_keys({"strength", "dryRun"});
    brush.strength = options["strength"].number(0, 1, 1);
    return apply_edit(call, brush, options);
}

template <class Brush>
int shift(Call& call) {
    auto brush = brush_at<Brush>(call);
    brush.metres = call.argument(3, "metres").number(-highest, highest);
    return apply_edit(call, brush, call.argument(4, "options").with_keys({"dryRun"}));
}

template <class Brush>
int cut_or_fill(Call& call) {
    const auto brush = brush_at<Brush>(call);
    return apply_edit(call, brush, call.argument(3, "options").with_keys({"dryRun"}));
}

int flatten(Call& call) {
    auto brush = brush_at<Flatten>(call);
    const Value y = call.argument(3, "y");
    brush.height = y ? y.number(-highest, highest) : call.argument(1, "pos").position().y;
    return apply_with_strength(call, brush, 4);
}

int smooth(Call& call) {
    auto brush = brush_at<Smooth>(call);
    return apply_with_strength(call, brush, 3);
}

int paint(Call& call) {
    auto brush = brush_at<Paint>(call);
    brush.layer = call.layer(call.argument(3, "layer"));
    return apply_with_strength(call, brush, 4);
}

int erase_paint(Call& call) {
    auto brush = brush_at<ErasePaint>(call);
    if (const Value layer = call.argument(3, "layer")) brush.layer = call.layer(layer);
    return apply_with_strength(call, brush, 4);
}

int erode(Call& call) {
    auto brush = brush_at<Erode>(call);
    const Value options =
        call.argument(3, "options").with_keys({"strength", "kind", "talus", "seed", "dryRun"});
    brush.strength = options["strength"].number(0, 1, brush.strength);
    brush.kind = static_cast<Erode::Kind>(options["kind"].choice({"hydraulic", "thermal"}));
    brush.talus = options["talus"].number(0, 90, brush.talus);
    brush.seed = static_cast<std::uint32_t>(
        options["seed"].whole(0, most_group, static_cast<std::uint32_t>(call.world().revision())));
    call.charge_area(16 * brush.radius, 16 * brush.radius);
    return apply_edit(call, brush, options);
}

void read_picture(Call& call, const std::string& name, Stamp& stamp) {
    const Grid grid =
        granted(call.state.game.host.load_grid(path_text(call.existing_file(name)), {.mask = true}));
    const Area all{0, 0, grid.shape().columns, grid.shape().rows};
    if (all.count() > most_picture_side * most_picture_side)
        refuse(in_quotes(name), " has more than ", most_picture_side, " x ", most_picture_side, " pixels");
    call.charge(static_cast<double>(all.count()));
    std::vector<float> greys(static_cast<std::size_t>(all.count()));
    granted(grid.read(all, greys));
    stamp.columns = grid.shape().columns;
    for (const float grey : greys)
        stamp.pixels.push_back(static_cast<std::uint16_t>(rounded(saturated(grey) * 65535)));
}

int stamp(Call& call) {
    const Value options =
        call.argument(1, "options")
            .with_keys({"image", "pos", "size", "height", "angle", "edge", "mode", "base", "dryRun"});
    call.own_terrain();
    const Position centre = options["pos"].position();
    Stamp edit{.centre = centre,
               .size = options["size"].size(),
               .metres = options["height"].number(-highest, highest),
               .angle = angle_of(options["angle"]),
               .edge = options["edge"].number(0, farthest, 0),
               .mode = static_cast<Stamp::Mode>(options["mode"].choice({"add", "replace", "max", "min"})),
               .base = options["base"].number(-highest, highest, centre.y)};
    read_picture(call, options["image"].text(), edit);
    call.charge_area(edit.size.x, edit.size.z);
    return apply_edit(call, edit, options);
}

int splat(Call& call) {
    const Value options =
        call.argument(1, "options").with_keys({"image", "from", "to", "layers", "translucent", "dryRun"});
    call.own_terrain();
    Splat edit{.rect = rect_between(options["from"], options["to"])};
    const std::string name = options["image"].text();
    const SplatImage image =
        granted(read_splat_image(call.existing_file(name), {}, most_picture_side * most_picture_side));
    call.charge(static_cast<double>(image.weights.size()));
    if (options["layers"]) {
        options["layers"].each(4, [&](const Value& layer) { edit.layers.push_back(call.layer(layer)); });
    } else {
        edit.layers.resize(lesser<std::size_t>(image.channels, call.world().info().layers.size()));
        std::iota(edit.layers.begin(), edit.layers.end(), 0);
    }
    if (std::ssize(edit.layers) > image.channels)
        refuse(in_quotes(name), " has weights for only ", image.channels, " of the ", edit.layers.size(),
               " layers");
    edit.columns = image.columns;
    for (std::size_t i = 0; i < image.weights.size(); ++i) {
        if (i % image.channels < edit.layers.size()) edit.weights.push_back(image.weights[i]);
    }
    edit.translucent = options["translucent"].flag(edit.layers.size() == 1);
    call.charge_area(edit.rect.x1 - edit.rect.x0, edit.rect.z1 - edit.rect.z0);
    return apply_edit(call, edit, options);
}

int road(Call& call) {
    const Value options =
        call.argument(1, "options")
            .with_keys({"points", "width", "shoulder", "maxGrade", "layer", "clearObjects", "dryRun"});
    call.own_terrain();
    LayRoad edit;
    double length = 0;
    options["points"].each(4096, [&](const Value& item) {
        const Point point = item.point();
        if (!edit.points.empty())
            length += std::abs(point.x - edit.points.back().x) + std::abs(point.z - edit.points.back().z);
        edit.points.push_back(point);
    });
    edit.width = options["width"].number(0, highest, edit.width);
    edit.shoulder = options["shoulder"].number(0, highest, edit.shoulder);
    edit.max_grade = options["maxGrade"].number(0, 90, edit.max_grade);
    if (options["layer"]) edit.layer = call.layer(options["layer"]);
    edit.clear_objects = options["clearObjects"].flag(edit.clear_objects);
    call.charge_area(length, edit.width + 2 * edit.shoulder);
    return apply_edit(call, edit, options);
}

/// A model, or the game's own id as it is. Empty if absent.
std::string asset_or_id(Call& call, const Value& model) {
    if (!model) return {};
    return model.is(LUA_TSTRING) ? model.text() : asset_of_model(call, model);
}

Rotation rotation_of(const Value& options) {
    const Value given = options["rotation"];
    if (!given) return turned_by(angle_of(options["yaw"]));
    const auto part = [&](const char* key, int place) {
        return static_cast<float>(given.field(key, place).number(-1, 1));
    };
    return {part("x", 1), part("y", 2), part("z", 3), part("w", 4)};
}

int add_object(Call& call) {
    const Value options =
        call.argument(1, "options")
            .with_keys({"model", "pos", "yaw", "rotation", "scale", "solid", "align", "group", "dryRun"});
    call.own_terrain();
    if (!options["model"]) options["model"].wrong_type("a model or an id");
    const AddObject edit{.asset = asset_or_id(call, options["model"]),
                         .position = options["pos"].position(),
                         .rotation = rotation_of(options),
                         .scale = static_cast<float>(options["scale"].number(1e-3, 1e3, 1)),
                         .trunk = trunk_of(options["solid"]),
                         .lean = static_cast<float>(options["align"].share()),
                         .group = static_cast<std::uint32_t>(options["group"].whole(0, most_group, 0))};
    check_room(call, 1);
    return apply_edit(call, edit, options);
}

int remove_object(Call& call) {
    const Value object = call.argument(1, "object");
    const Value options = call.argument(2, "options").with_keys({"stump", "dryRun"});
    using Ids = std::numeric_limits<std::int64_t>;
    const RemoveObject edit{.id = static_cast<std::uint64_t>(object["id"].whole(Ids::min(), Ids::max())),
                            .at = object["pos"].point(),
                            .stump = asset_or_id(call, options["stump"])};
    return apply_edit(call, edit, options);
}

int remove_objects(Call& call) {
    auto brush = brush_at<RemoveObjects>(call);
    const Value options = call.argument(3, "options").with_keys({"group", "stump", "dryRun"});
    if (options["group"]) brush.group = static_cast<std::uint32_t>(options["group"].whole(0, most_group));
    brush.stump = asset_or_id(call, options["stump"]);
    return apply_edit(call, brush, options);
}

int rebake(Call& call) {
    const Rect rect = rect_asked(call);
    return apply_edit(call, Rebake{rect}, call.argument(3, "options").with_keys({"dryRun"}));
}

}  // namespace

Rotation turned_by(double degrees) {
    return {0, static_cast<float>(sine_of_degrees(degrees / 2)), 0,
            static_cast<float>(cosine_of_degrees(degrees / 2))};
}

Trunk trunk_of(const Value& thickness) {
    constexpr float height = 4;
    const auto radius = static_cast<float>(thickness.number(0, 100, 0) / 2);
    return radius > 0 ? Trunk{radius, greater(height, 2 * radius)} : Trunk{};
}

Functions edit_functions() {
    static constexpr Function all[] = {{"raise", shift<Raise>},
                                       {"lower", shift<Lower>},
                                       {"flatten", flatten},
                                       {"smooth", smooth},
                                       {"paint", paint},
                                       {"erasePaint", erase_paint},
                                       {"hole", cut_or_fill<Hole>},
                                       {"fill", cut_or_fill<Fill>},
                                       {"stamp", stamp},
                                       {"splat", splat},
                                       {"erode", erode},
                                       {"road", road},
                                       {"addObject", add_object},
                                       {"removeObject", remove_object},
                                       {"removeObjects", remove_objects},
                                       {"rebake", rebake}};
    return all;
}

}  // namespace esker::scripting
