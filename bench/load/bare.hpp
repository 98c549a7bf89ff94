// What a store does without Esker: one small row in each durable commit, on one connection.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace esker::load {

/// Each call commits a row. A failure throws.
using BareCommit = std::function<void()>;

/// With a save's own settings.
BareCommit bare_sqlite(const std::filesystem::path& file);
BareCommit bare_postgres(const std::string& url);

}  // namespace esker::load
