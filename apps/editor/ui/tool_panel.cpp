#include "base/text.hpp"
#include "editor/ui/panels.hpp"
#include "editor/ui/widgets.hpp"

namespace esker::editor {
namespace {

/// Those from `first` to `last`, two to a row.
void tool_buttons(const char* heading, Tool first, Tool last, Tool& chosen) {
    aside(heading);
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
    int place = 0;
    for (const ToolInfo& info : tool_list()) {
        if (info.tool < first || info.tool > last) continue;
        if (place++ % 2 == 1) ImGui::SameLine();
        const bool active = info.tool == chosen;
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(active ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                              ImGui::GetColorU32(active ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
        if (ImGui::Button(info.name, {width, 0})) chosen = info.tool;
        ImGui::PopStyleColor(2);
        const ImVec2 corner{ImGui::GetItemRectMax().x - ems(1),
                            ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
        ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_TextDisabled), &info.key,
                                            &info.key + 1);
    }
    ImGui::PopStyleVar();
}

void layer_list(const WorldInfo& info, int& chosen) {
    for (int index = 0; index < static_cast<int>(info.layers.size()); ++index) {
        const Layer& layer = info.layers[index];
        ImGui::PushID(index);
        ImGui::ColorButton("##swatch", ImColor{layer.color.r, layer.color.g, layer.color.b},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {ems(1), ems(1)});
        ImGui::PopID();
        ImGui::SameLine();
        if (name_row(index, layer.name, index == chosen)) chosen = index;
    }
}

void flatten_options(ToolSettings& settings) {
    bool fixed = settings.level.has_value();
    if (ImGui::Checkbox("To a set height", &fixed))
        settings.level = fixed ? std::optional{0.0F} : std::nullopt;
    if (settings.level) ImGui::DragFloat("Height", &*settings.level, 0.2F, -1e5F, 1e5F, "%.1f m");
}

bool stamp_options(ToolSettings& settings) {
    const bool choose = ImGui::Button("Choose a picture...", {-FLT_MIN, 0});
    aside(settings.stamp_name.empty() ? "None yet" : settings.stamp_name);
    ImGui::DragScalar("Height", ImGuiDataType_Double, &settings.stamp.metres, 0.2F, nullptr, nullptr,
                      "%.1f m");
    slider("Angle", settings.stamp.angle, -180, 180, "%.0f°");
    choice("Mode", settings.stamp.mode, "Add\0Replace\0Higher\0Lower\0");
    return choose;
}

void place_options(ToolSettings& settings, const WorldInfo& info) {
    text_field("Asset", settings.asset);
    for (int index = 0; index < static_cast<int>(info.object_kinds.size()); ++index) {
        const std::string& kind = info.object_kinds[index];
        if (name_row(index, kind, kind == settings.asset)) settings.asset = kind;
    }
    slider("Scale", settings.scale, 0.1F, 10, "%.2f", ImGuiSliderFlags_Logarithmic);
    slider("Variety", settings.scale_variety, 0, 0.9F, "%.2f");
}

bool road_options(LayRoad& road, const WorldInfo& info) {
    slider("Width", road.width, 1, 40, "%.1f m");
    slider("Shoulder", road.shoulder, 0, 60, "%.1f m");
    slider("Grade", road.max_grade, 0, 60, "%.0f°");
    ImGui::Checkbox("Clear objects", &road.clear_objects);
    bool painted = road.layer.has_value();
    if (ImGui::Checkbox("Paint it", &painted)) road.layer = painted ? std::optional{0} : std::nullopt;
    if (road.layer) layer_list(info, *road.layer);
    ImGui::BeginDisabled(road.points.size() < 2);
    const bool lay = ImGui::Button("Lay the road", {-FLT_MIN, 0});
    ImGui::EndDisabled();
    return lay;
}

}  // namespace

ToolRequest draw_tool_panel(ToolSettings& settings, const WorldInfo& info) {
    tool_buttons("Sculpt", Tool::raise, Tool::stamp, settings.tool);
    tool_buttons("Surface", Tool::paint, Tool::fill, settings.tool);
    tool_buttons("Objects and roads", Tool::place, Tool::road, settings.tool);
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();

    const Tool tool = settings.tool;
    ImGui::PushItemWidth(-ems(4.4F));
    if (tool != Tool::place && tool != Tool::road) {
        const Range limits = radius_limits(info);
        slider("Radius", settings.radius, static_cast<float>(limits.low), static_cast<float>(limits.high),
               "%.1f m", ImGuiSliderFlags_Logarithmic);
    }
    if (tool <= Tool::erase && tool != Tool::stamp) slider("Strength", settings.strength, 0.01F, 1, "%.2f");

    ToolRequest request = ToolRequest::none;
    if (tool == Tool::flatten) flatten_options(settings);
    if (tool == Tool::erode) {
        choice("By", settings.erosion.kind, "Rain\0Crumbling\0");
        if (settings.erosion.kind == Erode::Kind::thermal)
            slider("Talus", settings.erosion.talus, 1, 89, "%.0f°");
    }
    if (tool == Tool::stamp && stamp_options(settings)) request = ToolRequest::choose_stamp;
    if (tool == Tool::erase) ImGui::Checkbox("All layers", &settings.erase_all_layers);
    if (tool == Tool::paint || (tool == Tool::erase && !settings.erase_all_layers))
        layer_list(info, settings.layer);
    if (tool == Tool::place) place_options(settings, info);
    if (tool == Tool::road && road_options(settings.road, info)) request = ToolRequest::lay_road;
    ImGui::PopItemWidth();
    return request;
}

}  // namespace esker::editor
