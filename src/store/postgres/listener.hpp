#pragma once

#include <atomic>
#include <thread>

#include "store/postgres/reading.hpp"

namespace esker::postgres {

/// A thread that hears of a world's commits. It also asks every second, so a lost notice only delays them.
class CommitListener {
public:
    CommitListener(const std::string& url, Milliseconds patience, const WorldId& world, Sharing::Hint hint)
        : connection_(url, patience), world_(world), hint_(std::move(hint)), thread_([this] { listen(); }) {}
    CommitListener(const CommitListener&) = delete;
    CommitListener& operator=(const CommitListener&) = delete;
    ~CommitListener();

private:
    void listen();
    /// Until the connection fails, or the listener ends.
    Status follow();
    void hear(const char* payload) const;

    Connection connection_;
    const WorldId world_;
    const Sharing::Hint hint_;
    std::atomic<bool> ending_ = false;
    std::thread thread_;
};

}  // namespace esker::postgres
