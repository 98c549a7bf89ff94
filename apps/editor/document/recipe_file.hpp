// A recipe's text on disk, which another program may change at any time.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "esker/grid.hpp"

namespace esker::editor {

class RecipeFile {
public:
    static Result<RecipeFile> open(const std::filesystem::path& path);
    /// Whole or not at all. A link stays a link, and a file keeps its permissions.
    static Result<RecipeFile> create(const std::filesystem::path& path, const std::string& text);

    const std::filesystem::path& path() const { return path_; }
    /// As it was last read or written.
    const std::string& text() const { return text_; }

    /// Reads the file again, and tells whether `text` changed. Text editors empty or remove a file while they
    /// save it, so a new text counts only when two calls in a row find it.
    bool poll();

private:
    RecipeFile(std::filesystem::path path, std::string text)
        : path_(std::move(path)), text_(std::move(text)) {}

    std::filesystem::path path_;
    std::string text_;
    std::optional<std::string> seen_;
};

/// A recipe of one step, which reads the height file of that name in its own folder.
std::string recipe_for_height_file(const std::string& name, const ImportSettings& settings);

}  // namespace esker::editor
