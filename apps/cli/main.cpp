#include <csignal>
#include <cstdio>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "session.hpp"

namespace esker::cli {
namespace {

void prepare_process() {
#ifdef __GLIBC__
    // Planes come and go by the thousand. Handing each back to the system costs more than computing it.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, and the file is removed.
#endif
}

ExitCode run(const Arguments& arguments) {
    Session session{arguments};
    Status status = arguments.command(session);
    session.terminal.clear_bar();
    Terminal::pass_on_interrupt();
    if (status && std::ferror(stdout) != 0) status = io_error("cannot write to standard output");
    if (!status) session.terminal.say(LogLevel::error, status.error().message);
    return status ? success : failure;
}

}  // namespace
}  // namespace esker::cli

int main(int count, char** words) {
    using namespace esker::cli;
    try {
        prepare_process();
        const auto parsed = parse_arguments(count, words);
        const auto* arguments = std::get_if<Arguments>(&parsed);
        return arguments != nullptr ? run(*arguments) : std::get<ExitCode>(parsed);
    } catch (const std::bad_alloc&) {
        std::fputs("error: out of memory; try a lower --memory, fewer --threads or a smaller area\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
    }
    return failure;
}
