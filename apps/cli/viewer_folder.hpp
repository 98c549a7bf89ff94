#pragma once

#include <filesystem>

#include "esker/result.hpp"

namespace esker::cli {

/// The web viewer that was installed or built with this program.
Result<std::filesystem::path> viewer_folder();

}  // namespace esker::cli
