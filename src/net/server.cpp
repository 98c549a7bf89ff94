// One thread serves the sockets and another updates the authority, so that requests gather during a commit.
#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "base/errors.hpp"
#include "esker/net.hpp"
#include "net/monitor.hpp"
#include "net/site.hpp"
#include "net/sockets.hpp"
#include "sync/messages.hpp"

namespace esker {
namespace {

using ServerClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds longest_rest{50};
/// An update that takes longer is waiting for a store that has gone silent.
constexpr std::chrono::seconds longest_update{10};
constexpr std::chrono::seconds time_for_goodbyes{1};
/// Room for a Hello, which is all that a stranger may send.
constexpr std::size_t hello_bytes = 16 << 10;
/// Sockets beyond the limit on connections: for monitors, and for those who are being told that it is full.
constexpr std::size_t spare_sockets = 256;
/// What one connection may queue for one update, before TCP holds back the rest. A message counts for more
/// than its bytes, so that tiny ones are bounded too.
constexpr std::size_t bytes_per_update = 256 << 10;
constexpr std::size_t message_overhead = 512;

/// A browser lets any page open a WebSocket to any address, and says which page it was.
bool allows_origin(const ServerOptions& options, std::string_view origin) {
    for (std::string_view allowed : options.origins) {
        if (allowed.ends_with('/')) allowed.remove_suffix(1);
        if (allowed == "*" || lower_case(allowed) == lower_case(origin)) return true;
    }
    if (!options.origins.empty()) return false;
    if (options.authority.admit) return true;
    const std::size_t scheme_end = origin.find("://");
    if (scheme_end == origin.npos) return false;
    const Result<net::Address> page = net::parse_host_and_port(origin.substr(scheme_end + 3), 0);
    return page && net::is_loopback(page->host);
}

/// Whether the page came from this server. A name does not show that: its owner can serve a page, and then
/// point the name here.
bool is_own_page(const ServerOptions& options, const net::HttpRequest& request) {
    if (options.web.folder.empty() || lower_case(*request.origin) != "http://" + lower_case(request.host))
        return false;
    const Result<net::Address> page = net::parse_host_and_port(request.host, 0);
    if (!page || page->host.empty()) return false;
    const bool numeric =
        request.host.starts_with('[') || page->host.find_first_not_of("0123456789.") == std::string::npos;
    return numeric || net::is_loopback(page->host) || lower_case(page->host) == lower_case(options.address);
}

/// A name is logged, saved and shown to other players, so a token for another server must not become one.
Result<Player> admit_by_name(std::string_view token) {
    if (token.starts_with("eyJ") && std::ranges::count(token, '.') == 2)
        return bad_input(
            "this server is open, and takes a name in place of a signed token (ESKER_TOKEN=ada)");
    return Player{token.empty() ? "guest" : std::string{token}};
}

}  // namespace

struct Server::State {
    struct Peer {
        std::shared_ptr<net::Socket> socket;
        std::uint64_t update = 0;  ///< The one that `queued` counts for.
        std::size_t queued = 0;
    };

    ~State() {
        if (!loop) return;
        loop->run([this] {
            loop->stop_listening();
            serving = false;
        });
        signal(stopping);
        if (updater.joinable()) updater.join();
        authority.reset();

        std::unique_lock lock{mutex};
        changed.wait_for(lock, time_for_goodbyes, [this] { return open_peers == 0; });
        lock.unlock();
        loop->run([this] {
            for (const auto& [connection, peer] : peers) peer.socket->abandon();
            peers.clear();
        });
        loop.reset();
    }

    void signal(bool& flag) {
        const std::lock_guard lock{mutex};
        flag = true;
        changed.notify_all();
    }

    void say(LogLevel level, std::string_view message) const {
        if (options.log) options.log(level, message);
    }

    // On the updater's thread.

    void keep_updating() {
        for (bool last = false; !last;) {
            {
                std::unique_lock lock{mutex};
                // A store that has just failed is not asked again for every message that arrives.
                changed.wait_for(lock, longest_rest, [this] { return stopping || (woken && !failing); });
                woken = false;
                last = stopping;
            }
            update();
        }
    }

    void update() {
        const Status status = authority->update();
        // A file that cannot be written can often still be read, so only a commit shows that it is well
        // again.
        const std::uint64_t commits = authority->stats().commits;
        if (!status && keeper && !keeper->shared()) commits_at_failure = commits;
        const bool fails = !status || (keeper && !keeper->reachable()) || commits_at_failure == commits;
        if (failing.exchange(fails) != fails) {
            if (fails) say(LogLevel::error, status ? "the store is out of reach" : status.error().message);
            if (!fails) say(LogLevel::note, "the store answers again");
        }
        updated_at = ServerClock::now();
        ++updates;
        if (any_held.exchange(false)) loop->post([this] { resume_held(); });
    }

    // On the loop's thread.

    std::string_view ailment() const {
        if (authority->outdated()) return "the world has been migrated";
        if (failing) return "the store is out of reach";
        if (ServerClock::now() > updated_at.load() + longest_update) return "the store does not answer";
        return {};
    }

    /// Of what strangers can cause, so at most once a second.
    void warn(std::string_view message) {
        if (ServerClock::now() < next_warning) return;
        next_warning = ServerClock::now() + std::chrono::seconds{1};
        say(LogLevel::warning, message);
    }

    std::optional<net::HttpReply> answer(const net::HttpRequest& request) {
        if (!serving) return net::HttpReply{503, "the server is stopping\n"};
        if (request.upgrade) {
            if (!request.origin || allows_origin(options, *request.origin) || is_own_page(options, request))
                return std::nullopt;
            warn(concat("a page of the origin ", in_quotes(*request.origin), " was turned away"));
            return net::HttpReply{403, "pages of this origin may not connect\n"};
        }
        if (request.path == "/healthz")
            return ailment().empty() ? net::HttpReply{200, "ok\n"}
                                     : net::HttpReply{503, concat(ailment(), "\n")};
        if (request.path == "/metrics") {
            AuthorityStats stats = authority->stats();
            stats.dropped += oversized;
            return net::HttpReply{200, net::metrics_text(stats, authority->world(), ailment().empty()),
                                  "text/plain; version=0.0.4; charset=utf-8"};
        }
        if (site) return site->answer(request.path);
        return net::HttpReply{404, "this is an Esker server: connect with a WebSocket\n"};
    }

    net::SocketEvents adopt(const std::shared_ptr<net::Socket>& socket) {
        if (!serving) {
            socket->abandon();
            return {};
        }
        // The authority lets go of the link before the socket goes.
        net::Socket* line = socket.get();
        const Authority::Connection connection =
            authority->connect({[line](std::span<const std::uint8_t> message) { line->send(message); },
                                [line] { line->close(); }, [line] { return line->backlog(); }});
        Peer& peer = peers[connection] = {socket};
        count_peers();
        return {
            .message =
                [this, connection, &peer](std::span<const std::uint8_t> message) {
                    return !serving || take(connection, peer, message);
                },
            .oversized =
                [this, connection, line](std::size_t limit) {
                    if (serving) authority->disconnect(connection);
                    const std::string reason = concat("a message is over the limit of ", limit, " bytes");
                    line->send(sync::encode(sync::ServerMessage{sync::Goodbye{Refusal::too_large, reason}}));
                    line->close();
                    ++oversized;
                    warn(concat("connection ", connection, " was ended: ", reason));
                },
            .closed = [this, connection](const std::string& /*reason*/) { forget(connection); }};
    }

    bool take(Authority::Connection connection, Peer& peer, std::span<const std::uint8_t> message) {
        authority->receive(connection, message);
        if (const std::uint64_t now = updates; std::exchange(peer.update, now) != now) peer.queued = 0;
        peer.queued += message.size() + message_overhead;
        if (peer.queued < bytes_per_update) return true;
        held.push_back(connection);
        any_held = true;
        return false;
    }

    void resume_held() {
        for (const Authority::Connection connection : std::exchange(held, {})) {
            if (const auto peer = peers.find(connection); peer != peers.end()) peer->second.socket->resume();
        }
    }

    void forget(Authority::Connection connection) {
        // While it stops, the authority cannot be told, and so its link has to stay good.
        if (!serving) {
            const std::lock_guard lock{mutex};
            --open_peers;
            return changed.notify_all();
        }
        authority->disconnect(connection);
        peers.erase(connection);
        count_peers();
    }

    void count_peers() {
        const std::lock_guard lock{mutex};
        open_peers = peers.size();
    }

    ServerOptions options;
    std::optional<net::Site> site;
    std::shared_ptr<net::WatchedKeeper> keeper;
    std::shared_ptr<net::Loop> loop;
    std::thread updater;
    int port = 0;

    std::atomic<bool> failing = false;
    std::atomic<ServerClock::time_point> updated_at = ServerClock::now();
    std::atomic<std::uint64_t> updates = 0;
    std::atomic<bool> any_held = false;

    std::optional<std::uint64_t> commits_at_failure;  ///< The updater's own.

    // The loop's own.
    bool serving = true;
    std::map<Authority::Connection, Peer> peers;
    std::vector<Authority::Connection> held;
    std::uint64_t oversized = 0;
    ServerClock::time_point next_warning;

    std::mutex mutex;  ///< For the four below.
    std::condition_variable changed;
    bool woken = false;
    bool stopping = false;
    std::size_t open_peers = 0;

    std::optional<Authority> authority;
};

Result<Server> Server::start(const World& world, ServerOptions options) {
    if (options.port < 0 || options.port > 65535) return bad_input("there is no port ", options.port);
    const auto owner = std::make_shared<State>();
    State* state = owner.get();
    state->options = std::move(options);
    AuthorityOptions rules = state->options.authority;
    if (const ServerOptions::Web& web = state->options.web; !web.folder.empty()) {
        Result<net::Site> site = net::Site::read(web.folder, web.world, !rules.admit);
        ESKER_TRY(site);
        state->site = *std::move(site);
    }
    if (rules.keeper) rules.keeper = state->keeper = std::make_shared<net::WatchedKeeper>(rules.keeper);
    if (!rules.admit) rules.admit = admit_by_name;
    rules.wake = [state] { state->signal(state->woken); };
    const SyncLimits limits = rules.limits;
    Result<Authority> authority = Authority::create(world, std::move(rules));
    ESKER_TRY(authority);
    state->authority = *std::move(authority);

    const Result<std::shared_ptr<net::Loop>> loop = net::Loop::start();
    ESKER_TRY(loop);
    state->loop = *loop;
    const net::ListenOptions listening{
        .address = {.host = state->options.address, .port = state->options.port},
        .sockets = static_cast<std::size_t>(limits.connections) + spare_sockets,
        .first_message_bytes = std::min(hello_bytes, limits.message_bytes),
        .message_bytes = limits.message_bytes,
        .answer = [state](const net::HttpRequest& request) { return state->answer(request); },
        .adopt = [state](const std::shared_ptr<net::Socket>& socket) { return state->adopt(socket); },
        .stalled =
            [state](const std::string& reason) {
                state->say(LogLevel::warning, concat("cannot accept connections: ", reason));
            }};
    Result<int> port = 0;
    state->loop->run([&] { port = state->loop->listen(listening); });
    ESKER_TRY(port);
    state->port = *port;
    state->updater = std::thread{[state] { state->keep_updating(); }};
    return Server{owner};
}

Server::Server(std::shared_ptr<State> state) : state_(std::move(state)) {}
Server::Server(Server&& other) noexcept = default;
Server& Server::operator=(Server&& other) noexcept = default;
Server::~Server() = default;

int Server::port() const {
    return state_->port;
}

Authority& Server::authority() {
    return *state_->authority;
}

}  // namespace esker
