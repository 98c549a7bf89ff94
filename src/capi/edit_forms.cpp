#include "capi/edit_forms.hpp"

#include "base/float_mode.hpp"
#include "capi/boundary.hpp"
#include "capi/values.hpp"

namespace esker::capi {
namespace {

// The kinds are numbered as `Edit` lists them.
static_assert(std::is_same_v<std::variant_alternative_t<ESKER_REBAKE - 1, Edit>, Rebake>);
static_assert(std::variant_size_v<Edit> == ESKER_SPLAT, "a new kind of edit needs its form in C");

std::optional<int> layer_or_none(const EskerEdit& edit) {
    return edit.layer == -1 ? std::nullopt : std::optional<int>{edit.layer};
}

std::uint32_t group_of(const EskerEdit& edit) {
    check_choice(edit.group, std::int64_t{1} << 32, "group");
    return static_cast<std::uint32_t>(edit.group);
}

template <class Mode>
Mode mode_of(const EskerEdit& edit, Mode last) {
    check_choice(edit.mode, static_cast<int>(last) + 1, "mode");
    return static_cast<Mode>(edit.mode);
}

Stamp stamp_from(const EskerEdit& edit) {
    const auto pixels = array_of(edit.pixels, edit.count, "pixels");
    return {.centre = from_c(edit.centre),
            .size = from_c(edit.extent),
            .metres = edit.metres,
            .columns = edit.columns,
            .pixels = {pixels.begin(), pixels.end()},
            .angle = edit.angle,
            .edge = edit.edge,
            .mode = mode_of(edit, Stamp::Mode::min),
            .base = edit.height};
}

LayRoad road_from(const EskerEdit& edit) {
    LayRoad road{{}, edit.width, edit.shoulder, edit.max_grade, layer_or_none(edit), edit.clear_objects != 0};
    for (const EskerPoint& point : array_of(edit.points, edit.count, "points"))
        road.points.push_back(from_c(point));
    return road;
}

Rect rect_from(const EskerEdit& edit) {
    const StandardFloatMode float_mode;
    const auto [x, z] = edit.centre;
    return {x - edit.extent.x / 2, z - edit.extent.z / 2, x + edit.extent.x / 2, z + edit.extent.z / 2};
}

/// The fields that have one name in both forms.
template <class Kind>
void flatten_shared(const Kind& edit, EskerEdit& flat) {
    if constexpr (requires { edit.centre; }) flat.centre = to_c(edit.centre);
    if constexpr (requires { edit.radius; }) flat.radius = edit.radius;
    if constexpr (requires { edit.metres; }) flat.metres = edit.metres;
    if constexpr (requires { edit.height; }) flat.height = edit.height;
    if constexpr (requires { edit.strength; }) flat.strength = edit.strength;
    if constexpr (requires { edit.layer; }) flat.layer = std::optional<int>{edit.layer}.value_or(-1);
    if constexpr (requires { edit.stump; }) flat.asset = edit.stump.empty() ? nullptr : edit.stump.c_str();
    if constexpr (requires { edit.box; }) {
        const BrushBox box = edit.box.value_or(BrushBox{});
        flat.extent = to_c(box.size);
        flat.angle = box.angle;
    }
    if constexpr (requires { edit.rect; }) {
        flat.centre = {(edit.rect.x0 + edit.rect.x1) / 2, (edit.rect.z0 + edit.rect.z1) / 2};
        flat.extent = {edit.rect.x1 - edit.rect.x0, edit.rect.z1 - edit.rect.z0};
    }
}

void flatten_own(const Edit& edit, EskerEdit& flat) {
    if (const auto* stamp = std::get_if<Stamp>(&edit)) {
        flat.extent = to_c(stamp->size);
        flat.columns = stamp->columns;
        flat.count = static_cast<std::uint32_t>(stamp->pixels.size());
        flat.pixels = data_or_null(stamp->pixels);
        flat.angle = stamp->angle;
        flat.edge = stamp->edge;
        flat.mode = static_cast<std::int32_t>(stamp->mode);
        flat.height = stamp->base;
    } else if (const auto* erode = std::get_if<Erode>(&edit)) {
        flat.mode = static_cast<std::int32_t>(erode->kind);
        flat.talus = erode->talus;
        flat.seed = erode->seed;
    } else if (const auto* road = std::get_if<LayRoad>(&edit)) {
        flat.count = static_cast<std::uint32_t>(road->points.size());
        flat.points = as_twins<EskerPoint, Point>(road->points).data();
        flat.width = road->width;
        flat.shoulder = road->shoulder;
        flat.max_grade = road->max_grade;
        flat.clear_objects = road->clear_objects;
    } else if (const auto* added = std::get_if<AddObject>(&edit)) {
        flat.asset = added->asset.empty() ? nullptr : added->asset.c_str();
        flat.centre = {added->position.x, added->position.z};
        flat.height = added->position.y;
        flat.rotation = to_c(added->rotation);
        flat.scale = added->scale;
        flat.trunk_radius = added->trunk.radius;
        flat.trunk_height = added->trunk.height;
        flat.lean = added->lean;
        flat.group = added->group;
    } else if (const auto* removed = std::get_if<RemoveObject>(&edit)) {
        flat.id = removed->id;
        flat.centre = to_c(removed->at);
    } else if (const auto* cleared = std::get_if<RemoveObjects>(&edit)) {
        flat.group = cleared->group ? std::int64_t{*cleared->group} : -1;
    }
}

[[noreturn]] void refuse_kind(std::int32_t kind) {
    refuse("an edit's kind is ", kind, ", but must be from ", int{ESKER_RAISE}, " to ", int{ESKER_REBAKE});
}

template <std::size_t... Index>
Edit blank_edit(std::size_t index, std::index_sequence<Index...>) {
    const Edit all[] = {std::variant_alternative_t<Index, Edit>{}...};
    return all[index];
}

}  // namespace

EskerEdit default_edit(std::int32_t kind) {
    if (kind < ESKER_RAISE || kind > ESKER_REBAKE) refuse_kind(kind);
    return flat_edit(blank_edit(kind - 1, std::make_index_sequence<ESKER_REBAKE>{}));
}

EskerEdit flat_edit(const Edit& edit) {
    EskerEdit flat{.size = sizeof flat, .kind = static_cast<std::int32_t>(edit.index() + 1)};
    std::visit([&flat](const auto& kind) { flatten_shared(kind, flat); }, edit);
    flatten_own(edit, flat);
    return flat;
}

Edit edit_from(const EskerEdit& edit) {
    const Point at = from_c(edit.centre);
    const auto asset = [&] { return std::string{edit.asset != nullptr ? edit.asset : ""}; };
    std::optional<BrushBox> box;
    if (edit.extent.x != 0 || edit.extent.z != 0) box = BrushBox{from_c(edit.extent), edit.angle};
    switch (edit.kind) {
        case ESKER_RAISE: return Raise{at, edit.radius, edit.metres, box};
        case ESKER_LOWER: return Lower{at, edit.radius, edit.metres, box};
        case ESKER_FLATTEN: return Flatten{at, edit.radius, edit.height, edit.strength, box};
        case ESKER_SMOOTH: return Smooth{at, edit.radius, edit.strength, box};
        case ESKER_PAINT: return Paint{at, edit.radius, edit.layer, edit.strength, box};
        case ESKER_ERASE_PAINT: return ErasePaint{at, edit.radius, layer_or_none(edit), edit.strength, box};
        case ESKER_HOLE: return Hole{at, edit.radius, box};
        case ESKER_FILL: return Fill{at, edit.radius, box};
        case ESKER_STAMP: return stamp_from(edit);
        case ESKER_ERODE: {
            const Erode::Kind kind = mode_of(edit, Erode::Kind::thermal);
            return Erode{at, edit.radius, edit.strength, kind, edit.talus, edit.seed, box};
        }
        case ESKER_LAY_ROAD: return road_from(edit);
        case ESKER_ADD_OBJECT: {
            const std::uint32_t group = group_of(edit);
            const Trunk trunk{edit.trunk_radius, edit.trunk_height};
            const Position position{at.x, edit.height, at.z};
            return AddObject{asset(), position, from_c(edit.rotation), edit.scale, trunk, edit.lean, group};
        }
        case ESKER_REMOVE_OBJECT: return RemoveObject{edit.id, at, asset()};
        case ESKER_REMOVE_OBJECTS: {
            const auto group = edit.group == -1 ? std::nullopt : std::optional{group_of(edit)};
            return RemoveObjects{at, edit.radius, group, asset(), box};
        }
        case ESKER_REBAKE: return Rebake{rect_from(edit)};
        default: refuse_kind(edit.kind);
    }
}

}  // namespace esker::capi
