// The files that a script may reach.
#pragma once

#include <filesystem>

#include "esker/result.hpp"

namespace esker::scripting {

/// The real place of a file within a folder, which need not be there yet. Refuses `..`, an absolute path and
/// a link that leads out.
Result<std::filesystem::path> file_within(const std::filesystem::path& folder, std::string name);

bool is_file(const std::filesystem::path& path);

/// The text of a script, without a byte order mark or a `#!` line.
Result<std::string> read_source(const std::filesystem::path& path);

}  // namespace esker::scripting
