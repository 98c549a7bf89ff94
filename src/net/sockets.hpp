// WebSockets, with nothing of Beast in sight. Every callback runs on its loop's thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "net/address.hpp"

namespace esker::net {

struct SocketEvents {
    std::function<void()> opened;
    /// After false, nothing more is read until `Socket::resume`.
    std::function<bool(std::span<const std::uint8_t> message)> message;
    /// A message has passed this limit. Nothing more is delivered, and the owner should close.
    std::function<void(std::size_t limit)> oversized;
    /// The last call, also if it never opened.
    std::function<void(const std::string& reason)> closed;
};

/// It must not outlive its loop.
class Socket {
public:
    virtual ~Socket() = default;

    // From any thread. They do not wait.
    virtual void send(std::span<const std::uint8_t> message) = 0;
    /// Once what was sent has left, or after a few seconds.
    virtual void close() = 0;
    virtual std::size_t backlog() const = 0;

    // On the loop's thread.
    virtual void resume() = 0;
    /// At once, and with no more events.
    virtual void abandon() = 0;
};

struct DialOptions {
    Address address;
    std::filesystem::path trusted_certificates;
    double timeout = 10;  ///< Seconds until it has to be open.
};

struct HttpRequest {
    std::string_view path;  ///< Without its query.
    bool upgrade = false;
    std::optional<std::string_view> origin;
    std::string_view host;  ///< As the client wrote it, with the port.
};

struct HttpReply {
    unsigned status = 200;
    std::string body;
    std::string type = "text/plain; charset=utf-8";
    const std::string* file = nullptr;  ///< In place of `body`, and not copied. It has to outlive the loop.
};

struct ListenOptions {
    Address address;
    std::size_t sockets = 0;  ///< Beyond so many, of any kind, a new one is closed at once.
    std::size_t first_message_bytes = 0;
    std::size_t message_bytes = 0;
    double timeout = 10;  ///< Seconds until a socket has to have sent its first message.
    /// Nothing lets an upgrade go ahead.
    std::function<std::optional<HttpReply>(const HttpRequest& request)> answer;
    /// Hears of a socket that has opened.
    std::function<SocketEvents(const std::shared_ptr<Socket>& socket)> adopt;
    /// Hears why sockets cannot be accepted, once for each spell of that.
    std::function<void(const std::string& reason)> stalled;
};

/// A thread that serves sockets. It must not be destroyed on that thread.
class Loop {
public:
    static Result<std::shared_ptr<Loop>> start();
    virtual ~Loop() = default;

    // From any thread.
    virtual void post(std::function<void()> job) = 0;
    virtual void post_after(double seconds, std::function<void()> job) = 0;
    /// From another thread: returns once the job has run.
    void run(const std::function<void()>& job);

    // On the loop's thread.
    virtual Result<std::shared_ptr<Socket>> dial(const DialOptions& options, SocketEvents events) = 0;
    /// Once for a loop. It gives the port.
    virtual Result<int> listen(ListenOptions options) = 0;
    virtual void stop_listening() = 0;
};

}  // namespace esker::net
