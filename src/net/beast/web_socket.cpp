#include "net/beast/web_socket.hpp"

#ifndef _WIN32
#include <fcntl.h>
#endif

#include "base/text.hpp"

namespace esker::net {
namespace {

constexpr std::size_t small_message_bytes = 2048;
constexpr double seconds_to_close = 5;
/// A quiet peer is pinged after half of it, which also keeps proxies from closing the line.
constexpr std::chrono::seconds longest_silence{30};

}  // namespace

SteadyClock::duration duration_of(double seconds) {
    const std::chrono::duration<double> bounded{seconds < 1e9 ? seconds : 1e9};
    return std::chrono::duration_cast<SteadyClock::duration>(bounded);
}

void keep_from_children([[maybe_unused]] TcpSocket::native_handle_type descriptor) {
#ifndef _WIN32
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
#endif
}

WebSocket::WebSocket(TcpSocket socket) : stream(std::move(socket)), deadline_(stream.get_executor()) {
    stream.binary(true);
    stream.auto_fragment(false);
    stream.read_message_max(0);  // Beast would close without telling the peer why in the protocol's words.
    stream.set_option(
        beast::websocket::stream_base::timeout{beast::websocket::stream_base::none(), longest_silence, true});
}

Outcome WebSocket::then(std::function<void()> next, std::string failure) {
    return
        [self = shared_from_this(), next = std::move(next), failure = std::move(failure)](ErrorCode error) {
            if (error) self->end(concat(failure, ": ", error.message()));
            if (!self->ended_) next();
        };
}

void WebSocket::set_deadline(double seconds, std::string reason) {
    if (ended_) return;
    deadline_.expires_after(duration_of(seconds));
    deadline_.async_wait(Outcome{[self = shared_from_this(), reason = std::move(reason)](ErrorCode error) {
        if (!error && self->deadline_.expiry() <= SteadyClock::now()) self->end(reason);
    }});
}

void WebSocket::clear_deadline() {
    deadline_.expires_at(SteadyClock::time_point::max());
}

void WebSocket::tune() {
    ErrorCode ignored;
    line().socket().set_option(Tcp::no_delay{true}, ignored);
    keep_from_children(line().socket().native_handle());
}

void WebSocket::start_reading() {
    incoming_.resize(small_message_bytes);
    read();
}

void WebSocket::read() {
    const asio::mutable_buffer room{incoming_.data() + filled_, incoming_.size() - filled_};
    stream.async_read_some(room, Completion{[self = shared_from_this()](ErrorCode error, std::size_t bytes) {
                               if (error)
                                   self->end(error == beast::error::timeout ? "the line fell silent"
                                                                            : "the connection was closed");
                               if (!self->ended_) self->take(bytes);
                           }});
}

// The buffer grows with what arrives, never with what a frame announces, and never far past the limit.
void WebSocket::take(std::size_t bytes) {
    if (discarding_) return read();
    filled_ += bytes;
    const std::size_t limit = heard_ ? message_bytes : first_message_bytes;
    if (filled_ > limit) {
        discarding_ = true;
        events.oversized(limit);
    } else if (stream.is_message_done()) {
        if (!std::exchange(heard_, true)) clear_deadline();
        paused_ = !events.message({incoming_.data(), filled_});
    } else {
        if (filled_ == incoming_.size()) incoming_.resize(std::min(2 * filled_, limit) + 1);
        return read();
    }
    filled_ = 0;
    if (incoming_.size() > small_message_bytes) incoming_ = std::vector<std::uint8_t>(small_message_bytes);
    if (!paused_ && !ended_) read();
}

void WebSocket::resume() {
    if (std::exchange(paused_, false) && !ended_) read();
}

void WebSocket::post(std::function<void()> job) {
    asio::post(deadline_.get_executor(), std::move(job));
}

void WebSocket::send(std::span<const std::uint8_t> message) {
    const std::lock_guard lock{mutex_};
    if (closing_) return;
    queue_.emplace_back(message.begin(), message.end());
    backlog_ += message.size();
    if (!std::exchange(writing_, true)) post([self = shared_from_this()] { self->write_next(); });
}

void WebSocket::close() {
    const std::lock_guard lock{mutex_};
    if (std::exchange(closing_, true)) return;
    post([self = shared_from_this(), idle = !std::exchange(writing_, true)] {
        self->heard_ = self->discarding_ = true;
        self->filled_ = 0;
        self->set_deadline(seconds_to_close, "the connection was closed");
        self->resume();
        if (idle) self->write_next();
    });
}

void WebSocket::write_next() {
    if (ended_) return;
    std::unique_lock lock{mutex_};
    if (queue_.empty()) {
        writing_ = closing_;
        if (!closing_) return;
        lock.unlock();
        stream.async_close(
            beast::websocket::close_code::normal,
            Outcome{[self = shared_from_this()](ErrorCode) { self->end("the connection was closed"); }});
        return;
    }
    const asio::const_buffer message{queue_.front().data(), queue_.front().size()};
    lock.unlock();
    // After a failure the reader ends the socket, once it has taken in the peer's last words.
    stream.async_write(message, Completion{[self = shared_from_this()](ErrorCode error, std::size_t) {
                           if (error)
                               return self->set_deadline(seconds_to_close, "the connection was closed");
                           {
                               const std::lock_guard written{self->mutex_};
                               self->backlog_ -= self->queue_.front().size();
                               self->queue_.pop_front();
                           }
                           self->write_next();
                       }});
}

void WebSocket::abandon() {
    ended_ = true;
    clear_deadline();
    line().close();
    // Beast's own timer would hold on until it expires.
    const auto never = beast::websocket::stream_base::none();
    stream.set_option(beast::websocket::stream_base::timeout{never, never, false});
    const std::lock_guard lock{mutex_};
    closing_ = true;
}

void WebSocket::end(const std::string& reason) {
    if (ended_) return;
    abandon();
    if (events.closed) events.closed(reason);
}

}  // namespace esker::net
