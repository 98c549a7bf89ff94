// Plain values, between their C and C++ forms.
#pragma once

#include <cstddef>

#include "esker/esker.h"
#include "esker/world.hpp"

namespace esker::capi {

inline Point from_c(const EskerPoint& point) {
    return {point.x, point.z};
}
inline Position from_c(const EskerPosition& position) {
    return {position.x, position.y, position.z};
}
inline Rotation from_c(const EskerRotation& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}
inline Rect from_c(const EskerRect& rect) {
    return {rect.x0, rect.z0, rect.x1, rect.z1};
}
inline Area from_c(const EskerArea& area) {
    return {area.x, area.z, area.columns, area.rows};
}

inline EskerPoint to_c(const Point& point) {
    return {point.x, point.z};
}
inline EskerPosition to_c(const Position& position) {
    return {position.x, position.y, position.z};
}
inline EskerDirection to_c(const Direction& direction) {
    return {direction.x, direction.y, direction.z};
}
inline EskerRotation to_c(const Rotation& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}
inline EskerRect to_c(const Rect& rect) {
    return {rect.x0, rect.z0, rect.x1, rect.z1};
}
inline EskerBox to_c(const Box& box) {
    return {to_c(box.low), to_c(box.high)};
}
inline EskerArea to_c(const Area& area) {
    return {area.x, area.z, area.columns, area.rows};
}
inline EskerObject to_c(const Object& object) {
    return {.id = object.id,
            .group = object.group,
            .position = to_c(object.position),
            .rotation = to_c(object.rotation),
            .yaw = object.yaw,
            .scale = object.scale,
            .trunk_radius = object.trunk.radius,
            .trunk_height = object.trunk.height,
            .kind = object.kind,
            .rule = object.rule};
}

/// An array as its twin in the other language, which has the same fields in the same order.
template <class Twin, class T>
std::span<const Twin> as_twins(std::span<const T> items) {
    static_assert(sizeof(Twin) == sizeof(T));
    static_assert(alignof(Twin) == alignof(T));
    return {reinterpret_cast<const Twin*>(items.data()), items.size()};
}

template <class T>
const T* data_or_null(const std::vector<T>& list) {
    return list.empty() ? nullptr : list.data();
}

}  // namespace esker::capi
