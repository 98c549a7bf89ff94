// One round: the news, the requests in turn, one commit, and only then its consequences.
#include "sync/authority/hub.hpp"
#include "sync/authority/packing.hpp"
#include "world/edits/overlay.hpp"

namespace esker::sync::serving {
namespace {

constexpr int round_milliseconds = 50;

bool is_ready(Hub& hub, Pending& pending) {
    if (pending.warm != true) pending.warm = hub.warmer.ready(pending.reads, !pending.warm);
    return *pending.warm;
}

void publish(Hub& hub, const Snapshot& next, std::span<const EditedArea> areas) {
    const Status heard = guarded("a listener of the world", [&] {
        publish_snapshot(hub.state(), next, areas);
        return Status{};
    });
    if (!heard) complain(hub, heard.error().message);
}

/// Nothing unless the log tells of every revision.
std::vector<std::shared_ptr<const Change>> changes_in(const News& news, std::uint64_t since) {
    std::vector<std::shared_ptr<const Change>> changes;
    for (const LogEntry& entry : news.log) {
        if (entry.revision <= since) continue;
        std::optional<Change> change = entry.revision == ++since ? change_in(entry) : std::nullopt;
        if (!change) return {};
        changes.push_back(std::make_shared<const Change>(std::move(*change)));
    }
    if (since != news.revision) changes.clear();
    return changes;
}

void take_news(Hub& hub, const News& news) {
    Snapshot next = hub.snapshot();
    if (news.revision <= next.revision) return;
    const std::vector<std::shared_ptr<const Change>> changes = changes_in(news, next.revision);
    const WorldInfo& info = hub.world.info();
    std::vector<EditedArea> areas;
    next.revision = news.revision;
    for (const PagePointer& page : news.pages) {
        next.set(std::make_shared<const PageSlot>(page));
        if (page->key.level > 0) continue;
        areas.push_back(
            {extent_of(grown(page->key.area(), 1 + edit_reach(info)), info.spacing), true, true, true, true});
    }
    publish(hub, next, areas);
    for (const std::shared_ptr<const Change>& change : changes) spread(hub, change);
    for (const PagePointer& page : news.pages) {
        if (changes.empty() && page->key.level == 0) spread_page(hub, page->key);
    }
}

Peer* peer_of(Hub& hub, Connection connection) {
    if (connection == hub.issuer.id) return &hub.issuer;
    if (connection == hub.owner.id) return &hub.owner;
    const auto found = hub.peers.find(connection);
    return found != hub.peers.end() && !found->second.ended() ? &found->second : nullptr;
}

void answer(Hub& hub, Peer& peer, Verdict verdict) {
    // The world's own edit is given up after failed commits, though one of them may have gone through.
    if (peer.requests.empty() || peer.requests.front().request.number != verdict.answer.request) return;
    if (peer.channel) peer.channel->queued -= peer.requests.front().cost;
    peer.requests.pop_front();
    ++peer.answered;
    hub.count(&AuthorityStats::waiting, 0, 1);
    if (&peer == &hub.owner) {
        hub.owners_verdict = std::move(verdict);
    } else if (&peer == &hub.issuer) {
        if (verdict.error) complain(hub, "an issued edit failed: " + verdict.error->message);
    } else {
        if (verdict.deed.refused) notify(hub, peer, verdict.answer.refusal, verdict.answer.reason);
        peer.answers.push_back(std::move(verdict.answer));
        hub.owed.add(peer);
    }
}

/// For a batch that is durable and published.
void settle(Hub& hub, Batch batch) {
    for (auto& [name, session] : batch.sessions) hub.ledgers.put(name, std::move(session.ledger));
    for (Verdict& verdict : batch.verdicts) {
        const bool is_own = verdict.connection == hub.issuer.id || verdict.connection == hub.owner.id;
        if (!verdict.repeat) {
            hub.count(verdict.deed.refused ? &AuthorityStats::refused : &AuthorityStats::applied);
            if (verdict.connection != hub.issuer.id)
                hub.strokes.record(verdict.session, std::move(verdict.deed));
        }
        if (!is_own && hub.options.applied && !verdict.report.areas.empty()) {
            hub.hooks.emplace_back(
                [&hub, player = verdict.player, edits = std::move(verdict.edits),
                 report = std::move(verdict.report)] { hub.options.applied(player, edits, report); });
        }
        if (Peer* peer = peer_of(hub, verdict.connection)) answer(hub, *peer, std::move(verdict));
    }
}

/// Each commit leaves its number under the authority's own name, which no user's session has.
Receipt mark_of(const Hub& hub, const Batch& batch) {
    Receipt mark{"authority:" + hex_text(hub.salt)};
    put_number(mark.contents, batch.number);
    return mark;
}

Result<std::vector<Bytes>> read_receipts(Round& round, std::span<const std::string> sessions) {
    Result<std::vector<Bytes>> receipts = round.receipts(sessions);
    if (receipts && receipts->size() != sessions.size()) return io_error("the keeper left out some receipts");
    return receipts;
}

Status resolve_doubt(Hub& hub, Round& round) {
    const Receipt mark = mark_of(hub, *hub.in_doubt);
    const Result<std::vector<Bytes>> found = read_receipts(round, {&mark.session, 1});
    ESKER_TRY(found);
    Batch batch = *std::exchange(hub.in_doubt, std::nullopt);
    if (found->front() != mark.contents) return {};
    hub.count(&AuthorityStats::commits);
    settle(hub, std::move(batch));
    return {};
}

Status read_ledgers(Hub& hub, Round* round, std::span<Peer* const> ready, Batch& batch) {
    std::vector<std::string> unknown;
    for (const Peer* peer : ready) {
        if (!peer->channel || batch.sessions.contains(peer->session)) continue;
        const bool trusted = round == nullptr || !hub.options.keeper->shared();
        const Ledger* ledger = trusted ? hub.ledgers.find(peer->session) : nullptr;
        batch.sessions[peer->session] = {ledger != nullptr ? *ledger : Ledger{}};
        if (ledger == nullptr) unknown.push_back(peer->session);
    }
    if (round == nullptr || unknown.empty()) return {};
    const Result<std::vector<Bytes>> receipts = read_receipts(*round, unknown);
    ESKER_TRY(receipts);
    for (std::size_t i = 0; i < unknown.size(); ++i) {
        Result<Ledger> ledger = Ledger::from_bytes((*receipts)[i]);
        if (ledger) {
            batch.sessions[unknown[i]].ledger = std::move(*ledger);
            continue;
        }
        batch.sessions.erase(unknown[i]);
        for (Peer* peer : ready) {
            if (peer->session == unknown[i]) end(hub, *peer, Refusal::malformed, ledger.error().message);
        }
    }
    return {};
}

/// One request of each peer in turn, starting with those who have waited longest.
void fill(Hub& hub, Batch& batch, std::vector<Peer*> ready) {
    const Deadline deadline{round_milliseconds};
    std::stable_sort(ready.begin(), ready.end(),
                     [](const Peer* a, const Peer* b) { return a->turn < b->turn; });
    for (std::size_t place = 0; !ready.empty(); ++place) {
        std::size_t kept = 0;
        for (Peer* peer : ready) {
            if (peer->ended() || place >= peer->requests.size() || !is_ready(hub, peer->requests[place]))
                continue;
            if (!batch.verdicts.empty() && deadline.passed()) {
                hub.again = true;
                return;
            }
            peer->turn = ++hub.turns;
            if (decide(hub, batch, *peer, peer->requests[place])) ready[kept++] = peer;
        }
        ready.resize(kept);
    }
}

/// Ends the round, unless there is nothing to write.
Status commit(Hub& hub, std::unique_ptr<Round>& round, Batch& batch) {
    std::vector<Receipt> receipts;
    for (const auto& [name, session] : batch.sessions) {
        if (session.changed) receipts.push_back({name, round ? session.ledger.to_bytes() : Bytes{}});
    }
    if (receipts.empty() && batch.changes.empty()) return {};
    if (round) {
        receipts.push_back(mark_of(hub, batch));
        std::vector<LogEntry> entries;
        if (hub.options.keeper->shared()) {
            for (const std::shared_ptr<const Change>& change : batch.changes)
                entries.push_back(log_entry_of(*change));
        }
        const Steady::time_point start = Steady::now();
        const Status written =
            guarded("the commit", [&] { return round->commit(batch.next, entries, receipts); });
        round.reset();
        hub.count(&AuthorityStats::commit_seconds,
                  std::chrono::duration<double>(Steady::now() - start).count());
        if (!written) hub.in_doubt = std::move(batch);
        ESKER_TRY(written);
    }
    hub.count(&AuthorityStats::commits);
    return {};
}

/// Whether a page is about to be loaded for somebody.
bool will_load(Hub& hub) {
    const std::vector<Peer*>& owed = hub.owed.peers();
    return std::any_of(owed.begin(), owed.end(), [&hub](Peer* peer) {
        return !peer->stale.empty() && peer->channel->backlog() < hub.window();
    });
}

/// It leaves the round open if nothing was written.
Status transact(Hub& hub, std::vector<Peer*> ready, std::unique_ptr<Round>& round) {
    Keeper* keeper = hub.options.keeper.get();
    const bool writes = !ready.empty() || hub.in_doubt;
    if (keeper != nullptr && (writes || keeper->has_news() || will_load(hub))) {
        Result<std::unique_ptr<Round>> begun = keeper->begin(writes);
        ESKER_TRY(begun);
        round = std::move(*begun);
        if (round->news().migrated) {
            hub.outdated = true;
            end_all(hub, Refusal::migrated, "the world has moved to another recipe");
            return {};
        }
        take_news(hub, round->news());
        if (hub.in_doubt) ESKER_TRY(resolve_doubt(hub, *round));
    }
    if (ready.empty()) return {};
    Batch batch{.number = ++hub.batches, .next = hub.snapshot()};
    ESKER_TRY(read_ledgers(hub, round.get(), ready, batch));
    fill(hub, batch, std::move(ready));
    ESKER_TRY(commit(hub, round, batch));
    if (!batch.changes.empty()) publish(hub, batch.next, batch.areas);
    for (const std::shared_ptr<const Change>& change : batch.changes) spread(hub, change);
    settle(hub, std::move(batch));
    return {};
}

}  // namespace

Status run_round(Hub& hub, std::vector<Peer*> asking, const std::function<void()>& then) {
    std::erase_if(asking, [&hub](Peer* peer) {
        return peer->requests.empty() || !is_ready(hub, peer->requests.front());
    });
    std::unique_ptr<Round> round;
    Status status = guarded("the keeper", [&] { return transact(hub, std::move(asking), round); });
    if (!status) round.reset();
    then();
    return status;
}

}  // namespace esker::sync::serving
