// A window with a GL context and Dear ImGui.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>

#include "esker/result.hpp"
#include "imgui.h"

struct GLFWwindow;

namespace esker::editor {

class Window {
public:
    /// A size of 0 takes most of the screen.
    static Result<std::unique_ptr<Window>> open(int width, int height);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    explicit Window(GLFWwindow* handle);
    ~Window();

    /// Sleeps until there is input, for at most this long. Tells whether there is any.
    bool wait(double seconds);
    /// Whether input is left over for the frames after this one.
    bool behind() const { return !events_.empty(); }
    bool minimised() const;
    /// Whether the user asked to close it since the last call.
    bool take_close_request();
    void set_title(const std::string& title);

    void begin_frame();
    /// Clears the framebuffer, so that a picture can go under the widgets.
    void clear();
    void end_frame();

private:
    struct Event {
        enum Kind { key, letter, button, pointer, wheel };
        Kind kind = key;
        int code = 0;
        bool down = false;
        ImVec2 place;
    };

    void listen();
    void feed_events();
    /// False if the event has to wait for the next frame.
    bool feed_key(const Event& event, bool& last);

    GLFWwindow* handle_;
    std::string title_;
    /// Dear ImGui looks at the state once a frame, and would miss a key or a click that a slow frame spans.
    /// So events are queued, and handed over at a pace that it can see.
    std::deque<Event> events_;
    std::map<int, int> held_keys_;  ///< What each key that is down was passed on as.
    ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
    bool buttons_[3]{};
};

/// Colours, spacing and a font, for a screen with so many pixels to the usual one.
void apply_theme(float scale);

namespace color {
inline const ImVec4 accent{0.36F, 0.62F, 0.86F, 1};
inline const ImVec4 warning{0.96F, 0.76F, 0.36F, 1};
inline const ImVec4 error{1, 0.5F, 0.45F, 1};
}  // namespace color

}  // namespace esker::editor
