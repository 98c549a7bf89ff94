#include "stream/scheduler.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "base/float_mode.hpp"

namespace esker {
namespace {

constexpr std::chrono::milliseconds job_length{4};

}  // namespace

/// Jobs hold this, since one may start after the scheduler has ended.
struct Scheduler::Shared {
    Jobs jobs;
    std::atomic<bool> closed = false;
    std::atomic<bool> runs_jobs_in_place = false;  ///< Whether the host has run a job within `submit`.

    std::mutex mutex;
    std::condition_variable changed;
    std::vector<std::shared_ptr<Task>> waiting;
    std::vector<std::shared_ptr<Task>> finished;
    int submitted = 0;  ///< Jobs that have not ended.
    int running = 0;    ///< Those of them that have started.
};

Scheduler::Scheduler(const Jobs& jobs) : shared_(std::make_shared<Shared>()) {
    shared_->jobs = jobs;
}

Scheduler::~Scheduler() {
    std::unique_lock lock{shared_->mutex};
    shared_->closed = true;
    shared_->changed.wait(lock, [this] { return shared_->running == 0; });
    lock.unlock();
    // A late job must free none of these: tasks refer to their streamer, and a pool cannot end on its own
    // thread.
    shared_->waiting.clear();
    shared_->finished.clear();
    shared_->jobs = {};
}

void Scheduler::add(std::shared_ptr<Task> task) {
    const std::lock_guard lock{shared_->mutex};
    shared_->waiting.push_back(std::move(task));
}

bool Scheduler::wake_workers() {
    const Jobs& jobs = shared_->jobs;
    if (jobs.threads <= 1 || !jobs.submit || shared_->runs_jobs_in_place) return false;
    std::unique_lock lock{shared_->mutex};
    const int queued = shared_->submitted - shared_->running;
    const int count = std::clamp(static_cast<int>(shared_->waiting.size()) - queued, 0,
                                 jobs.threads - 1 - shared_->submitted);
    shared_->submitted += count;
    lock.unlock();
    for (int i = 0; i < count; ++i) submit(shared_);
    return !shared_->runs_jobs_in_place;
}

void Scheduler::submit(const std::shared_ptr<Shared>& shared) {
    const auto returned = std::make_shared<std::atomic<bool>>(false);
    shared->jobs.submit([shared, returned, submitter = std::this_thread::get_id()] {
        if (std::this_thread::get_id() != submitter || *returned) return run_job(shared);
        // Working here would stall a frame, or nest jobs without end.
        shared->runs_jobs_in_place = true;
        const std::lock_guard lock{shared->mutex};
        --shared->submitted;
    });
    *returned = true;
}

void Scheduler::run_job(const std::shared_ptr<Shared>& shared) {
    std::unique_lock lock{shared->mutex};
    if (shared->closed) return;
    ++shared->running;
    lock.unlock();
    const bool more = work_until(*shared, Clock::now() + job_length);
    if (more) submit(shared);
    lock.lock();
    if (!more) --shared->submitted;
    --shared->running;
    shared->changed.notify_all();
}

std::shared_ptr<Task> Scheduler::take(Shared& shared) {
    const std::lock_guard lock{shared.mutex};
    if (shared.waiting.empty()) return nullptr;
    const auto place = [](const std::shared_ptr<Task>& task) {
        const int rank = task->cancelled_ ? 0 : (task->last_step_ == Task::Step::working ? 1 : 2);
        return std::pair{rank, task->urgency.load(std::memory_order_relaxed)};
    };
    const auto sooner = [&](const auto& a, const auto& b) { return place(a) < place(b); };
    // Cancelled tasks come in crowds, so the search stops at the first.
    auto next = std::find_if(shared.waiting.begin(), shared.waiting.end(),
                             [](const auto& task) { return task->cancelled_.load(); });
    if (next == shared.waiting.end())
        next = std::min_element(shared.waiting.begin(), shared.waiting.end(), sooner);
    std::swap(*next, shared.waiting.back());
    std::shared_ptr<Task> task = std::move(shared.waiting.back());
    shared.waiting.pop_back();
    return task;
}

bool Scheduler::work_until(Shared& shared, Clock::time_point deadline) {
    const StandardFloatMode float_mode;
    Clock::time_point now = Clock::now();
    bool has_time = true;
    // A task may only be waiting for tiles that another is making, so a few more are tried.
    std::array<std::shared_ptr<Task>, 3> blocked;
    while (has_time && !shared.closed && !blocked.back()) {
        std::shared_ptr<Task> task = take(shared);
        if (!task) break;
        Task::Step step = Task::Step::working;
        while (step == Task::Step::working && has_time && !task->cancelled_ && !shared.closed) {
            const Result<Task::Step> stepped = task->step();
            if (!stepped) task->outcome = stepped.error();
            step = stepped ? *stepped : Task::Step::done;
            task->last_step_ = step;
            // The next slice is likely to take as long as this one.
            const Clock::time_point before = std::exchange(now, Clock::now());
            has_time = now + (now - before) < deadline;
        }
        if (task->cancelled_) continue;
        if (step == Task::Step::blocked) {
            *std::find(blocked.begin(), blocked.end(), nullptr) = std::move(task);
            continue;
        }
        const std::lock_guard lock{shared.mutex};
        (step == Task::Step::done ? shared.finished : shared.waiting).push_back(std::move(task));
        if (step == Task::Step::done) shared.changed.notify_all();
    }
    const std::lock_guard lock{shared.mutex};
    for (std::shared_ptr<Task>& task : blocked) {
        if (task) shared.waiting.push_back(std::move(task));
    }
    return !has_time && !shared.closed;
}

void Scheduler::work_for(double milliseconds) {
    const std::chrono::duration<double, std::milli> length{milliseconds};
    work_until(*shared_, Clock::now() + std::chrono::duration_cast<Clock::duration>(length));
}

void Scheduler::help() {
    if (work_until(*shared_, Clock::now() + job_length)) return;
    std::unique_lock lock{shared_->mutex};
    if (shared_->finished.empty()) shared_->changed.wait_for(lock, std::chrono::milliseconds{1});
}

void Scheduler::collect(std::vector<std::shared_ptr<Task>>& finished) {
    const std::lock_guard lock{shared_->mutex};
    for (std::shared_ptr<Task>& task : shared_->finished) {
        if (!task->cancelled_) finished.push_back(std::move(task));
    }
    shared_->finished.clear();
}

}  // namespace esker
