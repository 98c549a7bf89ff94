#include "capi/host.hpp"

#include <thread>

#include "capi/boundary.hpp"
#ifdef ESKER_WITH_FORMATS
#include "esker/formats.hpp"
#endif

namespace esker::capi {
namespace {

thread_local unsigned logged_errors = 0;

void run_job(void* job) {
    const std::unique_ptr<std::function<void()>> owned{static_cast<std::function<void()>*>(job)};
    shielded(*owned);
}

Jobs jobs_from(const EskerWorldOptions& options) {
    check_choice(options.threads, 1025, "threads");
    if (options.submit == nullptr) return thread_pool(options.threads);
    const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
    return {options.threads > 0 ? options.threads : cores,
            [submit = options.submit, user = options.user](std::function<void()> job) {
                submit(user, run_job, new std::function<void()>{std::move(job)});
            }};
}

}  // namespace

unsigned errors_logged() {
    return logged_errors;
}

Host host_from(const EskerWorldOptions& options) {
    Host host{.jobs = jobs_from(options)};
    if (options.memory_bytes > 0)
        host.memory_bytes =
            static_cast<std::size_t>(std::min<std::uint64_t>(options.memory_bytes, PTRDIFF_MAX));
    host.log = [hear = options.log, user = options.user](LogLevel level, std::string_view message) {
        if (level == LogLevel::error) ++logged_errors;
        if (hear != nullptr) hear(user, static_cast<std::int32_t>(level), std::string{message}.c_str());
    };
#ifdef ESKER_WITH_FORMATS
    return with_disk_access(host);
#else
    host.load_grid = [](const std::string& path, const ImportSettings& /*settings*/) -> Result<Grid> {
        return bad_input("this build of Esker has no access to files, and cannot read ", in_quotes(path));
    };
    return host;
#endif
}

}  // namespace esker::capi
