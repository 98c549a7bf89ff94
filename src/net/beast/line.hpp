// TCP, with or without TLS, as one stream type whose handlers are erased. Beast's operations and Asio's are
// then each compiled once, and not once for every pair.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>
#include <functional>
#include <optional>
#include <vector>

namespace esker::net {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Tcp = asio::ip::tcp;
using Executor = asio::io_context::executor_type;
using TcpSocket = asio::basic_stream_socket<Tcp, Executor>;
using ErrorCode = boost::system::error_code;
using Completion = std::function<void(ErrorCode error, std::size_t bytes)>;

class Line {
public:
    using executor_type = Executor;

    explicit Line(TcpSocket socket) : parts_(std::make_shared<Parts>(std::move(socket))) {}

    Executor get_executor() { return parts_->socket.get_executor(); }
    TcpSocket& socket() { return parts_->socket; }
    std::optional<asio::ssl::stream<TcpSocket&>>& tls() { return parts_->tls; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        asio::mutable_buffer first;
        for (const asio::mutable_buffer buffer : beast::buffers_range_ref(buffers)) {
            if (first.size() == 0) first = buffer;
        }
        read(first, erased(std::forward<Handler>(handler)));
    }

    /// A frame's head and body are joined, to leave as one packet or record.
    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        parts_->outgoing.clear();
        for (const asio::const_buffer buffer : beast::buffers_range_ref(buffers)) gather(buffer);
        write(erased(std::forward<Handler>(handler)));
    }

    /// It keeps the socket alive, since Beast's pings do not.
    template <class Handler>
    Completion erased(Handler&& handler) {
        const auto held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler));
        return [held, parts = parts_](ErrorCode error, std::size_t bytes) { (*held)(error, bytes); };
    }

    void close() {
        ErrorCode ignored;
        parts_->socket.close(ignored);
    }

private:
    struct Parts {
        explicit Parts(TcpSocket given) : socket(std::move(given)) {}
        TcpSocket socket;
        std::optional<asio::ssl::stream<TcpSocket&>> tls;
        std::vector<char> outgoing;
    };

    void read(asio::mutable_buffer buffer, Completion done) {
        if (parts_->tls) return parts_->tls->async_read_some(buffer, std::move(done));
        parts_->socket.async_read_some(buffer, std::move(done));
    }

    void gather(asio::const_buffer buffer) {
        constexpr std::size_t most = 32 << 10;
        const char* bytes = static_cast<const char*>(buffer.data());
        std::vector<char>& outgoing = parts_->outgoing;
        outgoing.insert(outgoing.end(), bytes, bytes + std::min(buffer.size(), most - outgoing.size()));
    }

    void write(Completion done) {
        const asio::const_buffer buffer{parts_->outgoing.data(), parts_->outgoing.size()};
        if (parts_->tls) return parts_->tls->async_write_some(buffer, std::move(done));
        parts_->socket.async_write_some(buffer, std::move(done));
    }

    std::shared_ptr<Parts> parts_;
};

// Beast finds these two by their names.

inline void beast_close_socket(Line& line) {
    line.close();
}

template <class Handler>
void async_teardown(beast::role_type /*role*/, Line& line, Handler&& handler) {
    line.close();
    const auto held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler));
    asio::post(line.get_executor(), std::function<void()>{[held] { (*held)(ErrorCode{}); }});
}

}  // namespace esker::net
