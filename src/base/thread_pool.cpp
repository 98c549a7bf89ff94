#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include "esker/host.hpp"

namespace esker {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr int most_threads = 1;
#else
constexpr int most_threads = 1024;
#endif

int usable_cores() {
#ifdef __linux__
    // A container or a batch scheduler may grant fewer cores than the machine has.
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return static_cast<int>(std::thread::hardware_concurrency());
}

class Pool {
public:
    Pool() = default;
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    ~Pool() {
        {
            const std::lock_guard lock{mutex_};
            closing_ = true;
        }
        wake_.notify_all();
        for (std::thread& worker : workers_) worker.join();
    }

    void add_worker() {
        workers_.emplace_back([this] { work(); });
    }

    void submit(std::function<void()> job) {
        {
            const std::lock_guard lock{mutex_};
            queue_.push_back(std::move(job));
        }
        wake_.notify_one();
    }

private:
    void work() {
        while (true) {
            std::unique_lock lock{mutex_};
            wake_.wait(lock, [this] { return closing_ || !queue_.empty(); });
            if (queue_.empty()) return;
            const std::function<void()> job = std::move(queue_.front());
            queue_.pop_front();
            lock.unlock();
            job();
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<std::function<void()>> queue_;
    std::vector<std::thread> workers_;
    bool closing_ = false;
};

}  // namespace

Jobs thread_pool(int threads) {
    threads = std::clamp(threads > 0 ? threads : usable_cores(), 1, most_threads);
    if (threads == 1) return {};
    const auto pool = std::make_shared<Pool>();
    for (int i = 1; i < threads; ++i) pool->add_worker();
    return {threads, [pool](std::function<void()> job) { pool->submit(std::move(job)); }};
}

}  // namespace esker
