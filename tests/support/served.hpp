// An `esker serve` of a test's own, on loopback.
#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <vector>

#include "support/files.hpp"

namespace esker::test {

/// It is open to anybody, runs from the start, and dies with the thread that started it.
class Served {
public:
    /// The arguments follow `esker serve`.
    explicit Served(std::vector<std::string> arguments) : arguments_(std::move(arguments)) { start(); }
    Served(const Served&) = delete;
    Served& operator=(const Served&) = delete;
    ~Served() { end(SIGKILL); }

    int port() const { return port_; }
    std::string address() const { return "ws://127.0.0.1:" + std::to_string(port_); }
    std::string log() const { return read_file(folder_ / "log"); }

    /// On a free port, and later on the same one. Returns once it listens.
    void start() {
        std::vector<std::string> words{ESKER_PROGRAM, "serve", "--open", "--listen",
                                       "127.0.0.1:" + std::to_string(port_)};
        words.insert(words.end(), arguments_.begin(), arguments_.end());
        spawn(words);
        const std::string mark = "ws://127.0.0.1:";
        for (int waits = 0; waits < 12'000; ++waits) {
            const std::string said = log();
            const std::size_t at = said.find(mark);
            if (at != std::string::npos && said.find('\n', at) != std::string::npos) {
                port_ = std::stoi(said.substr(at + mark.size()));
                return;
            }
            if (waitpid(process_, nullptr, WNOHANG) == process_) {
                process_ = 0;
                break;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
        end(SIGKILL);
        throw std::runtime_error{"esker serve did not start\n" + log()};
    }

    /// Sends a signal, and gives the status that it ends with.
    int end(int signal) {
        int status = -1;
        if (process_ == 0) return status;
        kill(process_, signal);
        while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
        process_ = 0;
        return status;
    }

    /// The most resident memory that it has had, in bytes.
    double peak_memory() const {
        const std::string status = read_file("/proc/" + std::to_string(process_) + "/status");
        const std::string mark = "VmHWM:";
        return std::stod(status.substr(status.find(mark) + mark.size())) * 1024;
    }

private:
    void spawn(std::vector<std::string>& words) {
        std::vector<char*> pointers;
        pointers.reserve(words.size() + 1);
        for (std::string& word : words) pointers.push_back(word.data());
        pointers.push_back(nullptr);
        const int file = open((folder_ / "log").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        const pid_t child = fork();
        if (child == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            const bool ready = dup2(file, 1) == 1 && dup2(file, 2) == 2;
            closefrom(3);  // Or it would keep the test's sockets open.
            char* no_settings[] = {nullptr};
            if (ready) execve(pointers[0], pointers.data(), no_settings);
            _exit(127);
        }
        close(file);
        if (child < 0) throw std::runtime_error{"cannot start " + words[0]};
        process_ = child;
    }

    std::vector<std::string> arguments_;
    TempFolder folder_;
    int port_ = 0;
    pid_t process_ = 0;
};

}  // namespace esker::test
