// The view's settings, statistics and key help.
#include <bit>
#include <cstdio>

#include "base/text.hpp"
#include "editor/ui/panels.hpp"
#include "editor/ui/widgets.hpp"

namespace esker::editor {
namespace {

bool section(const char* name) {
    return ImGui::CollapsingHeader(name, ImGuiTreeNodeFlags_DefaultOpen);
}

bool weather_settings(RenderSettings& render) {
    bool changed = slider("Sun azimuth", render.sun_azimuth, 0, 360, "%.0f°");
    changed |= slider("Sun elevation", render.sun_elevation, 0, 90, "%.0f°");
    changed |= slider("Exposure", render.exposure, 0.1, 8, "%.2f", ImGuiSliderFlags_Logarithmic);
    changed |= slider("Haze", render.haze, 0, 8, "%.2f");
    changed |= slider("Clouds", render.clouds, 0, 1, "%.2f");
    changed |= slider("Wind speed", render.wind_speed, 0, 30, "%.1f m/s");
    changed |= slider("Wind azimuth", render.wind_azimuth, 0, 360, "%.0f°");
    return changed;
}

bool texture_settings(RenderSettings& render) {
    bool changed = false;
    int number = 1;
    for (TextureScale& scale : render.scales) {
        changed |= slider(concat("Scale ", number).c_str(), scale.metres, 0.5, 512, "%.1f m",
                          ImGuiSliderFlags_Logarithmic);
        changed |= slider(concat("Weight ", number++).c_str(), scale.weight, 0, 1, "%.2f");
    }
    changed |= slider("Transition", render.transition, 0.01, 1, "%.2f");
    changed |= slider("Relief", render.relief, 0, 1, "%.2f m");
    return changed;
}

bool quality_settings(ViewSettings& settings, const gl::Features& features) {
    RenderSettings& render = settings.render;
    Profile& profile = settings.profile;
    bool changed = slider("Resolution", settings.resolution, 0.25F, 2, "%.2f");
    changed |= slider("Pixel error", render.pixel_error, 0.25, 8, "%.2f", ImGuiSliderFlags_Logarithmic);
    int shadows =
        std::max(static_cast<int>(std::bit_width(static_cast<unsigned>(render.shadow_size))) - 9, 0);
    if (choice("Shadows", shadows,
               "None\0"
               "512\0"
               "1024\0"
               "2048\0"
               "4096\0")) {
        render.shadow_size = shadows == 0 ? 0 : 256 << shadows;
        changed = true;
    }
    changed |=
        slider("View distance", profile.view_distance, 500, 100'000, "%.0f m", ImGuiSliderFlags_Logarithmic);
    changed |= slider("Models to", profile.objects.model_distance, 0, 600, "%.0f m");
    changed |= slider("Landmarks to", profile.objects.landmark_distance, 0, 4000, "%.0f m");
    changed |= ImGui::Checkbox("Ambient occlusion", &render.ambient_occlusion);
    changed |= ImGui::Checkbox("Anti-aliasing", &render.anti_aliasing);
    changed |= ImGui::Checkbox("Tessellation", &render.tessellation);
    changed |= ImGui::Checkbox("Move wind and waves", &settings.animate);
    for (const bool light : {false, true}) {
        if (light) ImGui::SameLine();
        if (!ImGui::Button(light ? "Reset to light" : "Reset to full")) continue;
        settings = ViewSettings::defaults(light);
        if (features.software) {
            const Profile unhurried = ViewSettings::defaults(true).profile;
            settings.profile.budgets = unhurried.budgets;
            settings.profile.morph_frames = unhurried.morph_frames;
            settings.animate = false;
        }
        changed = true;
    }
    if (features.software) aside("The processor is drawing, so the editor started with light settings.");
    return changed;
}

using Rows = std::initializer_list<std::pair<const char*, std::string>>;

void table(const char* heading, Rows rows, float first_column) {
    aside(heading);
    if (!ImGui::BeginTable(heading, 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, ems(first_column));
    for (const auto& [name, value] : rows) {
        ImGui::TableNextColumn();
        ImGui::TextUnformatted(name);
        ImGui::TableNextColumn();
        paragraph(value);
    }
    ImGui::EndTable();
    ImGui::Spacing();
}

std::string grouped(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (int place = static_cast<int>(digits.size()) - 3; place > 0; place -= 3) digits.insert(place, ",");
    return digits;
}

std::string mebibytes(std::size_t bytes) {
    return rounded_text(static_cast<double>(bytes) / (1 << 20), 3) + " MiB";
}

}  // namespace

bool draw_view_panel(ViewSettings& settings, Pilot& pilot, const gl::Features& features) {
    ImGui::PushItemWidth(-ems(7.5F));
    bool changed = false;
    if (section("Show")) {
        changed |= choice("Ground", settings.render.view,
                          "Textured\0Normals\0Slope\0Weights\0Flow\0Biomes\0Detail levels\0Wireframe\0");
        changed |= choice("Overlay", settings.overlay, "None\0Collision\0Navmesh\0");
        changed |= ImGui::Checkbox("Objects", &settings.render.objects);
        ImGui::SameLine();
        changed |= ImGui::Checkbox("Grass", &settings.render.grass);
        ImGui::SameLine();
        changed |= ImGui::Checkbox("Sea", &settings.render.sea);
    }
    if (section("Camera")) {
        ImGui::Checkbox("Walk", &pilot.walking);
        slider("Speed", pilot.speed, 0.1F, 10, "%.2f", ImGuiSliderFlags_Logarithmic);
        slider("Field of view", pilot.field_of_view, 15, 100, "%.0f°");
    }
    if (section("Sun and weather")) changed |= weather_settings(settings.render);
    if (section("Textures")) changed |= texture_settings(settings.render);
    if (section("Quality")) changed |= quality_settings(settings, features);
    ImGui::PopItemWidth();
    return changed;
}

void draw_statistics(const Scene& scene, const World& world, double frame_seconds) {
    const RenderStats& drawn = scene.render_stats();
    const StreamStats stream = scene.stream_stats();
    constexpr float names = 11;
    table("Drawing",
          {{"Frame", rounded_text(frame_seconds * 1000, 3) + " ms"},
           {"Tiles in view", grouped(drawn.tiles)},
           {"Terrain triangles", grouped(drawn.terrain_triangles)},
           {"All triangles", grouped(drawn.triangles)},
           {"Draw calls", grouped(drawn.draw_calls)}},
          names);
    table("Streaming",
          {{"Pending", grouped(stream.pending)},
           {"Made", grouped(stream.made)},
           {"In recycled buffers", grouped(stream.recycled)},
           {"Back from the cache", grouped(stream.returned)},
           {"Cancelled", grouped(stream.cancelled)}},
          names);
    table("Memory",
          {{"In view", mebibytes(stream.used_bytes)},
           {"Warm", mebibytes(stream.warm_bytes)},
           {"Pooled", mebibytes(stream.pooled_bytes)},
           {"World", mebibytes(world.memory_in_use())}},
          names);
}

void draw_key_help() {
    constexpr float keys = 12;
    table("Camera",
          {{"Right drag", "Look around"},
           {"Middle drag", "Orbit the point under the pointer"},
           {"Wheel", "Toward it, or away"},
           {"W A S D, Q E", "Move, sink and rise; faster with Shift"},
           {"G", "Walk or fly"},
           {"F", "Frame the land"}},
          keys);
    table("Tools",
          {{"1 to 0, P, X, B, R", "Choose a tool"},
           {"Left drag", "Use it; with Ctrl, its opposite"},
           {"[ and ], Ctrl+wheel", "Radius"},
           {"- and =", "Strength"},
           {"Enter, Backspace, Esc", "Lay the road, take a point back, give it up"},
           {"Ctrl+Z, Ctrl+Y", "Undo, redo"}},
          keys);
    table("Files and window",
          {{"Ctrl+O, Ctrl+K, Ctrl+E", "Open, connect to a server, export"},
           {"Ctrl+S, Ctrl+Shift+S", "Save, save as"},
           {"F5", "Reload textures and models"},
           {"Tab, F1", "Hide the panels, show these keys"},
           {"Ctrl+Q", "Quit"}},
          keys);
}

}  // namespace esker::editor
