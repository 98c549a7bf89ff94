// A client's way to an open WebSocket: the name, TCP, TLS and the upgrade.
#include <boost/asio/connect.hpp>

#include "base/errors.hpp"
#include "net/beast/web_socket.hpp"

namespace esker::net {
namespace {

/// Far above what a server sends, so that a stranger cannot fill the client's memory.
constexpr std::size_t largest_server_message = std::size_t{256} << 20;

class DialledSocket : public WebSocket {
public:
    DialledSocket(const Executor& executor, Address address, SocketEvents given)
        : WebSocket(TcpSocket{executor}), address_(std::move(address)), resolver_(executor) {
        events = std::move(given);
        first_message_bytes = message_bytes = largest_server_message;
    }

    Status prepare_tls(const std::filesystem::path& trusted) {
        asio::ssl::context context{asio::ssl::context::tls_client};
        ErrorCode error;
        if (trusted.empty()) context.set_default_verify_paths(error);
        if (!trusted.empty()) context.load_verify_file(trusted.string(), error);
        if (error)
            return io_error("cannot read the certificates to trust from ",
                            trusted.empty() ? "the system" : trusted.string());

        SSL* tls = line().tls().emplace(line().socket(), context).native_handle();
        SSL_set_verify(tls, SSL_VERIFY_PEER, nullptr);
        const char* host = address_.host.c_str();
        const bool named = X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host) == 1 ||
                           (SSL_set1_host(tls, host) == 1 && SSL_set_tlsext_host_name(tls, host) == 1);
        if (!named || SSL_set_min_proto_version(tls, TLS1_2_VERSION) != 1)
            return bad_input("TLS cannot take the host name ", in_quotes(host));
        return {};
    }

    void start(double timeout) {
        set_deadline(timeout, concat("no answer within ", timeout, " s"));
        ErrorCode is_name;
        const asio::ip::address number = asio::ip::make_address(address_.host, is_name);
        if (!is_name) {
            endpoints_.emplace_back(number, static_cast<std::uint16_t>(address_.port));
            return connect();
        }
        resolver_.async_resolve(address_.host, concat(address_.port), Tcp::resolver::numeric_service,
                                [this, next = then([this] { connect(); }, "cannot find the host")](
                                    ErrorCode error, const Tcp::resolver::results_type& results) {
                                    endpoints_.assign(results.begin(), results.end());
                                    next(error);
                                });
    }

private:
    void connect() {
        const Outcome next = then([this] { secure(); }, "cannot connect");
        asio::async_connect(line().socket(), endpoints_,
                            [next](ErrorCode error, const Tcp::endpoint&) { next(error); });
    }

    void secure() {
        tune();
        if (!line().tls()) return upgrade();
        const Outcome next = then([this] { upgrade(); }, "TLS failed (ws:// does without it)");
        line().tls()->async_handshake(asio::ssl::stream_base::client, [this, next](ErrorCode error) {
            const long verdict = SSL_get_verify_result(line().tls()->native_handle());
            if (verdict != X509_V_OK)
                end(concat("its certificate is not trusted: ", X509_verify_cert_error_string(verdict)));
            next(error);
        });
    }

    void upgrade() {
        std::string host = address_.host_and_port();
        if (address_.port == (address_.secure ? 443 : 80)) host.resize(host.rfind(':'));
        const Outcome next = then([this] { open(); }, "it is not a WebSocket server");
        stream.async_handshake(
            response_, host, address_.path, Outcome{[this, next](ErrorCode error) {
                if (error == beast::websocket::error::upgrade_declined) {
                    const std::string_view words{response_.reason().data(), response_.reason().size()};
                    end(concat("it answers with HTTP ", response_.result_int(), " ", in_quotes(words),
                               ", and opens no WebSocket"));
                }
                next(error);
            }});
    }

    void open() {
        clear_deadline();
        start_reading();
        events.opened();
    }

    Address address_;
    asio::ip::basic_resolver<Tcp, Executor> resolver_;
    std::vector<Tcp::endpoint> endpoints_;
    beast::websocket::response_type response_;
};

}  // namespace

Result<std::shared_ptr<Socket>> dial_socket(const Executor& executor, const DialOptions& options,
                                            SocketEvents events) {
    const auto socket = std::make_shared<DialledSocket>(executor, options.address, std::move(events));
    if (options.address.secure) ESKER_TRY(socket->prepare_tls(options.trusted_certificates));
    socket->start(options.timeout);
    return std::shared_ptr<Socket>{socket};
}

}  // namespace esker::net
