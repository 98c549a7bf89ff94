// Menus above, tools on the left, tabs on the right and a status line below.
#include <cmath>

#include "base/text.hpp"
#include "editor/ui/app.hpp"
#include "editor/ui/panels.hpp"
#include "editor/ui/widgets.hpp"

namespace esker::editor {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

void begin_panel(const char* name, const ImVec2& corner, const ImVec2& size, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
    ImGui::PopStyleVar(2);
}

/// A tab whose contents scroll under the bar.
template <class Draw>
void tab(const char* name, Draw draw) {
    if (!ImGui::BeginTabItem(name)) return;
    ImGui::BeginChild(name);
    draw();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

void draw_fixed_recipe(std::string text) {
    aside("This is the server's recipe, which cannot be changed from here.");
    ImGui::InputTextMultiline("##fixed", text.data(), text.size() + 1, {-1, -1},
                              ImGuiInputTextFlags_ReadOnly);
}

std::string standing_of(const Guest& guest) {
    if (!guest.connected()) return "Not connected";
    constexpr const char* roles[] = {"viewer", "builder", "admin"};
    const Player player = guest.player();
    return concat(player.name, player.name.empty() ? "" : ", ", roles[static_cast<int>(player.role)]);
}

std::string tenths(double value) {
    return to_text(std::round(value * 10) / 10 + 0.0);
}

}  // namespace

void App::draw_menus() {
    if (ImGui::BeginMenu("File")) {
        if (ImGui::BeginMenu("New")) {
            for (const Preset& preset : presets()) {
                if (ImGui::MenuItem(std::string{preset.name}.c_str())) dialogs_.new_from(preset);
                // A preset's first line is a comment that says what it is.
                if (ImGui::IsItemHovered())
                    ImGui::SetTooltip("%s",
                                      std::string{preset.text.substr(2, preset.text.find('\n') - 2)}.c_str());
            }
            ImGui::EndMenu();
        }
        if (ImGui::MenuItem("Open...", "Ctrl+O")) dialogs_.open();
        if (ImGui::MenuItem("Connect to a server...", "Ctrl+K")) dialogs_.connect();
        ImGui::Separator();
        if (ImGui::MenuItem("Save", "Ctrl+S")) dialogs_.save();
        if (ImGui::MenuItem("Save as...", "Ctrl+Shift+S")) dialogs_.save_as();
        if (ImGui::MenuItem("Export...", "Ctrl+E")) dialogs_.export_around(focus());
        ImGui::Separator();
        if (ImGui::MenuItem("Quit", "Ctrl+Q")) dialogs_.quit();
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Edit")) {
        if (ImGui::MenuItem("Undo", "Ctrl+Z")) document_->undo();
        if (ImGui::MenuItem("Redo", "Ctrl+Y")) document_->redo();
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("View")) {
        ImGui::MenuItem("Walk", "G", &pilot_.walking);
        if (ImGui::MenuItem("Frame the land", "F")) frame_the_land();
        if (ImGui::MenuItem("Reload textures and models", "F5")) scene_.reload_assets();
        ImGui::MenuItem("Panels", "Tab", &panels_shown_);
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Help")) {
        ImGui::MenuItem("Keys", "F1", &help_shown_);
        ImGui::EndMenu();
    }
}

void App::draw_side_tabs() {
    if (!ImGui::BeginTabBar("tabs")) return;
    tab("Recipe", [&] {
        if (document_->guest() != nullptr) return draw_fixed_recipe(document_->recipe_text());
        if (recipe_.text() != document_->recipe_text()) recipe_.set_text(document_->recipe_text());
        if (recipe_.draw().changed) document_->set_recipe_text(recipe_.text());
    });
    tab("View", [&] {
        if (draw_view_panel(scene_.settings, pilot_, features_)) scene_.settings_changed();
    });
    tab("Statistics", [&] { draw_statistics(scene_, document_->world(), frame_seconds_); });
    ImGui::EndTabBar();
}

void App::draw_status_line() {
    const int pending = scene_.stream_stats().pending;
    std::string state = pilot_.walking ? "Walking" : "Flying";
    if (pending > 0) state = concat("Streaming, ", pending, " to go");
    if (document_->regenerating() || scene_.changing_world()) state = "Generating";
    if (const Guest* guest = document_->guest()) state += "      " + standing_of(*guest);
    if (touched_) {
        state = concat("x ", tenths(touched_->x), "   z ", tenths(touched_->z), "   height ",
                       tenths(touched_->y), " m      ", state);
    }
    const float left = ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(state.c_str()).x;
    const ImVec2 corner = ImGui::GetWindowPos();
    ImGui::PushClipRect(corner, {left - ems(1), corner.y + ImGui::GetWindowHeight()}, true);
    if (const std::optional<Mailbox::Message> message = mailbox_.latest()) {
        const ImVec4 shades[] = {color::accent, color::warning, color::error};
        ImGui::TextColored(shades[static_cast<int>(message->level)], "%s", message->text.c_str());
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", message->text.c_str());
    } else {
        ImGui::TextDisabled("%s  F1 shows the keys.",
                            tool_list()[static_cast<int>(tools_.settings.tool)].hint);
    }
    ImGui::PopClipRect();
    ImGui::SameLine(left - ImGui::GetStyle().WindowPadding.x + ems(0.5F));
    ImGui::TextUnformatted(state.c_str());
}

void App::draw_problems() {
    const std::string problem =
        document_->recipe_error().empty() ? scene_.error() : document_->recipe_error();
    if (problem.empty()) return;
    ImGui::SetNextWindowPos({view_corner_.x + ems(1), view_corner_.y + ems(1)});
    ImGui::SetNextWindowSize({view_size_.x - ems(2), 0});
    ImGui::SetNextWindowBgAlpha(0.92F);
    ImGui::Begin("problem", nullptr, fixed_window);
    paragraph(problem, color::error);
    if (scene_.has_ground()) aside("The view shows the last world that worked.");
    if (document_->recipe_error().empty()) aside("F5 tries again.");
    ImGui::End();
}

void App::draw_layout() {
    if (ImGui::BeginMainMenuBar()) {
        draw_menus();
        ImGui::EndMainMenuBar();
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float top = ImGui::GetFrameHeight();
    const float bottom = screen.y - ImGui::GetFrameHeight();
    const float left = panels_shown_ ? std::floor(std::min(ems(14), screen.x * 0.26F)) : 0;
    const float right = panels_shown_ ? std::floor(std::min(ems(24), screen.x * 0.32F)) : 0;
    view_corner_ = {left, top};
    view_size_ = {std::max(screen.x - left - right, 1.0F), std::max(bottom - top, 1.0F)};

    if (panels_shown_) {
        begin_panel("tools", {0, top}, {left, view_size_.y});
        const ToolRequest request = draw_tool_panel(tools_.settings, document_->world().info());
        if (request == ToolRequest::choose_stamp) dialogs_.choose_stamp();
        if (request == ToolRequest::lay_road) tools_.lay_road(*document_);
        ImGui::End();
        begin_panel("tabs", {screen.x - right, top}, {right, view_size_.y});
        draw_side_tabs();
        ImGui::End();
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        {ImGui::GetStyle().WindowPadding.x, ImGui::GetStyle().FramePadding.y});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    begin_panel("status", {0, bottom}, {screen.x, screen.y - bottom},
                ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    draw_status_line();
    ImGui::End();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();

    draw_problems();
    if (!help_shown_) return;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(ems(36), screen.x), 0});
    if (ImGui::Begin("Keys", &help_shown_, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize))
        draw_key_help();
    ImGui::End();
}

}  // namespace esker::editor
