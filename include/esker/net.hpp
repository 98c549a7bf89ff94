// Worlds over WebSocket: a client's connection, a server, and tokens. The component esker::net.
#pragma once

#include <filesystem>

#include "esker/sync.hpp"

namespace esker {

struct ConnectOptions {
    ClientOptions client;
    std::vector<Rect> areas;  ///< To follow from the start.
    double horizon = 0;
    /// For wss://: certificates to trust, in place of the system's.
    std::filesystem::path trusted_certificates;
    double timeout = 10;  ///< Seconds without a word from the server, after which a wait fails.
};

/// A client and its WebSocket, which connects again whenever the line drops, unless it was refused for good.
/// A process's remotes share one thread for that. Every member may be called from any thread.
class Remote {
public:
    /// Returns once the world is there, with the edits in the areas.
    static Result<Remote> connect(const std::string& address, const ConnectOptions& options = {},
                                  const Progress& progress = {});

    Remote(Remote&& other) noexcept;
    Remote& operator=(Remote&& other) noexcept;
    /// Requests without an answer may be lost: `wait` first.
    ~Remote();

    Client& client();
    /// The client's. There is a new one after a `joined` event.
    World world() const;
    /// As `Client::update`, with the events that `wait` has taken in too. Call it once a frame.
    std::vector<ClientEvent> update();
    /// Returns once the client is synced and all its requests are answered. A request that was refused since
    /// the last call is an error.
    Status wait(const Progress& progress = {});
    bool connected() const;
    /// For the next connection, which is made at once if the last token was refused.
    void set_token(std::string token);

private:
    struct State;
    explicit Remote(std::shared_ptr<State> state);
    std::shared_ptr<State> state_;
};

struct ServerOptions {
    std::string address = "127.0.0.1";
    int port = 7447;  ///< 0 takes a free one.
    /// The server sets its `wake`.
    AuthorityOptions authority;
    /// The web pages that may connect, such as "https://game.example", or "*" for all. By default all if
    /// there is an `admit` to ask for a token, and else only those of the browser's own machine.
    std::vector<std::string> origins;
    /// Hears of trouble with the store or the sockets, on the server's threads.
    std::function<void(LogLevel level, std::string_view message)> log;
    /// Pages for browsers, such as the web viewer. Reached by the server's IP address, they may connect
    /// whatever `origins` says.
    struct Web {
        std::filesystem::path folder;  ///< With an index.html. Read at the start; empty for no pages.
        std::string world;             ///< The name that /server.json gives.
    } web;
};

/// An authority behind a WebSocket, with /healthz and /metrics, on threads of its own.
class Server {
public:
    static Result<Server> start(const World& world, ServerOptions options = {});

    Server(Server&& other) noexcept;
    Server& operator=(Server&& other) noexcept;
    /// Finishes the commit in progress, and says goodbye to the clients.
    ~Server();

    int port() const;
    Authority& authority();

private:
    struct State;
    explicit Server(std::shared_ptr<State> state);
    std::shared_ptr<State> state_;
};

/// What a token says.
struct Claims {
    std::string user;
    Role role = Role::viewer;
    std::int64_t expires = 0;  ///< Seconds since 1970, UTC.
    std::string world;         ///< If not empty, the only world that it opens.
};

/// Refuses a secret of under 16 bytes, which could be guessed from any token. HS256 asks for 32.
Status check_secret(std::string_view secret);
/// A JSON Web Token, signed with HS256.
Result<std::string> make_token(const Claims& claims, std::string_view secret);
/// For `AuthorityOptions::admit`. `world` is the name of the one that is served.
Result<Player> check_token(std::string_view token, std::string_view secret, std::string_view world = {});

}  // namespace esker
