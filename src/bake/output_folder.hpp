#pragma once

#include <filesystem>
#include <vector>

#include "base/errors.hpp"
#include "formats/file.hpp"

namespace esker {

/// Makes a folder and its parents, and in the end removes those of them that are still empty.
class OutputFolder {
public:
    OutputFolder() = default;
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;

    ~OutputFolder() {
        std::error_code not_empty;
        for (const std::filesystem::path& folder : made_) std::filesystem::remove(folder, not_empty);
    }

    Status make(const std::filesystem::path& folder) {
        std::error_code code;
        if (folder.empty() || std::filesystem::is_directory(folder, code)) return {};
        for (auto path = folder; path.has_relative_path(); path = path.parent_path()) {
            if (std::filesystem::symlink_status(path, code).type() != std::filesystem::file_type::not_found)
                break;
            made_.push_back(path);
        }
        std::filesystem::create_directories(folder, code);
        if (code) return io_error("cannot make the folder ", path_text(folder), ": ", code.message());
        return {};
    }

private:
    std::vector<std::filesystem::path> made_;  ///< The innermost first.
};

}  // namespace esker
