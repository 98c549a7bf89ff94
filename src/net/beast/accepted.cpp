// A server's side of a new socket: one HTTP request, and then a reply or a WebSocket.
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>

#include "base/text.hpp"
#include "net/beast/web_socket.hpp"

namespace esker::net {
namespace {

namespace http = beast::http;

constexpr std::uint32_t largest_head = 16 << 10;
constexpr double longest_stall = 30;  ///< Seconds.

std::string_view view_of(beast::string_view text) {
    return {text.data(), text.size()};
}

class AcceptedSocket : public WebSocket {
public:
    AcceptedSocket(TcpSocket socket, std::shared_ptr<const ListenOptions> options)
        : WebSocket(std::move(socket)), options_(std::move(options)) {
        first_message_bytes = options_->first_message_bytes;
        message_bytes = options_->message_bytes;
    }

    void start() {
        tune();
        set_deadline(options_->timeout, "it did not say hello in time");
        read_head();
    }

private:
    void read_head() {
        const std::size_t before = text_.size();
        text_.resize(before + 1024);
        const Outcome next = then([this] { take_head(); }, "the connection was closed");
        line().async_read_some(asio::mutable_buffer{&text_[before], text_.size() - before},
                               Completion{[this, next, before](ErrorCode error, std::size_t bytes) {
                                   text_.resize(before + bytes);
                                   next(error);
                               }});
    }

    void take_head() {
        http::request_parser<http::empty_body> parser;
        parser.header_limit(largest_head);
        ErrorCode error;
        parser.put(asio::const_buffer{text_.data(), text_.size()}, error);
        // TLS starts with this byte, and might never send the blank line that the parser waits for.
        const bool is_tls = text_.starts_with('\x16');
        if (error == http::error::need_more && !is_tls && text_.size() < largest_head) return read_head();
        if (error) return reply({400, "bad request\n"}, true);

        const auto& head = parser.get();
        if (head.method() != http::verb::get && head.method() != http::verb::head)
            return reply({405, "only GET and HEAD are served\n"}, true);
        const std::string_view target = view_of(head.target());
        HttpRequest request{target.substr(0, target.find('?')), beast::websocket::is_upgrade(head)};
        if (const auto origin = head.find(http::field::origin); origin != head.end())
            request.origin = view_of(origin->value());
        request.host = view_of(head[http::field::host]);
        if (const std::optional<HttpReply> answer = options_->answer(request))
            return reply(*answer, head.method() == http::verb::get);
        text_ = std::string{};
        stream.async_accept(head, then([this] { open(); }, "the upgrade failed"));
    }

    void reply(const HttpReply& answer, bool with_body) {
        const std::string& body = answer.file != nullptr ? *answer.file : answer.body;
        // In a frame, another site could steer a player's clicks.
        text_ = concat("HTTP/1.1 ", answer.status, " ",
                       view_of(http::obsolete_reason(http::int_to_status(answer.status))),
                       "\r\nContent-Type: ", answer.type, "\r\nContent-Length: ", body.size(),
                       answer.status == 405 ? "\r\nAllow: GET, HEAD" : "",
                       "\r\nX-Content-Type-Options: nosniff\r\nX-Frame-Options: SAMEORIGIN"
                       "\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
                       with_body ? answer.body : "");
        unsent_ = text_;
        if (with_body && answer.file != nullptr) unsent_file_ = body;
        write_reply();
    }

    void write_reply() {
        if (unsent_.empty()) std::swap(unsent_, unsent_file_);
        if (unsent_.empty()) return end("it was answered");
        // A large file may take long, as long as it moves.
        set_deadline(longest_stall, "it stopped reading");
        const Outcome next = then([this] { write_reply(); }, "the connection was closed");
        line().async_write_some(asio::const_buffer{unsent_.data(), unsent_.size()},
                                Completion{[this, next](ErrorCode error, std::size_t bytes) {
                                    unsent_.remove_prefix(bytes);
                                    next(error);
                                }});
    }

    void open() {
        start_reading();
        events = options_->adopt(shared_from_this());
    }

    std::shared_ptr<const ListenOptions> options_;
    std::string text_;  ///< The request as it arrives, and then the reply as it leaves.
    std::string_view unsent_;
    std::string_view unsent_file_;
};

}  // namespace

void serve_socket(TcpSocket socket, std::shared_ptr<const ListenOptions> options) {
    std::make_shared<AcceptedSocket>(std::move(socket), std::move(options))->start();
}

}  // namespace esker::net
