#pragma once

#include <chrono>
#include <string>

#include "esker/host.hpp"

namespace esker::cli {

/// Standard error: messages, and a progress bar if it is a terminal.
class Terminal {
public:
    Terminal();
    ~Terminal() { clear_bar(); }

    /// A bar for one piece of work. From here on an interrupt cancels the work, which leaves no files behind.
    Progress bar(const std::string& label);
    void clear_bar();
    void say(LogLevel level, std::string_view message);

    /// Ends the program by the signal that cancelled the work, if one did, as a shell expects.
    static void pass_on_interrupt();
    static bool input_is_typed();

private:
    bool is_terminal_;
    bool bar_shown_ = false;
    std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace esker::cli
