#include <filesystem>

#include "editor/ui/window.hpp"

namespace esker::editor {
namespace {

void load_font(float scale) {
    // Latin, Greek, Cyrillic and punctuation, for names of files and layers.
    static constexpr ImWchar letters[] = {0x20, 0x24F, 0x370, 0x52F, 0x2010, 0x2027, 0};
    for (const char* path :
         {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
          "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/System/Library/Fonts/Supplemental/Arial.ttf",
          "C:/Windows/Fonts/segoeui.ttf"}) {
        std::error_code absent;
        if (!std::filesystem::is_regular_file(path, absent)) continue;
        if (ImGui::GetIO().Fonts->AddFontFromFileTTF(path, 14 * scale, nullptr, letters) != nullptr) return;
    }
    ImFontConfig built_in;
    built_in.SizePixels = 13 * scale;
    ImGui::GetIO().Fonts->AddFontDefault(&built_in);
}

}  // namespace

void apply_theme(float scale) {
    load_font(scale);
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.WindowBorderSize = 0;
    style.WindowRounding = style.PopupRounding = 5;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 8;
    style.ScaleAllSizes(scale);

    const auto grey = [](float value) { return ImVec4{value, value * 1.05F, value * 1.16F, 1}; };
    const auto paint = [&](const ImVec4& shade, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = shade;
    };
    paint({0.88F, 0.89F, 0.91F, 1}, {ImGuiCol_Text});
    paint(grey(0.53F), {ImGuiCol_TextDisabled});
    paint(grey(0.085F), {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(grey(0.12F), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
    paint(grey(0.14F), {ImGuiCol_PopupBg});
    paint(grey(0.19F), {ImGuiCol_FrameBg, ImGuiCol_Header});
    paint(grey(0.22F), {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border});
    paint(grey(0.28F), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                        ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint({0.19F, 0.37F, 0.56F, 1},
          {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_SliderGrab});
    paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint({0, 0, 0, 0.5F}, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace esker::editor
