#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "esker/host.hpp"

namespace esker::editor {

/// Keeps the latest message of any thread for the status line, and passes warnings and errors on.
class Mailbox {
public:
    struct Message {
        LogLevel level = LogLevel::note;
        std::string text;
    };

    explicit Mailbox(std::function<void(LogLevel, std::string_view)> log) : log_(std::move(log)) {}

    void post(LogLevel level, std::string_view text) {
        const std::lock_guard lock{mutex_};
        // A recipe warns anew at each move of a slider.
        if (level != LogLevel::note && text != latest_.text && log_) log_(level, text);
        latest_ = {level, std::string{text}};
        expiry_ = std::chrono::steady_clock::now() + std::chrono::seconds{level == LogLevel::note ? 5 : 20};
    }

    std::optional<Message> latest() const {
        const std::lock_guard lock{mutex_};
        return std::chrono::steady_clock::now() < expiry_ ? std::optional{latest_} : std::nullopt;
    }

private:
    std::function<void(LogLevel, std::string_view)> log_;
    mutable std::mutex mutex_;
    Message latest_;
    std::chrono::steady_clock::time_point expiry_;
};

}  // namespace esker::editor
