#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace esker::editor {

/// A folder's list over a field for a name or a whole path.
class FileChooser {
public:
    using Filter = std::function<bool(const std::filesystem::path&)>;

    /// Starts in the path's folder, with its name. Only files that pass the filter are listed.
    void begin(const std::filesystem::path& suggestion, Filter filter);
    /// True when the choice is confirmed, by Enter or a double click.
    bool draw();
    /// Goes into the chosen path if it is a folder, and tells whether it was.
    bool enter_folder();
    std::filesystem::path chosen() const;
    bool has_name() const { return !name_.empty(); }

private:
    void list(const std::filesystem::path& folder);

    Filter filter_;
    std::filesystem::path folder_;
    std::vector<std::string> entries_;  ///< Folders first, each with a slash.
    std::string name_;
    bool take_focus_ = false;
};

}  // namespace esker::editor
