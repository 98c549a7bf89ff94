// Reading what has arrived: the handshake, and all that can be said of a request before its round.
#include "base/float_mode.hpp"
#include "edit/reach.hpp"
#include "sync/authority/hub.hpp"
#include "sync/authority/limits.hpp"
#include "sync/authority/packing.hpp"

namespace esker::sync::serving {
namespace {

constexpr std::size_t most_name_bytes = 255;

void accept(Hub& hub, const Arrival& arrival) {
    const std::size_t open = hub.peers.size() - hub.ended.size();
    Peer& peer = hub.peers[arrival.connection];
    peer.id = arrival.connection;
    peer.channel = arrival.channel;
    peer.since = hub.now;
    hub.count(&AuthorityStats::connections);
    if (hub.outdated) end(hub, peer, Refusal::migrated, "the world has moved to another recipe");
    if (hub.stopped) end(hub, peer, Refusal::stopping, "the server is stopping");
    if (open >= static_cast<std::size_t>(hub.options.limits.connections))
        end(hub, peer, Refusal::busy, concat("the server is full, with ", open, " connections"));
}

Result<Player> admit(Hub& hub, const std::string& token) {
    Result<Player> player = Player{token.empty() ? "guest" : token};
    const Status called = guarded("admitting a player", [&] {
        if (hub.options.admit) player = hub.options.admit(token);
        return Status{};
    });
    if (!called) {
        complain(hub, called.error().message);
        return bad_input("the token could not be checked");
    }
    ESKER_TRY(player);
    if (player->name.empty() || wire_text(player->name, most_name_bytes) != player->name)
        return bad_input("a user's name must be UTF-8 of 1 to ", most_name_bytes, " bytes");
    if (player->expires && hub.now >= static_cast<double>(*player->expires))
        return bad_input("the token has expired");
    return player;
}

void greet(Hub& hub, Peer& peer, const Hello& hello) {
    if (hello.version != protocol_version) {
        return end(hub, peer, Refusal::version,
                   concat("the client speaks version ", hello.version,
                          " of the protocol, but the server version ", protocol_version));
    }
    Result<Player> player = admit(hub, hello.token);
    if (!player) return end(hub, peer, Refusal::unauthorised, player.error().message);
    peer.player = std::move(*player);
    // Clients that leave the session out must not be taken for each other.
    peer.session =
        session_name(peer.player.name, hello.session != 0 ? hello.session : mix_bits(hub.salt + peer.id));
    peer.stage = Peer::Stage::welcomed;
    Welcome welcome = hub.welcome;
    welcome.user = peer.player.name;
    welcome.role = peer.player.role;
    send(hub, peer, encode(ServerMessage{std::move(welcome)}));
}

void let_in(Hub& hub, Peer& peer, const Ready& ready) {
    if (ready.probe && *ready.probe != hub.welcome.probe) {
        return end(hub, peer, Refusal::different_ground,
                   "the client generates other ground than the server; use the same version of Esker");
    }
    peer.stage = Peer::Stage::ready;
    notify(hub, peer, Refusal::none, {});
}

/// Takes edits from a user's allowance, if it has so many.
bool afford(Hub& hub, const std::string& user, double edits, double time) {
    const SyncLimits& limits = hub.options.limits;
    if (std::isinf(limits.edits_per_second)) return true;
    const double most = most_saved_edits(limits);
    Hub::Allowance& allowance = hub.allowances.try_emplace(user, Hub::Allowance{most, time}).first->second;
    allowance.edits =
        std::min(most, allowance.edits + std::max(time - allowance.time, 0.0) * limits.edits_per_second);
    // Only a clock that was set back takes it far back.
    allowance.time = allowance.time > hub.now ? time : std::max(time, allowance.time);
    if (allowance.edits < edits) return false;
    allowance.edits -= edits;
    return true;
}

Answer examine(Hub& hub, const Peer& peer, Pending& pending, double time) {
    const Request& request = pending.request;
    const SyncLimits& limits = hub.options.limits;
    const auto refused = [&](Refusal refusal, std::string reason) {
        return Answer{request.number, refusal, std::move(reason)};
    };
    if (!request.unknown.empty()) {
        return refused(Refusal::version, concat("an edit has ", request.unknown,
                                                ", which takes a newer Esker than the server's"));
    }
    if (int{request.undo} + int{request.redo} + int{!request.edits.empty()} != 1)
        return refused(Refusal::malformed, "a request must hold either edits, or an undo, or a redo");
    if (peer.player.role == Role::viewer) return refused(Refusal::forbidden, "a viewer may not edit");
    const double edits = std::max(static_cast<double>(request.edits.size()), 1.0);
    if (const Status few = check_count(request.edits.size(), limits); !few)
        return refused(Refusal::too_large, few.error().message);
    const Ledger* ledger = hub.ledgers.find(peer.session);
    const bool repeat = ledger != nullptr && request.number <= ledger->last();
    if (repeat) return refused(Refusal::malformed, "the numbers of requests have to rise");
    if (!afford(hub, peer.player.name, edits, time))
        return refused(Refusal::too_fast,
                       concat("a user may make at most ", limits.edits_per_second, " edits a second"));

    const StandardFloatMode float_mode;
    std::vector<Rect> bounds;
    for (const Edit& edit : request.edits) {
        if (const Status fits = check_length(edit, limits); !fits)
            return refused(Refusal::too_large, fits.error().message);
        const Result<Rect> rect = bounds_of(edit, hub.world.info());
        if (!rect) return refused(Refusal::invalid, rect.error().message);
        bounds.push_back(*rect);
        pending.reads.push_back(samples_read(edit, *rect, hub.state()));
    }
    if (const Status fits = check_size(request.edits, bounds, limits); !fits)
        return refused(Refusal::too_large, fits.error().message);
    return {request.number};
}

void queue_request(Hub& hub, Peer& peer, Request request, const Arrival& arrival) {
    if (request.number == 0) return end(hub, peer, Refusal::malformed, "requests are numbered from 1");
    Pending pending{.request = std::move(request), .author = peer.player.name, .cost = arrival.cost()};
    // The rate goes by when it arrived, so that a slow commit makes nobody too fast.
    const double waited = std::chrono::duration<double>(Steady::now() - arrival.time).count();
    pending.refusal = examine(hub, peer, pending, hub.now - waited);
    if (pending.refusal.refusal != Refusal::none) {
        pending.request.edits = std::vector<Edit>{};
        pending.reads = std::vector<Area>{};
    }
    peer.requests.push_back(std::move(pending));
    hub.count(&AuthorityStats::waiting);
    hub.asking.add(peer);
}

void take_message(Hub& hub, Peer& peer, const Arrival& arrival) {
    hub.count(&AuthorityStats::bytes_received, arrival.message.size());
    Result<std::optional<ClientMessage>> decoded = decode_client_message(arrival.message);
    if (!decoded) return end(hub, peer, Refusal::malformed, decoded.error().message);
    ClientMessage* message = *decoded ? &**decoded : nullptr;
    const Hello* hello = std::get_if<Hello>(message);
    const Ready* ready = std::get_if<Ready>(message);
    if ((hello != nullptr) != (peer.stage == Peer::Stage::connected))
        return end(hub, peer, Refusal::malformed, "Hello has to be the first message, and comes once");
    if (message == nullptr || hello != nullptr || ready != nullptr) peer.channel->queued -= arrival.cost();
    if (message == nullptr) return;  // Of a later version.
    if (hello != nullptr) return greet(hub, peer, *hello);
    if (!std::holds_alternative<FetchGrid>(*message) &&
        (ready != nullptr) != (peer.stage == Peer::Stage::welcomed))
        return end(hub, peer, Refusal::malformed,
                   "Ready comes once, before any Subscribe, Request or Repair");
    if (ready != nullptr) return let_in(hub, peer, *ready);
    if (peer.player.expires && hub.now >= static_cast<double>(*peer.player.expires))
        return end(hub, peer, Refusal::unauthorised, "the token has expired");
    if (Request* request = std::get_if<Request>(message))
        return queue_request(hub, peer, std::move(*request), arrival);
    peer.chores.push_back({std::move(*message), peer.answered + peer.requests.size(), arrival.cost()});
    hub.busy.add(peer);
}

}  // namespace

void queue_own(Hub& hub, Peer& peer, Request request, std::string author) {
    const StandardFloatMode float_mode;
    request.number = peer.answered + peer.requests.size() + 1;
    Pending pending{.request = std::move(request), .author = author.empty() ? "server" : std::move(author)};
    for (const Edit& edit : pending.request.edits) {
        if (const Result<Rect> bounds = bounds_of(edit, hub.world.info()))
            pending.reads.push_back(samples_read(edit, *bounds, hub.state()));
    }
    peer.requests.push_back(std::move(pending));
    hub.count(&AuthorityStats::waiting);
}

void take_arrivals(Hub& hub) {
    for (const Arrival& arrival : hub.inbox.take()) {
        if (arrival.kind == Arrival::Kind::connected) accept(hub, arrival);
        const auto found = hub.peers.find(arrival.connection);
        if (found == hub.peers.end() || found->second.ended()) continue;
        Peer& peer = found->second;
        if (arrival.kind == Arrival::Kind::message) take_message(hub, peer, arrival);
        if (arrival.kind == Arrival::Kind::refused || arrival.kind == Arrival::Kind::disconnected)
            end(hub, peer, arrival.refusal.refusal, arrival.refusal.reason);
    }
    for (Issued& issued : hub.inbox.take_issued()) {
        if (hub.outdated || issued.author.size() > most_name_bytes) {
            complain(hub, hub.outdated ? "an issued edit was dropped: the world has moved to another recipe"
                                       : "an issued edit was dropped: its author's name has over 255 bytes");
            continue;
        }
        queue_own(hub, hub.issuer, {.edits = {std::move(issued.edit)}}, std::move(issued.author));
        hub.asking.add(hub.issuer);
    }
}

}  // namespace esker::sync::serving
