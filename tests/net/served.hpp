// A small world behind a server with tokens.
#pragma once

#include <ctime>

#include "esker/net.hpp"
#include "net/plain_socket.hpp"

namespace esker::test {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

inline const std::string test_secret = "0123456789abcdef0123456789abcdef";
inline const std::string small_recipe =
    "world = { size = 128, spacing = 2 }\nheight = [{ frequency = 0.02 }]";
inline const Raise mound{.centre = {20, 20}, .radius = 6, .metres = 2};

inline std::string token_for(const std::string& user, Role role = Role::builder, std::int64_t seconds = 600) {
    return must(make_token({user, role, std::time(nullptr) + seconds}, test_secret));
}

inline ConnectOptions as(const std::string& token) {
    return {.client = {.token = token}, .areas = {Client::everywhere}, .timeout = 30};
}

class Served : public testing::Test {
protected:
    void start() {
        server = must(Server::start(world, options));
        options.port = server->port();
    }
    std::string address() const { return concat("ws://127.0.0.1:", options.port); }
    Remote join(const std::string& user) { return must(Remote::connect(address(), as(token_for(user)))); }

    /// Whether the remote comes to show the server's edits.
    bool catches_up(Remote& remote) {
        return eventually([&] {
            remote.update();
            return remote.world().edits_hash() == world.edits_hash();
        });
    }

    World world = must(World::create(small_recipe));
    ServerOptions options{.port = 0, .authority = {.admit = [](std::string_view token) {
                                         return check_token(token, test_secret, "isle");
                                     }}};
    std::optional<Server> server;
};

}  // namespace esker::test
