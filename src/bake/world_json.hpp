// The parts of a world that the manifest and `esker info` describe alike.
#pragma once

#include <nlohmann/json.hpp>

#include "base/area.hpp"
#include "base/text.hpp"
#include "esker/world.hpp"

namespace esker {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as a path may hold, are replaced rather than thrown over.
inline std::string json_text(const Json& json, int indent = 2) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json(nullptr);
}

/// [x0, z0, x1, z1] in metres, as `--area` takes it.
inline Json area_json(const Area& area, double spacing) {
    const Rect rect = extent_of(area, spacing);
    return {rect.x0, rect.z0, rect.x1, rect.z1};
}

inline Json layer_names(const WorldInfo& info) {
    Json names = Json::array();
    for (const Layer& layer : info.layers) names.push_back(layer.name);
    return names;
}

inline Json layer_details(const WorldInfo& info) {
    Json all = Json::object();
    for (const auto& [name, color, textures, material] : info.layers) {
        const auto rgb = static_cast<std::uint64_t>(color.r << 16 | color.g << 8 | color.b);
        all[name] = {{"color", "#" + hex_text(rgb).substr(10)},
                     {"textures",
                      {{"albedo", textures.albedo},
                       {"normal", textures.normal},
                       {"mask", textures.mask},
                       {"tile_size", {textures.tile_size.x, textures.tile_size.z}},
                       {"tile_offset", {textures.tile_offset.x, textures.tile_offset.z}}}},
                     {"material",
                      {{"name", material.name},
                       {"friction", material.friction},
                       {"bounce", material.bounce},
                       {"tags", material.tags}}}};
    }
    return all;
}

inline const char* north_text(North north) {
    return north == North::negative_z ? "-z" : "+z";
}

}  // namespace esker
