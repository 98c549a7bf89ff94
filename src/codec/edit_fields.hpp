// The fields of each kind of edit, in the order that saves and the protocol number them.
#pragma once

#include "codec/message.hpp"
#include "esker/edit.hpp"

namespace esker {

// clang-format off
inline auto wire_fields(BrushBox& e) { return std::tie(e.size, e.angle); }
inline auto wire_fields(Raise& e) { return std::tie(e.centre, e.radius, e.metres, e.box); }
inline auto wire_fields(Lower& e) { return std::tie(e.centre, e.radius, e.metres, e.box); }
inline auto wire_fields(Flatten& e) { return std::tie(e.centre, e.radius, e.height, e.strength, e.box); }
inline auto wire_fields(Smooth& e) { return std::tie(e.centre, e.radius, e.strength, e.box); }
inline auto wire_fields(Paint& e) { return std::tie(e.centre, e.radius, e.layer, e.strength, e.box); }
inline auto wire_fields(ErasePaint& e) { return std::tie(e.centre, e.radius, e.layer, e.strength, e.box); }
inline auto wire_fields(Hole& e) { return std::tie(e.centre, e.radius, e.box); }
inline auto wire_fields(Fill& e) { return std::tie(e.centre, e.radius, e.box); }
inline auto wire_fields(Stamp& e) {
    return std::tie(e.centre, e.size, e.metres, e.columns, e.pixels, e.angle, e.edge, e.mode, e.base);
}
inline auto wire_fields(Erode& e) {
    return std::tie(e.centre, e.radius, e.strength, e.kind, e.talus, e.seed, e.box);
}
inline auto wire_fields(LayRoad& e) {
    return std::tie(e.points, e.width, e.shoulder, e.max_grade, e.layer, e.clear_objects);
}
inline auto wire_fields(AddObject& e) {
    return std::tie(e.asset, e.position, e.rotation, e.scale, e.trunk, e.lean, e.group);
}
inline auto wire_fields(RemoveObject& e) { return std::tie(e.id, e.at, e.stump); }
inline auto wire_fields(RemoveObjects& e) { return std::tie(e.centre, e.radius, e.group, e.stump, e.box); }
inline auto wire_fields(Rebake& e) { return std::tie(e.rect); }
inline auto wire_fields(Splat& e) { return std::tie(e.rect, e.columns, e.layers, e.weights, e.translucent); }
inline Stamp::Mode wire_last(Stamp::Mode /*any*/) { return Stamp::Mode::min; }
inline Erode::Kind wire_last(Erode::Kind /*any*/) { return Erode::Kind::thermal; }
// clang-format on

}  // namespace esker
