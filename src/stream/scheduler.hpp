#pragma once

#include <atomic>
#include <chrono>
#include <memory>

#include "esker/host.hpp"

namespace esker {

/// Background work that is done in slices of about a millisecond.
class Task {
public:
    enum class Step {
        working,  ///< It holds memory, so it goes on before any other task starts.
        paused,   ///< A more urgent task may go first.
        blocked,  ///< Other work holds the memory that it needs.
        done,
    };

    virtual ~Task() = default;
    /// Never from two threads at once.
    virtual Result<Step> step() = 0;
    /// It will not be among the finished ones. A worker frees it, as that may take a while.
    void cancel() { cancelled_ = true; }

    std::atomic<double> urgency = 0;  ///< The lowest goes first.
    Status outcome;                   ///< Once it is finished.

private:
    friend class Scheduler;
    std::atomic<bool> cancelled_ = false;
    Step last_step_ = Step::paused;
};

/// Works through tasks in short jobs of the host, so that they never keep its other jobs waiting for long; or
/// on its owner's thread. Its members are for that thread.
class Scheduler {
public:
    explicit Scheduler(const Jobs& jobs);
    /// Waits for the slices in progress, but for no job that has yet to start.
    ~Scheduler();
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;

    void add(std::shared_ptr<Task> task);

    /// Submits jobs for the waiting tasks. False if the host has no other thread to run them on.
    bool wake_workers();
    /// Works on the calling thread, for one slice at least.
    void work_for(double milliseconds);
    /// The same, but waits a moment if the workers have all the tasks.
    void help();
    /// Appends the tasks that have ended since the last call.
    void collect(std::vector<std::shared_ptr<Task>>& finished);

private:
    using Clock = std::chrono::steady_clock;
    struct Shared;

    static std::shared_ptr<Task> take(Shared& shared);
    /// Whether it stopped for the time, and not for want of work.
    static bool work_until(Shared& shared, Clock::time_point deadline);
    static void submit(const std::shared_ptr<Shared>& shared);
    static void run_job(const std::shared_ptr<Shared>& shared);

    std::shared_ptr<Shared> shared_;
};

}  // namespace esker
