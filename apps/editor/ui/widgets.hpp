// Small pieces that the panels share. Text goes through no format string.
#pragma once

#include <string>

#include "imgui.h"

namespace esker::editor {

/// A length in heights of the font, so that it follows the screen's scale.
inline float ems(float count) {
    return count * ImGui::GetFontSize();
}

inline void paragraph(const std::string& text,
                      const ImVec4& shade = ImGui::GetStyleColorVec4(ImGuiCol_Text)) {
    ImGui::PushStyleColor(ImGuiCol_Text, shade);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

inline void aside(const std::string& text) {
    paragraph(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

inline bool slider(const char* label, double& value, double low, double high, const char* format,
                   ImGuiSliderFlags flags = 0) {
    return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &low, &high, format,
                               flags | ImGuiSliderFlags_AlwaysClamp);
}

inline bool slider(const char* label, float& value, float low, float high, const char* format,
                   ImGuiSliderFlags flags = 0) {
    return ImGui::SliderFloat(label, &value, low, high, format, flags | ImGuiSliderFlags_AlwaysClamp);
}

/// `names` follow the order of the enumeration, and each ends in a zero.
template <class Enum>
bool choice(const char* label, Enum& value, const char* names) {
    int index = static_cast<int>(value);
    if (!ImGui::Combo(label, &index, names, 12)) return false;
    value = static_cast<Enum>(index);
    return true;
}

/// A row of a list, for a name that may hold anything.
inline bool name_row(int id, const std::string& name, bool selected, ImGuiSelectableFlags flags = 0) {
    const float left = ImGui::GetCursorPosX();
    ImGui::PushID(id);
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_HeaderActive));
    const bool chosen = ImGui::Selectable("##row", selected, flags);
    ImGui::PopStyleColor();
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(
        {ImGui::GetWindowPos().x + left, ImGui::GetItemRectMin().y + ImGui::GetStyle().ItemSpacing.y / 2},
        ImGui::GetColorU32(ImGuiCol_Text), name.c_str());
    return chosen;
}

inline bool text_field(const char* label, std::string& text, ImGuiInputTextFlags flags = 0) {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        auto* target = static_cast<std::string*>(data->UserData);
        target->resize(data->BufTextLen);
        data->Buf = target->data();
        return 0;
    };
    return ImGui::InputText(label, text.data(), text.capacity() + 1,
                            flags | ImGuiInputTextFlags_CallbackResize, grow, &text);
}

}  // namespace esker::editor
