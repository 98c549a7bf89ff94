#include "editor/ui/file_chooser.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/text.hpp"
#include "editor/ui/widgets.hpp"
#include "formats/file.hpp"

namespace esker::editor {

void FileChooser::begin(const std::filesystem::path& suggestion, Filter filter) {
    filter_ = std::move(filter);
    std::error_code unknown;
    list(std::filesystem::absolute("." / suggestion.parent_path(), unknown));
    name_ = path_text(suggestion.filename());
}

void FileChooser::list(const std::filesystem::path& folder) {
    folder_ = folder.lexically_normal();
    entries_.clear();
    take_focus_ = true;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry{folder_, failure}, end; entry != end;
         entry.increment(failure)) {
        const std::string name = path_text(entry->path().filename());
        if (name.starts_with('.')) continue;
        if (std::error_code unknown; entry->is_directory(unknown)) {
            entries_.push_back(name + '/');
        } else if (filter_(entry->path())) {
            entries_.push_back(name);
        }
    }
    std::sort(entries_.begin(), entries_.end(), [](const std::string& a, const std::string& b) {
        return std::pair{!a.ends_with('/'), lower_case(a)} < std::pair{!b.ends_with('/'), lower_case(b)};
    });
    if (folder_.has_relative_path()) entries_.insert(entries_.begin(), "../");
}

std::filesystem::path FileChooser::chosen() const {
    const char* home = std::getenv("HOME");
    const std::string name = name_.starts_with("~/") && home != nullptr ? home + name_.substr(1) : name_;
    return (folder_ / std::u8string{name.begin(), name.end()}).lexically_normal();
}

bool FileChooser::enter_folder() {
    if (std::error_code unknown; !std::filesystem::is_directory(chosen(), unknown)) return false;
    list(chosen());
    name_.clear();
    return true;
}

bool FileChooser::draw() {
    bool confirmed = false;
    aside(path_text(folder_));
    std::string entered;
    if (ImGui::BeginListBox("##files", {-FLT_MIN, std::min(ems(16), ImGui::GetIO().DisplaySize.y * 0.3F)})) {
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            const std::string& entry = entries_[index];
            if (!name_row(static_cast<int>(index), entry, entry == name_,
                          ImGuiSelectableFlags_AllowDoubleClick))
                continue;
            const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            if (entry.ends_with('/')) {
                if (!twice) entered = entry;
            } else {
                name_ = entry;
                confirmed = twice;
            }
        }
        ImGui::EndListBox();
    }
    if (!entered.empty()) list(folder_ / std::u8string{entered.begin(), entered.end()});
    if (std::exchange(take_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    return text_field("##name", name_,
                      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) ||
           confirmed;
}

}  // namespace esker::editor
