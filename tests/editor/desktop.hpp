// Child processes, and an X server of the test's own to run the editor on.
#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <optional>
#include <thread>
#include <vector>

#include "support/files.hpp"

namespace esker::test {

/// Whether something comes true before a slow machine's patience runs out.
inline bool eventually(const std::function<bool()>& condition) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds{90};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{40});
    }
    return true;
}

/// It ends with this object, or with the test's process.
class Process {
public:
    Process(std::vector<std::string> words, std::filesystem::path log) : log_(std::move(log)) {
        std::vector<char*> pointers(words.size() + 1);
        for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
        const int output = open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        id_ = fork();
        if (id_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            dup2(output, STDOUT_FILENO);
            dup2(output, STDERR_FILENO);
            execvp(pointers[0], pointers.data());
            _exit(127);
        }
        close(output);
        if (id_ < 0) throw std::runtime_error{"cannot start " + words[0]};
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        interrupt();
        if (finish() != -1) return;
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    bool ended() {
        if (int status = 0; !code_ && waitpid(id_, &status, WNOHANG) == id_)
            code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        return code_.has_value();
    }

    void interrupt() {
        if (!ended()) kill(id_, SIGTERM);
    }

    /// Its exit code, or -1 if it does not end.
    int finish() {
        eventually([this] { return ended(); });
        return code_.value_or(-1);
    }

    std::string output() const { return read_file(log_); }

private:
    std::filesystem::path log_;
    pid_t id_ = 0;
    std::optional<int> code_;
};

class Desktop {
public:
    explicit Desktop(const std::vector<std::string>& options = {})
        : server_(command(options), logs_ / "server") {
        eventually([&] {
            std::istringstream lines{server_.output()};
            for (std::string line; std::getline(lines, line) && !lines.eof();) {
                if (!line.empty() && line.find_first_not_of("0123456789") == std::string::npos)
                    display_ = line;
            }
            return !display_.empty() || server_.ended();
        });
        if (display_.empty())
            throw std::runtime_error{"Xvfb (Debian: xvfb) did not start: " + server_.output()};
    }

    /// The words that run a program on it.
    std::vector<std::string> with_display(std::vector<std::string> words) const {
        words.insert(words.begin(), {"env", "DISPLAY=:" + display_});
        return words;
    }

    std::string xdotool(std::vector<std::string> words) const {
        words.insert(words.begin(), "xdotool");
        Process tool{with_display(std::move(words)), logs_ / "xdotool"};
        if (tool.finish() == 127) throw std::runtime_error{"xdotool is not installed"};
        return tool.output();
    }

    /// Of the editor's window, with a newline. Empty while there is none.
    std::string title() const { return xdotool({"search", "--name", " - Esker$", "getwindowname"}); }

private:
    static std::vector<std::string> command(std::vector<std::string> options) {
        options.insert(options.begin(), {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen",
                                         "0", "640x400x24"});
        return options;
    }

    TempFolder logs_;
    Process server_;
    std::string display_;
};

}  // namespace esker::test
