// A client's connections, one after another, and what has arrived on them.
#pragma once

#include <deque>
#include <mutex>

#include "sync/messages.hpp"

namespace esker::sync {

/// Any thread may call it, and it never waits for an update.
class ClientLine {
public:
    struct Arrival {
        enum class Kind { opened, message, overflow };
        Kind kind = Kind::message;
        std::uint64_t connection = 0;
        Bytes bytes;
    };

    ClientLine(Hello hello, std::size_t most_bytes) : hello_(std::move(hello)), most_bytes_(most_bytes) {}

    /// Says hello.
    void connect(Link link);
    void disconnect();
    void set_token(std::string token);
    void receive(ByteView message);
    /// In order, also from connections that have ended since.
    std::deque<Arrival> take();

    // These do nothing once that connection has ended.
    void send(std::uint64_t connection, ByteView message);
    void close(std::uint64_t connection);
    bool is_open(std::uint64_t connection) const;

    void count_bytes(ClientStats& stats) const;

private:
    /// Held while the link is in use. A link may end its connection from within `send` or `close`.
    std::recursive_mutex sending_;
    std::shared_ptr<const Link> link_;
    Hello hello_;

    mutable std::mutex mutex_;  ///< Guards the rest.
    std::deque<Arrival> arrivals_;
    std::size_t most_bytes_;
    std::size_t waiting_bytes_ = 0;
    bool overflowed_ = false;
    std::uint64_t connections_ = 0;
    std::uint64_t open_ = 0;  ///< 0 without a connection.
    std::uint64_t bytes_received_ = 0;
    std::uint64_t bytes_sent_ = 0;
};

}  // namespace esker::sync
