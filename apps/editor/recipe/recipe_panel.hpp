// The editor's panel of recipe settings. Its only state that matters is the recipe's TOML text,
// which it edits in place, so the author's comments and layout survive.
#pragma once

#include <memory>
#include <string>

namespace esker::editor {

class RecipePanel {
public:
    struct Outcome {
        bool changed = false;   // The text changed in this frame.
        bool dragging = false;  // A widget is still held, so more changes are likely.
    };

    RecipePanel();
    ~RecipePanel();
    RecipePanel(RecipePanel&&) noexcept;
    RecipePanel& operator=(RecipePanel&&) noexcept;

    // Replaces the recipe. The text need not be valid: the panel shows what is wrong with it.
    void set_text(std::string text);
    [[nodiscard]] const std::string& text() const;

    // Draws into the current ImGui window.
    Outcome draw();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace esker::editor
