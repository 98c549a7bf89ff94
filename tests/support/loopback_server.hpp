// A server in the test's own process, on loopback.
#pragma once

#include "esker/net.hpp"
#include "support/checks.hpp"

namespace esker::test {

/// A token is a builder's name, but "guest" is a viewer and none is refused. Nobody may dig at x = 13.
class LoopbackServer {
public:
    explicit LoopbackServer(const std::string& recipe) { start(must(World::create(recipe))); }

    /// On the same port as before, if it has had one.
    void start(const World& next) {
        stop();
        world = next;
        ServerOptions options{.port = port_};
        options.authority.admit = [](std::string_view token) -> Result<Player> {
            if (token.empty()) return Error{Error::Kind::bad_input, "the token is missing"};
            return Player{std::string{token}, token == "guest" ? Role::viewer : Role::builder};
        };
        options.authority.judge = [](const Player&, Edit& edit) -> Status {
            const auto* dig = std::get_if<Lower>(&edit);
            if (dig != nullptr && dig->centre.x == 13) return Error{Error::Kind::bad_input, "sacred ground"};
            return {};
        };
        server_ = must(Server::start(next, std::move(options)));
        port_ = server_->port();
    }
    void stop() { server_.reset(); }

    std::string address() const { return "ws://127.0.0.1:" + std::to_string(port_); }

    std::optional<World> world;

private:
    int port_ = 0;
    std::optional<Server> server_;
};

}  // namespace esker::test
