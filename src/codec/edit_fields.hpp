// Edits as messages.
#pragma once

#include "codec/message.hpp"
#include "edit/edit_kinds.hpp"

namespace esker {

// clang-format off
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type.
#define ESKER_WIRE_FIELDS(Kind, ...) inline auto wire_fields(Kind& e) { return std::tie(__VA_ARGS__); }
ESKER_WIRE_FIELDS(BrushBox, e.size, e.angle)
ESKER_EDITS(ESKER_WIRE_FIELDS)
#undef ESKER_WIRE_FIELDS

inline Stamp::Mode wire_last(Stamp::Mode /*any*/) { return Stamp::Mode::min; }
inline Erode::Kind wire_last(Erode::Kind /*any*/) { return Erode::Kind::thermal; }
// clang-format on

}  // namespace esker
