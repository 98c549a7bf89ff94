#include "json_log.hpp"

#include <cstdio>
#include <ctime>
#include <nlohmann/json.hpp>

namespace esker::cli {
namespace {

/// Such as 2025-03-01T12:00:00.250Z.
std::string timestamp() {
    using namespace std::chrono;
    const auto millis = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
    const std::time_t whole = millis / 1000;
    std::tm parts{};
    gmtime_r(&whole, &parts);
    char text[32];
    std::strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S.", &parts);
    return text + std::to_string(1000 + millis % 1000).substr(1) + "Z";
}

}  // namespace

void JsonLog::write(LogLevel level, std::string_view event, const nlohmann::ordered_json& fields) {
    nlohmann::ordered_json line;
    line["time"] = timestamp();
    line["level"] = level == LogLevel::note ? "info" : level == LogLevel::warning ? "warning" : "error";
    line["event"] = event;
    line.update(fields);
    const std::lock_guard lock{mutex_};
    if (skipped_ > 0) line["skipped"] = std::exchange(skipped_, 0);
    // All in ASCII, so that no name can steer a terminal.
    const std::string text = line.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) + "\n";
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void JsonLog::write_or_skip(LogLevel level, std::string_view event, const nlohmann::ordered_json& fields) {
    {
        const std::lock_guard lock{mutex_};
        if (const auto now = std::chrono::steady_clock::now(); now >= second_ends_) {
            second_ends_ = now + std::chrono::seconds{1};
            lines_this_second_ = 0;
        }
        if (++lines_this_second_ > 100) {
            ++skipped_;
            return;
        }
    }
    write(level, event, fields);
}

}  // namespace esker::cli
