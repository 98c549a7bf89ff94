// The bytes go over a socket to a server of this process: a request, and after a blank line WebSocket frames.
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "esker/net.hpp"
#include "harness.hpp"

namespace esker::fuzz {
namespace {

Server own_server() {
    ServerOptions options;
    options.address = "127.0.0.1";
    options.port = 0;
    options.web.folder = write_file("site/index.html", "<p>").parent_path();
    options.authority.limits.message_bytes = 3000;
    Result<Server> server = Server::start(*World::create("world.size = 32\n[[height]]"), options);
    require(server.ok(), "the server does not start");
    return *std::move(server);
}

bool ask_server(std::string_view bytes) {
    static const Server server = own_server();
    sockaddr_in address{.sin_family = AF_INET,
                        .sin_port = htons(static_cast<std::uint16_t>(server.port())),
                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    pollfd line{.fd = socket(AF_INET, SOCK_STREAM, 0), .events = POLLIN};
    require(connect(line.fd, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0, "cannot connect");
    const auto wait_for_server = [&] { require(poll(&line, 1, 9000) != 0, "the server hangs"); };

    const std::size_t blank = bytes.find("\r\n\r\n");
    const std::string_view head = bytes.substr(0, blank == bytes.npos ? blank : blank + 4);
    send(line.fd, head.data(), head.size(), MSG_NOSIGNAL);
    if (head.size() < bytes.size() && head.starts_with("GET / HTTP/1.1\r\n")) {
        wait_for_server();
        send(line.fd, &bytes[head.size()], bytes.size() - head.size(), MSG_NOSIGNAL);
    }
    shutdown(line.fd, SHUT_WR);
    std::string reply;
    for (ssize_t count = 1; count > 0;) {
        char piece[4096];
        wait_for_server();
        count = recv(line.fd, piece, sizeof piece, 0);
        if (count > 0) reply.append(piece, count);
    }
    close(line.fd);
    require(reply.empty() || reply.starts_with("HTTP/1."), "the reply is no HTTP");
    return reply.starts_with("HTTP/1.1 200") || reply.starts_with("HTTP/1.1 101");
}

Seeds http_seeds() {
    return {"GET /healthz HTTP/1.1\r\n\r\n", "HEAD /metrics?a HTTP/1.0\r\n\r\n",
            "GET /%69ndex.html HTTP/1.1\r\nHost: a\r\n\r\n",
            "GET / HTTP/1.1\r\nHost: 192.0.2.1:80\r\nOrigin: http://192.0.2.1:80\r\nConnection: "
            "Upgrade\r\nUpgrade: websocket\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
            "\x02\x82\0\0\0\0\x0A\x02\x89\x80\0\0\0\0\x80\x82\0\0\0\0\x08\x01\x88\x80\0\0\0\0"s};
}

const Target http_target{"http", ask_server, http_seeds};

}  // namespace
}  // namespace esker::fuzz
