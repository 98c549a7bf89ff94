// A store in one SQLite file. These two put the file's name in their errors.
#pragma once

#include <filesystem>

#include "store/store.hpp"

namespace esker {

Result<std::shared_ptr<Store>> create_sqlite_store(const std::filesystem::path& path, bool replace);
Result<std::shared_ptr<Store>> open_sqlite_store(const std::filesystem::path& path, bool read_only);

}  // namespace esker
