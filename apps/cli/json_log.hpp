#pragma once

#include <chrono>
#include <mutex>
#include <nlohmann/json_fwd.hpp>

#include "esker/host.hpp"

namespace esker::cli {

/// One JSON object a line, on standard error. It may be called from any thread.
class JsonLog {
public:
    void write(LogLevel level, std::string_view event, const nlohmann::ordered_json& fields);
    /// For what strangers can cause at will: beyond a hundred lines a second they are only counted, and the
    /// next line says how many were `skipped`.
    void write_or_skip(LogLevel level, std::string_view event, const nlohmann::ordered_json& fields);

private:
    std::mutex mutex_;
    std::chrono::steady_clock::time_point second_ends_;
    int lines_this_second_ = 0;
    std::uint64_t skipped_ = 0;
};

}  // namespace esker::cli
