#include "widgets.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "toml_literal.hpp"

namespace esker::editor {
namespace {

/// How much a pixel of dragging adds. Where the limits are wide it is a share of the value, so that
/// frequencies and lengths move on a logarithmic scale.
double drag_speed(const Setting& setting, double value) {
    const auto [low, high] = setting.limits;
    const double share = std::abs(value) / 100;
    if (setting.type == Setting::Type::whole)
        return setting.limits == limits::seed_offset ? 0.1 : std::max(share, 0.05);
    if (low > 0 && high / low > 1000) return std::max(share, low / 100);
    if (setting.unit == "degrees" || setting.unit == "°C") return 0.2;
    if (high - low <= 20) return (high - low) / 400;
    if (setting.limits == limits::position) return std::max(share / 4, 2.0);
    if (setting.unit == "per m") return std::max(share, 0.0002);
    if (setting.unit == "m") return std::max(share, low < 0 ? 0.1 : 0.02);
    return std::max(share, 0.005);
}

/// Without the digits that are finer than a pixel of dragging.
double tidy(double value, double speed) {
    const double exponent = std::floor(std::log10(speed));
    const double scale = std::pow(10.0, std::abs(exponent));
    return exponent < 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

std::string drag_format(double value, std::string_view unit) {
    const std::string digits = number_literal(value);
    const std::size_t point = digits.find('.');
    std::string format = concat("%.", point == std::string::npos ? 0 : digits.size() - point - 1, "f");
    if (digits.find('e') != std::string::npos) format = "%g";
    if (unit == "degrees") return format + "°";
    if (!unit.empty()) format += ' ';
    for (const char letter : unit) format.append(letter == '%' ? 2 : 1, letter);
    return format;
}

/// An infinite value starts from `finite` when it is dragged.
bool drag_number(const Setting& setting, double& value, Range bounds, HeldNumber& held, double finite = 0) {
    const ImGuiID id = ImGui::GetID("##number");
    const bool endless = std::isinf(value);
    const double start = endless ? finite : value;
    double exact = held.id == id ? held.exact : start;
    const double speed = drag_speed(setting, exact);
    const std::string format = endless ? "no limit" : drag_format(value, setting.unit);
    const Range usable{std::max(bounds.low, -1e14), std::min(bounds.high, 1e14)};
    const bool moved =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &exact, static_cast<float>(speed), &usable.low,
                          &usable.high, format.c_str(), ImGuiSliderFlags_NoRoundToFormat);
    const bool dragged = ImGui::IsItemActive() && !ImGui::GetIO().WantTextInput;
    if (dragged) held = {id, exact};
    if (!dragged && held.id == id) held = {};
    if (!moved || !std::isfinite(exact)) return false;
    if (dragged) exact = tidy(exact, speed);
    if (setting.type == Setting::Type::whole) exact = std::round(exact);
    const double before = std::exchange(value, std::clamp(exact, bounds.low, bounds.high));
    return value != before;
}

bool drag_pair(const Setting& setting, Value& pair, float width, HeldNumber& held) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const bool range = setting.type == Setting::Type::range;
    bool changed = false;
    for (int i = 0; i < 2; ++i) {
        double& value = pair.items[i].real;
        const double other = std::clamp(pair.items[1 - i].real, setting.limits.low, setting.limits.high);
        Range bounds = setting.limits;
        // A typed number passes through its first digits, which must not be held to the other end.
        if (range && !ImGui::GetIO().WantTextInput) (i == 0 ? bounds.high : bounds.low) = other;
        ImGui::PushID(i);
        if (i == 1) ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth((width - gap) / 2);
        changed |= drag_number(setting, value, bounds, held, std::isinf(other) ? 0 : other);
        if (range && setting.limits == limits::open && ImGui::BeginPopupContextItem("end")) {
            if (ImGui::MenuItem("No limit")) {
                value = i == 0 ? -limits::infinity : limits::infinity;
                changed = true;
            }
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }
    return changed;
}

/// A square moves as one, until its sides are parted from the menu.
bool drag_size(const Setting& setting, Value& size, float width, HeldNumber& held) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID parted = ImGui::GetID("parted");
    if (size.items[0].real != size.items[1].real) storage.SetBool(parted, true);
    if (storage.GetBool(parted)) return drag_pair(setting, size, width, held);
    double side = size.items[0].real;
    const bool changed = drag_number(setting, side, setting.limits, held);
    if (changed) size = real_value(side);
    if (ImGui::BeginPopupContextItem("sides")) {
        if (ImGui::MenuItem("Set each side")) storage.SetBool(parted, true);
        ImGui::EndPopup();
    }
    return changed;
}

/// A menu's line, of any text.
bool pick_line(std::string_view text, bool chosen) {
    const float left = ImGui::GetCursorPosX();
    const bool picked = ImGui::Selectable("##line", chosen);
    ImGui::SameLine(left);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    return picked;
}

template <class Names>
bool pick_name(std::string& text, const Names& names) {
    // A preview is not a format, but ImGui cuts it at "##", so it is drawn by hand.
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec4 clip{corner.x, corner.y, corner.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(),
                      corner.y + ImGui::GetFrameHeight()};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    bool changed = false;
    if (ImGui::BeginCombo("##names", nullptr)) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            if (pick_line(names[i], names[i] == text)) {
                text = names[i];
                changed = true;
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    canvas.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y}, color, text.c_str(), nullptr, 0,
                   &clip);
    return changed;
}

bool pick_color(Value& hex) {
    const ImVec4 old = ImGui::ColorConvertU32ToFloat4(packed_color(hex));
    float channels[] = {old.x, old.y, old.z};
    if (!ImGui::ColorEdit3("##color", channels, ImGuiColorEditFlags_DisplayHex)) return false;
    std::uint64_t bits = 0;
    for (const float channel : channels)
        bits = bits << 8 | std::lround(std::clamp(channel, 0.0F, 1.0F) * 255);
    hex.text = "#" + hex_text(bits).substr(10);
    return true;
}

/// A line for each item of a list, with buttons that repeat and remove it.
template <class DrawItem>
bool draw_items(Value& list, float width, DrawItem draw_item) {
    const float side = ImGui::GetFrameHeight();
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const std::size_t count = list.items.size();
    bool changed = false;
    for (std::size_t i = 0; i < count && list.items.size() == count; ++i) {
        const auto item = list.items.begin() + static_cast<std::ptrdiff_t>(i);
        const float room = width - (count > 1 ? 2 : 1) * (side + gap);
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetNextItemWidth(room);
        changed |= draw_item(*item, room);
        ImGui::SameLine(0, gap);
        if (ImGui::Button("+", {side, side})) list.items.insert(item, Value{*item});
        if (count > 1) ImGui::SameLine(0, gap);
        if (count > 1 && ImGui::Button("-", {side, side})) list.items.erase(item);
        ImGui::PopID();
    }
    return changed || list.items.size() != count;
}

bool edit_value(const Setting& setting, Value& value, float width, std::span<const std::string> suggestions,
                HeldNumber& held) {
    using Type = Setting::Type;
    switch (setting.type) {
        case Type::flag: {
            bool flag = value.integer != 0;
            const bool changed = ImGui::Checkbox("##flag", &flag);
            value = flag_value(flag);
            return changed;
        }
        case Type::seed: return ImGui::DragScalar("##seed", ImGuiDataType_S64, &value.integer, 0.1F);
        case Type::whole:
        case Type::real:
            value.kind = Value::Kind::real;
            return drag_number(setting, value.real, setting.limits, held);
        case Type::size: return drag_size(setting, value, width, held);
        case Type::point:
        case Type::range: return drag_pair(setting, value, width, held);
        case Type::points:
            return draw_items(value, width, [&](Value& point, float room) {
                return drag_pair(setting, point, room, held);
            });
        case Type::text: return ImGui::InputText("##text", &value.text);
        case Type::texts: {
            const bool changed = draw_items(value, width, [&](Value& item, float) {
                return suggestions.empty() ? ImGui::InputText("##text", &item.text)
                                           : pick_name(item.text, suggestions);
            });
            if (value.items.size() == 1) value = Value{value.items[0]};
            return changed;
        }
        case Type::color: return pick_color(value);
        case Type::choice: return pick_name(value.text, setting.choices);
        default: break;
    }
    std::string literal = toml_literal(value);
    ImGui::InputText("##stray", &literal, ImGuiInputTextFlags_ReadOnly);
    return false;
}

}  // namespace

std::optional<Value> draw_value(const Setting& setting, float width, std::span<const std::string> suggestions,
                                HeldNumber& held) {
    Value value = setting.value.value_or(Value{});
    ImGui::BeginGroup();
    ImGui::PushItemWidth(width);
    const bool changed = edit_value(setting, value, width, suggestions, held);
    ImGui::PopItemWidth();
    ImGui::EndGroup();
    return changed ? std::optional{std::move(value)} : std::nullopt;
}

void plain_tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 24);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void setting_tooltip(const Setting& setting) {
    if (!ImGui::IsItemHovered()) return;
    std::string text = concat(setting.name, "\n", setting.help);
    std::erase(text, '`');
    const auto [low, high] = setting.limits;
    if (setting.type != Setting::Type::tables && low < high && high < 2e9) {
        text += concat("\nFrom ", number_literal(low), " to ", number_literal(high),
                       setting.unit.empty() ? "" : " ", setting.unit, ".");
    }
    if (setting.type == Setting::Type::size) text += "\nRight-click a single number to set each side.";
    if (setting.type == Setting::Type::range && setting.limits == limits::open)
        text += "\nRight-click an end to lift its limit.";
    plain_tooltip(text);
}

std::string label_for(std::string_view key) {
    std::string label{key};
    std::replace(label.begin(), label.end(), '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z')
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

unsigned packed_color(const Value& hex) {
    unsigned bits = 0;
    if (!hex.text.empty()) std::from_chars(hex.text.data() + 1, hex.text.data() + hex.text.size(), bits, 16);
    return IM_COL32(bits >> 16 & 255, bits >> 8 & 255, bits & 255, 255);
}

}  // namespace esker::editor
