#include "settings_view.hpp"

#include <imgui.h>

#include <algorithm>

#include "additions.hpp"
#include "generate/steps/height_step.hpp"
#include "toml_literal.hpp"

namespace esker::editor {
namespace {

/// Settings that are off wait in a menu, and so does the soft edge of a band that is off.
bool has_row(const Setting& setting, const Setting& table) {
    if (setting.written) return setting.choices.size() != 1;
    if (!setting.value || setting.choices.size() == 1) return false;
    if (!setting.name.ends_with("_edge")) return true;
    const Setting* band = table.find(std::string_view{setting.name}.substr(0, setting.name.size() - 5));
    return band == nullptr || band->value || !band->items.empty();
}

/// What tells a table from its neighbours: its name or its kind of step.
std::string title_of(const Setting& table, std::size_t index) {
    for (const char* key : {"name", "step"}) {
        const Setting* title = table.find(key);
        if (title != nullptr && title->value && !title->value->text.empty()) return title->value->text;
    }
    return concat(table.name, " ", index + 1);
}

/// The keys that are written in a table, to show while it is closed.
std::string summary_of(const Setting& table) {
    std::string summary;
    for (const Setting& item : table.items) {
        if (!item.written || item.name == "name" || item.name == "step" || item.name.ends_with("_edge") ||
            item.type == Setting::Type::color)
            continue;
        summary += concat(summary.empty() ? "" : ", ", item.name);
        if (item.value && item.value->is_number()) summary += " " + toml_literal(*item.value);
    }
    return summary;
}

class SettingsView {
public:
    SettingsView(const std::string& text, const Setting& top, HeldNumber& held)
        : text_(text),
          top_(top),
          held_(held),
          left_(ImGui::GetCursorPosX()),
          right_(left_ + ImGui::GetContentRegionAvail().x),
          side_(ImGui::GetFrameHeight()) {}

    std::optional<Result<std::string>> draw() {
        for (const Setting& part : top_.items) {
            ImGui::PushID(static_cast<int>(&part - top_.items.data()));
            if (part.type == Setting::Type::stray) row(part);
            if (part.type == Setting::Type::table || part.type == Setting::Type::tables) section(part);
            ImGui::PopID();
        }
        return std::move(edit_);
    }

private:
    static bool holds_steps(const Setting& list) { return list.path == KeyPath{"height"}; }

    void section(const Setting& part) {
        const bool countable = part.name == "layer" || part.name == "biome";
        const std::string title = label_for(part.name) + (holds_steps(part) ? " steps"
                                                          : countable       ? "s"
                                                                            : "");
        const bool open = ImGui::CollapsingHeader(title.c_str(), ImGuiTreeNodeFlags_DefaultOpen);
        setting_tooltip(part);
        if (!open) return;
        part.type == Setting::Type::table ? table_rows(part) : list_rows(part);
        ImGui::Spacing();
    }

    /// A small button at the right edge.
    bool edge_button(const char* label, std::string_view tip) const {
        ImGui::SameLine();
        ImGui::SetCursorPosX(right_ - side_);
        ImGui::PushStyleColor(ImGuiCol_Button, 0U);
        const bool pressed = ImGui::Button(label, {side_, side_});
        ImGui::PopStyleColor();
        plain_tooltip(tip);
        return pressed;
    }

    void reset_button(const Setting& setting) {
        if (setting.written && edge_button("×", "Remove the key, and so go back to the default"))
            edit_ = remove_key(text_, setting.path);
    }

    /// Text that stops at `end`, counted from the window's left.
    static void clipped_text(const std::string& text, float end, bool dim) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = end - ImGui::GetCursorPosX();
        const ImVec4 clip{corner.x - 1, corner.y, corner.x + width, corner.y + ImGui::GetFrameHeight()};
        ImGui::GetWindowDrawList()->AddText(
            nullptr, 0, {corner.x, corner.y + ImGui::GetStyle().FramePadding.y},
            ImGui::GetColorU32(dim ? ImGuiCol_TextDisabled : ImGuiCol_Text), text.c_str(), nullptr, 0, &clip);
        const float used = std::min(ImGui::CalcTextSize(text.c_str()).x, width);
        ImGui::Dummy({std::max(used, 0.0F), ImGui::GetFrameHeight()});
    }

    void row(const Setting& setting) {
        const float column = left_ + (right_ - left_) * 0.44F;
        const bool stray = setting.type == Setting::Type::stray;
        if (stray) ImGui::PushStyleColor(ImGuiCol_Text, error_color);
        clipped_text(label_for(setting.name), column - 4, !setting.written);
        setting_tooltip(setting);
        ImGui::SameLine();
        ImGui::SetCursorPosX(column);
        const Setting* named = top_.find(setting.name);
        const float alpha = ImGui::GetStyle().Alpha;
        const bool dim = !setting.written && setting.type != Setting::Type::color;
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, dim ? alpha * 0.55F : alpha);
        const std::optional<Value> value =
            draw_value(setting, right_ - side_ - 2 - column,
                       named != nullptr ? std::span{named->names} : std::span<const std::string>{}, held_);
        ImGui::PopStyleVar();
        if (stray) ImGui::PopStyleColor();
        if (value) edit_ = change_value(setting, *value);
        reset_button(setting);
    }

    /// A point that comes or goes is an edit of its own, so that the others keep their lines.
    Result<std::string> change_value(const Setting& setting, const Value& value) const {
        if (setting.type != Setting::Type::points || !setting.written || !setting.value ||
            setting.value->items.size() == value.items.size()) {
            return change_setting(text_, setting.path, value);
        }
        const std::vector<Value>& old = setting.value->items;
        const auto first =
            std::mismatch(old.begin(), old.end(), value.items.begin(), value.items.end(), same_value);
        const auto index = static_cast<std::size_t>(first.first - old.begin());
        return value.items.size() < old.size() ? remove_item(text_, setting.path, index)
                                               : duplicate_item(text_, setting.path, index - 1);
    }

    /// A line that opens, and leaves room for a button at its right.
    bool node(const std::string& title, const Setting& setting) const {
        ImGui::AlignTextToFramePadding();
        const bool open = ImGui::TreeNodeEx(
            "##node", ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_AllowItemOverlap |
                          ImGuiTreeNodeFlags_FramePadding | ImGuiTreeNodeFlags_NoTreePushOnOpen);
        if (!setting.help.empty()) setting_tooltip(setting);
        ImGui::SameLine(0, side_ / 4);
        if (const Setting* color = setting.find("color");
            color && color->type == Setting::Type::color && color->value) {
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + side_ * 0.3F, corner.y + side_ / 2},
                                                        side_ * 0.28F, packed_color(*color->value));
            ImGui::Dummy({side_ * 0.85F, side_});
            ImGui::SameLine(0, 0);
        }
        const float end = right_ - side_ * 1.3F;
        clipped_text(title, end, !setting.written);
        if (!open && setting.type == Setting::Type::table) {
            ImGui::SameLine();
            clipped_text(summary_of(setting), end, true);
        }
        return open;
    }

    void inside(const Setting& setting) {
        const float indent = ImGui::GetFontSize() * 0.7F;
        ImGui::Indent(indent);
        setting.type == Setting::Type::table ? table_rows(setting) : list_rows(setting);
        ImGui::Unindent(indent);
    }

    void table_rows(const Setting& table) {
        std::vector<const Setting*> waiting;
        for (const bool nested : {false, true}) {
            for (const Setting& item : table.items) {
                if (nested != (item.type == Setting::Type::table || item.type == Setting::Type::tables))
                    continue;
                ImGui::PushID(static_cast<int>(&item - table.items.data()));
                if (!has_row(item, table) && item.names.empty()) {
                    if (!item.value) waiting.push_back(&item);
                } else if (nested) {
                    const bool open = node(label_for(item.name), item);
                    reset_button(item);
                    if (open) inside(item);
                } else {
                    row(item);
                }
                ImGui::PopID();
            }
        }
        if (waiting.empty()) return;
        if (ImGui::SmallButton("More settings")) ImGui::OpenPopup("more");
        if (!ImGui::BeginPopup("more")) return;
        for (const Setting* item : waiting) {
            if (ImGui::MenuItem(label_for(item->name).c_str())) {
                edit_ = item->type == Setting::Type::tables
                            ? add_table(text_, *item)
                            : change_setting(text_, item->path, starting_value(*item, top_));
            }
            setting_tooltip(*item);
        }
        ImGui::EndPopup();
    }

    void list_rows(const Setting& list) {
        // ImGui knows by position which tables are open, so that follows them as they move.
        std::vector<ImGuiID> ids;
        std::vector<bool> open;
        for (std::size_t i = 0; i <= list.items.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            open.push_back(ImGui::GetStateStorage()->GetBool(ids.emplace_back(ImGui::GetID("##node"))));
            ImGui::PopID();
        }
        const bool edited_before = edit_.has_value();
        for (std::size_t i = 0; i < list.items.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            const bool shown = node(title_of(list.items[i], i), list.items[i]);
            table_menu(list, i, open);
            if (shown) inside(list.items[i]);
            ImGui::PopID();
        }
        supplied_tables(list);
        if (static_cast<double>(list.items.size()) < list.limits.high && add_button(list))
            open.back() = !list.items.empty() || list.names.empty();
        if (edited_before || !edit_) return;
        for (std::size_t i = 0; i < std::min(ids.size(), open.size()); ++i)
            ImGui::GetStateStorage()->SetBool(ids[i], open[i]);
    }

    void table_menu(const Setting& list, std::size_t index, std::vector<bool>& open) {
        if (edge_button("##menu", "Move, duplicate or remove")) ImGui::OpenPopup("menu");
        const ImVec2 corner = ImGui::GetItemRectMin();
        for (const float down : {0.28F, 0.5F, 0.72F}) {
            ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + side_ / 2, corner.y + side_ * down},
                                                        side_ / 14, ImGui::GetColorU32(ImGuiCol_Text));
        }
        if (!ImGui::BeginPopup("menu")) return;
        const auto place = open.begin() + static_cast<std::ptrdiff_t>(index);
        for (const bool up : {true, false}) {
            const std::size_t to = up ? index - 1 : index + 1;
            if (!ImGui::MenuItem(up ? "Move up" : "Move down", nullptr, false, to < list.items.size()))
                continue;
            edit_ = move_item(text_, list.path, index, to);
            std::vector<bool>::swap(open[index], open[to]);
        }
        if (ImGui::MenuItem("Duplicate")) {
            edit_ = copy_table(text_, list, index);
            open.insert(place + 1, true);
        } else if (ImGui::MenuItem("Remove")) {
            edit_ = remove_item(text_, list.path, index);
            open.erase(place);
        }
        ImGui::EndPopup();
    }

    void supplied_tables(const Setting& list) {
        std::string names;
        for (std::size_t i = list.items.size(); i < list.names.size(); ++i)
            names += concat(names.empty() ? "" : ", ", list.names[i]);
        if (names.empty()) return;
        ImGui::PushTextWrapPos(right_);
        ImGui::TextDisabled("%s: %s", list.items.empty() ? "Supplied" : "Also supplied", names.c_str());
        ImGui::PopTextWrapPos();
        if (!list.items.empty()) return;
        if (ImGui::SmallButton("Edit these")) edit_ = write_out_defaults(text_, list);
        plain_tooltip("Write them into the recipe");
        ImGui::SameLine();
    }

    bool add_button(const Setting& list) {
        const bool steps = holds_steps(list);
        const bool pressed = ImGui::SmallButton(concat("Add ", steps ? "step" : list.name).c_str());
        if (pressed && !steps) edit_ = add_table(text_, list);
        if (!steps) return pressed;
        if (pressed) ImGui::OpenPopup("kinds");
        if (!ImGui::BeginPopup("kinds")) return false;
        bool added = false;
        for (const StepKind& kind : step_kinds()) {
            if (ImGui::MenuItem(label_for(kind.name).c_str())) {
                edit_ = add_table(text_, list, kind.name);
                added = true;
            }
            plain_tooltip(kind.help);
        }
        ImGui::EndPopup();
        return added;
    }

    const std::string& text_;
    const Setting& top_;
    HeldNumber& held_;
    float left_;
    float right_;
    float side_;  ///< Of a square button.
    std::optional<Result<std::string>> edit_;
};

}  // namespace

std::optional<Result<std::string>> draw_settings(const std::string& text, const Settings& settings,
                                                 HeldNumber& held) {
    return SettingsView{text, settings.top, held}.draw();
}

}  // namespace esker::editor
