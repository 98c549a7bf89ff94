#include "capi/edit_forms.hpp"

#include "base/float_mode.hpp"
#include "capi/boundary.hpp"
#include "capi/values.hpp"

namespace esker::capi {
namespace {

// The kinds are numbered as `Edit` lists them.
static_assert(std::is_same_v<std::variant_alternative_t<ESKER_SPLAT - 1, Edit>, Splat>);
constexpr int kind_count = std::variant_size_v<Edit>;

std::optional<int> layer_or_none(const EskerEdit& edit) {
    return edit.layer == -1 ? std::nullopt : std::optional<int>{edit.layer};
}

std::string asset_of(const EskerEdit& edit) {
    return edit.asset != nullptr ? edit.asset : "";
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

/// The reverse of `flatten_shared`.
template <class Kind>
void take_shared(const EskerEdit& flat, Kind& edit) {
    if constexpr (requires { edit.centre; }) edit.centre = from_c(flat.centre);
    if constexpr (requires { edit.radius; }) edit.radius = flat.radius;
    if constexpr (requires { edit.metres; }) edit.metres = flat.metres;
    if constexpr (requires { edit.height; }) edit.height = flat.height;
    if constexpr (requires { edit.strength; }) edit.strength = flat.strength;
    if constexpr (requires { edit.layer; }) edit.layer = flat.layer;
    if constexpr (requires { edit.layer.reset(); }) edit.layer = layer_or_none(flat);
    if constexpr (requires { edit.stump; }) edit.stump = asset_of(flat);
    if constexpr (requires { edit.box; }) {
        if (flat.extent.x != 0 || flat.extent.z != 0) edit.box = BrushBox{from_c(flat.extent), flat.angle};
    }
    if constexpr (requires { edit.rect; }) edit.rect = rect_from(flat);
}

void take_own(const EskerEdit& flat, Edit& edit) {
    if (auto* stamp = std::get_if<Stamp>(&edit)) {
        const auto pixels = array_of(flat.pixels, flat.count, "pixels");
        stamp->size = from_c(flat.extent);
        stamp->columns = flat.columns;
        stamp->pixels.assign(pixels.begin(), pixels.end());
        stamp->angle = flat.angle;
        stamp->edge = flat.edge;
        stamp->mode = mode_of(flat, Stamp::Mode::min);
        stamp->base = flat.height;
    } else if (auto* erode = std::get_if<Erode>(&edit)) {
        erode->kind = mode_of(flat, Erode::Kind::thermal);
        erode->talus = flat.talus;
        erode->seed = flat.seed;
    } else if (auto* road = std::get_if<LayRoad>(&edit)) {
        for (const EskerPoint& point : array_of(flat.points, flat.count, "points"))
            road->points.push_back(from_c(point));
        road->width = flat.width;
        road->shoulder = flat.shoulder;
        road->max_grade = flat.max_grade;
        road->clear_objects = flat.clear_objects != 0;
    } else if (auto* added = std::get_if<AddObject>(&edit)) {
        added->asset = asset_of(flat);
        added->position = {flat.centre.x, flat.height, flat.centre.z};
        added->rotation = from_c(flat.rotation);
        added->scale = flat.scale;
        added->trunk = {flat.trunk_radius, flat.trunk_height};
        added->lean = flat.lean;
        added->group = group_of(flat);
    } else if (auto* removed = std::get_if<RemoveObject>(&edit)) {
        removed->id = flat.id;
        removed->at = from_c(flat.centre);
    } else if (auto* cleared = std::get_if<RemoveObjects>(&edit); cleared != nullptr && flat.group != -1) {
        cleared->group = group_of(flat);
    }
}

template <std::size_t... Index>
Edit blank_edit(std::size_t index, std::index_sequence<Index...>) {
    constexpr Edit (*makers[])() = {[] { return Edit{std::in_place_index<Index>}; }...};
    return makers[index]();
}

Edit blank_edit(std::int32_t kind) {
    if (kind < ESKER_RAISE || kind > kind_count)
        refuse("an edit's kind is ", kind, ", but must be from ", int{ESKER_RAISE}, " to ", kind_count);
    if (kind == ESKER_SPLAT) refuse("an edit's kind is ESKER_SPLAT, whose image has no form in C");
    return blank_edit(kind - 1, std::make_index_sequence<kind_count>{});
}

}  // namespace

EskerEdit default_edit(std::int32_t kind) {
    return flat_edit(blank_edit(kind));
}

EskerEdit flat_edit(const Edit& edit) {
    EskerEdit flat{.size = sizeof flat, .kind = static_cast<std::int32_t>(edit.index() + 1)};
    std::visit([&flat](const auto& kind) { flatten_shared(kind, flat); }, edit);
    flatten_own(edit, flat);
    return flat;
}

Edit edit_from(const EskerEdit& flat) {
    Edit edit = blank_edit(flat.kind);
    std::visit([&flat](auto& kind) { take_shared(flat, kind); }, edit);
    take_own(flat, edit);
    return edit;
}

}  // namespace esker::capi
