// An authority and its clients, joined in memory by lines that take time and may be cut. Time is pretended.
#pragma once

#include <deque>
#include <list>

#include "support/worlds.hpp"
#include "sync/messages.hpp"

namespace esker::test {

using Heard = ClientEvent::Kind;

inline const std::string lan_recipe = R"(
    world = { chunk_cells = 16, height_range = [-8, 8] }
    height = [{ step = 'noise', frequency = 0.02, amplitude = 8, octaves = 2 }]
    layer = [{ name = 'grass' }, { name = 'sand' }, { name = 'rock' }]
    scatter = [{ name = 'oak', density = 0.5, trunk = { radius = 0.3, height = 4 } }]
)";
inline constexpr Rect lan_home{-100, -100, 100, 100};

struct LanPeer {
    struct Parcel {
        int due = 0;  ///< In steps.
        Bytes bytes;
    };

    explicit LanPeer(ClientOptions options) : client(std::move(options)) {}

    World world() const { return client.world().value(); }
    void follow(const Rect& area, double horizon = 0) { client.follow({&area, 1}, horizon); }
    std::vector<ClientEvent> heard(Heard kind) const {
        std::vector<ClientEvent> some;
        for (const ClientEvent& event : events) {
            if (event.kind == kind) some.push_back(event);
        }
        return some;
    }

    Client client;
    std::optional<Authority::Connection> connection;
    int delay = 0;         ///< Steps, each way.
    bool closing = false;  ///< One end has closed the line, which still delivers what was sent.
    std::deque<Parcel> up;
    std::deque<Parcel> down;
    std::function<void(sync::ServerMessage& message)> tamper;
    std::vector<ClientEvent> events;
    std::vector<PageKey> pages_sent;  ///< Those that came with contents.
    int drifts = 0;                   ///< Repairs that it asked for, other than of coarse pages alone.
};

class Lan {
public:
    static constexpr double step_seconds = 0.05;

    explicit Lan(const World& served = world_of(lan_recipe), AuthorityOptions options = {}) {
        serve(served, std::move(options));
    }
    ~Lan() { authority.reset(); }

    /// In the place of the authority before.
    void serve(const World& served, AuthorityOptions options = {}) {
        for (LanPeer& peer : peers) cut(peer);
        authority.reset();
        options.clock = [this] { return now(); };
        authority = must(Authority::create(served, std::move(options)));
    }
    World world() { return authority->world(); }
    double now() const { return 1e9 + steps_ * step_seconds; }

    /// One that is not connected yet.
    LanPeer& add(ClientOptions options) {
        options.clock = [this] { return now(); };
        return peers.emplace_back(std::move(options));
    }
    LanPeer& join(const std::string& name, const Rect& area = lan_home, double horizon = 0) {
        LanPeer& peer = add({.token = name});
        peer.follow(area, horizon);
        connect(peer);
        settle();
        return peer;
    }

    void connect(LanPeer& peer) {
        const auto link_into = [this, &peer](std::deque<LanPeer::Parcel>& queue) {
            const auto send = [this, &peer, &queue](ByteView bytes) {
                queue.push_back({steps_ + peer.delay, {bytes.begin(), bytes.end()}});
            };
            return Link{send, [&peer] { peer.closing = true; }};
        };
        peer.connection = authority->connect(link_into(peer.down));
        peer.client.connect(link_into(peer.up));
    }
    /// What is on its way is lost.
    void cut(LanPeer& peer) {
        if (peer.connection) authority->disconnect(*peer.connection);
        peer.client.disconnect();
        peer.connection.reset();
        peer.closing = false;
        peer.up.clear();
        peer.down.clear();
    }

    void step(int count = 1) {
        for (int i = 0; i < count; ++i, ++steps_) {
            for (LanPeer& peer : peers) {
                for (; is_due(peer.up); peer.up.pop_front()) submit(peer, peer.up.front().bytes);
            }
            must(authority->update());
            for (LanPeer& peer : peers) {
                for (; is_due(peer.down); peer.down.pop_front()) deliver(peer, peer.down.front().bytes);
                if (peer.closing && peer.up.empty() && peer.down.empty()) cut(peer);
                for (ClientEvent& event : peer.client.update()) peer.events.push_back(std::move(event));
            }
        }
    }
    /// Until all who are connected have been up to date for long enough that coarse pages have come too.
    void settle() {
        const auto is_busy = [](const LanPeer& peer) {
            return peer.connection && (!peer.client.synced() || peer.client.unanswered() > 0 ||
                                       !peer.up.empty() || !peer.down.empty());
        };
        for (int quiet = 0, steps = 0; quiet < 25; ++steps) {
            if (steps == 2000) throw std::runtime_error{"the clients do not settle"};
            step();
            quiet = std::any_of(peers.begin(), peers.end(), is_busy) ? 0 : quiet + 1;
        }
    }

    std::list<LanPeer> peers;
    std::optional<Authority> authority;

private:
    bool is_due(const std::deque<LanPeer::Parcel>& queue) const {
        return !queue.empty() && queue.front().due <= steps_;
    }

    void submit(LanPeer& peer, const Bytes& bytes) {
        const sync::ClientMessage message = must(sync::decode_client_message(bytes)).value();
        const auto* repair = std::get_if<sync::Repair>(&message);
        if (repair != nullptr && (repair->all || repair->pages.at(0).level == 0)) ++peer.drifts;
        authority->receive(*peer.connection, bytes);
    }

    static void deliver(LanPeer& peer, const Bytes& bytes) {
        sync::ServerMessage message = must(sync::decode_server_message(bytes)).value();
        if (const auto* update = std::get_if<sync::Update>(&message)) {
            for (const sync::PageState& page : update->pages) {
                if (!page.contents.empty()) peer.pages_sent.push_back(page.key);
            }
        }
        if (peer.tamper) peer.tamper(message);
        peer.client.receive(peer.tamper ? sync::encode(message) : bytes);
    }

    int steps_ = 0;
};

/// Keeps all that a world tells its listeners.
struct Eavesdropper {
    explicit Eavesdropper(const World& world)
        : subscription(
              world.listen([this](const EditedArea& area, std::uint64_t) { areas.push_back(area); })) {}

    std::vector<EditedArea> areas;
    Subscription subscription;
};

/// Metres by which a world's ground lies above the generated one.
inline double rise_at(const World& world, double x, double z) {
    return world.height(x, z).value() - must(World::create(world.recipe())).height(x, z).value();
}

}  // namespace esker::test
