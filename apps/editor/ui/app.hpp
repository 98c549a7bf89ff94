#pragma once

#include "editor/recipe/recipe_panel.hpp"
#include "editor/ui/dialogs.hpp"
#include "editor/ui/mailbox.hpp"
#include "editor/ui/window.hpp"
#include "editor/view/scene.hpp"

namespace esker::editor {

/// Ties the document, the scene and the widgets together.
class App {
public:
    App(Window& window, Mailbox& mailbox, const Host& host, Opened first);

    /// Waits for the next frame, and draws it. False once the user has quit.
    bool step();
    Document& document() { return *document_; }

private:
    void take(Opened opened);
    void frame(double seconds);
    std::string title() const;

    // app_input.cpp
    void handle_keys();
    void handle_tool_keys();
    void handle_pointer(double elapsed);
    void steer(double elapsed);
    Tool current_tool() const;
    Point focus() const;
    void frame_the_land();

    // app_layout.cpp
    void draw_layout();
    void draw_menus();
    void draw_side_tabs();
    void draw_status_line();
    void draw_problems();

    Window& window_;
    Mailbox& mailbox_;
    gl::Features features_ = gl::features();
    std::unique_ptr<Document> document_;
    Scene scene_;
    Pilot pilot_;
    Tools tools_;
    RecipePanel recipe_;
    Dialogs dialogs_;

    ImVec2 view_corner_;  ///< In the window's units, from its upper left.
    ImVec2 view_size_{1, 1};
    std::optional<Position> touched_;  ///< The ground under the pointer.
    std::optional<Position> pivot_;
    Task<Camera> framing_;
    bool panels_shown_ = true;
    bool help_shown_ = false;
    bool loading_ = true;
    bool was_moving_ = false;
    std::string reported_error_;
    int lively_frames_ = 0;  ///< Widgets take a few frames to settle after input.
    double frame_seconds_ = 0;
};

}  // namespace esker::editor
