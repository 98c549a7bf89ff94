#include "editor/ui/window.hpp"

#include <GLFW/glfw3.h>

#include "base/errors.hpp"
#include "imgui_impl_glfw.h"
#include "imgui_impl_opengl3.h"
#include "render/gl/api.hpp"

namespace esker::editor {
namespace {

std::string glfw_reason() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return reason != nullptr ? reason : "no reason was given";
}

/// Shortcuts go by the letter on a key, which the layout decides. Movement goes by its place.
int key_by_letter(int key) {
    const char* name = glfwGetKeyName(key, 0);
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(int width, int height) {
    if (glfwInit() == GLFW_FALSE) {
        return io_error("the editor needs a display (", glfw_reason(),
                        "); esker render draws a picture without one");
    }
    if (GLFWmonitor* screen = glfwGetPrimaryMonitor(); width == 0 && screen != nullptr) {
        glfwGetMonitorWorkarea(screen, nullptr, nullptr, &width, &height);
        width = width * 7 / 8;
        height = height * 7 / 8;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Esker");
    GLFWwindow* handle =
        glfwCreateWindow(width > 0 ? width : 1280, height > 0 ? height : 720, "Esker", nullptr, nullptr);
    if (handle == nullptr) {
        const Error error = io_error("the editor needs a driver for OpenGL 4.1 (", glfw_reason(),
                                     "); without a GPU, Debian's libgl1 and libgl1-mesa-dri provide one");
        glfwTerminate();
        return error;
    }
    return std::make_unique<Window>(handle);
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    glfwSetWindowSizeLimits(handle_, 480, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    float scale = 1;
#ifndef __APPLE__  // There the framebuffer is scaled, and the window's units are not.
    glfwGetWindowContentScale(handle_, &scale, nullptr);
#endif
    apply_theme(scale >= 1.2F && scale <= 4 ? scale : 1);
    ImGui_ImplGlfw_InitForOpenGL(handle_, false);
    ImGui_ImplOpenGL3_Init("#version 410 core");
    listen();
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwDestroyWindow(handle_);
    glfwTerminate();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, &events_);
    static constexpr auto push = [](GLFWwindow* window, const Event& event) {
        static_cast<std::deque<Event>*>(glfwGetWindowUserPointer(window))->push_back(event);
    };
    glfwSetKeyCallback(handle_, [](GLFWwindow* window, int key, int, int action, int) {
        if (action != GLFW_REPEAT && key >= 0) push(window, {Event::key, key, action == GLFW_PRESS});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* window, unsigned letter) {
        push(window, {Event::letter, static_cast<int>(letter)});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* window, int button, int action, int) {
        if (button < 3) push(window, {Event::button, button, action == GLFW_PRESS});
    });
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* window, double x, double y) {
        push(window, {.kind = Event::pointer, .place = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* window, double x, double y) {
        push(window, {.kind = Event::wheel, .place = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* window, int entered) {
        double x = -FLT_MAX;
        double y = -FLT_MAX;
        const auto held = [&](int button) { return glfwGetMouseButton(window, button) == GLFW_PRESS; };
        if (entered != 0 || held(0) || held(1) || held(2)) glfwGetCursorPos(window, &x, &y);
        push(window, {.kind = Event::pointer, .place = {static_cast<float>(x), static_cast<float>(y)}});
    });
}

bool Window::feed_key(const Event& event, bool& last) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool printable = event.code < GLFW_KEY_ESCAPE;
    const bool typing = printable && io.WantTextInput && !io.KeyCtrl;
    if (event.down) {
        const int key = io.KeyCtrl && printable ? key_by_letter(event.code) : event.code;
        if (!typing && io.KeysDownDuration[key] >= 0 && !io.KeysDown[key])
            return false;  // Its release comes first.
        held_keys_[event.code] = key;
        ImGui_ImplGlfw_KeyCallback(handle_, key, 0, GLFW_PRESS, 0);
        last = !typing && event.code < GLFW_KEY_LEFT_SHIFT;
    } else if (const auto held = held_keys_.extract(event.code)) {
        ImGui_ImplGlfw_KeyCallback(handle_, held.mapped(), 0, GLFW_RELEASE, 0);
    }
    return true;
}

void Window::feed_events() {
    ImGuiIO& io = ImGui::GetIO();
    bool moved = false;
    for (bool last = false; !last && !events_.empty(); events_.pop_front()) {
        const Event& event = events_.front();
        if (event.kind == Event::key && !feed_key(event, last)) break;
        if (event.kind == Event::letter) io.AddInputCharacter(event.code);
        if (event.kind == Event::wheel) ImGui_ImplGlfw_ScrollCallback(handle_, event.place.x, event.place.y);
        if (event.kind == Event::pointer) {
            pointer_ = event.place;
            moved = true;
        }
        if (event.kind == Event::button) {
            if (moved) break;  // A widget has to be hovered before it can be clicked.
            buttons_[event.code] = event.down;
            last = true;
        }
    }
    io.MousePos = pointer_;
    std::copy(std::begin(buttons_), std::end(buttons_), io.MouseDown);
}

bool Window::wait(double seconds) {
    if (seconds > 0 && (events_.empty() || minimised())) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    return !events_.empty();
}

bool Window::minimised() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(handle_, &width, &height);
    return width == 0 || height == 0 || glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) != 0;
}

bool Window::take_close_request() {
    if (glfwWindowShouldClose(handle_) == 0) return false;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    if (minimised()) glfwRestoreWindow(handle_);  // There may be a question to answer.
    return true;
}

void Window::set_title(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(handle_, title.c_str());
    title_ = title;
}

void Window::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    feed_events();
    // A tap must not repeat merely because its frame was slow.
    ImGui::GetIO().KeyRepeatDelay = std::max(0.3F, 2.5F * ImGui::GetIO().DeltaTime);
    ImGui::NewFrame();
}

void Window::clear() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor(0.07F, 0.075F, 0.085F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Window::end_frame() {
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_FRAMEBUFFER_SRGB);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(handle_);
}

}  // namespace esker::editor
