// The least of a WebSocket client, so that one thread can be a thousand of them.
#pragma once

#include <functional>

#include "codec/bytes.hpp"

namespace esker::load {

/// To a port of 127.0.0.1. A failure throws.
class Socket {
public:
    explicit Socket(int port);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

    int descriptor() const { return descriptor_; }
    /// Of under 126 bytes.
    void send(ByteView message) const { send_frame(2, message); }
    /// Reads once, and hands over each message that is then whole, with its size on the wire.
    void receive(const std::function<void(ByteView message, std::size_t framed)>& take);

private:
    void send_frame(int opcode, ByteView contents) const;
    void write_all(const void* bytes, std::size_t size) const;
    void read_some();

    int descriptor_;
    Bytes unread_;
    Bytes pieces_;  ///< Of a message that came in several frames.
};

}  // namespace esker::load
