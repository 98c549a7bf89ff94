// Keys and the pointer.
#include <GLFW/glfw3.h>

#include <cmath>

#include "base/area.hpp"
#include "editor/ui/app.hpp"
#include "esker/picture.hpp"

namespace esker::editor {
namespace {

constexpr double degrees_per_pixel = 0.2;

bool tapped(int key) {
    return ImGui::IsKeyPressed(key, false);
}

double axis(int forward, int back) {
    return (ImGui::IsKeyDown(forward) ? 1 : 0) - (ImGui::IsKeyDown(back) ? 1 : 0);
}

std::optional<Rect> bounds_of(const WorldInfo& info) {
    return info.bounds ? std::optional{extent_of(*info.bounds, info.spacing)} : std::nullopt;
}

}  // namespace

Tool App::current_tool() const {
    return ImGui::GetIO().KeyCtrl ? opposite_of(tools_.settings.tool) : tools_.settings.tool;
}

Point App::focus() const {
    if (pilot_.walking) return pilot_.eye();
    const std::optional<Rect> bounds = bounds_of(document_->world().info());
    // The middle of the view may be sky, or lie beside a finite world.
    for (const double y : {0.0, -0.3, 0.3, -0.6, 0.6}) {
        if (const std::optional<Position> found = pilot_.pick(0, y, scene_.ground(), bounds)) return *found;
    }
    return pilot_.eye();
}

void App::frame_the_land() {
    if (framing_.running()) return;
    framing_.start(
        [world = document_->world(), aspect = dialogs_.aspect, sun = scene_.settings.render.sun_azimuth,
         angle = pilot_.field_of_view](const Progress&) { return frame_land(world, aspect, sun, angle); });
}

void App::handle_tool_keys() {
    ToolSettings& settings = tools_.settings;
    for (const ToolInfo& info : tool_list()) {
        if (tapped(info.key)) settings.tool = info.tool;
    }
    if (ImGui::IsKeyPressed(GLFW_KEY_LEFT_BRACKET)) settings.radius /= 1.2F;
    if (ImGui::IsKeyPressed(GLFW_KEY_RIGHT_BRACKET)) settings.radius *= 1.2F;
    if (ImGui::IsKeyPressed(GLFW_KEY_MINUS)) settings.strength -= 0.05F;
    if (ImGui::IsKeyPressed(GLFW_KEY_EQUAL)) settings.strength += 0.05F;
    if (settings.tool != Tool::road) return;
    if (tapped(GLFW_KEY_ENTER) || tapped(GLFW_KEY_KP_ENTER)) tools_.lay_road(*document_);
    if (tapped(GLFW_KEY_BACKSPACE) && !settings.road.points.empty()) settings.road.points.pop_back();
    if (tapped(GLFW_KEY_ESCAPE)) settings.road.points.clear();
}

void App::handle_keys() {
    const ImGuiIO& io = ImGui::GetIO();
    if (tapped(GLFW_KEY_F1)) help_shown_ = !help_shown_;
    if (tapped(GLFW_KEY_F5)) scene_.reload_assets();
    if (tapped(GLFW_KEY_ESCAPE)) help_shown_ = false;
    if (!io.KeyCtrl) {
        if (tapped(GLFW_KEY_TAB) && !io.KeyAlt) panels_shown_ = !panels_shown_;
        if (tapped(GLFW_KEY_G)) pilot_.walking = !pilot_.walking;
        if (tapped(GLFW_KEY_F)) frame_the_land();
        return handle_tool_keys();
    }
    if (tools_.pressed()) return;
    if (tapped(GLFW_KEY_Z)) io.KeyShift ? document_->redo() : document_->undo();
    if (tapped(GLFW_KEY_Y)) document_->redo();
    if (tapped(GLFW_KEY_S)) io.KeyShift ? dialogs_.save_as() : dialogs_.save();
    if (tapped(GLFW_KEY_O)) dialogs_.open();
    if (tapped(GLFW_KEY_K)) dialogs_.connect();
    if (tapped(GLFW_KEY_E)) dialogs_.export_around(focus());
    if (tapped(GLFW_KEY_Q)) dialogs_.quit();
}

void App::steer(double elapsed) {
    if (const std::optional<Camera> framed = framing_.take()) {
        pilot_.look(*framed);
        pilot_.walking = false;
    }
    const ImGuiIO& io = ImGui::GetIO();
    Steering steering;
    if (!io.WantTextInput && !io.KeyCtrl && !dialogs_.showing()) {
        steering = {axis(GLFW_KEY_W, GLFW_KEY_S), axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q),
                    io.KeyShift};
    }
    const bool moving = steering.forward != 0 || steering.right != 0 || steering.up != 0;
    // The time before a key went down, which may have been spent asleep, is no part of the move.
    pilot_.move(steering, std::exchange(was_moving_, moving) ? elapsed : std::min(elapsed, 0.03),
                scene_.ground());
    if (moving) lively_frames_ = std::max(lively_frames_, 2);
}

void App::handle_pointer(double elapsed) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool available = !io.WantCaptureMouse && !dialogs_.showing() && ImGui::IsMousePosValid();
    const double half = view_size_.y / 2;
    const double x = (io.MousePos.x - view_corner_.x - view_size_.x / 2) / half;
    const double y = (view_corner_.y + half - io.MousePos.y) / half;
    const bool looking = available && ImGui::IsMouseDown(ImGuiMouseButton_Right);
    const bool orbiting = available && ImGui::IsMouseDown(ImGuiMouseButton_Middle);
    touched_.reset();
    // After an error the ground in view may be that of an older world.
    if (available && !looking && scene_.error().empty())
        touched_ = pilot_.pick(x, y, scene_.ground(), bounds_of(document_->world().info()));

    const double right = io.MouseDelta.x * degrees_per_pixel;
    const double up = -io.MouseDelta.y * degrees_per_pixel;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Middle)) pivot_ = touched_;
    if (orbiting && pivot_ && !pilot_.walking) {
        pilot_.orbit(*pivot_, right, up);
        touched_.reset();
    } else if (looking || orbiting) {
        pilot_.turn(right, up);
    }
    if (available && io.MouseWheel != 0) {
        if (io.KeyCtrl) {
            tools_.settings.radius *= std::pow(1.2F, io.MouseWheel);
        } else if (!pilot_.walking) {
            pilot_.approach(touched_.value_or(pilot_.along(x, y, 200)), 1 - std::pow(0.8, io.MouseWheel));
        }
    }

    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || dialogs_.showing()) {
        tools_.drag(*document_, touched_, elapsed);
        tools_.release(*document_);
    } else if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        tools_.drag(*document_, touched_, elapsed);
    } else if (current_tool() == Tool::stamp && tools_.settings.stamp.pixels.empty() && touched_) {
        dialogs_.choose_stamp();
    } else if (touched_) {
        tools_.press(*document_, current_tool(), *touched_);
    }
}

}  // namespace esker::editor
