#include "recipe_panel.hpp"

#include <imgui.h>

#include <utility>

namespace esker::editor {

struct RecipePanel::State {
    std::string text;
};

RecipePanel::RecipePanel() : state_(std::make_unique<State>()) {}
RecipePanel::~RecipePanel() = default;
RecipePanel::RecipePanel(RecipePanel&&) noexcept = default;
RecipePanel& RecipePanel::operator=(RecipePanel&&) noexcept = default;

void RecipePanel::set_text(std::string text) {
    state_->text = std::move(text);
}
const std::string& RecipePanel::text() const {
    return state_->text;
}

RecipePanel::Outcome RecipePanel::draw() {
    ImGui::TextUnformatted(state_->text.c_str());
    return {};
}

}  // namespace esker::editor
