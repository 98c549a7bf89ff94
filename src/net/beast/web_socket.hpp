// What a dialled and an accepted WebSocket share: reading, writing and closing.
#pragma once

#include <atomic>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <limits>
#include <mutex>

#include "net/beast/line.hpp"
#include "net/sockets.hpp"

namespace esker::net {

using SteadyClock = std::chrono::steady_clock;
using Timer = asio::basic_waitable_timer<SteadyClock, asio::wait_traits<SteadyClock>, Executor>;
using Outcome = std::function<void(ErrorCode error)>;

SteadyClock::duration duration_of(double seconds);
/// Keeps a descriptor from the programs that this process starts.
void keep_from_children(TcpSocket::native_handle_type descriptor);

class WebSocket : public Socket, public std::enable_shared_from_this<WebSocket> {
public:
    explicit WebSocket(TcpSocket socket);

    void send(std::span<const std::uint8_t> message) override;
    void close() override;
    std::size_t backlog() const override { return backlog_; }
    void resume() override;
    void abandon() override;

protected:
    /// A handler that holds the socket, ends it on a failure, and goes on to `next` unless it has ended.
    Outcome then(std::function<void()> next, std::string failure);
    void set_deadline(double seconds, std::string reason);
    void clear_deadline();
    void tune();
    void start_reading();
    void end(const std::string& reason);

    Line& line() { return stream.next_layer(); }

    beast::websocket::stream<Line, false> stream;
    SocketEvents events;
    std::size_t first_message_bytes = std::numeric_limits<std::size_t>::max();
    std::size_t message_bytes = std::numeric_limits<std::size_t>::max();

private:
    void read();
    void take(std::size_t bytes);
    void post(std::function<void()> job);
    void write_next();

    Timer deadline_;
    std::vector<std::uint8_t> incoming_;
    std::size_t filled_ = 0;
    bool heard_ = false;
    bool paused_ = false;
    bool discarding_ = false;
    bool ended_ = false;

    std::mutex mutex_;  ///< For the three below.
    std::deque<std::vector<std::uint8_t>> queue_;
    bool writing_ = false;
    bool closing_ = false;
    std::atomic<std::size_t> backlog_ = 0;
};

/// Starts to connect.
Result<std::shared_ptr<Socket>> dial_socket(const Executor& executor, const DialOptions& options,
                                            SocketEvents events);
/// Answers a request or opens a WebSocket. `options` is held for as long as the socket is.
void serve_socket(TcpSocket socket, std::shared_ptr<const ListenOptions> options);

}  // namespace esker::net
