#include "base/parallel.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>

#include "base/errors.hpp"
#include "base/float_mode.hpp"

namespace esker {
namespace {

/// Shared with the jobs, since one may start after the loop has ended. Such a job finds nothing to claim,
/// and never touches `task_`.
class Loop {
public:
    Loop(std::size_t count, const std::function<Status(std::size_t)>& task) : task_(task), count_(count) {}

    void work(const Progress& progress) {
        std::unique_lock lock{mutex_};
        while (next_ < count_ && !stopped_) {
            const std::size_t index = next_++;
            ++running_;
            lock.unlock();
            Status status;
            std::exception_ptr thrown;
            try {
                status = run(index, progress);
            } catch (...) {
                thrown = std::current_exception();
            }
            lock.lock();
            if ((!status || thrown) && (!stopped_ || index < failed_index_)) {
                stopped_ = true;
                failed_index_ = index;
                failure_ = std::move(status);
                thrown_ = thrown;
            }
            if (--running_ == 0) idle_.notify_all();
        }
    }

    Status finish() {
        std::unique_lock lock{mutex_};
        idle_.wait(lock, [this] { return running_ == 0; });
        if (thrown_) std::rethrow_exception(thrown_);
        return std::move(failure_);
    }

private:
    Status run(std::size_t index, const Progress& progress) const {
        ESKER_TRY(report(progress, static_cast<double>(index) / static_cast<double>(count_)));
        const StandardFloatMode float_mode;
        return task_(index);
    }

    const std::function<Status(std::size_t)>& task_;
    const std::size_t count_;
    std::mutex mutex_;
    std::condition_variable idle_;
    std::size_t next_ = 0;
    int running_ = 0;
    bool stopped_ = false;
    std::size_t failed_index_ = 0;
    Status failure_;
    std::exception_ptr thrown_;
};

}  // namespace

Status parallel_for(const Jobs& jobs, std::size_t count, const std::function<Status(std::size_t)>& task,
                    const Progress& progress) {
    const auto loop = std::make_shared<Loop>(count, task);
    if (jobs.submit) {
        const std::size_t threads = std::min<std::size_t>(count, std::max(jobs.threads, 1));
        for (std::size_t i = 1; i < threads; ++i) jobs.submit([loop] { loop->work({}); });
    }
    loop->work(progress);
    return loop->finish();
}

}  // namespace esker
