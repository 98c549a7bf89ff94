// HTTP and WebSocket frames (RFC 6455) written out by hand, to send what the library's client never would.
#pragma once

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "base/text.hpp"
#include "support/checks.hpp"
#include "sync/messages.hpp"

namespace esker::test {

/// Whether it comes true within twenty seconds.
template <class Condition>
bool eventually(const Condition& holds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds{20};
    while (!holds()) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    return true;
}

/// Always on 127.0.0.1.
class PlainSocket {
public:
    struct Taken {
        int descriptor;
    };

    explicit PlainSocket(Taken taken) : descriptor_(taken.descriptor) {
        const timeval patience{20, 0};
        const int on = 1;
        setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        setsockopt(descriptor_, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
        setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    }
    /// With port 0 it listens on a free one.
    explicit PlainSocket(int port) : PlainSocket(Taken{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)}) {
        const sockaddr_in place{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        const auto* address = reinterpret_cast<const sockaddr*>(&place);
        const bool failed = port == 0
                                ? bind(descriptor_, address, sizeof place) != 0 || listen(descriptor_, 8) != 0
                                : connect(descriptor_, address, sizeof place) != 0;
        if (failed) throw std::runtime_error{concat("cannot use port ", port)};
    }
    PlainSocket(const PlainSocket&) = delete;
    ~PlainSocket() { close(descriptor_); }

    int descriptor() const { return descriptor_; }

    int port() const {
        sockaddr_in place{};
        socklen_t size = sizeof place;
        getsockname(descriptor_, reinterpret_cast<sockaddr*>(&place), &size);
        return ntohs(place.sin_port);
    }

    void write(std::string_view bytes) const { send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    /// Fewer if it has closed.
    std::string read(std::size_t count) const {
        std::string bytes(count, 0);
        if (count > 0)
            bytes.resize(std::max<ssize_t>(recv(descriptor_, bytes.data(), count, MSG_WAITALL), 0));
        return bytes;
    }

    /// The head of the reply.
    std::string upgrade(const std::string& headers = "", const std::string& host = "localhost") const {
        write("GET / HTTP/1.1\r\nHost: " + host +
              "\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n"
              "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
              headers + "\r\n");
        std::string head;
        for (std::string byte; !head.ends_with("\r\n\r\n") && !(byte = read(1)).empty();) head += byte;
        return head;
    }

    /// `first` holds the opcode, and the bit that ends a message. The mask is zero.
    void write_frame(const std::string& body, int first = 0x82) const {
        const int length_bytes = body.size() < 126 ? 0 : body.size() < 65536 ? 2 : 8;
        std::string head{char(first), char(0x80 | (length_bytes == 0   ? body.size()
                                                   : length_bytes == 2 ? 126
                                                                       : 127))};
        for (int i = length_bytes - 1; i >= 0; --i) head += char(body.size() >> (8 * i));
        write(head + std::string(4, 0) + body);
    }

    void say(const sync::ClientMessage& message) const {
        const Bytes bytes = sync::encode(message);
        write_frame({bytes.begin(), bytes.end()});
    }

    /// The next message of that kind.
    template <class Message>
    Message hear() const {
        for (;;) {
            const std::string head = read(2);
            if (head.size() < 2 || head[0] == '\x88') throw std::runtime_error{"the server has closed"};
            std::size_t size = head[1] < 126 ? head[1] : 0;
            for (const unsigned char byte : read(head[1] == 126 ? 2 : head[1] == 127 ? 8 : 0))
                size = size << 8 | byte;
            const std::string body = read(size);
            const auto message = must(sync::decode_server_message(Bytes{body.begin(), body.end()}));
            if (message && std::holds_alternative<Message>(*message)) return std::get<Message>(*message);
        }
    }

    void join(const std::string& token) const {
        upgrade();
        say(sync::Hello{.token = token, .session = std::uint64_t(port())});
        hear<sync::Welcome>();
        say(sync::Ready{});
    }

    Refusal refusal_of(const Edit& edit, std::uint64_t number = 1) const {
        say(sync::Request{.number = number, .edits = {edit}});
        for (;;) {
            if (const auto update = hear<sync::Update>(); !update.answers.empty())
                return update.answers[0].refusal;
        }
    }

private:
    int descriptor_;
};

inline std::string http(int port, const std::string& request) {
    const PlainSocket socket{port};
    socket.write(request + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
    return socket.read(1 << 16);
}

}  // namespace esker::test
