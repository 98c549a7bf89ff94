// The widget for each type of setting. Users' text is never a format or an id here.
#pragma once

#include "settings.hpp"

namespace esker::editor {

/// As ImGui packs it.
inline constexpr unsigned error_color = 0xFF6E7AFF;

/// The number that is being dragged. The text gets it rounded, which would swallow slow movements.
struct HeldNumber {
    unsigned id = 0;
    double exact = 0;
};

/// Draws a setting that has a value and is no table, `width` wide. Returns the new value if it changed.
/// `suggestions` are the names that a list of texts may hold, if they are known.
std::optional<Value> draw_value(const Setting& setting, float width, std::span<const std::string> suggestions,
                                HeldNumber& held);

/// The meaning, limits and key of a setting, if the last item is hovered.
void setting_tooltip(const Setting& setting);
/// A tooltip of plain text, if the last item is hovered.
void plain_tooltip(std::string_view text);
/// "Sea level" for `sea_level`.
std::string label_for(std::string_view key);
/// The colour that a setting holds, as ImGui packs it.
unsigned packed_color(const Value& hex);

}  // namespace esker::editor
