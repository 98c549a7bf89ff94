// A PostgreSQL of a test's own, on a socket in a temporary folder.
#pragma once

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <vector>

#include "support/files.hpp"

namespace esker::test {

/// It runs from the start, syncs as a real one does, and dies with the thread that started it.
class Postgres {
public:
    /// Where Debian has the newest one's programs. Empty if there is none, and tests then skip themselves.
    static std::filesystem::path programs() {
        std::filesystem::path newest;
        std::error_code absent;
        for (const auto& version : std::filesystem::directory_iterator{"/usr/lib/postgresql", absent}) {
            if (exists(version.path() / "bin/initdb")) newest = std::max(newest, version.path() / "bin");
        }
        return newest;
    }

    Postgres() {
        if (geteuid() == 0) {  // It refuses to run as root.
            const passwd* user = getpwnam("nobody");
            if (user == nullptr) fail("there is no user nobody");
            user_ = user->pw_uid;
            group_ = user->pw_gid;
        }
        hand_over(folder_.path());
        make_cluster();
        start();
    }
    Postgres(const Postgres&) = delete;
    Postgres& operator=(const Postgres&) = delete;
    ~Postgres() { kill(); }

    std::string url() const {
        return "postgresql://esker@/postgres?port=" + port + "&host=" + folder_.path().string();
    }

    /// Returns once it takes connections.
    void start() {
        server_ = spawn({"postgres", "-D", data_, "-k", folder_.path(), "-p", port, "-c",
                         "listen_addresses=", "-c", "dynamic_shared_memory_type=mmap"},
                        "log");
        for (int waits = 0; waits < 12'000; ++waits) {
            const std::string state = read_file(data_ / "postmaster.pid");
            if (state.starts_with(std::to_string(server_) + "\n") && state.find("\nready") != state.npos)
                return;
            if (waitpid(server_, nullptr, WNOHANG) == server_) {
                server_ = 0;
                break;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
        kill();
        fail("PostgreSQL did not start");
    }
    /// Cleanly, throwing out its clients.
    void stop() { end(SIGINT); }
    /// As in a crash: nothing more is written, and the next start recovers from its log.
    void kill() { end(SIGQUIT); }
    /// After a crash.
    void restart() {
        kill();
        start();
    }

    /// What psql prints, without the last line's end: a row a line, with | between values.
    std::string sql(const std::string& statements) const {
        const bool ran = finish(spawn({"psql", "-XAtq", "-d", url(), "-c", statements}, "answer"));
        std::string answer = read_file(folder_ / "answer");
        if (!ran) fail(answer);
        if (answer.ends_with('\n')) answer.pop_back();
        return answer;
    }

private:
    [[noreturn]] void fail(const std::string& what) const {
        throw std::runtime_error{what + "\n" + read_file(folder_ / "log")};
    }

    void hand_over(const std::filesystem::path& path) const {
        if (geteuid() == 0 && chown(path.c_str(), user_, group_) != 0)
            fail("cannot hand over " + path.string());
    }

    /// initdb takes seconds, so what it makes is kept beside the test program.
    void make_cluster() {
        namespace fs = std::filesystem;
        const fs::path kept = fs::read_symlink("/proc/self/exe").parent_path() /
                              ("postgres-" + programs().parent_path().filename().string());
        if (exists(kept)) {
            fs::copy(kept, data_, fs::copy_options::recursive);
            fs::permissions(data_, fs::perms::owner_all);
            hand_over(data_);
            for (const auto& entry : fs::recursive_directory_iterator{data_}) hand_over(entry);
            return;
        }
        if (!finish(spawn({"initdb", "-D", data_, "-U", "esker", "-A", "trust", "-E", "UTF8", "--no-locale",
                           "--no-sync"},
                          "log")))
            fail("initdb failed");
        // The templates are two thirds of the files that each test would have to copy.
        start();
        for (const char* statement : {"UPDATE pg_database SET datistemplate = false",
                                      "DROP DATABASE template0", "DROP DATABASE template1"})
            sql(statement);
        stop();
        const fs::path part = kept.string() + "." + std::to_string(getpid());
        std::error_code failure;
        fs::copy(data_, part, fs::copy_options::recursive, failure);
        if (!failure) fs::rename(part, kept, failure);
        fs::remove_all(part, failure);
    }

    pid_t spawn(std::vector<std::string> words, const std::string& output) const {
        words[0] = programs() / words[0];
        std::vector<char*> pointers;
        pointers.reserve(words.size() + 1);
        for (std::string& word : words) pointers.push_back(word.data());
        pointers.push_back(nullptr);
        const int file = open((folder_ / output).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        const pid_t child = fork();
        if (child == 0) {
            const bool ready =
                dup2(file, 1) == 1 && dup2(file, 2) == 2 && chdir("/") == 0 &&
                (geteuid() != 0 || (setgroups(0, nullptr) == 0 && setgid(group_) == 0 && setuid(user_) == 0));
            prctl(PR_SET_PDEATHSIG, SIGQUIT);
            closefrom(3);  // Or it would keep the test's sockets and locks open.
            char* no_settings[] = {nullptr};
            if (ready) execve(pointers[0], pointers.data(), no_settings);
            _exit(127);
        }
        close(file);
        if (child < 0) fail("cannot start " + words[0]);
        return child;
    }

    static bool finish(pid_t child) {
        int status = -1;
        while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
        return status == 0;
    }

    void end(int signal) {
        if (server_ == 0) return;
        ::kill(server_, signal);
        finish(server_);
        server_ = 0;
    }

    static inline const std::string port = "54329";  // Only a part of the socket's name.
    TempFolder folder_;
    std::filesystem::path data_ = folder_ / "data";
    uid_t user_ = 0;
    gid_t group_ = 0;
    pid_t server_ = 0;
};

}  // namespace esker::test
