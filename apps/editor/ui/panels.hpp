// Each draws into the current ImGui window.
#pragma once

#include "editor/view/scene.hpp"
#include "editor/view/tools.hpp"

namespace esker::editor {

enum class ToolRequest { none, choose_stamp, lay_road };

ToolRequest draw_tool_panel(ToolSettings& settings, const WorldInfo& info);
/// True if the settings changed.
bool draw_view_panel(ViewSettings& settings, Pilot& pilot, const gl::Features& features);
void draw_statistics(const Scene& scene, const World& world, double frame_seconds);
void draw_key_help();

}  // namespace esker::editor
