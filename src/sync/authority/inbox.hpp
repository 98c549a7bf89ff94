// What other threads touch: links, arrivals and the host's `wake`.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <unordered_map>

#include "sync/messages.hpp"

namespace esker::sync::serving {

using Connection = Authority::Connection;
using Steady = std::chrono::steady_clock;

/// The host's `wake`, and a gate for jobs, which may start after the authority has ended.
class Waker {
public:
    explicit Waker(std::function<void()> wake) : wake_(std::move(wake)) {}
    void operator()();
    /// What the work throws is dropped.
    void unless_stopped(const std::function<void()>& work);
    bool stopped() const { return stopped_; }
    /// Waits for the calls under way. Later ones do nothing.
    void stop();

private:
    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable idle_;
    int calls_ = 0;
    std::atomic<bool> stopped_ = false;
};

/// A link that any thread may cut. One that throws counts as broken.
class Channel {
public:
    explicit Channel(Link link) : link_(std::move(link)) {}

    /// False if the link is cut or broken.
    bool send(ByteView message);
    std::size_t backlog();
    void close();
    /// Once it returns, the link is no longer used.
    void cut();

    /// What the messages cost that have arrived and are not dealt with yet.
    std::atomic<std::size_t> queued = 0;

private:
    template <class Use>
    bool use(const Use& use_link);

    std::recursive_mutex mutex_;  ///< A link's functions may disconnect it.
    Link link_;
    bool open_ = true;
    bool in_use_ = false;
};

struct Arrival {
    enum class Kind { connected, message, refused, disconnected };

    Kind kind = Kind::message;
    Connection connection = 0;
    std::shared_ptr<Channel> channel;
    Bytes message;
    Goodbye refusal;
    Steady::time_point time = Steady::now();

    /// In bytes of memory, roughly.
    std::size_t cost() const { return message.size() + 512; }
};

struct Issued {
    Edit edit;
    std::string author;
};

class Inbox {
public:
    explicit Inbox(std::size_t message_bytes) : message_bytes_(message_bytes) {}

    Connection connect(Link link);
    /// False if nothing was queued.
    bool receive(Connection connection, ByteView message);
    void disconnect(Connection connection);
    void issue(Issued issued);

    std::vector<Arrival> take();
    std::vector<Issued> take_issued();
    /// Ignores what else arrives on a connection whose channel is closed.
    void forget(Connection connection);

private:
    struct Known {
        std::shared_ptr<Channel> channel;
        bool greeted = false;
        bool refused = false;
    };

    std::size_t message_bytes_;
    std::mutex mutex_;
    Connection newest_ = 0;
    std::unordered_map<Connection, Known> known_;
    std::vector<Arrival> arrivals_;
    std::vector<Issued> issued_;
};

}  // namespace esker::sync::serving
