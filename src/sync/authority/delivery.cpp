// Updates, spliced from parts that are encoded once for all clients.
#include "codec/page_codec.hpp"
#include "sync/authority/hub.hpp"
#include "sync/authority/packing.hpp"

namespace esker::sync::serving {
namespace {

constexpr int feeding_milliseconds = 10;
constexpr std::size_t most_update_bytes = std::size_t{1} << 20;
constexpr std::size_t most_encoded_bytes = std::size_t{32} << 20;
constexpr int most_failed_loads = 16;

// Field numbers of the .proto, with their wire types.
constexpr std::uint8_t update_tag = 3 << 3 | 2;
constexpr std::uint8_t applied_tag = 2 << 3 | 2;
constexpr std::uint8_t age_tag = 1 << 3;
constexpr std::uint8_t author_tag = 5 << 3 | 2;

/// An update's fields, without the message around them.
Bytes fields_of(Update update) {
    const Bytes message = encode(ServerMessage{std::move(update)});
    const ByteView fields = Unpacker{ByteView{message}.subspan(1)}.sized();
    return {fields.begin(), fields.end()};
}

void append(Bytes& out, const Bytes& more) {
    out.insert(out.end(), more.begin(), more.end());
}

void add_changes(Peer& peer, std::uint64_t revision, Bytes& out) {
    Bytes applied;
    for (const std::shared_ptr<const Change>& change : peer.changes) {
        applied = change->applied;
        if (revision != change->revision) {
            applied.push_back(age_tag);
            put_number(applied, revision - change->revision);
        }
        if (peer.last_author != change->author) {
            peer.last_author = change->author;
            applied.push_back(author_tag);
            put_text(applied, change->author);
        }
        out.push_back(applied_tag);
        put_sized(out, applied);
    }
    peer.changes.clear();
}

Status add_page(Hub& hub, const Snapshot::Slot& slot, const PageKey& key, const Stale& stale, Bytes& out) {
    if (!slot || slot->summary.hash == 0) {
        append(out, fields_of({.pages = {PageState{key}}}));
        return {};
    }
    const PageSummary& summary = slot->summary;
    const bool has_contents = stale.held != summary.hash;
    if (const auto known = hub.encoded.find(key);
        has_contents && known != hub.encoded.end() && known->second.revision == summary.revision) {
        append(out, known->second.field);
        return {};
    }
    const Result<PagePointer> loaded = slot->page(hub.state().generator->planner.cache());
    ESKER_TRY(loaded);
    const Page& page = **loaded;
    Update update;
    update.pages.push_back({key, summary.revision, summary.hash, has_contents ? encode_page(page) : Bytes{},
                            wire_text(page.author, 255), page.time});
    Bytes field = fields_of(std::move(update));
    append(out, field);
    if (!has_contents) return {};
    if (hub.encoded_bytes > most_encoded_bytes) {
        hub.encoded.clear();
        hub.encoded_bytes = 0;
    }
    Hub::EncodedPage& kept = hub.encoded[key];
    hub.encoded_bytes += field.size();
    hub.encoded_bytes -= kept.field.size();
    kept = {summary.revision, std::move(field)};
    return {};
}

/// Adds at least one page, unless it cannot be loaded.
void add_pages(Hub& hub, Peer& peer, const Snapshot& snapshot, const Deadline& deadline, Bytes& out) {
    const std::size_t most = out.size() + std::min(hub.window(), most_update_bytes);
    while (!peer.stale.empty()) {
        const auto [key, stale] = *peer.stale.begin();
        const Snapshot::Slot slot = snapshot.find(key);
        const Status added = guarded(
            "loading a page", [&, key = key, stale = stale] { return add_page(hub, slot, key, stale, out); });
        if (!added) {
            // Another authority may have replaced it, in which case the next round's news brings it.
            if (++peer.failures < most_failed_loads) return;
            complain(hub, added.error().message);
            return end(hub, peer, Refusal::stopping, "the server could not read an edited page");
        }
        peer.failures = 0;
        peer.stale.erase(peer.stale.begin());
        hub.count(&AuthorityStats::pages_sent);
        if (key.level > 0 && slot && slot->summary.revision > hub.summarised)
            peer.coarse[key] = slot->summary.revision;
        if (out.size() >= most || deadline.passed()) break;
    }
    hub.again = hub.again || !peer.stale.empty();
}

std::uint64_t audit_of(Peer& peer, const Snapshot& snapshot) {
    if (!peer.sum) {
        std::uint64_t sum = 0;
        peer.coverage.for_each(snapshot, 0, [&sum](const PageSummary& page) { sum += page.hash; });
        peer.sum = sum;
    }
    return *peer.sum;
}

/// Whether it lacks pages that belong with its answers or its subscription. Summaries can follow at any time.
bool is_incomplete(const Peer& peer) {
    return !peer.stale.empty() && (peer.syncing != 0 || peer.stale.begin()->first.level == 0);
}

void deliver_to(Hub& hub, Peer& peer, const Snapshot& snapshot, const Deadline& deadline) {
    Bytes fields;
    add_changes(peer, snapshot.revision, fields);
    // Only a long feed waits for the link. Live changes go out, and a client that falls behind is dropped.
    if (is_incomplete(peer) ? !peer.feeding || has_room(hub, peer)
                            : !peer.stale.empty() && !deadline.passed() && has_room(hub, peer))
        add_pages(hub, peer, snapshot, deadline, fields);
    if (peer.ended()) return;
    if (!fields.empty() && !peer.audited) peer.audited = hub.now;

    Update rest{.revision = snapshot.revision,
                .answers = std::exchange(peer.answers, {}),
                .more = is_incomplete(peer)};
    if (!rest.more) rest.synced = std::exchange(peer.syncing, 0);
    if (!rest.more && peer.audit_due && !deadline.passed()) {
        rest.audit = audit_of(peer, snapshot);
        peer.audit_due = false;
        peer.audited = *rest.audit != 0 ? std::optional{hub.now} : std::nullopt;
    }
    const bool completes = peer.feeding && !rest.more;
    if (fields.empty() && rest.answers.empty() && rest.synced == 0 && !rest.audit && !completes) return;
    peer.feeding = rest.more;
    append(fields, fields_of(std::move(rest)));
    Bytes message{update_tag};
    put_sized(message, fields);
    send(hub, peer, message);
}

}  // namespace

void deliver(Hub& hub) {
    if (hub.owed.peers().empty()) return;
    const Snapshot snapshot = hub.snapshot();
    std::vector<Peer*> owed = hub.owed.take();
    // Those who are playing come before those who are loading, and each group has its own time.
    const auto loading = std::stable_partition(
        owed.begin(), owed.end(), [](const Peer* peer) { return !peer->feeding && peer->syncing == 0; });
    std::vector<Peer*> in_time;
    for (const auto& [first, last] : {std::pair{owed.begin(), loading}, std::pair{loading, owed.end()}}) {
        const Deadline deadline{feeding_milliseconds};
        for (auto next = first; next != last; ++next) {
            Peer& peer = **next;
            const bool late = deadline.passed();
            deliver_to(hub, peer, snapshot, deadline);
            if (peer.stale.empty() && !peer.audit_due) continue;
            hub.again = hub.again || late;
            if (late) hub.owed.add(peer);  // It comes first the next time.
            if (!late) in_time.push_back(&peer);
        }
    }
    for (Peer* peer : in_time) hub.owed.add(*peer);
}

}  // namespace esker::sync::serving
