#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <optional>

#include "esker/host.hpp"

namespace esker::editor {

/// One piece of work at a time, on a thread of its own. Its end cancels the work, and waits for it.
template <class Outcome>
class Task {
public:
    Task() = default;
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task() { cancel(); }

    /// `work` takes a `Progress`. Earlier work must have been taken.
    template <class Work>
    void start(Work work) {
        fraction_ = 0;
        cancelled_ = false;
        future_ = std::async(std::launch::async, [this, work = std::move(work)]() mutable -> Outcome {
            return work(Progress{[this](double done) {
                fraction_ = done;
                return !cancelled_;
            }});
        });
    }

    /// From `start` until the outcome is taken.
    bool running() const { return future_.valid(); }
    double fraction() const { return fraction_; }
    void cancel() { cancelled_ = true; }

    /// The outcome, once, when it is there.
    std::optional<Outcome> take() {
        if (!running() || future_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return {};
        return future_.get();
    }

    void wait() const {
        if (running()) future_.wait();
    }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<Outcome> future_;  ///< Last, so that the thread ends before the others do.
};

}  // namespace esker::editor
