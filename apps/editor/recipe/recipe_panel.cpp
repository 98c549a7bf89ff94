#include "recipe_panel.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

#include "settings_view.hpp"

namespace esker::editor {

struct RecipePanel::State {
    static constexpr std::size_t most_undo_steps = 200;

    std::string text;
    Settings settings = Settings::of("");
    std::string typed;    ///< The text as UTF-8 with LF, for the text box.
    std::string refusal;  ///< Why the last edit could not be made.
    std::vector<std::string> undo;
    std::vector<std::string> redo;
    bool in_gesture = false;  ///< The active widget has made its undo step.
    int loads = 0;            ///< Renews the text box, which ignores its buffer while it has the focus.
    HeldNumber held;

    void show(std::string next) {
        text = std::move(next);
        settings = Settings::of(text);
        const Result<std::string> plain = plain_text(text);
        typed = plain ? *plain : "";
        refusal.clear();
    }

    bool change(Result<std::string> next) {
        if (!next) refusal = next.error().message;
        if (!next || *next == text) return false;
        if (!std::exchange(in_gesture, true)) undo.push_back(text);
        if (undo.size() > most_undo_steps) undo.erase(undo.begin());
        redo.clear();
        show(std::move(*next));
        return true;
    }

    bool history_button(const char* label, std::vector<std::string>& from, std::vector<std::string>& to) {
        ImGui::BeginDisabled(from.empty());
        const bool pressed = ImGui::Button(label);
        ImGui::EndDisabled();
        if (!pressed) return false;
        to.push_back(text);
        show(std::move(from.back()));
        from.pop_back();
        return true;
    }

    bool settings_tab(float height) {
        bool changed = false;
        if (ImGui::BeginChild("settings", {0, height})) {
            if (settings.top.items.empty()) ImGui::TextWrapped("This is not valid TOML. Mend it under Text.");
            if (auto edit = draw_settings(text, settings, held)) changed = change(std::move(*edit));
        }
        ImGui::EndChild();
        return changed;
    }

    bool text_tab(float height) {
        ImGui::PushID(loads);
        const bool edited =
            ImGui::InputTextMultiline("##text", &typed, {-1, height}, ImGuiInputTextFlags_AllowTabInput);
        ImGui::PopID();
        return edited && change(in_style_of(text, typed));
    }
};

RecipePanel::RecipePanel() : state_(std::make_unique<State>()) {}
RecipePanel::~RecipePanel() = default;
RecipePanel::RecipePanel(RecipePanel&&) noexcept = default;
RecipePanel& RecipePanel::operator=(RecipePanel&&) noexcept = default;

void RecipePanel::set_text(std::string text) {
    if (text == state_->text) return;
    state_->show(std::move(text));
    state_->undo.clear();
    state_->redo.clear();
    state_->in_gesture = false;
    ++state_->loads;
}

const std::string& RecipePanel::text() const {
    return state_->text;
}

RecipePanel::Outcome RecipePanel::draw() {
    State& state = *state_;
    Outcome outcome;
    ImGui::PushID("recipe");
    outcome.changed |= state.history_button("Undo change", state.undo, state.redo);
    ImGui::SameLine();
    outcome.changed |= state.history_button("Redo", state.redo, state.undo);

    // The error goes below, so that no widget moves away under the mouse when one comes or goes.
    const std::string error = state.refusal.empty() ? state.settings.error : state.refusal;
    const float error_height =
        ImGui::CalcTextSize(error.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
    const float height = error.empty() ? -1 : -error_height - 2 * ImGui::GetStyle().ItemSpacing.y;
    if (ImGui::BeginTabBar("views")) {
        if (ImGui::BeginTabItem("Settings")) {
            outcome.changed |= state.settings_tab(height);
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Text")) {
            outcome.changed |= state.text_tab(height);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }
    if (!error.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, error_color);
        ImGui::TextWrapped("%s", error.c_str());
        ImGui::PopStyleColor();
    }
    ImGui::PopID();

    state.in_gesture &= ImGui::IsAnyItemActive();
    if (!ImGui::IsAnyItemActive()) state.held = {};
    outcome.dragging = state.in_gesture && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    return outcome;
}

}  // namespace esker::editor
