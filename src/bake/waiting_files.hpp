#pragma once

#include "base/errors.hpp"
#include "formats/output_file.hpp"

namespace esker {

/// Files that are written one by one, and appear together. Without `commit` they go again.
class WaitingFiles {
public:
    explicit WaitingFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

    Status add(const std::string& name, std::string_view bytes) {
        Result<OutputFile> file = OutputFile::create(folder_ / name, bytes);
        ESKER_TRY(file);
        files_.push_back(*std::move(file));
        names_.push_back(name);
        return {};
    }

    /// In the order in which they were added. Gives their names.
    Result<std::vector<std::string>> commit() {
        for (OutputFile& file : files_) ESKER_TRY(file.commit());
        return names_;
    }

private:
    std::filesystem::path folder_;
    std::vector<OutputFile> files_;
    std::vector<std::string> names_;
};

}  // namespace esker
