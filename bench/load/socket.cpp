#include "socket.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace esker::load {

Socket::Socket(int port) : descriptor_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    const timeval patience{.tv_sec = 30};
    if (descriptor_ < 0 || setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
        setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
        connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw std::runtime_error{"cannot connect to the server"};
    }
    const std::string_view request =
        "GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
    write_all(request.data(), request.size());
    // Nothing follows the answer before the client has spoken.
    std::string answer;
    while (!answer.ends_with("\r\n\r\n")) {
        read_some();
        answer.assign(unread_.begin(), unread_.end());
    }
    unread_.clear();
    if (!answer.starts_with("HTTP/1.1 101")) throw std::runtime_error{"the server answers " + answer};
}

Socket::~Socket() {
    close(descriptor_);
}

void Socket::write_all(const void* bytes, std::size_t size) const {
    if (::send(descriptor_, bytes, size, MSG_NOSIGNAL) != static_cast<ssize_t>(size))
        throw std::runtime_error{"cannot write to the server"};
}

void Socket::read_some() {
    static std::array<std::uint8_t, 1 << 16> buffer;
    const ssize_t count = read(descriptor_, buffer.data(), buffer.size());
    if (count <= 0) throw std::runtime_error{"the server has hung up"};
    unread_.insert(unread_.end(), buffer.begin(), buffer.begin() + count);
}

void Socket::send_frame(int opcode, ByteView contents) const {
    if (contents.size() >= 126) throw std::runtime_error{"a message is too long"};
    // A mask of zeros leaves the contents as they are.
    Bytes frame(6 + contents.size());
    frame.at(0) = static_cast<std::uint8_t>(0x80 | opcode);
    frame.at(1) = static_cast<std::uint8_t>(0x80 | contents.size());
    std::copy(contents.begin(), contents.end(), frame.begin() + 6);
    write_all(frame.data(), frame.size());
}

void Socket::receive(const std::function<void(ByteView, std::size_t)>& take) {
    read_some();
    ByteView rest = unread_;
    while (rest.size() >= 2) {
        std::size_t size = rest[1] & 0x7fU;
        const std::size_t header = size == 126 ? 4 : size == 127 ? 10 : 2;
        if (rest.size() < header) break;
        if (header > 2) size = 0;
        for (std::size_t i = 2; i < header; ++i) size = size << 8 | rest[i];
        if (rest.size() - header < size) break;
        const ByteView contents = rest.subspan(header, size);
        const int opcode = rest[0] & 0x0f;
        if (opcode == 9) send_frame(10, contents);  // A ping.
        if (opcode <= 2) {
            pieces_.insert(pieces_.end(), contents.begin(), contents.end());
            if ((rest[0] & 0x80) != 0) {
                take(pieces_, header + pieces_.size());
                pieces_.clear();
            }
        }
        rest = rest.subspan(header + size);
    }
    unread_.erase(unread_.begin(), unread_.end() - static_cast<std::ptrdiff_t>(rest.size()));
}

}  // namespace esker::load
