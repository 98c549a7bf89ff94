// Sending on connections, and ending them.
#include "sync/authority/hub.hpp"
#include "sync/authority/packing.hpp"

namespace esker::sync::serving {
namespace {

// In seconds.
constexpr double patrol_interval = 0.25;
constexpr double time_for_hello = 10;
constexpr double longest_stall = 30;
constexpr double audit_interval = 10;

void drop_if_behind(Hub& hub, Peer& peer, std::size_t backlog) {
    if (backlog <= hub.options.limits.backlog_bytes) return;
    end(hub, peer, Refusal::too_slow,
        concat("the connection is more than ", hub.options.limits.backlog_bytes, " bytes behind"));
}

}  // namespace

void complain(const Hub& hub, const std::string& message) {
    static_cast<void>(guarded("the log", [&] {
        log(hub.state().host, LogLevel::error, message);
        return Status{};
    }));
}

void notify(Hub& hub, const Peer& peer, Refusal refusal, const std::string& reason) {
    if (!hub.options.notice) return;
    hub.hooks.emplace_back([&hub, id = peer.id, player = peer.player, refusal, reason] {
        hub.options.notice(id, player, refusal, reason);
    });
}

void run_hooks(Hub& hub) {
    for (const std::function<void()>& hook : std::exchange(hub.hooks, {})) {
        const Status status = guarded("a hook of the authority", [&] {
            hook();
            return Status{};
        });
        if (!status) complain(hub, status.error().message);
    }
}

void send(Hub& hub, Peer& peer, ByteView message) {
    // Judged before, so that one large message drops nobody.
    drop_if_behind(hub, peer, peer.channel->backlog());
    if (peer.ended()) return;
    hub.count(&AuthorityStats::bytes_sent, message.size());
    if (!peer.channel->send(message)) end(hub, peer, Refusal::none, {});
}

bool has_room(Hub& hub, Peer& peer) {
    if (peer.channel->backlog() < hub.window()) {
        peer.stalled.reset();
        return true;
    }
    if (!peer.stalled) peer.stalled = hub.now;
    if (hub.now - *peer.stalled > longest_stall)
        end(hub, peer, Refusal::too_slow,
            concat("the connection has not caught up for ", longest_stall, " s"));
    return false;
}

void end(Hub& hub, Peer& peer, Refusal refusal, const std::string& reason) {
    if (std::exchange(peer.stage, Peer::Stage::ended) == Peer::Stage::ended) return;
    hub.ended.push_back(peer.id);
    hub.count(&AuthorityStats::connections, 0, 1);
    hub.count(&AuthorityStats::waiting, 0, peer.requests.size());
    if (refusal != Refusal::none) {
        const Bytes goodbye = encode(ServerMessage{Goodbye{refusal, wire_text(reason)}});
        hub.count(&AuthorityStats::dropped);
        hub.count(&AuthorityStats::bytes_sent, goodbye.size());
        notify(hub, peer, refusal, reason);
        peer.channel->send(goodbye);
    }
    peer.channel->close();
    hub.inbox.forget(peer.id);
}

void end_all(Hub& hub, Refusal refusal, const std::string& reason) {
    for (auto& [id, peer] : hub.peers) end(hub, peer, refusal, reason);
}

void patrol(Hub& hub) {
    if (std::abs(hub.now - hub.patrolled) < patrol_interval) return;
    hub.patrolled = hub.now;
    for (auto& [id, peer] : hub.peers) {
        if (peer.stage == Peer::Stage::connected && hub.now - peer.since > time_for_hello)
            end(hub, peer, Refusal::unauthorised, concat("no Hello came within ", time_for_hello, " s"));
        if (peer.player.expires && hub.now >= static_cast<double>(*peer.player.expires))
            end(hub, peer, Refusal::unauthorised, "the token has expired");
        const std::size_t backlog = peer.channel->backlog();
        if (backlog < hub.window()) peer.stalled.reset();
        drop_if_behind(hub, peer, backlog);
        if (peer.audited && std::abs(hub.now - *peer.audited) >= audit_interval) {
            peer.audit_due = true;
            hub.owed.add(peer);
        }
    }
    const double rate = hub.options.limits.edits_per_second;
    std::erase_if(hub.allowances, [&](const auto& entry) {
        return entry.second.edits + (hub.now - entry.second.time) * rate > 2 * (2 * rate + 1);
    });
}

void reap(Hub& hub) {
    if (hub.ended.empty()) return;
    for (Line* line : {&hub.asking, &hub.busy, &hub.owed}) line->drop_ended();
    for (const Connection id : std::exchange(hub.ended, {})) {
        unfollow(hub, hub.peers.at(id));
        hub.peers.erase(id);
    }
}

}  // namespace esker::sync::serving
