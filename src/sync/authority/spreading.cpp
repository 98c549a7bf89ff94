// Who hears of a revision, and whether as edits or as pages.
#include "sync/authority/hub.hpp"

namespace esker::sync::serving {
namespace {

/// In seconds.
constexpr double summary_interval = 1;
constexpr int summary_milliseconds = 5;

bool can_replay(const Peer& peer, const Change& change) {
    if (change.applied.empty()) return false;
    for (const Area& block : change.reads) {
        for (std::int64_t i = 0; i < block.count(); ++i) {
            const PageKey key = nth_key(0, block, i);
            if (!peer.coverage.holds(key) || peer.stale.contains(key)) return false;
        }
    }
    return true;
}

/// A replay keeps a coarse page right if it was right before.
void note_replay(const Hub& hub, Peer& peer, const Change& change) {
    for (const auto& [key, before] : change.written) {
        if (key.level == 0 || !peer.coverage.holds(key)) continue;
        if (const auto stale = peer.stale.find(key); stale != peer.stale.end()) {
            stale->second.held = 0;
        } else if (const auto known = peer.coarse.find(key); known != peer.coarse.end()) {
            if (known->second == before) known->second = change.revision;
        } else if (before <= hub.summarised) {
            peer.coarse.emplace(key, change.revision);
        }
    }
}

void begin_summary(Hub& hub) {
    if (hub.world.revision() == hub.summarised || std::abs(hub.now - hub.summarised_at) < summary_interval)
        return;
    const Snapshot snapshot = hub.snapshot();
    snapshot.for_each_since(hub.summarised, [&hub](const Snapshot::Slot& slot) {
        if (slot->summary.key.level > 0) hub.unsummarised.push_back(slot->summary);
    });
    for (auto& [id, peer] : hub.peers) peer.coarse_before = std::exchange(peer.coarse, {});
    hub.summarised = snapshot.revision;
    hub.summarised_at = hub.now;
}

}  // namespace

void spread(Hub& hub, const std::shared_ptr<const Change>& change) {
    std::vector<Peer*> near;
    for (const Change::Written& page : change->written) {
        if (page.key.level > 0) continue;
        near.clear();
        hub.followers.find(page.key, near);
        for (Peer* peer : near) {
            if (std::exchange(peer->seen, change->revision) != change->revision &&
                can_replay(*peer, *change)) {
                peer->changes.push_back(change);
                peer->sum.reset();
                note_replay(hub, *peer, *change);
                hub.owed.add(*peer);
            }
            if (peer->changes.empty() || peer->changes.back() != change) mark_stale(hub, *peer, page.key);
        }
    }
}

void spread_page(Hub& hub, const PageKey& key) {
    std::vector<Peer*> near;
    hub.followers.find(key, near);
    for (Peer* peer : near) mark_stale(hub, *peer, key);
}

void summarise(Hub& hub) {
    if (hub.unsummarised.empty()) begin_summary(hub);
    const Deadline deadline{summary_milliseconds};
    std::vector<Peer*> near;
    while (!hub.unsummarised.empty()) {
        const PageSummary page = hub.unsummarised.back();
        hub.unsummarised.pop_back();
        near.clear();
        hub.followers.find(page.key, near);
        for (Peer* peer : near) {
            const auto known = peer->coarse_before.find(page.key);
            if (known == peer->coarse_before.end() || known->second != page.revision)
                mark_stale(hub, *peer, page.key);
        }
        if (deadline.passed()) break;
    }
    hub.again = hub.again || !hub.unsummarised.empty();
}

}  // namespace esker::sync::serving
