#include "terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>

namespace esker::cli {
namespace {

std::atomic<int> caught_signal = 0;

extern "C" void note_signal(int number) {
    caught_signal = number;
    std::signal(number, SIG_DFL);  // A second one ends the program at once.
}

void handle_interrupts(void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
    }
}

}  // namespace

Terminal::Terminal() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress Terminal::bar(const std::string& label) {
    handle_interrupts(note_signal);
    return [this, label](double fraction) {
        const auto now = std::chrono::steady_clock::now();
        if (is_terminal_ && now >= next_draw_) {
            next_draw_ = now + std::chrono::milliseconds{50};
            constexpr int width = 40;
            const double done = std::clamp(fraction, 0.0, 1.0);
            const std::string filled(static_cast<std::size_t>(done * width), '#');
            std::fprintf(stderr, "\r%s [%-*s] %3.0f%%\033[K", label.c_str(), width, filled.c_str(),
                         done * 100);
            bar_shown_ = true;
        }
        return caught_signal == 0;
    };
}

void Terminal::clear_bar() {
    if (bar_shown_) std::fputs("\r\033[K", stderr);
    bar_shown_ = false;
}

void Terminal::say(LogLevel level, std::string_view message) {
    clear_bar();
    const char* prefix = level == LogLevel::note ? "note" : level == LogLevel::warning ? "warning" : "error";
    std::fprintf(stderr, "%s: %.*s\n", prefix, static_cast<int>(message.size()), message.data());
}

void Terminal::pass_on_interrupt() {
    handle_interrupts(SIG_DFL);
    if (caught_signal != 0) std::raise(caught_signal);
}

bool Terminal::input_is_typed() {
    return isatty(STDIN_FILENO) != 0;
}

}  // namespace esker::cli
